// Averages what contact.frag found over 4 x 4 pixels, and gives the shade to multiply in. A pixel at another distance
// is left out, so that shade does not spread over an outline.
uniform sampler2D occlusion;
uniform vec4 viewport; // Its corner and size, in pixels.

out vec4 pixel;

// The occlusion, and the distance in eighths of a doubling.
vec2 found_at(vec2 place) {
    vec4 texel = texelFetch(occlusion, ivec2(clamp(place, viewport.xy, viewport.xy + viewport.zw - 1.0)), 0);
    return vec2(texel.r, 255.0 * texel.g + texel.b);
}

void main() {
    float own_distance = found_at(gl_FragCoord.xy).y;
    vec2 sum = vec2(0.0);
    for (int y = -2; y < 2; ++y) {
        for (int x = -2; x < 2; ++x) {
            vec2 found = found_at(gl_FragCoord.xy + vec2(x, y));
            sum += vec2(found.x, 1.0) * (1.0 - smoothstep(0.4, 0.8, abs(found.y - own_distance)));
        }
    }
    pixel = vec4(1.0 - min(1.1 * sum.x / sum.y, 0.5) * vec3(1.0, 0.95, 0.8), 1.0);
}
