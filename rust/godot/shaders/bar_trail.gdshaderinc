// Draws the section of a bar's fill that lies between two values, in one colour.

uniform vec4 color : source_color;
// The two values, from 0 to 1.
uniform vec2 range;
// The fill's corner and size.
uniform vec4 area;
// For a straight bar, the fill direction. For a radial bar, the start angle and the length, in turns.
uniform vec2 way;
uniform bool is_radial;
// Whether the bar fills both ways from its middle.
uniform bool is_mirrored;

varying vec2 place;

void vertex() {
	place = (VERTEX - area.xy) / area.zw - 0.5;
}

void fragment() {
	float along = dot(place, way) + 0.5;
	if (is_radial) {
		float turn = (atan(place.x, -place.y) / TAU - way.x) * sign(way.y);
		along = is_mirrored ? (fract(turn + 0.5) - 0.5) / abs(way.y) + 0.5 : fract(turn) / abs(way.y);
	}
	along = is_mirrored ? abs(along - 0.5) * 2.0 : along;
	COLOR = vec4(color.rgb, color.a * COLOR.a * float(along >= range.x && along < range.y));
}
