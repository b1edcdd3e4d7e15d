// The inside of a panel that the artist drew from one side only: dark, and lit just enough to show its shape.
VARYING vec3 shown;

#ifdef VERTEX
uniform mat4 placement;
uniform float openness; // how much of the sun and the sky it can see
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;

void main() {
    vec3 inward = -(mat3(placement) * normal);
    vec3 light = vec3(0.4 + 0.15 * inward.y) + 0.6 * sun_light * max(dot(inward, sun_direction), 0.0);
    shown = to_display(0.012 + 0.05 * openness * light);
    gl_Position = to_clip * vec4((placement * vec4(position, 1.0)).xyz, 1.0);
}
#else
out vec4 pixel;

void main() { pixel = vec4(shown, 1.0); }
#endif
