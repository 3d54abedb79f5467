//! The layout of a record. Each field is named once, here or in a `record!` elsewhere, for Rust and for the shader.

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};

/// A struct that a shader reads too. Its fields are `f32` or vectors, and no field may cross a `vec4` boundary.
pub trait Fields: Pod {
    const NAME: &str;
    /// Each field's name, and its offset and size in bytes.
    const FIELDS: &[(&str, usize, usize)];
}

/// Declares a struct with [`Fields`].
macro_rules! record {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl $crate::particles::record::Fields for $name {
            const NAME: &str = stringify!($name);
            const FIELDS: &[(&str, usize, usize)] =
                &[$((stringify!($field), std::mem::offset_of!($name, $field), size_of::<$type>()),)*];
        }
    };
}
pub(crate) use record;

record! {
    /// The fields that every kind of particle has.
    Head {
        /// The time of the launch, on the record's clock.
        birth: f32,
        life: f32,
        /// The clock's index, plus 8 times a random seed.
        clock_and_seed: f32,
        /// When a stopped play began to fade, in real time.
        fade_start: f32,
        origin: Vec3,
        /// The opacity lost per second from `fade_start` on.
        fade_rate: f32,
        /// Four samples of the effect's easing.
        easing: Vec4,
    }
}

/// Room for the fields of one kind of particle.
pub type Body = [Vec4; 5];

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Record {
    pub head: Head,
    pub body: Body,
}

impl Record {
    pub fn body_mut<T: Fields>(&mut self) -> &mut T {
        bytemuck::from_bytes_mut(&mut bytemuck::bytes_of_mut(&mut self.body)[..size_of::<T>()])
    }
}

pub fn body_of<T: Fields>(fields: T) -> Body {
    const { assert!(size_of::<T>() <= size_of::<Body>()) };
    let mut body = Body::default();
    bytemuck::bytes_of_mut(&mut body)[..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(&fields));
    body
}

/// Shader code for the head and for bodies of the kind `T`: a struct for each, and `read_<name>(record)` to fill it.
pub fn shader_code<T: Fields>() -> String {
    reader::<Head>(0) + &reader::<T>(size_of::<Head>() / 16)
}

/// Generates the shader struct for `T` and its `read_` function. `first` is the index of the struct's first `vec4` in a
/// record.
fn reader<T: Fields>(first: usize) -> String {
    let (mut members, mut values) = (String::new(), Vec::new());
    for &(name, offset, size) in T::FIELDS {
        let (start, count) = (offset / 4 % 4, size / 4);
        members += &format!("{} {name}; ", ["float", "vec2", "vec3", "vec4"][count - 1]);
        values.push(format!("v{}.{}", offset / 16, &"xyzw"[start..start + count]));
    }
    let read = |index| format!("vec4 v{index} = record_entry(record, {}); ", first + index);
    let (name, reads) = (T::NAME, String::from_iter((0..size_of::<T>().div_ceil(16)).map(read)));
    let (function, values) = (name.replace("Body", "_body").to_lowercase(), values.join(", "));
    format!("struct {name} {{ {members}}};\n{name} read_{function}(int record) {{ {reads}return {name}({values}); }}\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shader_reads_each_field_where_rust_writes_it() {
        let code = reader::<Head>(2);
        assert!(code.contains("float fade_start; vec3 origin; float fade_rate; vec4 easing;"));
        assert!(code.contains("vec4 v2 = record_entry(record, 4); return Head(v0.x, v0.y, v0.z, v0.w, v1.xyz, v1.w,"));
    }
}
