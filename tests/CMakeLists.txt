find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
find_package(Python3 3.10 REQUIRED)

# What the asan and tsan presets build: the programs labelled `quick` and `threads`.
add_custom_target(tests_quick)
add_custom_target(tests_threads)

# sasbayes_add_test(NAME SOURCES ... LIBRARIES ... [LABELS ...]): one cmocka program.
# It exits with 77 to be reported as skipped. It is labelled `cmocka`, and also `quick` unless it
# is `slow` or `nosanitize`.
function(sasbayes_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES;LABELS")
    add_executable(test_${name} ${test_SOURCES})
    target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(test_${name} PRIVATE PkgConfig::cmocka ${test_LIBRARIES})
    target_compile_definitions(test_${name} PRIVATE
        SASBAYES_REFERENCE_DIR="${PROJECT_SOURCE_DIR}/tests/reference")
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    list(APPEND test_LABELS cmocka)
    if(NOT slow IN_LIST test_LABELS AND NOT nosanitize IN_LIST test_LABELS)
        list(APPEND test_LABELS quick)
        add_dependencies(tests_quick test_${name})
    endif()
    if(threads IN_LIST test_LABELS)
        add_dependencies(tests_threads test_${name})
    endif()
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
