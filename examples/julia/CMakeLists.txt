if(NOT TARGET sasbayes_io)
    return()
endif()
include(${PROJECT_SOURCE_DIR}/tests/bindings/languages.cmake)

sasbayes_add_julia_test(example_julia EXPECT "Most probable: 2\\*sphere"
    COMMAND ${SASBAYES_JULIA} --startup-file=no ${CMAKE_CURRENT_SOURCE_DIR}/select.jl)
