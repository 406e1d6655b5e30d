// Lights a whole facet at one of its corners, which leaves almost nothing to do for each pixel.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 color;
layout(location = 3) in vec3 instance_position;
layout(location = 4) in vec4 instance_rotation;
layout(location = 5) in vec3 instance_scale;
layout(location = 6) in vec4 instance_tint;

// Positions are taken from the eye first, which keeps levels far from the origin steady.
uniform vec3 eye;
uniform mat4 eye_to_clip;
uniform mat4 eye_to_shadow;
uniform float haze_distance;
uniform float cut_above_eye;
uniform vec4 flat_color; // Replaces the lighting in proportion to its alpha.
uniform float glow;

flat out vec4 shade_color;
flat out vec3 sun_color;
out vec4 shadow_place_and_haze;

void main() {
    vec3 from_eye = rotate(instance_rotation, position * instance_scale) + (instance_position - eye);
    gl_Position = eye_to_clip * vec4(from_eye, 1.0);
    gl_ClipDistance[0] = min(cut_above_eye - from_eye.y, 1e30); // Some drivers clip an infinite distance.

    vec3 stretch = instance_scale / max(max(instance_scale.x, instance_scale.y), max(instance_scale.z, 1e-30));
    vec3 facing = normalize(rotate(instance_rotation, normal * max(stretch.yzx * stretch.zxy, 1e-6)));
    facing = dot(facing, from_eye) > 0.0 ? -facing : facing;

    vec4 paint = color * instance_tint;
    vec3 sky_light = mix(vec3(0.52, 0.48, 0.47), vec3(0.60, 0.66, 0.80), 0.5 + 0.5 * facing.y) + 0.05 * facing.z;
    // A little light from the eye and from the side gives shape to what lies wholly in shadow, as indoors.
    sky_light += 0.16 * abs(dot(facing, transpose(eye_to_clip)[3].xyz)) - 0.07 * facing.x - 0.03;
    vec3 sun_light = vec3(0.66, 0.53, 0.30) * max(dot(facing, sun_direction), 0.0);
    shade_color = vec4(mix(paint.rgb * mix(sky_light, vec3(1.0), glow), flat_color.rgb, flat_color.a), paint.a);
    sun_color = paint.rgb * sun_light * (1.0 - glow) * (1.0 - flat_color.a);

    float haze = 1.0 - exp(-pow(length(from_eye) / haze_distance, 1.4));
    shadow_place_and_haze = vec4((eye_to_shadow * vec4(from_eye, 1.0)).xyz, haze);
}
