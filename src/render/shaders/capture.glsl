// A car's reflection capture, laid over the sky and the land. Needs `position_m` and `reflection`.
uniform sampler2D capture_map; // as displayed at an exposure of 1, premultiplied, and clear where there is only sky
uniform mat4 to_capture;       // from positions to its clip space
uniform vec3 capture_reach;    // how far away its subject is, the height of the ground, and its number of mipmaps

vec3 paint_reflection(vec3 direction, float roughness) {
    // It was taken from the car's centre, so look up the point that the ray meets, and not the ray's direction.
    float to_ground_m = max(position_m.y - capture_reach.y, 0.0) / max(-direction.y, 1e-3);
    vec4 clip = to_capture * vec4(position_m + direction * min(capture_reach.x, to_ground_m), 1.0);
    vec2 at = clip.xy / max(clip.w, 1e-4);
    vec4 seen = textureLod(capture_map, 0.5 * at + 0.5, capture_reach.z * roughness * (1.4 - 0.6 * roughness));
    float share = seen.a * ramp(1.0, 0.6, max(abs(at.x), abs(at.y))) * ramp(0.9, 0.35, roughness);
    return mix(reflection(direction, roughness), tone_unmapped(min(seen.rgb / max(seen.a, 1e-3), 1.0)), share);
}
