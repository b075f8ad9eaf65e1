# Pocketblit for @DEVICE@. After find_package(pocketblit), link with pocketblit::pocketblit, or with
# pocketblit::draw if the program calls no pb_screen_ function: that needs no SDL2.
function(pb_import name flags)
    if(NOT TARGET pocketblit::${name})
        get_filename_component(prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
        string(REPLACE " " ";" flags "${flags}")
        add_library(pocketblit::${name} STATIC IMPORTED)
        set_target_properties(pocketblit::${name} PROPERTIES
            IMPORTED_LOCATION "${prefix}/lib/libpocketblit.a"
            INTERFACE_INCLUDE_DIRECTORIES "${prefix}/include"
            INTERFACE_LINK_LIBRARIES "${flags}")
    endif()
endfunction()

pb_import(pocketblit "@SDL2@ @LINK@")
pb_import(draw "@LINK@")
