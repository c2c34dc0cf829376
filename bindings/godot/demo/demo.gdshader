// A colour with a line every metre, from any side.
shader_type spatial;

uniform vec3 colour : source_color;
varying vec3 place;
varying vec3 facing;

void vertex() {
	place = VERTEX;
	facing = abs(NORMAL);
}

void fragment() {
	vec3 pixels = abs(fract(place + 0.5) - 0.5) / max(fwidth(place), 0.0001);
	vec3 lines = (1.0 - min(pixels, 1.0)) * step(facing, vec3(0.6));
	float fade = 1.0 / (1.0 + 4.0 * length(fwidth(place)));
	ALBEDO = colour * (1.0 - 0.45 * fade * max(lines.x, max(lines.y, lines.z)));
	ROUGHNESS = 0.9;
}
