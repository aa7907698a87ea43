#include "game/view/town/town_sky.h"

#include "game/view/scene/sky_mesh.h"

#define SUNKEN_DEG (-12.0f)
#define FOG_M 1300.0f

Sky town_sky_at(float hour) {
    Sky sky = {0};
    fields_set_defaults(&SKY_SCHEMA, &sky);
    sky.hour = hour;
    sky.fog_m = FOG_M;
    sky.cloud_cover = 0.27f;
    sky = sky_at_its_hour(&sky);
    bool moon = sky.night > MOON_FROM_NIGHT;
    float risen = smooth_rampf(MOON_FROM_NIGHT, moon ? 1 : 0.55f, sky.night);
    sky.sun_height_deg = lerpf(SUNKEN_DEG, sky.sun_height_deg, risen);
    sky.sun_bearing_deg += moon ? 180 : 0;
    /* The afterglow makes up for some of the direct light that has gone. */
    float direct = smooth_rampf(SUNKEN_DEG, 5, sky.sun_height_deg);
    sky.sun = color_scale(sky.sun, direct);
    sky.shade = color_scale(sky.shade, lerpf(1.15f, 1, direct));
    return sky;
}

float town_cloud_turn_rad(float hour) {
    return -2 * PI * hour / 24;
}
