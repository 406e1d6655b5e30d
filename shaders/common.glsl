// Put in front of every other shader. HIGH_QUALITY, TEXTURE, CUT_OUT, VERTEX_COLORS and TINTED are each 1 or 0.

#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DShadow;
#endif

const vec3 sun_direction = vec3(-0.58, 0.67, 0.463); // Towards the sun. The shadow map uses the same.
const vec3 back_color = vec3(1.0, 0.44, 0.82);

uniform float dusk;    // 1 behind a demo's subject, and 0 on the range.
uniform float plain_sky; // 1 on a demo's own stage.
uniform vec3 haze_color;

// `height` is the up component of a unit direction.
vec3 sky_color(float height) {
    vec3 far_color = height > 0.0 ? vec3(0.25, 0.52, 0.90) : vec3(0.50, 0.58, 0.67);
    vec3 sky = mix(haze_color, mix(far_color, vec3(0.07, 0.08, 0.11), dusk), abs(height) / (abs(height) + 0.16));
    return mix(sky, vec3(0.125, 0.16, 0.235), plain_sky);
}

// Leaves the middle tones as they are, and rolls bright ones off towards 1 where they would clip.
vec3 tone_mapped(vec3 color) {
    const float knee = 0.7;
    vec3 over = max(color - knee, 0.0) / (1.0 - knee);
    return min(color, knee) + (1.0 - knee) * (1.0 - exp(-over));
}

// A surface as part of the backdrop to a demo's subject.
vec3 greyed_color(vec3 paint) { return vec3(0.88, 0.97, 1.16) * (0.1 + 0.24 * dot(paint, vec3(0.3, 0.55, 0.15))); }

vec3 rotate(vec4 quaternion, vec3 v) {
    return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
}

float hash(vec2 cell) { return fract(sin(dot(cell, vec2(41.7, 97.3))) * 1753.37); }

// Smooth, from 0 to 1, with features a unit apart.
float value_noise(vec2 place) {
    vec2 cell = floor(place);
    vec2 share = smoothstep(0.0, 1.0, place - cell);
    return mix(mix(hash(cell), hash(cell + vec2(1, 0)), share.x),
               mix(hash(cell + vec2(0, 1)), hash(cell + vec2(1, 1)), share.x), share.y);
}
