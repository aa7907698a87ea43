// The HUD: shapes and text, placed in pixels from the top left.

#ifdef VERTEX

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 atlas_place;
layout(location = 2) in vec4 color;
out vec4 tint;
out vec2 uv;

void main() {
    tint = vec4(color.rgb * color.a, color.a);
    uv = atlas_place;
    gl_Position = vec4(position / window * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}

#else

uniform sampler2D picture;
in vec4 tint;
in vec2 uv;
out vec4 pixel;

void main() {
#ifdef PICTURE
    pixel = tint * texture(picture, uv);
#else
    pixel = tint * texelFetch(picture, ivec2(uv), 0).r;
#endif
}

#endif
