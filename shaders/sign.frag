in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
in vec4 v_colour;
out vec4 pixel_colour;

uniform sampler2D u_glyphs;

void main() {
    float cover = texture(u_glyphs, v_uv, -0.6).r;
    // Close up, the glyphs are magnified; keep their edges one pixel wide.
    float texels = fwidth(v_uv.y) * float(textureSize(u_glyphs, 0).y);
    cover = clamp((cover - 0.5) / clamp(texels, 0.05, 1.0) + 0.5, 0.0, 1.0);
    vec3 colour = hazy(v_colour.rgb, distance(v_position, u_eye));
    pixel_colour = vec4(encode(colour), v_colour.a * cover);
}
