// In front of every shader. Light is linear until the last step, whose square root gives the
// screen's levels.

struct Light {
    vec4 place; // w: it lights nothing further off
    vec4 color;
    vec4 beam; // where a spotlight points, or zero
};

layout(std140) uniform Frame {
    mat4 view_projection;
    vec4 eye;     // w: things are half hidden by fog at this distance
    vec4 sunward; // w: how far lamps are turned up
    vec4 sun, shade, zenith, horizon;
    vec2 window; // in pixels
    float time_s;
    float bloom; // while it is on, a pixel's alpha is less than 1 by as much as it glows
    mat4 shadow_maps[3];
    vec4 shadow_texel_m;
    int light_count, cascade_count;
    float baked_share; // of the lamplight that the ground's vertices hold
    Light lights[16];
};

#ifdef VERTEX
#define BETWEEN out
#else
#define BETWEEN in
#endif

float fog_at(float distance_m) {
    return 1.0 - exp2(-distance_m / eye.w);
}

// Leaves the palette alone, and rolls off only what would clip.
vec3 tone_map(vec3 light) {
    vec3 over = max(light - 0.7, 0.0);
    return sqrt(clamp(light, 0.0, 0.7) + 0.4 * over / (over + 0.4));
}
