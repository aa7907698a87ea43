kerbside_unit_test(test_site_parts webd)
kerbside_unit_test(test_log webd)
