kerbside_unit_test(test_database db)
kerbside_unit_test(test_ladder db)
kerbside_unit_test(test_standings db m)
target_sources(test_standings PRIVATE league.c)

# Fills a database for tests/bench/bench_service.py.
kerbside_test_program(seed_players webd seed_players.c)
