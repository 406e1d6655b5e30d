// One triangle over the whole view, at the far plane. `place` runs across it as the uniforms say.
uniform vec3 middle;
uniform vec3 right;
uniform vec3 up;

out vec3 place;

void main() {
    vec2 device = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    place = middle + right * device.x + up * device.y;
    gl_Position = vec4(device, 1.0, 1.0);
}
