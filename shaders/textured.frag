// Texture times light, on the stored bytes, as the games do it.

in vec4 v_uv;
#ifndef LIGHTMAP
in vec3 v_light;
#endif
#if defined(SUN) || defined(HAZE)
in vec3 v_position;
#endif
#ifdef TINTED
in vec3 v_tint;
#endif
out vec4 pixel_colour;

uniform sampler2D u_texture;
uniform sampler2D u_light;
uniform vec4 u_colour;
uniform vec4 u_accent;
uniform float u_power;

void main() {
    vec2 uv = v_uv.xy;
#ifdef RIPPLES
    uv += 0.1 * sin(uv.yx * 3.1416 + u_time);
#endif
    vec4 texel = texture(u_texture, uv);
#ifdef HOLES
    if (texel.a < 0.5) {
        discard;
    }
#endif

#if defined(LIGHTMAP)
    vec3 light = 2.0 * texture(u_light, v_uv.zw).rgb;
#elif defined(SUN)
    // Textures are made for light that doubles them.
    vec3 normal = gl_FrontFacing ? v_light : -v_light;
    vec3 light = 1.45 * sqrt(lab_light(v_position, normal, gl_FragCoord.xy));
#else
    vec3 light = v_light;
#endif
#ifdef TINTED
    light *= v_tint;
#endif
#ifdef SHADE
    light = mix(max(light, 1.0), light, texel.a);
#endif
#ifndef OPACITY
    texel.a = 1.0;
#endif

    pixel_colour = texel * vec4(light, 1.0) * u_colour;
#ifdef GAMMA
    pixel_colour.rgb = pow(pixel_colour.rgb, vec3(u_power));
#endif
#ifdef ACCENT
    pixel_colour.rgb = mix(pixel_colour.rgb, u_accent.rgb, u_accent.a);
#endif
#ifdef HAZE
    pixel_colour.rgb = sqrt(hazy(pixel_colour.rgb * pixel_colour.rgb, 0.5 * distance(v_position, u_eye)));
#endif
}
