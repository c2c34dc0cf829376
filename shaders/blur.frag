// Averages the occlusion over 4 x 4 pixels, but not across an edge.

in vec2 v_uv;
out vec4 pixel_colour;


void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    ivec2 last = textureSize(u_occlusion, 0) - 1;
    float range = texelFetch(u_occlusion, texel, 0).g;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 16; ++i) {
        ivec2 other = clamp(texel + ivec2(i & 3, i >> 2) - 1, ivec2(0), last);
        vec2 value = texelFetch(u_occlusion, other, 0).rg;
        sum += vec2(value.r, 1.0) * step(abs(value.g - range), 0.014);
    }
    pixel_colour = vec4(sum.x / sum.y);
}
