// The sky, as a grid across the view behind everything. Its gradient and the shape of its clouds
// are worked out at the grid's corners, and each pixel only gives them their edges.

#ifdef VERTEX

out vec3 clear;
out vec3 cover; // cloud density, how sunlit it is, and nearness to the sun's disc

const ivec2 GRID = ivec2(48, 36);
const ivec2 CORNERS[6] = ivec2[](ivec2(0, 0), ivec2(1, 0), ivec2(1, 1), ivec2(0, 0), ivec2(1, 1),
                                 ivec2(0, 1));

float billows(vec2 at) {
    return sin(at.x * 0.9 + 1.7 * sin(at.y * 0.6)) * sin(at.y * 0.8 + 1.3 * sin(at.x * 0.5 + 2.0));
}

void main() {
    int cell = gl_VertexID / 6;
    vec2 corner = vec2(ivec2(cell % GRID.x, cell / GRID.x) + CORNERS[gl_VertexID % 6]) / vec2(GRID);
    // Rows crowd towards the top half of the view, where the sky usually is.
    vec2 screen = vec2(corner.x * 2.0 - 1.0, corner.y == 0.0 ? -1.0 : corner.y * 1.1 - 0.1);
    gl_Position = vec4(screen, 1.0, 1.0);

    vec3 direction = normalize(ahead.xyz + right.xyz * screen.x + up.xyz * screen.y);
    clear = sqrt(sky_towards(direction));
    vec2 overhead = 2.4 * direction.xy / (max(direction.z, 0.0) + 0.16);
    float density = billows(overhead) + 0.3 * billows(overhead * 2.3 + 5.0);
    float sunlit = 0.7 + 0.6 * (density - billows(overhead * 1.04));
    // Clouds keep to a band, clear of the haze below and of the HUD above.
    density -= 1.2 - 1.2 * smoothstep(0.02, 0.12, direction.z) + smoothstep(0.18, 0.5, direction.z);
    cover = vec3(density, sunlit, dot(direction, sunward.xyz));
}

#else

in vec3 clear;
in vec3 cover;
out vec4 pixel;

void main() {
    float clouded = clamp((cover.x - 0.55) * 16.0, 0.0, 1.0) * cloud.a;
    vec3 cloud_color = sqrt(cloud.rgb) * (0.88 + 0.12 * clamp(cover.y, 0.0, 1.0));
    float disc = clamp((cover.z - 0.9982) * 2500.0, 0.0, 1.0);
    pixel = vec4(mix(mix(clear, vec3(1.0, 0.99, 0.92), disc), cloud_color, clouded), 1.0);
}

#endif
