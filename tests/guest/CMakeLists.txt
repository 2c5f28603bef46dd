sasbayes_add_test(guest_threads SOURCES threads.cpp LIBRARIES sasbayes Threads::Threads LABELS threads)

# The rest look at the process through Linux and glibc.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

sasbayes_add_test(guest_memory SOURCES memory.cpp LIBRARIES sasbayes LABELS nosanitize)

sasbayes_add_test(guest_unload SOURCES unload.cpp LIBRARIES ${CMAKE_DL_LIBS} LABELS nosanitize)
target_include_directories(test_guest_unload PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(test_guest_unload PRIVATE LIBRARY_FILE="$<TARGET_FILE:sasbayes>")
add_dependencies(test_guest_unload sasbayes)

# The host has the shared GSL, whose handler the library could reach, and a decimal comma.
pkg_check_modules(host_gsl REQUIRED IMPORTED_TARGET gsl)
sasbayes_add_test(guest_host SOURCES host.cpp LIBRARIES sasbayes PkgConfig::host_gsl OpenMP::OpenMP_CXX
                  LABELS nosanitize)
add_test(NAME guest_locale COMMAND localedef -i de_DE -f ISO-8859-1 ${CMAKE_CURRENT_BINARY_DIR}/de_DE)
set_tests_properties(guest_locale PROPERTIES FIXTURES_SETUP german)
set_tests_properties(guest_host PROPERTIES FIXTURES_REQUIRED german
                     ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR})
