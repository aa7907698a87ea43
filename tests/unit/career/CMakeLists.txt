kerbside_unit_test(test_bids_and_parts scene)

add_library(life STATIC life.c)
target_link_libraries(life PUBLIC scene PkgConfig::CMOCKA)

kerbside_unit_test(test_career life)
target_sources(test_career PRIVATE shopping.c hauling.c street_racing.c saving.c
               ${PROJECT_SOURCE_DIR}/game/app/city/save_file.c)

add_executable(staged_save staged_save.c)
target_link_libraries(staged_save PRIVATE life)
set_target_properties(staged_save PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/unit)
