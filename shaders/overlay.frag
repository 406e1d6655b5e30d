uniform float opacity;

// In pixels: along and across from the stroke's middle, then half its length and half its width.
in vec4 stroke;
flat in vec4 paint;

out vec4 pixel;

void main() {
    float from_axis = length(vec2(max(abs(stroke.x) - stroke.z, 0.0), stroke.y));
    pixel = vec4(paint.rgb, paint.a * opacity * clamp(stroke.w + 0.5 - from_axis, 0.0, 1.0));
}
