in vec2 v_uv;
out vec4 pixel_colour;

uniform sampler2D u_image;

void main() {
    pixel_colour = vec4(texture(u_image, v_uv).rgb, 1.0);
}
