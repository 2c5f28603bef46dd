if(NOT TARGET sasbayes_io)
    return()
endif()
find_package(HDF5 REQUIRED COMPONENTS C)
find_package(ZLIB REQUIRED)

add_library(io_test_support OBJECT reading.cpp)
target_include_directories(io_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(io_test_support PUBLIC sasbayes_io PkgConfig::cmocka)

foreach(name text refusals xml round_trip)
    sasbayes_add_test(io_${name} SOURCES ${name}.cpp LIBRARIES io_test_support)
endforeach()
sasbayes_add_test(io_nexus SOURCES nexus.cpp
                  LIBRARIES io_test_support HDF5::HDF5 ZLIB::ZLIB Threads::Threads)
sasbayes_add_test(io_limits SOURCES limits.cpp LIBRARIES io_test_support LABELS nosanitize)

if(TARGET sasbayes_cli)
    add_test(NAME io_public_files COMMAND Python3::Interpreter
             ${CMAKE_CURRENT_SOURCE_DIR}/test_public_files.py $<TARGET_FILE:sasbayes_cli>)
    set_tests_properties(io_public_files PROPERTIES SKIP_RETURN_CODE 77
                         ENVIRONMENT "SASBAYES_DATA_DIR=${SASBAYES_DATA_DIR}")
endif()
