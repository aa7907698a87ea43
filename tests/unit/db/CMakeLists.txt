kerbside_unit_test(test_database db)
kerbside_unit_test(test_ladder db)
kerbside_unit_test(test_standings db m)
target_sources(test_standings PRIVATE league.c)

# Fills a database for tests/bench/bench_service.py.
add_executable(seed_players seed_players.c)
target_link_libraries(seed_players PRIVATE webd)
set_target_properties(seed_players PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/unit)
