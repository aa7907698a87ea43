// Particles, soft shadows and the overlay's lines. Every four vertices are one quad's corners.

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;
out vec4 tint;
out vec2 uv;

void main() {
    int corner = gl_VertexID & 3;
    uv = vec2(corner == 1 || corner == 2, corner < 2);
    tint = vec4(color.rgb, color.a * (1.0 - fog_at(length(position - eye.xyz))));
    gl_Position = view_projection * vec4(position, 1.0);
}

#else

uniform sampler2D picture;
in vec4 tint;
in vec2 uv;
out vec4 pixel;

void main() {
    vec4 color = tint * texture(picture, uv);
    pixel = vec4(color.rgb * color.a, color.a);
}

#endif
