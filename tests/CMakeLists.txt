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
file(GLOB areas CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(area IN LISTS areas)
    cmake_path(GET area PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
