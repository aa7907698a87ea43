kerbside_require(SDL sdl2)

kerbside_sources(sources .)
add_executable(kerbside ${sources})
target_link_libraries(kerbside PRIVATE view net update_client common_http PkgConfig::SDL PkgConfig::PNG)
add_dependencies(kerbside data_pack kerbside-server)
# SDL.h would bring in the processor's intrinsics, which are most of each file's compile time.
target_compile_definitions(kerbside PRIVATE SDL_DISABLE_IMMINTRIN_H)

configure_file(default_config.json ${KERBSIDE_SHARE}/default_config.json COPYONLY)
