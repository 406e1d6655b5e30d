// Clear over shallows, with foam at the shore, and ripples that mirror the sky.
uniform vec3 eye;
uniform float time;

in vec4 shadow_place_and_haze;
in vec3 from_eye;

out vec4 pixel;

float ripple(vec2 plan) { return value_noise(0.35 * plan + 0.25 * time) + 0.5 * value_noise(0.9 * plan.yx - 0.4 * time); }

void main() {
    vec2 plan = (eye + from_eye).xz;
    float height = ripple(plan);
    vec2 slope = vec2(ripple(plan + vec2(0.2, 0.0)), ripple(plan + vec2(0.0, 0.2))) - height;
    vec3 normal = normalize(vec3(-slope, 0.9 + 0.012 * length(from_eye)).xzy);
    vec3 mirrored = reflect(normalize(from_eye), normal);

    // At the rim of something in front, the picture holds that thing, and says nothing of the sea bed.
    vec3 bed = seen_at(gl_FragCoord.xy);
    float depth = length(bed) < 0.99 * length(from_eye) ? 9.0 : min(max(from_eye.y - bed.y, 0.0), 9.0);
    vec3 color = mix(vec3(0.33, 0.80, 0.78), vec3(0.13, 0.47, 0.70), smoothstep(0.0, 3.0, depth));
    color = mix(color, sky_color(abs(mirrored.y)), 0.08 + 0.55 * pow(max(1.0 - abs(mirrored.y), 0.0), 5.0));
    color += vec3(1.0, 0.92, 0.7) * pow(max(dot(mirrored, sun_direction), 0.0), 160.0);
    float foam = 1.0 - smoothstep(0.0, 0.12, depth - 0.3 * height - 0.1 * sin(1.3 * time));
    float opacity = mix(0.5, 1.0, smoothstep(0.0, 2.6, depth));
    pixel = vec4(mix(mix(color, vec3(0.97), foam), haze_color, shadow_place_and_haze.w), max(opacity, 0.85 * foam));
}
