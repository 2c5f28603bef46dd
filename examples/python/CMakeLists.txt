if(NOT TARGET sasbayes_io)
    return()
endif()

sasbayes_add_python_test(example_python NEEDS matplotlib ARGUMENTS
    ${CMAKE_CURRENT_SOURCE_DIR}/two_populations.py ${CMAKE_CURRENT_BINARY_DIR}/fit.png)
sasbayes_add_python_test(example_bluesky NEEDS bluesky ophyd pyFAI LABELS live ARGUMENTS
    ${CMAKE_CURRENT_SOURCE_DIR}/bluesky_count.py)
