set(APP ${PROJECT_SOURCE_DIR}/game/app)

# A copy, so that no mistake of the code under test can change the samples.
set(DATA_HOME ${CMAKE_CURRENT_BINARY_DIR}/data_home)
file(COPY ${PROJECT_SOURCE_DIR}/tests/data/player-1/ DESTINATION ${DATA_HOME}/kerbside)

kerbside_unit_test(test_player_files scene update_client common_http PkgConfig::SDL)
target_compile_definitions(test_player_files PRIVATE DATA_HOME="${DATA_HOME}")
target_sources(test_player_files PRIVATE
    ${APP}/championship/season_file.c
    ${APP}/championship/trophies.c
    ${APP}/controls/bindings.c
    ${APP}/online/account.c
    ${APP}/online/api.c
    ${APP}/online/outbox.c
    ${APP}/player_file.c
    ${APP}/race/ghost_lap.c
    ${APP}/settings.c)
