// The gun, ghosts, rockets and overlays. Their uv is how much they glow, and how glossy they are.

in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
in vec4 v_colour;
out vec4 pixel_colour;

void main() {
    float range = distance(v_position, u_eye);
    vec3 way = (v_position - u_eye) / range;
    vec3 normal = normalize(v_normal);
    vec3 mirrored = reflect(way, normal);
    float rim = 1.0 - abs(dot(way, normal));

    vec3 colour = v_colour.rgb * (1.15 * ambient(normal) + 0.8 * sunlight * max(dot(normal, u_sun), 0.0));
    float gloss = pow(max(dot(mirrored, u_sun), 0.0), 24.0) * 0.5;
    colour += v_uv.y * (gloss + 0.22 * rim * rim * rim * sky_gradient(mirrored.z));
    colour = mix(colour, v_colour.rgb, v_uv.x);
    pixel_colour = vec4(encode(hazy(colour, range)), v_colour.a * (1.0 + v_uv.y * rim * rim));
}
