// Glass, clip brushes and triggers: a tint with a grid on it.

in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
in vec4 v_colour;
out vec4 pixel_colour;

void main() {
    float line = grid(v_uv / 32.0, fwidth(v_uv) / 32.0 + 1e-5, 0.04);
    vec3 colour = hazy(v_colour.rgb, distance(v_position, u_eye));
    pixel_colour = vec4(encode(colour), v_colour.a * (1.0 + 1.5 * line));
}
