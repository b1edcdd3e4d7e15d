// Noise from integer hashes, which stay exact far from the origin.

uint scramble(uint bits) {
    bits ^= bits >> 15u;
    bits *= 0x2C1B3C6Du;
    return bits ^ (bits >> 13u);
}

const uvec3 hash_steps = uvec3(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du);

uint cell_bits(vec2 cell) {
    uvec2 spread = uvec2(ivec2(cell)) * hash_steps.xy;
    return scramble(spread.x + spread.y);
}

float unit_from(uint bits) { return float(int(bits & 0xFFFFu)) / 65535.0; }

// Four numbers from 0 to 1.
vec4 hash4(vec2 cell) {
    uint bits = cell_bits(cell) * hash_steps.z;
    bits ^= bits >> 16u;
    return vec4(ivec4(uvec4(bits, bits >> 8u, bits >> 16u, bits >> 24u) & 0xFFu)) / 255.0;
}

// Value noise from -0.5 to 0.5, followed by its gradient.
vec3 sloped_noise(vec2 at) {
    vec2 cell = floor(at);
    vec2 inside = at - cell;
    uvec2 spread = uvec2(ivec2(cell)) * hash_steps.xy;
    uint first = spread.x + spread.y;
    float a = unit_from(scramble(first));
    float b = unit_from(scramble(first + hash_steps.x));
    float c = unit_from(scramble(first + hash_steps.y));
    float d = unit_from(scramble(first + hash_steps.x + hash_steps.y));
    vec2 blend = inside * inside * (3.0 - 2.0 * inside);
    float twist = a - b - c + d;
    return vec3(a + (b - a) * blend.x + (c - a) * blend.y + twist * blend.x * blend.y - 0.5,
                6.0 * inside * (1.0 - inside) * (vec2(b - a, c - a) + twist * blend.yx));
}

float value_noise(vec2 at) { return sloped_noise(at).x; }

// Each octave is turned, which hides the grid.
const mat2 next_octave = mat2(1.68, 1.26, -1.26, 1.68);

float two_octaves(vec2 at) { return 0.7 * value_noise(at) + 0.4 * value_noise(next_octave * at + 7.3); }
float four_octaves(vec2 at) { return two_octaves(at) + 0.3 * two_octaves(next_octave * (next_octave * at) + 3.1); }
