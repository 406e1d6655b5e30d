// Strokes and fills arrive in clip space.
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 stroke_place;
layout(location = 2) in vec4 color;

out vec4 stroke;
flat out vec4 paint;

void main() {
    gl_Position = position;
    stroke = stroke_place;
    paint = color;
}
