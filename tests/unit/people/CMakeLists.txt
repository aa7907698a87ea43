add_library(street STATIC street.c)
target_link_libraries(street PUBLIC scene)

kerbside_unit_test(test_walking street)
kerbside_unit_test(test_boarding street)
kerbside_unit_test(test_orders street)
kerbside_unit_test(test_pedestrians street allocations)
