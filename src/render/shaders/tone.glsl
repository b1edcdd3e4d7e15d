// From linear light to the display and back. It needs no other file.

// A filmic curve with a toe and a soft shoulder, then the display's gamma.
vec3 tone_mapped(vec3 light) {
    vec3 exposed = max(light, 0.0);
    vec3 curved = exposed * (exposed * 1.6 + 0.28) / (exposed * (exposed * 1.42 + 0.62) + 0.55);
    vec3 root = sqrt(min(curved, 1.0));
    return root * (0.8 + 0.2 * sqrt(sqrt(root))) + 0.16 * root * (1.0 - root);
}

// Nearly the inverse, up to the light that shows as white.
vec3 tone_unmapped(vec3 shown) {
    vec3 curved = shown * shown * (0.93 + 0.07 * shown);
    vec3 square = 1.6 - 1.42 * curved;
    vec3 linear = 0.28 - 0.62 * curved;
    return (sqrt(linear * linear + 2.2 * square * curved) - linear) / (2.0 * square);
}
