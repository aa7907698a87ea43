kerbside_require(SDL sdl2)

kerbside_sources(sources .)
add_executable(kerbside ${sources})
target_link_libraries(kerbside PRIVATE view update_client common_http PkgConfig::SDL PkgConfig::PNG)
add_dependencies(kerbside data_pack)

configure_file(default_config.json ${KERBSIDE_SHARE}/default_config.json COPYONLY)
