// Churned wet earth, with brown water in its ruts.
#define GLOSSY

Look look(Spot spot) {
    vec3 hollows = grain(spot, 1.5);
    vec3 lumps = grain(spot, 0.26);
    vec3 clods = grain(spot, 0.075);
    vec3 crumbs = fine_grain(spot, 0.018);
    vec3 ruts = sloped_noise(spot.at_m * vec2(3.1, 0.3) + vec2(0.7 * hollows.x, 0.0)) * resolved(spot, 0.4);
    float height = 0.55 * hollows.x + 0.5 * ruts.x + 0.3 * lumps.x + 0.12 * clods.x;
    float drained = ramp(-0.2, 0.35, height);
    vec3 colour = mix(vec3(0.045, 0.027, 0.015), vec3(0.105, 0.065, 0.035), drained) * (1.0 + 0.3 * clods.x + 0.3 * crumbs.x);
    vec2 slope = vec2(0.3 * ruts.y, 0.0) + 0.2 * lumps.yz + (0.4 + drained) * (0.2 * clods.yz + 0.12 * crumbs.yz);
    Look ground = dry(colour, slope, mix(0.33, 0.6, drained));
    float water = ramp(-0.2 + fwidth(height), -0.23 - fwidth(height), height);
    ground.colour = mix(ground.colour, vec3(0.085, 0.058, 0.032), water);
    flood(ground, water, vec2(0.0));
    return ground;
}
