//! Redraws one node on another canvas item.
//! The engine doesn't expose an item's draw commands, so each node class has its own code here.

mod bars;
mod controls;
mod polygon;

use godot::classes::{
    AnimatedSprite2D, CanvasItem, Control, Line2D, MeshInstance2D, MultiMeshInstance2D, Polygon2D, RenderingServer,
    Sprite2D, Texture2D, TileMapLayer, TileSetAtlasSource,
};
use godot::prelude::*;

use crate::scene::parts;
use crate::scene::textures::snapshot;

/// What has been drawn for one node, on a canvas item of Impact's own.
pub struct Picture {
    item: Rid,
    /// The resources that the draw commands use, which must stay alive as long as the commands.
    pub held: Vec<Gd<Resource>>,
    takes_snapshots: bool,
}

impl Picture {
    /// Draws `node` on `item`, in the node's own space. `None` for a node that draws nothing that can be copied.
    /// With `takes_snapshots`, viewport textures are replaced by snapshots, so that the picture can outlive them.
    pub fn of(node: &Gd<CanvasItem>, item: Rid, takes_snapshots: bool) -> Option<Self> {
        let mut picture = Self { item, held: Vec::new(), takes_snapshots };
        match_class! { node.clone(),
            sprite @ Sprite2D => picture.sprite(&sprite),
            sprite @ AnimatedSprite2D => {
                let (texture, mut rect) = parts::animation_frame(&sprite)?;
                if sprite.get_viewport().is_some_and(|viewport| viewport.is_snap_2d_transforms_to_pixel_enabled()) {
                    rect.position = (rect.position + Vector2::splat(0.5)).floor();
                }
                picture.texture(texture, None, flipped(rect, sprite.is_flipped_h(), sprite.is_flipped_v()))
            },
            control @ Control => picture.control(control),
            polygon @ Polygon2D => picture.polygon(&polygon),
            line @ Line2D => picture.line(&line),
            instance @ MeshInstance2D => {
                let (mesh, texture) = (picture.keep_alive(instance.get_mesh()), picture.keep_alive(instance.get_texture()));
                mesh.is_valid().then(|| RenderingServer::singleton().canvas_item_add_mesh_ex(item, mesh).texture(texture).done())
            },
            instance @ MultiMeshInstance2D => {
                let (mesh, texture) = (picture.keep_alive(instance.get_multimesh()), picture.keep_alive(instance.get_texture()));
                mesh.is_valid().then(|| RenderingServer::singleton().canvas_item_add_multimesh_ex(item, mesh).texture(texture).done())
            },
            layer @ TileMapLayer => picture.tiles(&layer),
            _ => None,
        }?;
        Some(picture)
    }

    /// Keeps `resource` alive with the picture, and returns its RID.
    fn keep_alive<T: Inherits<Resource>>(&mut self, resource: Option<Gd<T>>) -> Rid {
        let Some(resource) = resource.map(Gd::upcast::<Resource>) else { return Rid::Invalid };
        let resource = resource.try_cast().map_or_else(|other| other, |texture| self.kept(texture).upcast());
        self.held.push(resource.clone());
        resource.get_rid()
    }

    /// The texture to draw: a snapshot of a viewport's texture if `takes_snapshots` is set, or else `texture` itself.
    fn kept(&self, texture: Gd<Texture2D>) -> Gd<Texture2D> {
        if self.takes_snapshots { snapshot(texture) } else { texture }
    }

    /// Draws the `region` of `texture`, or all of it, stretched over `rect`.
    fn texture(&mut self, texture: Gd<Texture2D>, region: Option<Rect2>, rect: Rect2) -> Option<()> {
        let texture = self.kept(texture);
        let region = region.unwrap_or_else(|| Rect2::new(Vector2::ZERO, texture.get_size()));
        texture.draw_rect_region_ex(self.item, rect, region).clip_uv(false).done();
        self.held.push(texture.upcast());
        Some(())
    }

    fn sprite(&mut self, sprite: &Gd<Sprite2D>) -> Option<()> {
        let (texture, rect) =
            (sprite.get_texture()?, flipped(sprite.get_rect(), sprite.is_flipped_h(), sprite.is_flipped_v()));
        let sheet = if sprite.is_region_enabled() {
            sprite.get_region_rect()
        } else {
            Rect2::new(Vector2::ZERO, texture.get_size())
        };
        let cell = sheet.size / Vector2i::new(sprite.get_hframes(), sprite.get_vframes()).to_vector2();
        self.texture(
            texture,
            Some(Rect2::new(sheet.position + cell * sprite.get_frame_coords().to_vector2(), cell)),
            rect,
        )
    }

    fn line(&mut self, line: &Gd<Line2D>) -> Option<()> {
        let mut points = Some(line.get_points()).filter(|points| points.len() > 1)?;
        if line.is_closed() {
            points.push(points[0]);
        }
        let (mut gradient, last) = (line.get_gradient(), (points.len() - 1) as f32);
        let color = |index: usize| {
            gradient.as_mut().map_or(line.get_default_color(), |colors| colors.sample(index as f32 / last))
        };
        let colors = (0..points.len()).map(color).collect();
        RenderingServer::singleton()
            .canvas_item_add_polyline_ex(self.item, &points, &colors)
            .width(line.get_width())
            .done();
        Some(())
    }

    fn tiles(&mut self, layer: &Gd<TileMapLayer>) -> Option<()> {
        let set = layer.get_tile_set()?;
        for cell in layer.get_used_cells().iter_shared() {
            let source =
                Some(layer.get_cell_source_id(cell)).filter(|&id| set.has_source(id)).and_then(|id| set.get_source(id));
            let atlas = source.and_then(|source| source.try_cast::<TileSetAtlasSource>().ok());
            let Some((atlas, tile)) = atlas.zip(layer.get_cell_tile_data(cell)) else { continue };
            let region = atlas.get_tile_texture_region(layer.get_cell_atlas_coords(cell)).to_rect2();
            let corner = layer.map_to_local(cell) - region.size / 2.0 - tile.get_texture_origin().to_vector2();
            let flips = [
                tile.get_flip_h() != layer.is_cell_flipped_h(cell),
                tile.get_flip_v() != layer.is_cell_flipped_v(cell),
            ];
            let texture = self.keep_alive(atlas.get_texture());
            RenderingServer::singleton()
                .canvas_item_add_texture_rect_region_ex(
                    self.item,
                    flipped(Rect2::new(corner, region.size), flips[0], flips[1]),
                    texture,
                    region,
                )
                .modulate(tile.get_modulate())
                .transpose(tile.get_transpose() != layer.is_cell_transposed(cell))
                .done();
        }
        Some(())
    }
}

/// Negates the size of `rect` on each flipped axis. The engine then draws it flipped, in the same place.
fn flipped(rect: Rect2, across: bool, down: bool) -> Rect2 {
    let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
    Rect2::new(rect.position, rect.size * Vector2::new(sign(across), sign(down)))
}
