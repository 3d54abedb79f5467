//! Draws a pool of records in one call. The records are uploaded as a texture, and each instance reads its own.

use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::classes::{ArrayMesh, CanvasItem, Material, MultiMesh, RenderingServer, ShaderMaterial};
use godot::prelude::*;
use impact_core::brush::Brush;
use impact_core::glam::{Vec3, Vec4};
use impact_core::particles::Pool;
use impact_core::particles::record::{Head, Record};
use impact_core::particles::sparks::SPARKS_PER_RECORD;

use super::zones::Zone;
use crate::convert::{node_of, vector3};
use crate::draw::data_texture::DataTexture;
use crate::draw::owned::{Owned, TOP, never_cull};
use crate::draw::shaders::{Program, Shaders, set_brush};
use crate::scene::grounds::Shelf;

/// The most records in one batch. Past this limit, the oldest are removed.
pub const MAX_RECORDS: usize = 1 << 17;

/// The fewest instances that are drawn.
const MIN_INSTANCES: usize = 128;

/// The y of the mesh's UVs. By this value, `numbers.gdshaderinc` tells the mesh from all else that its item draws.
const MESH_MARK: f32 = -10_000.0;

/// How many quads make one ring. Must match `rings.gdshaderinc`.
const RING_SEGMENTS: i32 = 12;

pub struct Batch {
    pub pool: Pool,
    pub material: Gd<ShaderMaterial>,
    pub instances: Gd<MultiMesh>,
    data: DataTexture,
    is_3d: bool,
    has_zones: bool,
    is_paused: bool,
    /// The uniforms that change on every frame.
    live_uniform: StringName,
    clock_uniforms: [StringName; 2],
}

/// A batch, and the canvas item or 3D instance that draws it.
pub struct Placed {
    owned: Owned,
    pub batch: Batch,
}

impl Batch {
    pub fn new(program: Program, shaders: &mut Shaders) -> Self {
        let quads = match program {
            Program::Numbers => 4,
            Program::Rings | Program::Rings3D => RING_SEGMENTS,
            Program::SharedNumbers | Program::Sparks | Program::Sparks3D | Program::Sprites | Program::Sprites3D => {
                SPARKS_PER_RECORD as i32
            }
            _ => 1,
        };
        let is_3d = program.is_3d();
        let mut instances = MultiMesh::new_gd();
        instances.set_transform_format(if is_3d {
            TransformFormat::TRANSFORM_3D
        } else {
            TransformFormat::TRANSFORM_2D
        });
        // No shader reads this data. Without it, Compatibility leaves an integer in the vertex attribute that 3D uses
        // for UV2. WebGL then refuses to draw a game's mesh that has no UV2, if its material reads UV2.
        instances.set_use_custom_data(!is_3d);
        instances.set_mesh(&mesh_of(quads, is_3d));
        instances.set_custom_aabb(Aabb::new(Vector3::ZERO, Vector3::ONE));
        Self {
            pool: Pool::default(),
            material: shaders.material(program),
            instances,
            data: DataTexture::table(),
            is_3d,
            has_zones: false,
            is_paused: false,
            live_uniform: "live".into(),
            clock_uniforms: ["clocks".into(), "free_clocks".into()],
        }
    }

    pub fn with_brush(mut self, brush: Brush) -> Self {
        set_brush(&mut self.material, brush);
        self
    }

    /// A batch for the warm-up, which draws one tiny, fully faded particle. Some drivers compile a shader only when it
    /// covers a pixel.
    pub fn blank(program: Program, shaders: &mut Shaders) -> Self {
        let mut batch = Self::new(program, shaders);
        let head =
            Head { life: 1.0, origin: Vec3::new(4.0, 4.0, 0.0), fade_start: -1.0, fade_rate: 1.0, ..Head::default() };
        let filler = Vec4::new(0.5, 2.0, 2.0, 2.0);
        let speck = Record { head: Head { easing: filler, ..head }, body: [filler; _] };
        upload(&[speck], (0, 0), &mut batch.data, &mut batch.instances, &mut batch.material);
        batch.show(0, 1);
        for (uniform, mut data) in [("atlas", DataTexture::picture(64)), ("glyphs", DataTexture::table())] {
            data.upload(bytemuck::cast_slice(&speck.body), 0);
            batch.material.set_shader_parameter(uniform, &data.texture.to_variant());
        }
        batch
    }

    /// Puts the batch on a canvas, or in a world's scenario. In both, a higher `z_index` is drawn later.
    pub fn place(mut self, parent: Rid, z_index: i32) -> Placed {
        let mut server = RenderingServer::singleton();
        let owned = if self.is_3d {
            let instance = Owned::instance(self.instances.get_rid(), parent);
            self.material.set_render_priority(
                (z_index - TOP + 5 + Material::RENDER_PRIORITY_MAX).max(Material::RENDER_PRIORITY_MIN),
            );
            server.instance_geometry_set_material_override(instance.0, self.material.get_rid());
            server.instance_geometry_set_cast_shadows_setting(instance.0, ShadowCastingSetting::OFF);
            // `instance_set_ignore_culling` would ignore the render layers too.
            server.instance_set_custom_aabb(instance.0, Aabb::new(Vector3::splat(-1e6), Vector3::splat(2e6)));
            instance
        } else {
            let item = Owned::item(parent);
            never_cull(item.0);
            // The shader is unshaded, but a light on the item would still make a renderer compile the shader again.
            server.canvas_item_set_light_mask(item.0, 0);
            server.canvas_item_set_z_index(item.0, z_index);
            server.canvas_item_set_material(item.0, self.material.get_rid());
            server.canvas_item_add_multimesh(item.0, self.instances.get_rid());
            item
        };
        Placed { owned, batch: self }
    }

    /// Puts the batch at `shelf` in the order of a canvas.
    pub fn shelve(self, canvas: Rid, shelf: Shelf) -> Placed {
        let parent = shelf.parent.and_then(node_of::<CanvasItem>).map_or(canvas, |parent| parent.get_canvas_item());
        let (placed, mut server) = (self.place(parent, shelf.z_index), RenderingServer::singleton());
        server.canvas_item_set_z_as_relative_to_parent(placed.owned.0, false);
        server.canvas_item_set_draw_index(placed.owned.0, shelf.index);
        // A parent that sorts by y ignores the index. The shader ignores this transform.
        let last_or_first = Vector2::DOWN * 1e6 * shelf.index.signum() as f32;
        let is_sorted = shelf.parent.and_then(node_of::<CanvasItem>).is_some_and(|parent| parent.is_y_sort_enabled());
        if is_sorted && matches!(shelf.index, i32::MIN | i32::MAX) {
            server.canvas_item_set_transform(placed.owned.0, Transform2D::IDENTITY.translated(last_or_first));
        }
        placed
    }

    pub fn is_empty(&self) -> bool {
        self.pool.records().is_empty()
    }

    /// Gives the shader this frame's records and clocks.
    pub fn draw(&mut self, paused: bool) {
        if let Some(kept) = self.pool.take_changes() {
            upload(
                self.pool.records(),
                (self.pool.first_number(), kept),
                &mut self.data,
                &mut self.instances,
                &mut self.material,
            );
        }
        if !self.is_empty() {
            self.show(self.pool.first_number(), self.pool.records().len());
            for (uniform, &clocks) in self.clock_uniforms.iter().zip(self.pool.clocks().as_chunks().0) {
                self.material.set_shader_parameter(uniform, &Vector3::from_array(clocks).to_variant());
            }
        }
        if std::mem::replace(&mut self.is_paused, paused) != paused {
            self.material.set_shader_parameter("paused", &paused.to_variant());
        }
    }

    /// Gives the shader the zones of protected nodes, which it keeps clear of particles.
    pub fn keep_clear(&mut self, zones: &[Zone]) {
        if std::mem::replace(&mut self.has_zones, !zones.is_empty()) || self.has_zones {
            let boxes: PackedVector3Array =
                zones.iter().flat_map(|zone| [zone.center, zone.half].map(vector3)).collect();
            self.material.set_shader_parameter("zones", &boxes.to_variant());
            self.material.set_shader_parameter("zone_count", &(zones.len() as i32).to_variant());
        }
    }

    /// Tells the shader where the `count` live records are in the texture. `first` is `Pool::first_number`.
    fn show(&mut self, first: u64, count: usize) {
        let capacity = self.data.capacity() / size_of::<Record>();
        let live = Vector3i::new((first % capacity as u64) as i32, count as i32, capacity as i32);
        self.instances.set_visible_instance_count(padded(count));
        self.material.set_shader_parameter(&self.live_uniform, &live.to_variant());
    }
}

impl Placed {
    /// Updates the batch, and hides it while it is empty. `layers` are the render layers of a batch in a 3D world.
    pub fn draw(&mut self, paused: bool, layers: Option<u32>, zones: &[Zone]) {
        self.batch.draw(paused);
        self.batch.keep_clear(zones);
        let (mut server, is_shown) = (RenderingServer::singleton(), !self.batch.is_empty());
        match layers {
            Some(layers) => {
                server.instance_set_layer_mask(self.owned.0, layers);
                server.instance_set_visible(self.owned.0, is_shown);
            }
            None => server.canvas_item_set_visible(self.owned.0, is_shown),
        }
    }
}

/// Uploads `records`. `first` is the serial number of the first record, and the first `kept` records are unchanged.
fn upload(
    records: &[Record],
    (first, kept): (u64, usize),
    data: &mut DataTexture,
    instances: &mut Gd<MultiMesh>,
    material: &mut Gd<ShaderMaterial>,
) {
    let size = size_of::<Record>();
    if data.upload_from(first * size as u64, bytemuck::cast_slice(records), kept * size) {
        material.set_shader_parameter("records", &data.texture.to_variant());
        instances.set_visible_instance_count(0);
        instances.set_instance_count(padded(data.capacity() / size));
    }
}

/// How many instances draw `records`. Compatibility makes this a vertex divisor. Some drivers compile a shader
/// for each new divisor, and one is reported to draw nothing unless it is a power of two (godot#121005).
fn padded(records: usize) -> i32 {
    records.max(MIN_INSTANCES).next_power_of_two() as i32
}

/// A mesh of `quads` unit squares. Each square has its index as the x of its UVs.
fn mesh_of(quads: i32, is_3d: bool) -> Gd<ArrayMesh> {
    let corners = [Vector2::ZERO, Vector2::RIGHT, Vector2::ONE, Vector2::DOWN];
    let points: PackedVector2Array = (0..quads).flat_map(|_| corners).collect();
    let lifted = || -> PackedVector3Array {
        points.as_slice().iter().map(|point| Vector3::new(point.x, point.y, 0.0)).collect()
    };
    let uvs: PackedVector2Array = (0..quads).flat_map(|quad| [Vector2::new(quad as f32, MESH_MARK); 4]).collect();
    let indices: PackedInt32Array =
        (0..quads).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner)).collect();
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    arrays.set(ArrayType::VERTEX.ord() as usize, &if is_3d { lifted().to_variant() } else { points.to_variant() });
    arrays.set(ArrayType::TEX_UV.ord() as usize, &uvs.to_variant());
    if is_3d {
        // The 3D shaders use UV2 as a varying. WebGL refuses that without an array, once the game has drawn a plain
        // MultiMesh in 2D.
        arrays.set(ArrayType::TEX_UV2.ord() as usize, &uvs.to_variant());
    }
    arrays.set(ArrayType::INDEX.ord() as usize, &indices.to_variant());
    let mut mesh = ArrayMesh::new_gd();
    mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
    mesh
}

/// Trims the pool once it holds twice `MAX_RECORDS`, and returns how many particles were removed. This limits the
/// memory in a flood, without a pass over the pool for each launch.
pub fn make_room(pool: &mut Pool, capacity: usize) -> usize {
    if pool.records().len() > 2 * MAX_RECORDS { pool.trim(capacity, MAX_RECORDS) } else { 0 }
}
