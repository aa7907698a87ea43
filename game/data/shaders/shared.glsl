// In front of every shader. Light is linear until the last step, whose square root gives the
// screen's levels.

layout(std140) uniform Frame {
    mat4 view_projection;
    vec4 eye;   // w: things are half hidden by fog at this distance
    vec4 ahead; // w: how many lights there are
    vec4 right; // reaches the edge of the view; w: the window's width
    vec4 up;    // likewise; w: its height
    vec4 sunward;
    vec4 sun, shade, zenith, horizon, cloud;
    vec4 lights[32]; // in pairs: position and radius, then colour
};

float fog_at(float distance_m) {
    return 1.0 - exp2(-distance_m / eye.w);
}

vec3 sky_towards(vec3 direction) {
    float low = 1.0 - clamp(direction.z * 1.9, 0.0, 1.0);
    float near_sun = max(dot(direction, sunward.xyz), 0.0);
    vec3 graded = mix(zenith.rgb, horizon.rgb, low * low * low);
    return mix(graded, sun.rgb, 0.55 * pow(near_sun, 14.0));
}
