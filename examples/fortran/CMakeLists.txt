include(${PROJECT_SOURCE_DIR}/tests/bindings/languages.cmake)

sasbayes_add_fortran_test(example_fortran select.f90 EXPECT "Most probable: 2\\*sphere")
sasbayes_add_fortran_test(example_fortran77 legacy.f EXPECT "Most probable: 2\\*sphere")
