// Drifted snow, blue in its hollows, with crystals that catch the sun.

Look look(Spot spot) {
    vec3 drifts = grain(spot, 2.6);
    vec3 carved = sloped_noise(spot.at_m * mat2(2.6, 1.3, -0.45, 0.9) + drifts.x) * resolved(spot, 0.4);
    vec3 lumps = grain(spot, 0.14);
    vec3 crust = grain(spot, 0.03);
    vec3 crystals = fine_grain(spot, 0.006);
    float hollow = ramp(0.4, -0.5, 0.5 * drifts.x + 0.7 * carved.x + 0.25 * lumps.x);
    vec3 colour = mix(vec3(0.86, 0.89, 0.95), vec3(0.66, 0.76, 0.94), hollow);
    float glint = step(0.993, fract(hash4(floor(spot.at_m / 0.005)).x + 2.0 * spot.facing)) * resolved(spot, 0.008);
    return dry(colour + 1.5 * glint,
               0.2 * drifts.yz + 0.26 * carved.y * vec2(0.9, 0.45) + 0.09 * lumps.yz + 0.1 * crust.yz + 0.14 * crystals.yz, 0.8);
}
