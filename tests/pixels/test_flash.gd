extends PictureCase
## A flash has the target's silhouette, however the target is drawn.

const NIGHT = Color(0.2, 0.2, 0.3)


## A sprite of 40 px whose right half is clear.
func half():
	var target = sprite()
	var image = target.texture.get_image()
	image.fill_rect(Rect2i(20, 0, 20, 40), Color(0, 0, 0, 0))
	target.texture = ImageTexture.create_from_image(image)
	return target


func flashes_as(target, wanted, what = ""):
	var plain = await shot()
	var id = Impact.flash(target)
	var image = await shot()
	same(box(image, Color.WHITE), wanted, what)
	same(image.get_pixel(230, 145), plain.get_pixel(230, 145), what + " beside it")
	await Impact.wait(id)
	check(alike(await shot(), plain), what + " comes back")
	await frames(30)


func test_a_premultiplied_sprite():
	var target = half()
	var blend = {blend_mode = CanvasItemMaterial.BLEND_MODE_PREMULT_ALPHA}
	for material in [make(CanvasItemMaterial, blend), shaded("render_mode blend_premul_alpha;")]:
		target.material = material
		await flashes_as(target, Rect2(196, 142, 20, 40), material.get_class())


func test_a_sprite_that_clips_its_children():
	var target = half()
	sprite(Vector2(0, 30), Color.RED, target)
	target.clip_children = CanvasItem.CLIP_CHILDREN_ONLY
	await flashes_as(target, Rect2(196, 172, 20, 10), "only a mask")
	target.clip_children = CanvasItem.CLIP_CHILDREN_AND_DRAW
	await flashes_as(target, Rect2(196, 142, 20, 40), "drawn too")


func test_any_material_is_white_at_night():
	add(CanvasModulate, {color = NIGHT})
	var target = half()
	var own = shaded("render_mode blend_mix; void fragment() { COLOR.g = 0.5; }")
	for material in [null, CanvasItemMaterial.new(), own]:
		target.material = material
		await flashes_as(target, Rect2(196, 142, 20, 40), str(material))
