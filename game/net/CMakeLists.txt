kerbside_require(ZLIB zlib)
kerbside_require(ENET libenet)

kerbside_sources(sources city client lobby race server wire)
add_library(net STATIC mode.c ${sources})
target_link_libraries(net PUBLIC sim PkgConfig::ENET PRIVATE common_http PkgConfig::ZLIB)

foreach(program server bot)
    add_executable(kerbside-${program} programs/${program}_main.c)
    target_link_libraries(kerbside-${program} PRIVATE net)
    add_dependencies(kerbside-${program} data_pack)
endforeach()
