// Solid surfaces. The alpha of their colour is 1 for lit ones and 0 for ones that glow.

in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
in vec4 v_colour;
out vec4 pixel_colour;

void main() {
    vec2 pixel = fwidth(v_uv) + 1e-4;
    vec2 squares = clamp((abs(fract(v_uv / 256.0 + 0.25) - 0.5) - 0.25) * 512.0 / pixel, -1.0, 1.0);
    squares *= clamp(1.5 - pixel / 64.0, 0.0, 1.0);
    float pattern = 1.0 + 0.06 * squares.x * squares.y;
    pattern -= 0.42 * grid(v_uv / 64.0, pixel / 64.0, 0.016);
#if QUALITY >= 1
    pattern -= 0.09 * grid(v_uv / 16.0, pixel / 16.0, 0.03);
#endif
    vec3 paint = v_colour.rgb;
    if (is_ladder(v_uv)) {
        pattern = 1.0;
        paint *= mix(0.12, 1.0, rungs(v_uv, pixel));
    }

    vec3 light = lab_light(v_position, v_normal, gl_FragCoord.xy);
    vec3 colour = paint * mix(vec3(1.15), pattern * light, v_colour.a);
    pixel_colour = vec4(encode(hazy(colour, distance(v_position, u_eye))), 1.0);
}
