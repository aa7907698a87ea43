kerbside_require(BULLET bullet)
kerbside_require(PNG libpng)

add_library(engine STATIC
    data/assets.c
    data/fingerprint.c
    data/library.c
    data/pack.c
    data/source.c
    defs/effect.c
    defs/material.c
    defs/model.c
    defs/shader.c
    defs/sound.c
    defs/texture.c
    ecs/codec.c
    ecs/systems.c
    ecs/world.c
    jobs.c
    physics/allocator.cpp
    physics/queries.cpp
    physics/world.cpp
    portable_math.c)
target_link_libraries(engine PUBLIC fields PRIVATE PkgConfig::BULLET PkgConfig::PNG)

# Our copies of Bullet's inline functions stay ours, whatever the optimisation level.
set_target_properties(engine PROPERTIES VISIBILITY_INLINES_HIDDEN ON)

# The compiler must call portable_math.c, and never work these out itself or swap one for another.
foreach(function sinf cosf sincosf powf atan2f acosf asinf)
    target_compile_options(engine PUBLIC -fno-builtin-${function})
endforeach()
target_link_options(engine INTERFACE LINKER:--undefined=sinf)
target_compile_options(engine PUBLIC -fno-math-errno)
