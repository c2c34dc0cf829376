// One triangle that covers the screen, exactly on the far plane. Shapes around the eye would be
// cut by the near and far planes, and rounding there leaves holes.

out vec3 v_position;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    mat4 rows = transpose(u_view_projection);
    vec3 way = vec3(corner, 1.0) * inverse(mat3(rows[0].xyz, rows[1].xyz, rows[3].xyz));
    v_position = u_eye + 4096.0 * way;
    gl_Position = vec4(corner, 1.0, 1.0);
}
