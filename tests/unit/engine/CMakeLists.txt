kerbside_unit_test(test_fields fields)
kerbside_unit_test(test_portable_math engine)
kerbside_unit_test(test_physics engine)

kerbside_unit_test(test_ecs engine)
target_link_options(test_ecs PRIVATE LINKER:--wrap=calloc,--wrap=malloc,--wrap=reallocarray)
