# The libraries that travel with the game, in lib/kerbside beside its bin folder. Bullet must be the
# very build that the server verifies with, and the others are not on every desktop. The C and C++
# runtimes, SDL, OpenGL, curl and OpenSSL are the player's own, as they must suit that machine.

set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH "$ORIGIN/../lib/kerbside")

# kerbside_carry(PACKAGE library...) copies each under the name by which programs ask for it.
function(kerbside_carry package)
    set(folder ${PROJECT_BINARY_DIR}/lib/kerbside)
    foreach(name ${ARGN})
        find_library(CARRIED_${name} ${name} REQUIRED)
        execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${CARRIED_${name}} OUTPUT_VARIABLE headers)
        string(REGEX MATCH "SONAME +([^\n]+)" found "${headers}")
        configure_file(${CARRIED_${name}} ${folder}/${CMAKE_MATCH_1} COPYONLY)
    endforeach()
    if(EXISTS /usr/share/doc/${package}/copyright)
        configure_file(/usr/share/doc/${package}/copyright ${folder}/licences/${package} COPYONLY)
    endif()
endfunction()

kerbside_carry(libbullet3.24 BulletDynamics BulletCollision LinearMath)
kerbside_carry(libenet7 enet)
kerbside_carry(libepoxy0 epoxy)
kerbside_carry(libjansson4 jansson)
kerbside_carry(libsdl2-ttf-2.0-0 SDL2_ttf)
kerbside_carry(libutf8proc2 utf8proc)
