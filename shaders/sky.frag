in vec3 v_position;
out vec4 pixel_colour;

float lattice(vec2 corner) {
    vec3 mixed = fract(corner.xyx * 0.1031);
    mixed += dot(mixed, mixed.yzx + 33.33);
    return fract((mixed.x + mixed.y) * mixed.z);
}

float noise(vec2 p) {
    vec2 corner = floor(p);
    vec2 t = smoothstep(0.0, 1.0, p - corner);
    return mix(mix(lattice(corner), lattice(corner + vec2(1, 0)), t.x),
               mix(lattice(corner + vec2(0, 1)), lattice(corner + vec2(1, 1)), t.x), t.y);
}

void main() {
    vec3 way = normalize(v_position - u_eye);
    vec3 colour = sky_gradient(way.z);

    vec2 overhead = way.xy / (max(way.z, 0.0) + 0.22) * vec2(1.1, 1.9) + u_time * 0.008;
    float cloud = 0.6 * noise(overhead) + 0.28 * noise(overhead * 2.3 + 7.0);
#if QUALITY >= 1
    cloud += 0.12 * noise(overhead * 5.9 + 3.0);
#else
    cloud += 0.06;
#endif
    colour = mix(colour, vec3(0.95), 0.75 * smoothstep(0.52, 0.85, cloud) * smoothstep(0.0, 0.25, way.z));

    float from_sun = 1.0 - dot(way, u_sun);
    colour += vec3(1.0, 0.85, 0.6) * (0.0012 / (from_sun + 0.0004) + 0.12 / (1.0 + 12.0 * from_sun));
    colour = mix(colour, vec3(0.36, 0.47, 0.66), smoothstep(0.0, 0.7, -way.z));
    // Under water the sky is as murky as anything else far away.
    colour = u_tint == vec3(1.0) ? colour : hazy(colour, 500.0);
    pixel_colour = vec4(encode(colour), 1.0);
}
