# The Debian packages, made by cpack from the parts in Install.cmake.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The Kerbside maintainers" CACHE STRING "The packages' Maintainer field")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE gzip)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "")
set(CPACK_COMPONENTS_ALL game simulation tools server service)
set(CPACK_COMPONENT_SERVICE_GROUP site)
set(CPACK_COMPONENT_SERVER_GROUP site)

# kerbside_package(KEY PART NAME SECTION DEPENDS DESCRIPTION)
macro(kerbside_package key part name section depends description)
    set(CPACK_DEBIAN_${key}_PACKAGE_NAME ${name})
    set(CPACK_DEBIAN_${key}_PACKAGE_SECTION ${section})
    set(CPACK_DEBIAN_${key}_PACKAGE_DEPENDS "${depends}")
    set(CPACK_DEBIAN_${key}_DESCRIPTION "${description}")
    install(FILES LICENSE DESTINATION share/doc/${name} RENAME copyright COMPONENT ${part})
endmacro()

set(simulation "kerbside-simulation (= ${PROJECT_VERSION})")
kerbside_package(GAME game kerbside games "${simulation}, libgl1, libgl1-mesa-dri, ca-certificates"
    "racing game with circuits, karts and an open city")
kerbside_package(SIMULATION simulation kerbside-simulation games ""
    "Kerbside's data, verifier and multiplayer server, with no graphics")
kerbside_package(SITE server kerbside-server net "${simulation}, systemd | systemd-standalone-sysusers"
    "Kerbside's website, releases and verified scoreboards, and its services")
kerbside_package(TOOLS tools kerbside-tools devel "ca-certificates"
    "publishes any folder as signed releases, installs them, and bakes Kerbside's data")
set(CPACK_DEBIAN_TOOLS_PACKAGE_SUGGESTS kerbside-simulation)
set(CPACK_DEBIAN_SITE_PACKAGE_SUGGESTS "nginx, postgresql")
file(GLOB CPACK_DEBIAN_SITE_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/deploy/debian/*)

include(CPack)
