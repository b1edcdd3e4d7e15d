// Anti-aliasing by filter: where the finished picture has a step, blur it along the edge only.
VARYING vec2 uv;

#ifdef VERTEX
void main() {
    uv = vec2(gl_VertexID == 1 ? 2.0 : 0.0, gl_VertexID == 2 ? 2.0 : 0.0);
    gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0);
}
#else
uniform sampler2D base_map;
uniform vec2 texel;
out vec4 pixel;

vec3 at(vec2 offset_px) { return textureLod(base_map, uv + offset_px * texel, 0.0).rgb; }
float luma(vec3 colour) { return dot(colour, vec3(0.35, 0.5, 0.15)); }

void main() {
    vec3 own = at(vec2(0.0));
    vec4 corners = vec4(luma(at(vec2(-0.5, -0.5))), luma(at(vec2(0.5, -0.5))), luma(at(vec2(-0.5, 0.5))), luma(at(vec2(0.5))));
    float least = min(luma(own), min(min(corners.x, corners.y), min(corners.z, corners.w)));
    float most = max(luma(own), max(max(corners.x, corners.y), max(corners.z, corners.w)));

    // The flatter an edge lies on the grid, the longer its stairs, and the further the blur must reach.
    vec2 along = vec2(dot(corners, vec4(1.0, 1.0, -1.0, -1.0)), dot(corners, vec4(-1.0, 1.0, -1.0, 1.0)));
    vec2 far_px = clamp(along / (min(abs(along.x), abs(along.y)) + 0.02), -6.0, 6.0);
    vec3 near = 0.5 * (at(far_px / 6.0) + at(-far_px / 6.0));
    vec3 wide = 0.5 * near + 0.25 * (at(far_px / 2.0) + at(-far_px / 2.0));
    vec3 smoothed = luma(wide) < least || luma(wide) > most ? near : wide; // the far taps met something else
    pixel = vec4(mix(own, smoothed, ramp(0.03, 0.08, most - least)), 1.0);
}
#endif
