kerbside_require(BULLET bullet)
kerbside_require(PNG libpng)

kerbside_sources(sources .)
add_library(engine STATIC ${sources})
target_link_libraries(engine PUBLIC fields PRIVATE PkgConfig::BULLET PkgConfig::PNG)

# Our copies of Bullet's inline functions stay ours, whatever the optimisation level.
set_target_properties(engine PROPERTIES VISIBILITY_INLINES_HIDDEN ON)

# The compiler must call portable_math.c, and never work these out itself or swap one for another.
foreach(function sinf cosf sincosf powf atan2f acosf asinf)
    target_compile_options(engine PUBLIC -fno-builtin-${function})
endforeach()
target_link_options(engine INTERFACE LINKER:--undefined=sinf)
target_compile_options(engine PUBLIC -fno-math-errno)
