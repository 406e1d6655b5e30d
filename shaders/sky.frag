in vec3 place; // The direction of view.

out vec4 pixel;

void main() {
    float height = place.y * inversesqrt(dot(place, place));
    vec3 far_color = height > 0.0 ? vec3(0.30, 0.55, 0.88) : vec3(0.50, 0.58, 0.67);
    pixel = vec4(mix(haze_color, far_color, abs(height) / (abs(height) + 0.16)), 1.0);
}
