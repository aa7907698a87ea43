include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
kerbside_require(SQLITE sqlite3)
kerbside_require(LIBPQ libpq)
kerbside_require(UTF8PROC libutf8proc)

file(GLOB sources CONFIGURE_DEPENDS *.c sqlite/*.c postgres/*.c)
add_library(db STATIC ${sources})
target_link_libraries(db PUBLIC common
                      PRIVATE PkgConfig::SQLITE PkgConfig::LIBPQ PkgConfig::UTF8PROC)

foreach(kind sqlite postgres)
    set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${kind}/migrations)
    file(GLOB migrations CONFIGURE_DEPENDS ${folder}/*.sql)
    string(TOUPPER ${kind}_MIGRATIONS symbol)
    kerbside_embed(db ${symbol} ${folder} ${migrations})
endforeach()
