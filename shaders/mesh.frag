uniform sampler2DShadow shadow_map;

flat in vec4 shade_color;
flat in vec3 sun_color;
flat in vec3 shadow_offset;
in vec4 shadow_place_and_haze;
#if TINTED
uniform float greyed;
flat in vec3 factor;
#endif

out vec4 pixel;

float sunlight_at(vec3 place) {
#if HIGH_QUALITY
    vec2 texel = 1.0 / vec2(textureSize(shadow_map, 0));
    float sum = 0.0;
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            sum += texture(shadow_map, place + vec3(vec2(x, y) * texel, 0.0));
        }
    }
    return sum / 9.0;
#else
    return texture(shadow_map, place);
#endif
}

void main() {
    pixel = shade_color + vec4(sun_color * sunlight_at(shadow_place_and_haze.xyz + shadow_offset), 0.0);
#if TINTED
    vec3 paint = factor * surface_color();
    pixel = vec4(pixel.rgb * mix(mix(paint, greyed_color(paint), greyed), back_color, pixel.a), 1.0);
#else
    pixel.rgb *= surface_color();
#endif
    pixel.rgb = mix(pixel.rgb, haze_color, shadow_place_and_haze.w);
    apply_cutaway();
}
