find_package(benchmark CONFIG REQUIRED)

# sasbayes_add_benchmark(NAME SOURCES ... LIBRARIES ...): the program bin/bench_NAME.
function(sasbayes_add_benchmark name)
    cmake_parse_arguments(PARSE_ARGV 1 bench "" "" "SOURCES;LIBRARIES")
    add_executable(bench_${name} ${bench_SOURCES})
    target_include_directories(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(bench_${name} PRIVATE benchmark::benchmark ${bench_LIBRARIES})
    target_compile_definitions(bench_${name} PRIVATE
        SASBAYES_REFERENCE_DIR="${PROJECT_SOURCE_DIR}/tests/reference")
endfunction()
