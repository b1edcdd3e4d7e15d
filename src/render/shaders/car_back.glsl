// The inside of a panel that the artist drew from one side only.
#ifdef VERTEX
uniform mat4 placement;
layout(location = 0) in vec3 position;

void main() { gl_Position = to_clip * vec4((placement * vec4(position, 1.0)).xyz, 1.0); }
#else
out vec4 pixel;

void main() { pixel = vec4(0.075, 0.075, 0.08, 1.0); }
#endif
