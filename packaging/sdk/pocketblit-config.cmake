# Pocketblit for @DEVICE@. After find_package(pocketblit), link with pocketblit::pocketblit.
if(NOT TARGET pocketblit::pocketblit)
    get_filename_component(pb_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
    string(REPLACE " " ";" pb_link "@LINK@")
    add_library(pocketblit::pocketblit STATIC IMPORTED)
    set_target_properties(pocketblit::pocketblit PROPERTIES
        IMPORTED_LOCATION "${pb_prefix}/lib/libpocketblit.a"
        INTERFACE_INCLUDE_DIRECTORIES "${pb_prefix}/include"
        INTERFACE_LINK_LIBRARIES "${pb_link}")
    unset(pb_prefix)
    unset(pb_link)
endif()
