VARYING vec4 line_colour;

#ifdef VERTEX
layout(location = 0) in vec4 clip_position;
layout(location = 1) in vec4 colour;

void main() {
    line_colour = colour;
    gl_Position = clip_position;
}
#else
out vec4 pixel;

void main() { pixel = line_colour; }
#endif
