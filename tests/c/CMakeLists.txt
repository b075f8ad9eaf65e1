# A user's project: the example, and a program in C++ that needs no SDL2.
cmake_minimum_required(VERSION 3.13)
project(user C CXX)
find_package(pocketblit 0.1 REQUIRED)
add_executable(hello ../../packaging/sdk/hello.c)
target_link_libraries(hello pocketblit::pocketblit)
add_executable(names names.cpp)
target_link_libraries(names pocketblit::draw)
