// Water, slime, lava and teleporters. The alpha of their colour is how opaque they are, seen
// straight on; an opaque one glows.

in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
in vec4 v_colour;
out vec4 pixel_colour;

void main() {
    vec2 p = v_uv / 22.0;
    p += 0.9 * sin(p.yx * 0.57 + u_time * vec2(0.9, 1.1));
    vec2 ripple = sin(p + u_time * vec2(1.3, -1.0)) + 0.5 * sin(p.yx * 2.3 - p * 0.9 + u_time * 1.9);
    vec2 pixel = fwidth(v_uv);
    ripple /= 1.0 + 0.12 * (pixel.x + pixel.y);

    float range = distance(v_position, u_eye);
    vec3 way = (v_position - u_eye) / range;
    vec3 normal = normalize(faceforward(v_normal, way, v_normal) + vec3(ripple * 0.055, 0.0));
    vec3 mirrored = reflect(way, normal);
    float grazing = 1.0 - abs(dot(way, normal));
    float shine = grazing * grazing * grazing;
    float glow = step(0.9, v_colour.a);

    // From above the surface mirrors the sky; from below, the depths.
    vec3 beyond = gl_FrontFacing ? sky_gradient(abs(mirrored.z) + 0.12) : v_colour.rgb * 1.6;
    float crest = smoothstep(0.75, 1.0, 1.0 - 0.5 * abs(ripple.x + ripple.y));
    float glint = smoothstep(0.992, 0.999, dot(mirrored, u_sun));
    vec3 colour = mix(v_colour.rgb, beyond, 0.7 * shine) + 0.10 * crest + glint;
    colour = mix(colour, v_colour.rgb * (0.75 + 0.3 * ripple.x * ripple.y) + vec3(0.5, 0.3, 0.05) * crest, glow);
    pixel_colour = vec4(encode(hazy(colour, range)), mix(v_colour.a, 1.0, max(0.8 * shine, glint)));
}
