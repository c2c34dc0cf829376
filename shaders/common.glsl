// Put before every shader. Light is added up in linear RGB and encoded as sRGB at the very end.

#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DShadow;
#endif

uniform mat4 u_view_projection;
uniform vec3 u_eye;
uniform vec3 u_sun;   // The direction toward it.
uniform vec4 u_haze;  // Its colour, and its density per unit.
uniform vec3 u_tint;  // Of the liquid that the eye is in; white in air.
uniform float u_time;


const vec3 zenith = vec3(0.10, 0.30, 0.78);
const vec3 sunlight = vec3(0.92, 0.80, 0.60);

// Every way that a surface can face gets its own brightness, so shapes read without the sun too.
vec3 ambient(vec3 normal) {
    vec3 by_height = mix(vec3(0.40, 0.37, 0.37), vec3(0.40, 0.47, 0.62), normal.z * 0.5 + 0.5);
    return by_height + normal.x * vec3(0.15, 0.10, 0.04) + normal.y * vec3(-0.075, -0.03, -0.03);
}

vec3 hazy(vec3 colour, float range) {
    float depth = range * u_haze.a;
    return mix(u_haze.rgb, colour * u_tint, 1.0 / (1.0 + depth * (0.35 + depth)));
}

vec3 encode(vec3 linear) {
    return max(1.055 * pow(max(linear, 1e-6), vec3(1.0 / 2.4)) - 0.055, 0.0);
}

vec3 sky_gradient(float height) {
    float low = 1.0 - clamp(height, 0.0, 1.0);
    return mix(zenith, vec3(0.70, 0.80, 0.92), low * low * low);
}

// How much of a pixel is covered by lines at whole values of `p`. A line never gets thinner than a
// pixel, only fainter, and a crowd of them becomes its average, so nothing shimmers.
float grid(vec2 p, vec2 pixel, float width) {
    vec2 drawn = max(vec2(width), pixel);
    vec2 from_line = abs(fract(p + 0.5) - 0.5);
    vec2 cover = clamp((0.5 * drawn - from_line) / pixel + 0.5, 0.0, 1.0) * width / drawn;
    cover = mix(cover, vec2(width), clamp(pixel * 4.0 - 1.0, 0.0, 1.0));
    return max(cover.x, cover.y);
}

// A ladder is marked by a `uv.x` beyond any map, and its `uv.y` is the height.
bool is_ladder(vec2 uv) {
    return uv.x < -5e5;
}

// How much of a pixel is covered by a rung.
float rungs(vec2 uv, vec2 pixel) {
    return grid(vec2(uv.y / 16.0), vec2(pixel.y / 16.0 + 1e-5), 0.35);
}

uniform highp sampler2DShadow u_shadows;
uniform mat4 u_shadow_matrix;
uniform vec2 u_shadow_texel;  // Its size in the map, and in the world.
uniform sampler2D u_occlusion;
uniform vec2 u_pixel;
uniform float u_lamp;  // A light that the player carries, for maps that the sun hardly enters.

float sun_share(vec3 position, vec3 normal) {
    vec3 at = (u_shadow_matrix * vec4(position + normal * u_shadow_texel.y * 2.0, 1.0)).xyz;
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

// The sky, the lamp and the sun together.
vec3 lab_light(vec3 position, vec3 normal, vec2 on_screen) {
    float range = distance(position, u_eye);
    float facing = dot(normal, u_eye - position) / range;
    vec3 light = ambient(normal) + u_lamp * vec3(1.0, 0.9, 0.72) * (0.25 + 0.75 * facing) * 420.0 / (range + 420.0);
    vec3 direct = sunlight * max(dot(normal, u_sun), 0.0) * sun_share(position, normal);
#if QUALITY >= 2
    float open = texture(u_occlusion, on_screen * u_pixel).r;
    light *= open;
    direct *= 0.5 + 0.5 * open;
#endif
    return max(light + direct, 0.0);
}
