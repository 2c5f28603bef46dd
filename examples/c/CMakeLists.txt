if(NOT TARGET sasbayes_io)
    return()
endif()

# Each example runs in the project's folder, and must print `expected`.
function(add_c_example name expected)
    add_executable(example_${name} ${name}.c)
    target_link_libraries(example_${name} PRIVATE sasbayes sasbayes_io $<$<BOOL:${UNIX}>:m>)
    set_target_properties(example_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    add_test(NAME example_${name} COMMAND example_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(example_${name} PROPERTIES
        LABELS "examples;${ARGN}" PASS_REGULAR_EXPRESSION "${expected}" TIMEOUT 600)
endfunction()

add_c_example(select "Most probable: 2\\*sphere")
add_c_example(own_shape "correlation length: (39|40)\\.[0-9] A")
add_c_example(acquisition "Stopped after [0-9]+ frames: 2\\*sphere" live)
