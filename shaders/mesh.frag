uniform sampler2DShadow shadow_map;

flat in vec4 shade_color;
flat in vec3 sun_color;
in vec4 shadow_place_and_haze;

out vec4 pixel;

void main() {
    float sunlit = texture(shadow_map, shadow_place_and_haze.xyz);
    pixel = vec4(mix(shade_color.rgb + sun_color * sunlit, haze_color, shadow_place_and_haze.w), shade_color.a);
}
