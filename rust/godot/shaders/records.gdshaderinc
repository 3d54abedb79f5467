// Reads the table of records. `impact_core::particles::record` writes the records, and generates the structs and the
// `read_` functions that follow this file in a shader.

uniform sampler2D records : filter_nearest, repeat_disable;
// The records are a ring buffer. x: the first live record. y: the number of live records. z: the capacity.
uniform ivec3 live;

#ifdef BYTE_TABLES
uint word(sampler2D table, ivec2 at) {
	uvec4 bytes = uvec4(round(texelFetch(table, at, 0) * 255.0));
	return bytes.r | (bytes.g << 8u) | (bytes.b << 16u) | (bytes.a << 24u);
}
#endif

// One vec4 of a table, which has 512 in a row. `DataTexture` says why some tables are bytes.
vec4 entry(sampler2D table, int index) {
	ivec2 at = ivec2(index % 512, index / 512);
#ifdef BYTE_TABLES
	at.x *= 4;
	ivec2 next = ivec2(1, 0);
	return uintBitsToFloat(uvec4(word(table, at), word(table, at + next), word(table, at + next * 2), word(table, at + next * 3)));
#else
	return texelFetch(table, at, 0);
#endif
}

// The vec4 at `index` of a record. `record` counts from the first live one.
vec4 record_entry(int record, int index) {
	int place = live.x + (record < live.y ? record : 0);
	return entry(records, (place < live.z ? place : place - live.z) * 8 + index);
}
