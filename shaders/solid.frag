// Solid surfaces. The alpha of their colour is 1 for lit ones and 0 for ones that glow.

in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
in vec4 v_colour;
out vec4 pixel_colour;

uniform highp sampler2DShadow u_shadows;
uniform mat4 u_shadow_matrix;
uniform vec2 u_shadow_texel;  // Its size in the map, and in the world.
uniform sampler2D u_occlusion;
uniform vec2 u_pixel;
uniform float u_lamp;  // A light that the player carries, for maps that the sun hardly enters.

float sun_share(vec3 normal) {
    vec3 at = (u_shadow_matrix * vec4(v_position + normal * u_shadow_texel.y * 2.0, 1.0)).xyz;
#if QUALITY >= 1
    vec2 d = vec2(0.9, 0.35) * u_shadow_texel.x;
    return 0.25 * (texture(u_shadows, at + vec3(d.x, d.y, 0.0)) +
                   texture(u_shadows, at + vec3(-d.y, d.x, 0.0)) +
                   texture(u_shadows, at + vec3(-d.x, -d.y, 0.0)) +
                   texture(u_shadows, at + vec3(d.y, -d.x, 0.0)));
#else
    return texture(u_shadows, at);
#endif
}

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

    float range = distance(v_position, u_eye);
    float facing = dot(v_normal, u_eye - v_position) / range;
    vec3 light = ambient(v_normal) + u_lamp * vec3(1.0, 0.9, 0.72) * (0.25 + 0.75 * facing) * 420.0 / (range + 420.0);
    vec3 direct = sunlight * max(dot(v_normal, u_sun), 0.0) * sun_share(v_normal);
#if QUALITY >= 2
    float open = texture(u_occlusion, gl_FragCoord.xy * u_pixel).r;
    light *= open;
    direct *= 0.5 + 0.5 * open;
#endif
    vec3 colour = paint * mix(vec3(1.15), pattern * (light + direct), v_colour.a);
    pixel_colour = vec4(encode(hazy(colour, range)), 1.0);
}
