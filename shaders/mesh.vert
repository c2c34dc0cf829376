layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec4 a_colour;  // sRGB.
layout(location = 4) in float a_part;   // The body that carries it.

uniform mat4 u_model;
uniform highp sampler2D u_poses;

out vec3 v_position;
out vec3 v_normal;
out vec2 v_uv;
out vec4 v_colour;

invariant gl_Position;

// A body has four texels: where its three axes point, and where its origin is.
vec3 pose_part(int part) {
    int at = 4 * int(a_part) + part;
    int columns = textureSize(u_poses, 0).x;
    return texelFetch(u_poses, ivec2(at % columns, at / columns), 0).xyz;
}

void main() {
    mat3 turn = mat3(pose_part(0), pose_part(1), pose_part(2));
    v_position = turn * (u_model * vec4(a_position, 1.0)).xyz + pose_part(3);
    v_normal = turn * mat3(u_model) * a_normal;
    v_uv = a_uv;
    v_colour = vec4(pow(a_colour.rgb, vec3(2.2)), a_colour.a);
    gl_Position = u_view_projection * vec4(v_position, 1.0);
}
