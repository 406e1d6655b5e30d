// Lights a whole facet at one of its corners, which leaves almost nothing to do for each pixel.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 color;
layout(location = 3) in vec3 instance_position;
layout(location = 4) in vec4 instance_rotation;
layout(location = 5) in vec3 instance_scale;
layout(location = 6) in vec4 instance_tint;
#if TEXTURE
layout(location = 7) in vec2 corner_uv;
out vec2 uv;
#endif
#if VERTEX_COLORS
layout(location = 8) in vec4 corner_color;
out vec3 vertex_color;
#endif

// Positions are taken from the eye first, which keeps levels far from the origin steady.
uniform vec3 eye;
uniform mat4 eye_to_clip;
uniform mat4 eye_to_shadow;
uniform float shadow_texel; // Its width in the world.
uniform float haze_distance;
uniform float cut_above_eye;
uniform vec4 flat_color; // Replaces the lighting in proportion to its alpha.
uniform float opacity;
uniform float glow;
uniform float greyed;
uniform float back_tint;

// Where TINTED is set, these two are the light alone, and `shade_color.a` is the share of the back tint.
flat out vec4 shade_color;
flat out vec3 sun_color;
flat out vec3 shadow_offset;
#if TINTED
flat out vec3 factor;
#endif
out vec4 shadow_place_and_haze;
out vec3 from_eye;
#ifdef GL_ES
out float below_cut; // For cutaway.glsl.
#else
#define below_cut gl_ClipDistance[0]
#endif

void main() {
    from_eye = rotate(instance_rotation, position * instance_scale) + (instance_position - eye);
    gl_Position = eye_to_clip * vec4(from_eye, 1.0);
    below_cut = cut_above_eye - from_eye.y;

    vec3 size = abs(instance_scale);
    vec3 stretch = size / max(max(size.x, size.y), max(size.z, 1e-30));
    vec3 mirror = step(0.0, instance_scale) * 2.0 - 1.0;
    vec3 facing = normalize(rotate(instance_rotation, normal * mirror * max(stretch.yzx * stretch.zxy, 1e-6)));
    float is_back = step(0.0, dot(facing, from_eye));
    facing *= 1.0 - 2.0 * is_back;

    vec4 paint = color * instance_tint;
    vec3 sky_light = mix(vec3(0.52, 0.48, 0.47), vec3(0.60, 0.66, 0.80), 0.5 + 0.5 * facing.y) + 0.05 * facing.z;
    // A little light from the eye and from the side gives shape to what lies wholly in shadow.
    sky_light += 0.16 * abs(dot(facing, transpose(eye_to_clip)[3].xyz)) - 0.07 * facing.x - 0.03;
    vec3 sun_light = vec3(0.70, 0.56, 0.32) * max(dot(facing, sun_direction), 0.0);
#if TINTED
    factor = paint.rgb;
    shade_color = vec4(sky_light, is_back * back_tint);
    sun_color = sun_light;
#elif TEXTURE || VERTEX_COLORS
    shade_color = vec4(paint.rgb * sky_light, 1.0);
    sun_color = paint.rgb * sun_light;
#else
    paint.rgb = mix(mix(paint.rgb, greyed_color(paint.rgb), greyed), back_color, is_back * back_tint);
    vec3 shaded = tone_mapped(paint.rgb * sky_light);
    shade_color = vec4(mix(mix(shaded, paint.rgb, glow), flat_color.rgb, flat_color.a), paint.a * opacity);
    sun_color = (tone_mapped(paint.rgb * (sky_light + sun_light)) - shaded) * (1.0 - glow) * (1.0 - flat_color.a);
#endif
#if TEXTURE
    uv = corner_uv;
#endif
#if VERTEX_COLORS
    vertex_color = corner_color.rgb;
#endif

    // Looking the shadow up a little off the surface stops it shadowing itself, without a bias that would leak light.
    shadow_offset = mat3(eye_to_shadow) * facing * shadow_texel * (HIGH_QUALITY == 1 ? 2.4 : 1.3);

    float haze = 1.0 - exp(-pow(length(from_eye) / haze_distance, 1.4));
    shadow_place_and_haze = vec4((eye_to_shadow * vec4(from_eye, 1.0)).xyz, haze);
}
