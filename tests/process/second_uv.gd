extends PictureCase
## In WebGL, a plain MultiMesh in 2D stops the drawing of each mesh that lacks UV2 but reads it.
## That lasts until the page is loaded again, so this test needs a game of its own.

const READS_UV2 = """shader_type spatial;
render_mode unshaded;
void fragment() { ALBEDO = vec3(UV2, 1.0); }
"""


func main(_arguments):
	Impact.clock = ImpactServer.CLOCK_FRAME
	add(Camera3D, {position = Vector3(0, 0, 5)})
	var paint = make(ShaderMaterial, {shader = make(Shader, {code = READS_UV2})})
	var wall = add(MeshInstance3D, {mesh = QuadMesh.new(), material_override = paint})
	await shows_ring(Vector2(60, 60), "in 2D")
	if not (await seen(Color.BLUE)).has_area():
		push_error("A ring in 2D hides the game's mesh.")
	wall.free()
	var plain = make(MultiMesh, {mesh = QuadMesh.new(), instance_count = 1})
	plain.set_instance_transform_2d(0, Transform2D(0.0, CENTER))
	add(MultiMeshInstance2D, {multimesh = plain})
	await shows_ring(Vector3.ZERO, "in 3D, beside the game's MultiMesh")


func shows_ring(place, where):
	Impact.stop_all()
	await frames(3)
	Impact.play(make(ImpactRing, {color = Color.RED}), place)
	await frames(3)
	if not (await seen(Color.RED)).has_area():
		push_error("No ring shows %s." % where)
