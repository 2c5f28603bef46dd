sasbayes_add_test(selection_reference SOURCES reference.cpp LIBRARIES sasbayes_core LABELS numerical)
sasbayes_add_test(selection_rules SOURCES rules.cpp LIBRARIES sasbayes_core)
sasbayes_add_test(selection_defaults SOURCES defaults.cpp LIBRARIES sasbayes_core LABELS slow)
sasbayes_add_test(selection_calibration SOURCES calibration.cpp LIBRARIES sasbayes_core LABELS slow)
