# sasbayes_add_python_test(NAME NEEDS modules... ARGUMENTS ... [LABELS ...]): runs the interpreter on
# the package in this folder and the libraries of this build. It is skipped if a module is missing.
function(sasbayes_add_python_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" "NEEDS;ARGUMENTS;LABELS")
    find_package(Python3 3.10 REQUIRED)
    execute_process(
        COMMAND ${Python3_EXECUTABLE} -c
                "import importlib.util, sys; print(*(m for m in sys.argv[1:] if not importlib.util.find_spec(m)), end='')"
                numpy tqdm ${test_NEEDS}
        OUTPUT_VARIABLE missing)
    if(missing)
        add_test(NAME ${name} COMMAND ${Python3_EXECUTABLE} -c "print('Python lacks ${missing}'); exit(77)")
    else()
        add_test(NAME ${name} COMMAND ${Python3_EXECUTABLE} ${test_ARGUMENTS})
    endif()
    set(environment
        PYTHONPATH=${PROJECT_SOURCE_DIR}/bindings/python:${PROJECT_SOURCE_DIR}/tests/python
        SASBAYES_LIBRARY_DIR=$<TARGET_FILE_DIR:sasbayes>
        SAS_DLL_PATH=${PROJECT_BINARY_DIR}/sasmodels)
    set_tests_properties(${name} PROPERTIES LABELS "python;${test_LABELS}" SKIP_RETURN_CODE 77
                         TIMEOUT 600 ENVIRONMENT "${environment}")
endfunction()

# The package is plain Python (see pyproject.toml). A wheel adds the libraries and the program to it.
if(NOT SKBUILD)
    return()
endif()

# A wheel cannot hold symbolic links, so each library is one file under its SONAME.
set_property(TARGET sasbayes sasbayes_io PROPERTY VERSION)
install(TARGETS sasbayes sasbayes_io
        LIBRARY DESTINATION sasbayes/lib COMPONENT python NAMELINK_SKIP
        RUNTIME DESTINATION sasbayes/lib COMPONENT python)
install(TARGETS sasbayes_cli RUNTIME DESTINATION sasbayes/lib COMPONENT python)
install(FILES sasbayes_launcher.py DESTINATION . COMPONENT python)
