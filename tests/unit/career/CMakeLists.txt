kerbside_unit_test(test_bids_and_parts scene)

add_library(life STATIC life.c)
target_link_libraries(life PUBLIC scene PkgConfig::CMOCKA)

kerbside_unit_test(test_career life)
target_sources(test_career PRIVATE shopping.c hauling.c street_racing.c saving.c
               ${PROJECT_SOURCE_DIR}/game/app/city/save_file.c)

kerbside_test_program(staged_save life staged_save.c)
