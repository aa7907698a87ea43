# What `cmake --install` puts where, in the four parts that are also the Debian packages.

set(manuals ${PROJECT_BINARY_DIR}/manuals)
add_custom_target(packaged ALL)

# kerbside_install_program(NAME PART SECTION subcommand...), with its man page and completion.
function(kerbside_install_program name part section)
    set(page ${manuals}/${name}.${section}.gz)
    add_custom_command(
        OUTPUT ${page} ${manuals}/${name}
        COMMAND /usr/bin/python3 -B ${PROJECT_SOURCE_DIR}/scripts/manuals.py $<TARGET_FILE:${name}>
                ${manuals} ${ARGN}
        DEPENDS ${name} scripts/manuals.py
        COMMENT "Writing the manual of ${name}")
    add_custom_target(${name}-manual DEPENDS ${page})
    add_dependencies(packaged ${name}-manual)
    install(TARGETS ${name} DESTINATION bin COMPONENT ${part})
    install(FILES ${page} DESTINATION share/man/man${section} COMPONENT ${part})
    install(FILES ${manuals}/${name} DESTINATION share/bash-completion/completions
            COMPONENT ${part})
endfunction()

# Programs find their data in ../share/kerbside, so these folders are fixed beneath the prefix.
set(shipped ${PROJECT_BINARY_DIR}/share/kerbside)

kerbside_install_program(kerbside game 6 photo)
install(DIRECTORY ${shipped}/fonts DESTINATION share/kerbside COMPONENT game)
install(FILES ${shipped}/default_config.json DESTINATION share/kerbside COMPONENT game)
install(FILES deploy/desktop/kerbside.desktop DESTINATION share/applications COMPONENT game)
install(FILES www/static/icon.svg DESTINATION share/icons/hicolor/scalable/apps RENAME kerbside.svg
        COMPONENT game)

kerbside_install_program(kerbside-sim simulation 1)
kerbside_install_program(kerbside-server simulation 1)
install(FILES ${shipped}/data.pack DESTINATION share/kerbside COMPONENT simulation)
install(FILES README.md DESTINATION share/doc/kerbside-simulation COMPONENT simulation)
install(DIRECTORY docs DESTINATION share/doc/kerbside-simulation COMPONENT simulation)

kerbside_install_program(notgit tools 1)
kerbside_install_program(kerbside-update tools 1)
kerbside_install_program(kerbside-bake tools 1)

kerbside_install_program(kerbside-webd server 1 admin check)
install(DIRECTORY deploy/nginx DESTINATION share/kerbside COMPONENT server)
# They name /usr/bin and /etc, so only a package has them. Elsewhere, copy them from deploy/.
install(DIRECTORY deploy/systemd/ DESTINATION /lib/systemd/system COMPONENT service EXCLUDE_FROM_ALL
        PATTERN *.sysusers EXCLUDE)
install(FILES deploy/systemd/kerbside.sysusers DESTINATION lib/sysusers.d RENAME kerbside.conf
        COMPONENT service EXCLUDE_FROM_ALL)
install(FILES deploy/webd.json deploy/server.env DESTINATION /etc/kerbside COMPONENT service
        EXCLUDE_FROM_ALL)

include(cmake/Debian.cmake)
