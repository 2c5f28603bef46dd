sasbayes_add_test(vector_math SOURCES vector_math.cpp LIBRARIES sasbayes_core LABELS numerical)

add_library(model_test_support STATIC samples.cpp reference.cpp)
target_include_directories(model_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(model_test_support PUBLIC sasbayes_core)

foreach(name shapes distributions smearing)
    sasbayes_add_test(model_${name} SOURCES ${name}.cpp LIBRARIES model_test_support LABELS numerical)
endforeach()
