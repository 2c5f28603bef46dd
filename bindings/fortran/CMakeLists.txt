# Installed as source, because a compiled module suits only one compiler.
install(DIRECTORY ./ DESTINATION ${CMAKE_INSTALL_DATADIR}/sasbayes/fortran COMPONENT development
        FILES_MATCHING PATTERN "*.f90")

if(NOT SASBAYES_BUILD_TESTS OR NOT TARGET sasbayes_io)
    return()
endif()
include(CheckLanguage)
check_language(Fortran)
if(NOT CMAKE_Fortran_COMPILER)
    unset(CMAKE_Fortran_COMPILER CACHE) # so that one installed later is found
    return()
endif()
enable_language(Fortran)
find_package(OpenMP REQUIRED COMPONENTS Fortran)

add_library(sasbayes_fortran STATIC sasbayes.f90 sasbayes_f77.f90 sasbayes_io.f90)
set_target_properties(sasbayes_fortran PROPERTIES Fortran_MODULE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/modules)
target_include_directories(sasbayes_fortran INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/modules)
target_link_libraries(sasbayes_fortran PUBLIC sasbayes sasbayes_io OpenMP::OpenMP_Fortran)
target_compile_options(sasbayes_fortran PRIVATE
    $<$<Fortran_COMPILER_ID:GNU>:-std=f2018 -Wall -Wextra -fcheck=bounds>)
