// Screen-space ambient occlusion, for contact_blur.frag. Two points on opposite sides of a pixel are in line with it on
// a plane, and both lean towards the eye in a crease.
uniform float reach; // In the world.

out vec4 pixel; // The occlusion, and then the logarithm of the distance in two bytes.

const int pairs = 8;
const float golden_angle = 2.39996;

void main() {
    vec3 middle = seen_at(gl_FragCoord.xy);
    vec3 to_eye = -normalize(middle);
    float pixels = min(reach * viewport.w / length(middle), 0.05 * viewport.w);
    vec2 room = min(gl_FragCoord.xy - viewport.xy, viewport.xy + viewport.zw - gl_FragCoord.xy);
    // Interleaved sampling: the 16 pixels of any 4 x 4 block share one spiral of samples, which the blur sums.
    ivec2 cell = ivec2(gl_FragCoord.xy) & 3;
    int turn = 4 * cell.y + cell.x;
    float crease = 0.0;
    for (int i = 0; i < pairs; ++i) {
        float index = float(16 * i + turn);
        float angle = golden_angle * index;
        float share = (index + 0.5) / float(16 * pairs);
        vec2 offset = round(vec2(cos(angle), sin(angle)) * (1.0 + pixels * share));
        if (any(greaterThan(abs(offset), room))) {
            continue;
        }
        vec3 a = seen_at(gl_FragCoord.xy + offset) - middle;
        vec3 b = seen_at(gl_FragCoord.xy - offset) - middle;
        float lean = dot(a / (length(a) + 1e-3 * reach) + b / (length(b) + 1e-3 * reach), to_eye);
        // Something far in front is no crease.
        crease += clamp(lean - 0.12, 0.0, 1.0) * (1.0 - smoothstep(reach, 2.5 * reach, max(length(a), length(b))));
    }
    float coded = clamp(128.0 + 8.0 * log2(length(middle) / reach), 0.0, 255.0);
    pixel = vec4(crease / float(pairs) * smoothstep(1.0, 4.0, pixels), floor(coded) / 255.0, fract(coded), 1.0);
}
