if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT TARGET sasbayes_cli)
    return()
endif()

add_test(NAME install COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_install.py)
# Serial, because it takes the built libraries away for a moment.
set_tests_properties(install PROPERTIES LABELS install RUN_SERIAL ON TIMEOUT 600 ENVIRONMENT
    "SASBAYES_BUILD_DIR=${PROJECT_BINARY_DIR};SASBAYES_LIBDIR=${CMAKE_INSTALL_LIBDIR}")
