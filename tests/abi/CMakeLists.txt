set(checks layers bindings)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND TARGET sasbayes_io)
    list(APPEND checks libraries baseline)
endif()
foreach(check IN LISTS checks)
    add_test(NAME abi_${check} COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/test_${check}.py)
    set_tests_properties(abi_${check} PROPERTIES LABELS abi SKIP_RETURN_CODE 77
        ENVIRONMENT "SASBAYES_LIBRARY_DIR=$<TARGET_FILE_DIR:sasbayes>;CC=${CMAKE_C_COMPILER}")
endforeach()
