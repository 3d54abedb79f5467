// The pixel drawing's grid. `cells` is a point in units of the game's pixels, and a cell is one such pixel.

// The way from this screen pixel to the middle of its cell, in screen pixels. A value `v` that changes evenly is
// `v + mat2(dFdx(v), dFdy(v)) * way` there. The point is a hair off the middle, where many edges would lie exactly.
vec2 impact_to_middle(vec2 impact_cells) {
	return inverse(mat2(dFdx(impact_cells), dFdy(impact_cells))) * (vec2(0.513, 0.507) - fract(impact_cells));
}

// The cell's value in a 4 × 4 ordered dither, between 0 and 1.
float impact_dither(vec2 impact_cells) {
	ivec2 impact_cell = ivec2(floor(impact_cells)) & ivec2(3);
	int impact_both = impact_cell.x ^ impact_cell.y;
	int impact_rank = (impact_both & 1) * 8 + (impact_cell.y & 1) * 4 + (impact_both & 2) + (impact_cell.y >> 1);
	return (float(impact_rank) + 0.5) / 16.0;
}
