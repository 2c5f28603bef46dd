find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# sasbayes_add_test(NAME SOURCES ... LIBRARIES ... [LABELS ...]): one cmocka program.
# It exits with 77 to be reported as skipped.
function(sasbayes_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES;LABELS")
    add_executable(test_${name} ${test_SOURCES})
    target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(test_${name} PRIVATE PkgConfig::cmocka ${test_LIBRARIES})
    target_compile_definitions(test_${name} PRIVATE
        SASBAYES_REFERENCE_DIR="${PROJECT_SOURCE_DIR}/tests/reference")
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES LABELS "${test_LABELS}" SKIP_RETURN_CODE 77 TIMEOUT 600
                         ENVIRONMENT "SASBAYES_DATA_DIR=${SASBAYES_DATA_DIR}")
endfunction()

# Each folder with a CMakeLists.txt holds the tests of one area.
sasbayes_add_subfolders(${CMAKE_CURRENT_SOURCE_DIR} bench fuzz studies)

# These are built only when a target of theirs is named.
foreach(folder fuzz studies)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder} EXCLUDE_FROM_ALL)
    endif()
endforeach()
if(SASBAYES_BUILD_BENCHMARKS)
    add_subdirectory(bench)
endif()
