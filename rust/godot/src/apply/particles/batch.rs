//! Draws a pool of records in one call. The records go up as a texture, and each instance reads its own.

use godot::classes::image::Format;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{ArrayMesh, Image, ImageTexture, MultiMesh, RenderingServer, ShaderMaterial};
use godot::prelude::*;
use impact_core::effects::world::SPARKS_PER_RECORD;
use impact_core::glam::Vec4;
use impact_core::particles::{Pool, Record};

use crate::apply::rendering::{Owned, TOP};
use crate::apply::shaders::{Program, Shaders};

/// The texels in one row of a data texture.
const WIDTH: usize = 1024;

const RECORDS_PER_ROW: usize = WIDTH * size_of::<Vec4>() / size_of::<Record>();

/// As in `rings.gdshaderinc`.
const RING_SEGMENTS: i32 = 12;

/// A texture that a shader reads as a table.
pub struct DataTexture {
    pub texture: Gd<ImageTexture>,
    rows: usize,
    /// Kept, so that no upload has to allocate and clear it.
    bytes: PackedByteArray,
}

impl DataTexture {
    pub fn new() -> Self {
        Self { texture: ImageTexture::new_gd(), rows: 0, bytes: PackedByteArray::new() }
    }

    /// Returns whether the texture had to be made anew, at another size.
    pub fn upload(&mut self, data: &[u8], format: Format) -> bool {
        let row = WIDTH * if format == Format::RGBAF { 16 } else { 4 };
        let needed = data.len().div_ceil(row).max(1);
        let resized = needed > self.rows || needed * 4 < self.rows;
        if resized {
            self.rows = needed + needed / 8;
            self.bytes.resize(self.rows * row);
        }
        self.bytes.as_mut_slice()[..data.len()].copy_from_slice(data);
        let Some(image) = Image::create_from_data(WIDTH as i32, self.rows as i32, false, format, &self.bytes) else {
            return false;
        };
        if resized {
            self.texture.set_image(&image);
        } else {
            self.texture.update(&image);
        }
        resized
    }
}

pub struct Batch {
    pub pool: Pool,
    pub material: Gd<ShaderMaterial>,
    pub item: Owned,
    instances: Gd<MultiMesh>,
    data: DataTexture,
}

impl Batch {
    pub fn new(program: Program, parent: Rid, shaders: &mut Shaders) -> Self {
        let (quads, z_index) = match program {
            Program::Numbers => (8, TOP - 4),
            Program::Sparks => (SPARKS_PER_RECORD as i32, TOP - 5),
            _ => (RING_SEGMENTS, TOP - 6),
        };
        let mut instances = MultiMesh::new_gd();
        instances.set_transform_format(TransformFormat::TRANSFORM_2D);
        instances.set_mesh(&mesh_of(quads));
        instances.set_custom_aabb(Aabb::new(Vector3::ZERO, Vector3::ONE));
        let (item, material) = (Owned::unbounded_item(parent), shaders.material(program));
        let mut server = RenderingServer::singleton();
        server.canvas_item_set_z_index(item.0, z_index);
        server.canvas_item_set_material(item.0, material.get_rid());
        server.canvas_item_add_multimesh(item.0, instances.get_rid());
        Self { pool: Pool::default(), material, item, instances, data: DataTexture::new() }
    }

    /// A batch that draws a speck which has faded out. Some drivers compile only for what covers a pixel.
    pub fn blank(program: Program, parent: Rid, shaders: &mut Shaders) -> Self {
        let mut batch = Self::new(program, parent, shaders);
        let mut speck: Record = [Vec4::new(0.5, 2.0, 2.0, 2.0); _];
        (speck[0], speck[1]) = (Vec4::Y, Vec4::new(4.0, 4.0, -1.0, 1.0));
        upload(&[speck], &mut batch.data, &mut batch.instances, &mut batch.material);
        for (uniform, format) in [("atlas", Format::RGBA8), ("glyphs", Format::RGBAF)] {
            let mut data = DataTexture::new();
            data.upload(bytemuck::cast_slice(&speck[2..]), format);
            batch.material.set_shader_parameter(uniform, &data.texture.to_variant());
        }
        batch
    }

    pub fn draw(&mut self, paused: bool) {
        let is_empty = self.pool.records().is_empty();
        if self.pool.take_changed() {
            RenderingServer::singleton().canvas_item_set_visible(self.item.0, !is_empty);
            upload(self.pool.records(), &mut self.data, &mut self.instances, &mut self.material);
        }
        if !is_empty {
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
    if data.upload(bytemuck::cast_slice(records), Format::RGBAF) {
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
    records.max(RECORDS_PER_ROW).next_power_of_two() as i32
}

/// Unit squares, each with its index as its UV.
fn mesh_of(quads: i32) -> Gd<ArrayMesh> {
    let corners = [Vector2::ZERO, Vector2::RIGHT, Vector2::ONE, Vector2::DOWN];
    let points: PackedVector2Array = (0..quads).flat_map(|_| corners).collect();
    let uvs: PackedVector2Array = (0..quads).flat_map(|quad| [Vector2::splat(quad as f32); 4]).collect();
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
