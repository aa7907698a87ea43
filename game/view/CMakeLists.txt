kerbside_require(EPOXY epoxy)
kerbside_require(SDL_TTF SDL2_ttf)
kerbside_require(UTF8PROC libutf8proc)

# What needs no window, so that tests and benchmarks can run it bare.
kerbside_sources(bare_sources cameras effects geometry lighting scene sound town)
add_library(view_core STATIC budget.c ${bare_sources})
target_link_libraries(view_core PUBLIC sim)

kerbside_sources(window_sources gl hud ui)
add_library(view STATIC view.c ${window_sources})
target_link_libraries(view
    PUBLIC view_core PkgConfig::EPOXY
    PRIVATE PkgConfig::SDL_TTF PkgConfig::UTF8PROC)

# The fonts travel with the game, so that an install needs none on the player's machine.
foreach(font InterDisplay-BlackItalic.otf Inter-SemiBold.otf)
    find_file(FONT_${font} ${font} REQUIRED
        PATHS /usr/share/fonts/opentype/inter /usr/share/fonts/inter /usr/share/fonts/rsms-inter-fonts)
    configure_file(${FONT_${font}} ${KERBSIDE_SHARE}/fonts/${font} COPYONLY)
endforeach()
if(EXISTS /usr/share/doc/fonts-inter/copyright)
    configure_file(/usr/share/doc/fonts-inter/copyright ${KERBSIDE_SHARE}/fonts/LICENSE COPYONLY)
endif()
