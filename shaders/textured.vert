// A surface in the map's own look. Its program's defines say which steps it needs.

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_colour;
layout(location = 4) in vec2 a_light_place;

uniform mat4 u_model;
uniform vec2 u_shift;

out vec4 v_uv;  // In the texture, and in the lightmap.
#ifndef LIGHTMAP
out vec3 v_light;  // Under the sun, the normal.
#endif
#if defined(SUN) || defined(HAZE)
out vec3 v_position;
#endif
#ifdef TINTED
out vec3 v_tint;
#endif

void main() {
    vec4 position = u_model * vec4(a_position, 1.0);
    v_uv = vec4(a_uv + u_shift, a_light_place);
#ifdef VERTEX_LIGHT
    v_light = a_colour.rgb * 2.0;
#endif
#ifdef TINTED
    v_tint = a_colour.rgb * 2.0;
#endif
#ifdef SUN
    v_light = mat3(u_model) * a_normal;
#endif
#if defined(SUN) || defined(HAZE)
    v_position = position.xyz;
#endif
    gl_Position = u_view_projection * position;
}
