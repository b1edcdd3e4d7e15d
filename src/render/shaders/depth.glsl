#ifdef VERTEX
uniform mat4 to_sun_clip;
layout(location = 0) in vec3 position;

void main() { gl_Position = to_sun_clip * vec4(position, 1.0); }
#else
void main() {}
#endif
