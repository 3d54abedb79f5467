// The colour to turn, with the amount as its alpha.
uniform vec4 impact_flash : source_color;

void fragment() {
	COLOR.rgb = mix(COLOR.rgb, impact_flash.rgb, impact_flash.a);
}
