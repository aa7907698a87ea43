kerbside_unit_test(test_bids_and_parts scene)

kerbside_unit_test(test_career scene)
target_sources(test_career PRIVATE life.c shopping.c hauling.c street_racing.c saving.c
               ${PROJECT_SOURCE_DIR}/game/app/city/save_file.c)
