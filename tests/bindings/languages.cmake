# Tests in Fortran and Julia, which are reported as skipped where the toolchain is missing.

function(sasbayes_add_skipped_test name label)
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "No ${label} toolchain")
    set_tests_properties(${name} PROPERTIES LABELS ${label} SKIP_REGULAR_EXPRESSION toolchain)
endfunction()

# sasbayes_add_fortran_test(NAME SOURCE [COMMAND ...] [EXPECT regex]): builds the program NAME, and
# runs it, or COMMAND, in the project's folder.
function(sasbayes_add_fortran_test name source)
    cmake_parse_arguments(PARSE_ARGV 2 test "" "EXPECT" "COMMAND")
    if(NOT TARGET sasbayes_fortran)
        sasbayes_add_skipped_test(${name} fortran)
        return()
    endif()
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE sasbayes_fortran)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    if(NOT test_COMMAND)
        set(test_COMMAND ${name})
    endif()
    add_test(NAME ${name} COMMAND ${test_COMMAND} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES LABELS fortran TIMEOUT 600)
    if(test_EXPECT)
        set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "${test_EXPECT}")
    endif()
endfunction()

find_program(SASBAYES_JULIA julia)

# sasbayes_add_julia_test(NAME COMMAND ... [EXPECT regex]): runs COMMAND in the project's folder,
# with the package in reach of Julia. It uses a copy, since Pkg writes into a package's folder.
function(sasbayes_add_julia_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "EXPECT" "COMMAND")
    if(NOT SASBAYES_JULIA)
        sasbayes_add_skipped_test(${name} julia)
        return()
    endif()
    set(folder ${PROJECT_BINARY_DIR}/tests/julia)
    get_property(has_setup GLOBAL PROPERTY sasbayes_julia_setup)
    if(NOT has_setup)
        set_property(GLOBAL PROPERTY sasbayes_julia_setup ON)
        add_test(NAME julia_setup COMMAND
            ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/bindings/julia ${folder}/Sasbayes)
        set_tests_properties(julia_setup PROPERTIES LABELS julia FIXTURES_SETUP julia_copy)
        # With no registry at all, Pkg would download one, even when told that it is offline.
        file(WRITE ${folder}/depot/registries/Empty/Registry.toml
             "name = \"Empty\"\nuuid = \"5d0b3c1e-7a42-4f6b-9c85-2e1f0a6d4b73\"\n[packages]\n")
    endif()
    add_test(NAME ${name} COMMAND ${test_COMMAND} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES LABELS julia FIXTURES_REQUIRED julia_copy TIMEOUT 600 ENVIRONMENT
        "SASBAYES_LIBRARY_DIR=$<TARGET_FILE_DIR:sasbayes>;JULIA_PROJECT=${folder}/Sasbayes;JULIA_DEPOT_PATH=${folder}/depot:;JULIA_PKG_OFFLINE=true")
    if(test_EXPECT)
        set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "${test_EXPECT}")
    endif()
endfunction()

# A folder can compile Fortran only if it enables the language itself.
if(TARGET sasbayes_fortran)
    enable_language(Fortran)
endif()
