// Fine sand, rippled by the wind.

Look look(Spot spot) {
    const float ripple_m = 0.13;
    const vec2 wind = vec2(0.45, 0.89);
    vec3 dunes = grain(spot, 2.9);
    vec3 bends = grain(spot, 0.55);
    vec3 forks = grain(spot, 0.2);
    vec3 grains = fine_grain(spot, 0.004);
    float phase = 2.0 * pi * (dot(spot.at_m, wind) / ripple_m + 5.0 * dunes.x + 1.7 * bends.x + 0.5 * forks.x);
    float rippled = ramp(2.6, 0.8, fwidth(phase)) * ramp(-0.55, 0.2, dunes.x + 0.5 * bends.x);
    // The second term makes the side away from the wind the steeper.
    float rise = cos(phase) - 0.35 * cos(2.0 * phase);
    float shade = 1.0 + 0.1 * dunes.x + 0.06 * bends.x + 0.1 * grain(spot, 0.02).x + 0.35 * grains.x + 0.06 * rippled * sin(phase);
    return dry(vec3(0.5, 0.36, 0.195) * shade,
               0.24 * rippled * rise * wind + 0.12 * dunes.yz + 0.06 * bends.yz + 0.04 * forks.yz + 0.1 * grains.yz, 0.95);
}
