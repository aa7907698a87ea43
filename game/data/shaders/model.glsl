// Everything solid. Sun, sky, gloss and fog are worked out for each vertex, which suits flat
// facets and leaves a software renderer almost nothing to do for each pixel.

#ifdef VERTEX
#define BETWEEN out
#else
#define BETWEEN in
#endif

BETWEEN vec3 surface; // what a texture multiplies, fog included
BETWEEN vec3 veil;    // fog and reflections, which it does not
#ifdef WITH_TEXTURE
BETWEEN vec2 uv;
#endif
#ifdef WITH_LIGHTS
BETWEEN vec3 place, facing, albedo;
#endif

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 color;
layout(location = 3) in vec3 finish; // gloss, glow, paint / 255
layout(location = 4) in vec2 texture_place;
layout(location = 5) in mat4x3 morph_offsets;
layout(location = 9) in mat3x4 rows;
layout(location = 12) in vec4 main_paint; // a: the brake lights
layout(location = 13) in vec4 secondary_paint;
layout(location = 14) in vec4 morph_weights;

void main() {
    vec3 local = position;
#ifdef WITH_MORPHS
    local += morph_offsets * morph_weights;
#endif
    vec3 world = vec4(local, 1.0) * rows;
    vec3 n = normalize(vec4(normal, 0.0) * rows);
    gl_Position = view_projection * vec4(world, 1.0);

    int paint = int(finish.z * 255.0 + 0.5);
    vec3 base = color * color;
    base *= paint == 1 ? main_paint.rgb : paint == 2 ? secondary_paint.rgb : vec3(1.0);
    float braking = paint == 3 ? main_paint.a : 0.0;

    vec3 light = shade.rgb * (0.85 + 0.2 * n.z) + sun.rgb * 1.15 * max(dot(n, sunward.xyz), 0.0);
    light += sun.rgb * 0.12 * (1.0 - n.z); // bounced off the sunlit ground
    vec3 lit = base * mix(light, vec3(1.1), finish.y) + braking * (base + vec3(0.3, 0.12, 0.06));

    float distance_m = length(world - eye.xyz);
    vec3 sight = (world - eye.xyz) / distance_m;
    vec3 bounced = reflect(sight, n);
    float grazing = 1.0 - abs(dot(sight, n));
    float mirror = finish.x * (0.03 + 0.5 * grazing * grazing * grazing);
    vec3 reflection = sky_towards(bounced) * smoothstep(-0.25, 0.05, bounced.z) * mirror;
    reflection += sun.rgb * finish.x * pow(max(dot(bounced, sunward.xyz), 0.0), 24.0) * 0.5;

    float fog = fog_at(distance_m);
    vec3 haze = mix(zenith.rgb, horizon.rgb, 0.45 + 0.5 * fog);
    vec3 without = mix(reflection, haze, fog * fog);
    vec3 whole = sqrt(min(without + lit * (1.0 - mirror) * (1.0 - fog * fog), 1.0));
    veil = sqrt(without);
    surface = whole - veil;
#ifdef WITH_TEXTURE
    uv = texture_place;
#endif
#ifdef WITH_LIGHTS
    place = world;
    facing = n;
    albedo = base;
#endif
}

#else

uniform sampler2D picture;
out vec4 pixel;

void main() {
    vec3 shown = surface;
#ifdef WITH_LIGHTS
    vec3 added = vec3(0.0);
    for (int i = 0; i < int(ahead.w); i++) {
        vec3 towards = lights[2 * i].xyz - place;
        float distance_m = length(towards) + 0.001;
        float near = max(1.0 - distance_m / lights[2 * i].w, 0.0);
        float square_on = 0.25 + 0.75 * max(dot(facing, towards) / distance_m, 0.0);
        added += lights[2 * i + 1].rgb * near * near * square_on;
    }
    shown = sqrt((shown + veil) * (shown + veil) + albedo * added) - veil;
#endif
#ifdef WITH_TEXTURE
    shown *= texture(picture, uv).rgb;
#endif
    pixel = vec4(shown + veil, 1.0);
}

#endif
