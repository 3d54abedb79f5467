//! Draws a pool of records in one call. The records go up as a texture, and each instance reads its own.

use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{ArrayMesh, MultiMesh, RenderingServer, ShaderMaterial};
use godot::prelude::*;
use impact_core::effects::world::SPARKS_PER_RECORD;
use impact_core::glam::Vec4;
use impact_core::particles::{Pool, Record};

use super::data_texture::{DataTexture, TABLE_ROW};
use crate::draw::owned::{Owned, never_cull};
use crate::draw::shaders::{Program, Shaders};

const RECORDS_PER_ROW: usize = TABLE_ROW / size_of::<Record>();

/// The fewest instances that are drawn.
const MIN_INSTANCES: usize = 128;

/// In place of a UV's y, it tells a batch's mesh from whatever else its item draws. As in `numbers.gdshaderinc`.
const MESH_MARK: f32 = -10_000.0;

/// As in `rings.gdshaderinc`.
const RING_SEGMENTS: i32 = 12;

pub struct Batch {
    pub pool: Pool,
    pub material: Gd<ShaderMaterial>,
    pub instances: Gd<MultiMesh>,
    data: DataTexture,
}

impl Batch {
    pub fn new(program: Program, shaders: &mut Shaders) -> Self {
        let quads = match program {
            Program::Numbers => 8,
            Program::Sparks => SPARKS_PER_RECORD as i32,
            _ => RING_SEGMENTS,
        };
        let mut instances = MultiMesh::new_gd();
        instances.set_transform_format(TransformFormat::TRANSFORM_2D);
        instances.set_mesh(&mesh_of(quads));
        instances.set_custom_aabb(Aabb::new(Vector3::ZERO, Vector3::ONE));
        Self { pool: Pool::default(), material: shaders.material(program), instances, data: DataTexture::table() }
    }

    /// A batch that draws a speck which has faded out. Some drivers compile only for what covers a pixel.
    pub fn blank(program: Program, shaders: &mut Shaders) -> Self {
        let mut batch = Self::new(program, shaders);
        let mut speck: Record = [Vec4::new(0.5, 2.0, 2.0, 2.0); _];
        (speck[0], speck[1]) = (Vec4::Y, Vec4::new(4.0, 4.0, -1.0, 1.0));
        upload(&[speck], &mut batch.data, &mut batch.instances, &mut batch.material);
        for (uniform, mut data) in [("atlas", DataTexture::picture(64)), ("glyphs", DataTexture::table())] {
            data.upload(bytemuck::cast_slice(&speck[2..]));
            batch.material.set_shader_parameter(uniform, &data.texture.to_variant());
        }
        batch
    }

    /// A new item that draws the batch.
    pub fn item_on(&self, canvas: Rid, z_index: i32) -> Owned {
        let (mut server, item) = (RenderingServer::singleton(), Owned::item(canvas));
        never_cull(item.0);
        server.canvas_item_set_z_index(item.0, z_index);
        server.canvas_item_set_material(item.0, self.material.get_rid());
        server.canvas_item_add_multimesh(item.0, self.instances.get_rid());
        item
    }

    pub fn is_empty(&self) -> bool {
        self.pool.records().is_empty()
    }

    /// Gives the shader this frame's records and clocks.
    pub fn draw(&mut self, paused: bool) {
        if self.pool.take_changed() {
            upload(self.pool.records(), &mut self.data, &mut self.instances, &mut self.material);
        }
        if !self.is_empty() {
            self.material.set_shader_parameter("clocks", &Vector4::from_array(self.pool.clocks()).to_variant());
            self.material.set_shader_parameter("paused", &paused.to_variant());
        }
    }
}

fn upload(
    records: &[Record],
    data: &mut DataTexture,
    instances: &mut Gd<MultiMesh>,
    material: &mut Gd<ShaderMaterial>,
) {
    if data.upload(bytemuck::cast_slice(records)) {
        material.set_shader_parameter("records", &data.texture.to_variant());
        instances.set_visible_instance_count(0);
        instances.set_instance_count(padded(data.rows * RECORDS_PER_ROW));
    }
    instances.set_visible_instance_count(padded(records.len()));
    material.set_shader_parameter("live", &(records.len() as i32).to_variant());
}

/// How many instances draw `records`. Compatibility makes this a vertex divisor. Some drivers compile a shader
/// for each new divisor, and one is reported to draw nothing unless it is a power of two (godot#121005).
fn padded(records: usize) -> i32 {
    records.max(MIN_INSTANCES).next_power_of_two() as i32
}

/// Unit squares, each with its index as its UV's x.
fn mesh_of(quads: i32) -> Gd<ArrayMesh> {
    let corners = [Vector2::ZERO, Vector2::RIGHT, Vector2::ONE, Vector2::DOWN];
    let points: PackedVector2Array = (0..quads).flat_map(|_| corners).collect();
    let uvs: PackedVector2Array = (0..quads).flat_map(|quad| [Vector2::new(quad as f32, MESH_MARK); 4]).collect();
    let indices: PackedInt32Array =
        (0..quads).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner)).collect();
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    arrays.set(ArrayType::VERTEX.ord() as usize, &points.to_variant());
    arrays.set(ArrayType::TEX_UV.ord() as usize, &uvs.to_variant());
    arrays.set(ArrayType::INDEX.ord() as usize, &indices.to_variant());
    let mut mesh = ArrayMesh::new_gd();
    mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
    mesh
}
