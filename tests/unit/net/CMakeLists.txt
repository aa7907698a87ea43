add_library(hosted STATIC ../../support/hosted.c)
target_link_libraries(hosted PUBLIC scene net)

kerbside_unit_test(test_wire net)
kerbside_unit_test(test_shared_play hosted)
kerbside_unit_test(test_shared_city hosted)

