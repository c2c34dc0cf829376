// How open each pixel's surroundings are, judged from the depth buffer. It also passes on the
// pixel's range, for the blur.

in vec2 v_uv;
out vec4 pixel_colour;

uniform highp sampler2D u_depth;
uniform vec4 u_lens;  // The projection's two scales and its two depth terms.

const float reach = 56.0;
const int taps = 12;

vec3 position_at(ivec2 texel) {
    ivec2 size = textureSize(u_depth, 0);
    texel = clamp(texel, ivec2(0), size - 1);
    float range = u_lens.w / (texelFetch(u_depth, texel, 0).r * 2.0 - 1.0 + u_lens.z);
    return vec3(((vec2(texel) + 0.5) / vec2(size) * 2.0 - 1.0) / u_lens.xy, 1.0) * range;
}

// Along the surface, toward whichever neighbour is more surely on it.
vec3 tangent(ivec2 texel, vec3 here, ivec2 way) {
    vec3 ahead = position_at(texel + way) - here;
    vec3 behind = here - position_at(texel - way);
    bool use_ahead = behind == vec3(0.0) || (abs(ahead.z) < abs(behind.z) && ahead != vec3(0.0));
    return use_ahead ? ahead : behind;
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec3 here = position_at(texel);
    vec3 normal = normalize(cross(tangent(texel, here, ivec2(0, 1)), tangent(texel, here, ivec2(1, 0))));
    float height = float(textureSize(u_depth, 0).y);
    float radius = min(0.5 * reach * u_lens.y / here.z, 0.22) * height;

    // The taps spiral outward, turned by a pattern of 4 x 4 pixels that the blur averages out.
    float turn = float((((texel.x + texel.y) & 3) << 2) + (texel.x & 3)) / 16.0;
    float shade = 0.0;
    for (int tap = 0; tap < taps; ++tap) {
        float angle = 6.2832 * turn + 2.4 * float(tap);
        float along = (float(tap) + fract(turn * 7.0) + 0.2) / float(taps);
        vec3 to = position_at(texel + ivec2(round(vec2(cos(angle), sin(angle)) * radius * along))) - here;
        float span = length(to) + 1e-3;
        shade += max(dot(to, normal) / span - 0.1, 0.0) * clamp(2.0 - span / (0.7 * reach), 0.0, 1.0);
    }
    float open = 1.0 - min(1.5 * shade / float(taps), 0.6);
    pixel_colour = vec4(open, log2(here.z) / 16.0, 0.0, 1.0);
}
