kerbside_require(ZLIB zlib)

add_library(sim STATIC
    car.c
    checkpoint.c
    components/body.c
    components/children.c
    components/components.c
    components/driver.c
    components/look.c
    components/props.c
    components/racer.c
    components/transform.c
    components/vehicle.c
    content.c
    course.c
    course_mesh.c
    drivetrain.c
    effects.c
    race.c
    racing_line.c
    replay.c
    setup.c
    snapshot.c
    track.c
    tyre.c
    verify.c)
target_link_libraries(sim PUBLIC engine PRIVATE PkgConfig::ZLIB)
