layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_colour;  // sRGB.

uniform mat4 u_model;

out vec3 v_position;
out vec3 v_normal;
out vec2 v_uv;
out vec4 v_colour;

invariant gl_Position;

void main() {
    v_position = (u_model * vec4(a_position, 1.0)).xyz;
    v_normal = mat3(u_model) * a_normal;
    v_uv = a_uv;
    v_colour = vec4(pow(a_colour.rgb, vec3(2.2)), a_colour.a);
    gl_Position = u_view_projection * vec4(v_position, 1.0);
}
