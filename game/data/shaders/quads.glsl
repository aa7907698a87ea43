// All that is see-through. Every four vertices are one quad's corners. It gives both what to add
// and how much to keep of what is there, so that one blending state serves every mode.

BETWEEN vec4 tint;
BETWEEN vec2 uv;

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;
uniform vec3 light;

void main() {
    int corner = gl_VertexID & 3;
    uv = vec2(corner == 1 || corner == 2, corner < 2);
    float distance_m = length(position - eye.xyz);
    tint = vec4(color.rgb * light, color.a * (1.0 - fog_at(distance_m)));
    // A little towards the eye, which moves nothing on screen and keeps marks clear of uneven road.
    vec3 nearer = mix(position, eye.xyz, min(0.01 + 0.25 / distance_m, 0.1));
    gl_Position = view_projection * vec4(nearer, 1.0);
}

#else

uniform sampler2D picture;
uniform vec4 mode; // whether it adds its colour, hides, tints and glows
layout(location = 0, index = 0) out vec4 pixel;
layout(location = 0, index = 1) out vec4 kept;

void main() {
    vec4 color = tint * texture(picture, uv);
    vec4 share = mode * color.a;
    pixel = vec4(color.rgb * share.x, share.y);
    kept = vec4(color.rgb * share.z, -share.w) + (1.0 - share.y);
}

#endif
