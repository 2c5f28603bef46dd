# Makes a target one of the project's public shared libraries.
function(sasbayes_public_library target)
    add_library(sasbayes::${target} ALIAS ${target})
    target_include_directories(${target} PUBLIC
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
        # nodelete: unloading OpenMP's threads' code crashes the host.
        target_link_options(${target} PRIVATE
            LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map
            LINKER:--exclude-libs,ALL LINKER:-z,nodelete)
    endif()
endfunction()
