// The backdrop, on one triangle that covers the picture.
#include "studio.glsl"
VARYING vec3 direction;

#ifdef VERTEX
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    direction = lens * vec3(corner, 1.0);
    gl_Position = vec4(corner, 1.0, 1.0);
}
#else
out vec4 pixel;

void main() { pixel = vec4(shown(backdrop(normalize(direction)), gl_FragCoord.xy), 1.0); }
#endif
