kerbside_unit_test(test_course scene)
kerbside_unit_test(test_driving scene)
kerbside_unit_test(test_entities scene allocations)
kerbside_unit_test(test_reload sim)
