set(APP ${PROJECT_SOURCE_DIR}/game/app)

kerbside_unit_test(test_cameras scene view_core)

kerbside_unit_test(test_controls sim PkgConfig::SDL)
file(GLOB controls CONFIGURE_DEPENDS ${APP}/controls/*.c)
target_sources(test_controls PRIVATE ${controls})

kerbside_unit_test(test_playback scene)
target_sources(test_playback PRIVATE ${APP}/race/ghost_lap.c ${APP}/replays/playback.c)

kerbside_unit_test(test_kart_views scene view)
target_sources(test_kart_views PRIVATE ${APP}/race/ghost_lap.c ${APP}/replays/playback.c)
