// The part of a surface's colour that varies within a facet. For fragment shaders that follow mesh.vert.
#if TEXTURE
uniform sampler2D base_color;
uniform float alpha_cutoff;
in vec2 uv;
#endif
#if VERTEX_COLORS
in vec3 vertex_color;
#endif

// Discards the pixel if it is cut out.
vec3 surface_color() {
    vec4 color = vec4(1.0);
#if TEXTURE
    color = texture(base_color, uv);
#endif
#if CUT_OUT
    // Mipmaps average the opacity, and far leaves would thin out. So each level down counts for more.
    vec2 size = vec2(textureSize(base_color, 0));
    float level = log2(max(max(length(dFdx(uv) * size), length(dFdy(uv) * size)), 1.0));
    if (color.a * (1.0 + 0.12 * level) < alpha_cutoff) {
        discard;
    }
#endif
#if VERTEX_COLORS
    color.rgb *= vertex_color;
#endif
    return color.rgb;
}
