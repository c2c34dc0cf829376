// Glass, clip brushes and triggers: a tint with a grid on it.

in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
in vec4 v_colour;
out vec4 pixel_colour;

void main() {
    vec2 pixel = fwidth(v_uv);
    float line = is_ladder(v_uv) ? rungs(v_uv, pixel) : grid(v_uv / 32.0, pixel / 32.0 + 1e-5, 0.04);
    vec3 colour = hazy(v_colour.rgb, distance(v_position, u_eye));
    pixel_colour = vec4(encode(colour), v_colour.a * (1.0 + 1.5 * line));
}
