include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
kerbside_require(MICROHTTPD libmicrohttpd)
kerbside_require(UTF8PROC libutf8proc)
kerbside_require(ZLIB zlib)

file(GLOB sources CONFIGURE_DEPENDS *.c admin/*.c api/*.c http/*.c site/*.c verify/*.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(webd STATIC ${sources})
target_link_libraries(webd PUBLIC db PkgConfig::MICROHTTPD PkgConfig::UTF8PROC PkgConfig::ZLIB m)
add_subdirectory(releases)

add_executable(kerbside-webd main.c)
target_link_libraries(kerbside-webd PRIVATE webd)
