kerbside_unit_test(test_driving scene)
kerbside_unit_test(test_entities scene)
kerbside_unit_test(test_reload sim)
