kerbside_unit_test(test_budget view_core)
kerbside_unit_test(test_effects scene view_core)
kerbside_unit_test(test_models scene view_core)
kerbside_unit_test(test_sound scene view_core)
