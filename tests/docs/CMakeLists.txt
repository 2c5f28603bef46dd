if(NOT UNIX OR NOT TARGET sasbayes_cli)
    return()
endif()

set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
add_test(NAME docs_setup COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
add_test(NAME docs_cleanup COMMAND ${CMAKE_COMMAND} -E rm -rf ${prefix})
set_tests_properties(docs_setup PROPERTIES FIXTURES_SETUP docs_prefix)
set_tests_properties(docs_cleanup PROPERTIES FIXTURES_CLEANUP docs_prefix)

add_test(NAME docs_runner COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_run_page.py)
set_tests_properties(docs_runner PROPERTIES LABELS docs)

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS pages)
    cmake_path(GET page STEM name)
    add_test(NAME docs_${name} COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/run_page.py
             ${page} ${prefix} ${prefix}/${CMAKE_INSTALL_LIBDIR})
    set_tests_properties(docs_${name} PROPERTIES
        LABELS docs FIXTURES_REQUIRED docs_prefix SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()
