// Passes over a whole picture. With BLUR, one step of the bloom; without, the picture's way into
// the window.

BETWEEN vec2 uv;

#ifdef VERTEX

void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}

#else

uniform sampler2D picture;
out vec4 pixel;

#ifdef BLUR

uniform bool from_scene;

vec3 light_at(vec2 place) {
    vec4 texel = textureLod(picture, place, 0.0);
    return from_scene ? texel.rgb * texel.rgb * (1.0 - texel.a) : texel.rgb;
}

void main() {
    vec2 corner = 1.0 / vec2(textureSize(picture, 0)), other = vec2(corner.x, -corner.y);
    vec3 sum = light_at(uv + corner) + light_at(uv - corner) + light_at(uv + other) + light_at(uv - other);
    pixel = vec4(0.25 * sum, 1.0);
}

#else

uniform sampler2D glow;

void main() {
    pixel = textureLod(picture, uv, 0.0);
    if (bloom > 0.0) {
        vec3 light = pixel.rgb * pixel.rgb;
        vec3 added = 1.0 - exp2(-0.42 * bloom * textureLod(glow, uv, 0.0).rgb);
        vec2 out_from_middle = uv - 0.5;
        float vignette = 1.0 - 0.22 * dot(out_from_middle, out_from_middle);
        pixel = vec4(sqrt((light + added * (1.0 - light)) * vignette), 1.0);
    }
}

#endif
#endif
