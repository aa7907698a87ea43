add_library(streets STATIC streets.c)
target_link_libraries(streets PUBLIC scene)

kerbside_unit_test(test_traffic streets allocations)
kerbside_unit_test(test_errands streets)
