kerbside_require(ZLIB zlib)

kerbside_sources(sources .)
add_library(sim STATIC ${sources})
target_link_libraries(sim PUBLIC engine PRIVATE PkgConfig::ZLIB)
