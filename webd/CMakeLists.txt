include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
kerbside_require(MICROHTTPD libmicrohttpd)
kerbside_require(GNUTLS gnutls)
kerbside_require(UTF8PROC libutf8proc)
kerbside_require(ZLIB zlib)

file(GLOB sources CONFIGURE_DEPENDS *.c admin/*.c api/*.c http/*.c site/*.c verify/*.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(webd STATIC ${sources})
target_link_libraries(webd PUBLIC db PkgConfig::MICROHTTPD PkgConfig::GNUTLS PkgConfig::UTF8PROC
                      PkgConfig::ZLIB m)
add_subdirectory(releases)

file(GLOB_RECURSE site_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/www/*)
kerbside_embed(webd WWW ${PROJECT_SOURCE_DIR}/www ${site_files})

# The site's display face, from Debian's fonts-league-spartan. Without it, pages use the reader's.
set(font_folder /usr/share/fonts/opentype/league-spartan)
file(GLOB font_files ${font_folder}/LeagueSpartan-ExtraBold.otf)
kerbside_embed(webd FONTS ${font_folder} ${font_files})

add_executable(kerbside-webd main.c)
target_link_libraries(kerbside-webd PRIVATE webd)
