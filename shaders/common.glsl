// Put in front of every other shader.

const vec3 sun_direction = vec3(-0.58, 0.67, 0.463); // Towards the sun. The shadow map uses the same.
const vec3 haze_color = vec3(0.90, 0.89, 0.84);

vec3 rotate(vec4 quaternion, vec3 v) {
    return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
}
