// A crater's pattern of cracks, as half the factor by which it multiplies the pavement that is already drawn.
VARYING vec2 on_pattern;

#ifdef VERTEX
uniform mat4 placement;
uniform float pull;
uniform vec4 pattern; // its middle, and its first axis in widths a metre
layout(location = 0) in vec3 position;

void main() {
    vec2 offset_m = position.xz - pattern.xy;
    on_pattern = 0.5 + vec2(dot(offset_m, pattern.zw), dot(offset_m, vec2(-pattern.w, pattern.z)));
    gl_Position = to_clip * vec4((placement * vec4(position, 1.0)).xyz * (1.0 - pull), 1.0);
}
#else
uniform sampler2D base_map;
out vec4 pixel;

// The bias keeps cracks sharp at a slant.
void main() { pixel = vec4(vec3(texture(base_map, on_pattern, -1.2).r * (255.0 / 256.0)), 1.0); }
#endif
