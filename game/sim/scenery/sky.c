#include "game/sim/scenery/sky.h"

#include <string.h>

#include "common/memory.h"
#include "game/engine/vec.h"

static const Field SKY_FIELDS[] = {
    FIELD(Sky, hour, FIELD_FLOAT,
          "The time of day. It sets the colours, the sun, `night` and `stars`, "
          "where they are not given; -1 sets none",
          -1, 24, .fallback = {-1}),
    FIELD(Sky, zenith, FIELD_COLOR, "Overhead", .fallback = {0.06, 0.22, 0.62, 1}),
    FIELD(Sky, horizon, FIELD_COLOR, "Also the fog's", .fallback = {0.8, 0.78, 0.72, 1}),
    FIELD(Sky, sun, FIELD_COLOR, "Direct light, of the sun or the moon",
          .fallback = {1, 0.85, 0.62, 1}),
    FIELD(Sky, shade, FIELD_COLOR, "Light from the sky", .fallback = {0.3, 0.36, 0.55, 1}),
    FIELD(Sky, cloud, FIELD_COLOR, "With no opacity, the sky is clear",
          .fallback = {1, 0.92, 0.85, 0.9}),
    FIELD(Sky, sun_bearing_deg, FIELD_FLOAT, "Clockwise from north", 0, 360, .fallback = {220}),
    FIELD(Sky, sun_height_deg, FIELD_FLOAT, "Above the horizon", 2, 90, .fallback = {35}),
    FIELD(Sky, fog_m, FIELD_FLOAT, "Things are half hidden at this distance", 20, 20000,
          .fallback = {900}),
    FIELD(Sky, night, FIELD_FLOAT,
          "How bright lamps, windows and headlights are. Over 0.8, the sun is a moon", 0, 1),
    FIELD(Sky, stars, FIELD_FLOAT, "How bright they are", 0, 1),
    FIELD(Sky, cloud_cover, FIELD_FLOAT, "From a clear sky to a full one", 0, 1, .fallback = {0.4}),
    FIELD(Sky, weather, FIELD_REF,
          "Runs around the camera, such as snowfall, rain or falling_leaves", .kind = "effects"),
    FIELD(Sky, flocks, FIELD_INT, "Of birds on the verges, which scatter from cars", 0, 32,
          .fallback = {6}),
    FIELD(Sky, bird, FIELD_REF, "Their model, whose first two joints are its wings",
          .fallback_text = "bird", .cosmetic = true, .kind = "models"),
    FIELD(Sky, bird_color, FIELD_COLOR, "Of their feathers", .fallback = {1, 0.95, 0.86, 1}),
    {0},
};
const Schema SKY_SCHEMA = {"sky", sizeof(Sky), SKY_FIELDS};

typedef struct {
    float hour;
    uint32_t zenith, horizon, sun, shade, cloud; /* as 0xrrggbb */
    float sun_height_deg, night, stars;
} Moment;

/* Night is far brighter than in life, so that the road can be read between the lamps. */
static const Moment DAY[] = {
    {0, 0x0a1238, 0x3a4a8c, 0x6678b0, 0x485490, 0x3c4678, 24, 1, 1},
    {4.5f, 0x0a1238, 0x3a4a8c, 0x6678b0, 0x485490, 0x3c4678, 24, 1, 1},
    {6, 0x4a62b0, 0xffb894, 0xffb888, 0x8484b8, 0xffc8b8, 10, 0.5f, 0.15f},
    {8, 0x4488dc, 0xf4e6d0, 0xffeccc, 0x8c9cc8, 0xfff6ea, 24, 0, 0},
    {12, 0x2f7ce0, 0xd0e8f4, 0xfff6e0, 0x8ca0cc, 0xffffff, 58, 0, 0},
    {16, 0x3f7fd6, 0xffe2bc, 0xffe8c4, 0x8f9cc8, 0xfff4e6, 33, 0, 0},
    {18, 0x4468bc, 0xffc488, 0xffcc90, 0x8c8cc0, 0xffdcb8, 16, 0.2f, 0},
    {19.5f, 0x343c8c, 0xff9468, 0xffa470, 0x7c70ac, 0xf89c94, 9, 0.7f, 0.25f},
    {21, 0x0e1846, 0x4c4c94, 0x6c7cb4, 0x4c5694, 0x484a80, 20, 1, 0.9f},
    {24, 0x0a1238, 0x3a4a8c, 0x6678b0, 0x485490, 0x3c4678, 24, 1, 1},
};

static float blend_channel(uint32_t from, uint32_t to, int shift, float share) {
    float level = lerpf((float)(from >> shift & 255), (float)(to >> shift & 255), share) / 255;
    return level * level;
}

static Color blend(uint32_t from, uint32_t to, float share) {
    return (Color){blend_channel(from, to, 16, share), blend_channel(from, to, 8, share),
                   blend_channel(from, to, 0, share), 1};
}

static void set_to_hour(Sky *sky, float hour) {
    const Moment *from = DAY;
    while (from + 2 < DAY + COUNT_OF(DAY) && from[1].hour <= hour)
        from++;
    const Moment *to = from + 1;
    float share = rampf(from->hour, to->hour, hour);
    sky->zenith = blend(from->zenith, to->zenith, share);
    sky->horizon = blend(from->horizon, to->horizon, share);
    sky->sun = blend(from->sun, to->sun, share);
    sky->shade = blend(from->shade, to->shade, share);
    sky->cloud = blend(from->cloud, to->cloud, share);
    sky->sun_height_deg = lerpf(from->sun_height_deg, to->sun_height_deg, share);
    sky->sun_bearing_deg = 360 * hour / 24;
    sky->night = lerpf(from->night, to->night, share);
    sky->stars = lerpf(from->stars, to->stars, share);
}

Sky sky_at_its_hour(const Sky *sky) {
    if (sky->hour < 0)
        return *sky;
    Sky defaults = {0};
    fields_set_defaults(&SKY_SCHEMA, &defaults);
    Sky timed = defaults;
    set_to_hour(&timed, sky->hour);
    for (const Field *field = SKY_FIELDS; field->key; field++) {
        const char *given = (const char *)sky + field->offset;
        if (memcmp(given, (const char *)&defaults + field->offset, field->size) != 0)
            memcpy((char *)&timed + field->offset, given, field->size);
    }
    return timed;
}
