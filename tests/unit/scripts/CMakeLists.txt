foreach(test test_scripts test_police test_missions)
    kerbside_unit_test(${test} scene allocations)
    target_sources(${test} PRIVATE street.c)
endforeach()
