// The map's own sky: a box, or layers of cloud on a flattened dome.

in vec3 v_position;
out vec4 pixel_colour;

uniform mediump samplerCube u_box;
uniform sampler2D u_texture;
uniform sampler2D u_light;
uniform vec4 u_far;  // A layer's scale, and how far it has drifted.
uniform vec4 u_near;

void main() {
    vec3 way = v_position - u_eye;
#ifdef BOX
    vec3 colour = texture(u_box, vec3(-way.y, way.z, way.x)).rgb;
#else
    vec2 overhead = normalize(way * vec3(1.0, 1.0, 3.0)).xy;
    vec3 colour = texture(u_texture, overhead * u_far.xy + u_far.zw).rgb;
    vec4 cloud = texture(u_light, overhead * u_near.xy + u_near.zw);
#if defined(ADDED)
    colour += cloud.rgb;
#elif defined(BLENDED)
    colour = mix(colour, cloud.rgb, cloud.a);
#elif defined(FILTERED)
    colour *= cloud.rgb;
#endif
#endif
#ifdef HAZE
    colour = sqrt(hazy(colour * colour, 500.0));
#endif
    pixel_colour = vec4(colour, 1.0);
}
