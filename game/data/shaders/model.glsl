// Everything solid, and the sky. Light is worked out for each vertex, which suits flat facets and
// leaves a software renderer almost nothing to do for each pixel; or, with PIXEL_LIT, for each pixel.

struct Surface {
    vec3 place, normal;
    vec3 base;    // the colour that light falls on
    vec3 emitted; // its own light
    vec3 lamplight;
    float gloss, water;
};

float power8(float x) {
    x *= x;
    x *= x;
    return x * x;
}

vec3 sky_towards(vec3 direction) {
    float low = 1.0 - clamp(direction.z * 1.7, 0.0, 1.0);
    low *= low * low;
    // Blue and a warm horizon would meet in grey. A day's sky passes through turquoise instead.
    vec3 graded = mix(zenith.rgb, horizon.rgb, low * (0.55 + 0.45 * low));
    graded += vec3(-0.1, 0.55, 0.5) * zenith.g * low * (1.0 - low) * 2.2;
    float near_sun = power8(max(dot(direction, sunward.xyz), 0.0));
    return mix(graded, max(sun.rgb, graded), 0.5 * near_sun * (0.4 + 0.6 * low));
}

vec3 moving_lights_on(Surface surface) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < light_count; i++) {
        vec3 towards = lights[i].place.xyz - surface.place;
        float distance_m = length(towards) + 0.001;
        towards /= distance_m;
        float near = max(1.0 - distance_m / lights[i].place.w, 0.0);
        float square_on = clamp(0.45 + 0.55 * dot(surface.normal, towards), 0.0, 0.6);
        vec3 beam = lights[i].beam.xyz;
        float cone = mix(1.0, smoothstep(0.86, 0.985, -dot(towards, beam)), dot(beam, beam));
        sum += lights[i].color.rgb * (near * near * square_on * cone);
    }
    // A pack's headlights would otherwise burn out the car in front.
    return sum / (1.0 + 0.6 * sum);
}

// `mirrored` is the sky in the direction that the eye's ray bounces. The veil is the part of the
// result that is fog and reflection, and so owes nothing to a texture.
vec3 light_from(Surface surface, vec3 sight, float distance_m, vec3 mirrored, float sunlit,
                out vec3 veil) {
    vec3 n = surface.normal;
    vec3 light = shade.rgb * (0.95 + 0.2 * n.z);
    light += sun.rgb * 1.15 * sunlit * max(dot(n, sunward.xyz), 0.0);
    light += sun.rgb * 0.12 * (1.0 - n.z); // bounced off the sunlit ground
    light += surface.lamplight * (0.7 + 0.3 * n.z) + moving_lights_on(surface);

    float grazing = 1.0 - abs(dot(sight, n));
    float gloss = surface.gloss;
    float mirror = gloss * (0.03 + 0.07 * gloss + 0.55 * grazing * grazing * grazing * grazing);
    float glint = power8(max(dot(reflect(sight, n), sunward.xyz), 0.0));
    glint *= glint;
#ifdef PIXEL_LIT
    glint = 0.16 * glint + 3.0 * gloss * power8(glint * glint);
#else
    glint *= 0.4;
#endif
    vec3 reflection = (mirrored + 0.6 * surface.lamplight) * mirror;
    reflection += sun.rgb * gloss * glint * sunlit;

    float fog = fog_at(distance_m);
    vec3 haze = mix(zenith.rgb, horizon.rgb, 0.45 + 0.55 * fog);
    haze += sun.rgb * 0.18 * power8(max(dot(sight, sunward.xyz), 0.0));
    fog *= fog;
    veil = mix(reflection, haze, fog);
    return veil + (surface.base * light * (1.0 - mirror) + surface.emitted) * (1.0 - fog);
}

#ifdef PIXEL_LIT
// Not `centroid`, which llvmpipe gets wrong. So on a sliver they can run past their corners' values.
BETWEEN vec3 place, facing, base, emitted, lamplight;
BETWEEN vec2 sheen; // gloss, water
#else
BETWEEN vec3 lit; // what a texture multiplies
#ifdef TEXTURED
BETWEEN vec3 veil;
#else
const vec3 veil = vec3(0.0);
#endif
#endif
#ifdef TEXTURED
BETWEEN vec2 uv;
#endif

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 color;
layout(location = 3) in vec3 finish; // gloss, glow, paint / 255
layout(location = 4) in vec3 baked_lamplight;
layout(location = 5) in vec2 texture_place;
layout(location = 6) in mat3x4 rows;
layout(location = 9) in vec4 main_paint; // a: the brake lights
layout(location = 10) in vec4 secondary_paint;
layout(location = 11) in vec4 lamplight_at_foot;

const int MAIN = 1, SECONDARY = 2, BRAKE_LIGHT = 3, NIGHT_LIGHT = 4, WATER = 5, WINDOW = 6, SKY = 255;

// They come on one by one through the dusk, and no two buildings have the same ones lit.
vec3 light_in_window(float lot) {
    float whim = fract(lot + 0.137 * rows[0].w + 0.291 * rows[1].w);
    float on = clamp((0.62 * sunward.w - (lot > 0.0 ? whim : 0.12)) * 12.0, 0.0, 1.0);
    vec3 warm = mix(vec3(0.95, 0.42, 0.07), vec3(1.0, 0.68, 0.22), fract(whim * 7.0));
    return on * (lot > 0.0 && fract(whim * 23.0) < 0.18 ? vec3(0.3, 0.6, 0.8) : warm);
}

Surface surface_of(int paint) {
    Surface surface;
    surface.place = vec4(position, 1.0) * rows;
    surface.normal = normalize(vec4(normal, 0.0) * rows);
    vec3 tint = paint == MAIN ? main_paint.rgb : paint == SECONDARY ? secondary_paint.rgb : vec3(1.0);
    tint *= color * color;
    float night = sunward.w;
    float glow = paint == WINDOW ? 0.0 : finish.y;
    glow = max(glow, paint == NIGHT_LIGHT ? night : paint == BRAKE_LIGHT ? 0.7 * night : 0.0);
    float braking = paint == BRAKE_LIGHT ? main_paint.a : 0.0;
    surface.base = tint * (1.0 - glow);
    surface.emitted = tint * glow * (1.1 + 0.5 * night) + braking * (tint + vec3(0.5, 0.1, 0.05));
    if (paint == WINDOW) {
        surface.base *= 1.0 - 0.8 * night;
        surface.emitted = light_in_window(finish.y) * min(0.15 + 1.3 * tint.b, 1.0);
    }
    float above_m = max(surface.place.z - rows[2].w, 0.0);
    surface.lamplight = 4.0 * baked_share * baked_lamplight * baked_lamplight;
    surface.lamplight += lamplight_at_foot.rgb / (1.0 + 0.02 * above_m * above_m);
    surface.water = float(paint == WATER);
    surface.gloss = max(finish.x, 0.6 * surface.water);
    return surface;
}

void main() {
    int paint = int(finish.z * 255.0 + 0.5);
    Surface surface = surface_of(paint);
    gl_Position = view_projection * vec4(surface.place, 1.0);
#ifdef TEXTURED
    uv = texture_place;
#endif
#ifdef PIXEL_LIT
    place = surface.place;
    facing = surface.normal;
    base = surface.base;
    emitted = surface.emitted;
    lamplight = surface.lamplight;
    sheen = vec2(surface.gloss, surface.water);
#else
    // A swell that passes from corner to corner.
    float swell = fract(dot(surface.place.xy, vec2(0.031, 0.043)) + 0.22 * time_s);
    surface.base *= 1.0 + surface.water * (0.5 * abs(swell - 0.5) - 0.12);

    float distance_m = length(surface.place - eye.xyz);
    vec3 sight = (surface.place - eye.xyz) / distance_m;
    vec3 bounced = paint == SKY ? sight : reflect(sight, surface.normal);
    vec3 sky = sky_towards(bounced), hidden;
    sky *= paint == SKY ? 1.0 : smoothstep(-0.25, 0.05, bounced.z);
    vec3 whole = light_from(surface, sight, distance_m, sky, 1.0, hidden);
    lit = paint == SKY ? mix(tone_map(sky), color, finish.x) : tone_map(whole);
#ifdef TEXTURED
    veil = tone_map(hidden);
    lit -= veil;
#endif
#endif
}

#else

uniform sampler2D picture;
out vec4 pixel;

#ifdef PIXEL_LIT

uniform sampler2DArrayShadow shadow_map;

float sunlit_at(vec3 point, vec3 n) {
    // The finest map that has the point.
    int chosen = -1;
    vec3 at = vec3(0.0);
    for (int i = cascade_count - 1; i >= 0; i--) {
        // Off the surface by a texel or two, so that it cannot shade itself.
        vec3 lifted = point + (1.6 * n + sunward.xyz) * shadow_texel_m[i];
        vec3 mapped = (shadow_maps[i] * vec4(lifted, 1.0)).xyz;
        if (all(lessThan(abs(mapped), vec3(0.99)))) {
            chosen = i;
            at = mapped;
        }
    }
    if (chosen < 0)
        return 1.0;
    vec4 middle = vec4(at.xy * 0.5 + 0.5, chosen, at.z * 0.5 + 0.5);
    vec3 aside = vec3(0.8, 0.35, 0.0) / float(textureSize(shadow_map, 0).x);
    vec4 across = aside.xyzz, along = vec4(-aside.y, aside.xzz);
    float sunlit = 0.25 * (texture(shadow_map, middle + across) + texture(shadow_map, middle - across) +
                           texture(shadow_map, middle + along) + texture(shadow_map, middle - along));
    float edge = max(abs(at.x), max(abs(at.y), at.z));
    return mix(sunlit, 1.0, chosen == cascade_count - 1 ? smoothstep(0.8, 0.99, edge) : 0.0);
}

// The slope of a few crossing waves. Each dies away before it is too fine to draw.
vec2 ripples_at(vec2 point, float distance_m) {
    vec2 slope = vec2(0.0), wave = vec2(0.16, 0.07);
    for (int i = 0; i < 4; i++) {
        float number = length(wave);
        float phase = dot(point + 9.0 * slope, wave) + time_s * 2.2 * sqrt(number);
        slope += wave / number * cos(phase) * 0.075 / (1.0 + 0.004 * number * distance_m);
        wave = mat2(-0.9, 2.1, -2.1, -0.9) * wave;
    }
    return slope;
}

// The sky over a ragged skyline, whose edge slides along the bodywork as a car turns.
vec3 world_towards(vec3 direction, float water) {
    float skyline = 0.07 + 0.035 * sin(9.0 * direction.x + 4.0 * direction.y) * (1.0 - water);
    float open = max(water, smoothstep(-0.015, 0.015, direction.z - skyline));
    return mix(0.22 * shade.rgb, 1.25 * sky_towards(vec3(direction.xy, abs(direction.z))), open);
}

void main() {
    Surface surface = Surface(place, normalize(facing), clamp(base, 0.0, 1.0), max(emitted, 0.0),
                              max(lamplight, 0.0), clamp(sheen.x, 0.0, 1.0), sheen.y);
#ifdef TEXTURED
    vec3 texel = texture(picture, uv).rgb;
    surface.base *= texel * texel;
    surface.emitted *= texel * texel;
#endif
    float distance_m = length(place - eye.xyz);
    vec3 sight = (place - eye.xyz) / distance_m;
    float sunlit = sunlit_at(place, surface.normal);
    if (surface.water > 0.5) {
        surface.normal = normalize(vec3(ripples_at(place.xy, distance_m), 1.0));
        surface.base *= 1.0 + 1.2 * dot(surface.normal.xy, sight.xy);
        surface.gloss = 0.85;
    }
    vec3 mirrored = world_towards(reflect(sight, surface.normal), surface.water), veil;
    vec3 whole = light_from(surface, sight, distance_m, mirrored, sunlit, veil);
    vec3 bright = 0.55 * surface.emitted + max(whole - 1.25, 0.0);
    float glow = min(max(bright.r, max(bright.g, bright.b)), 1.0);
    pixel = vec4(tone_map(whole), bloom > 0.0 ? 1.0 - glow : 1.0);
}

#else

void main() {
    vec3 shown = lit;
#ifdef TEXTURED
    shown *= texture(picture, uv).rgb;
#endif
    pixel = vec4(shown + veil, 1.0);
}

#endif
#endif
