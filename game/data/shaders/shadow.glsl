// Depth alone, as the sun sees it.

#ifdef VERTEX

layout(location = 0) in vec3 position;
layout(location = 6) in mat3x4 rows;

void main() {
    gl_Position = view_projection * vec4(vec4(position, 1.0) * rows, 1.0);
}

#else

void main() {
}

#endif
