include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
kerbside_require(SQLITE sqlite3)

file(GLOB sources CONFIGURE_DEPENDS *.c)
file(GLOB migrations CONFIGURE_DEPENDS migrations/*.sql)
add_library(db STATIC ${sources})
kerbside_embed(db MIGRATIONS ${CMAKE_CURRENT_SOURCE_DIR}/migrations ${migrations})
target_link_libraries(db PUBLIC common PRIVATE PkgConfig::SQLITE)
