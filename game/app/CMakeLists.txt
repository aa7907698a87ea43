kerbside_require(SDL sdl2)

add_executable(kerbside
    account.c
    keyboard.c
    main.c
    measures.c
    play.c
    posting.c
    records.c
    game.c
    settings.c
    sim_thread.c
    window.c
    workshop.c)
target_link_libraries(kerbside PRIVATE view update_client common_http PkgConfig::SDL PkgConfig::PNG)
add_dependencies(kerbside data_pack)

configure_file(default_config.json ${KERBSIDE_SHARE}/default_config.json COPYONLY)
