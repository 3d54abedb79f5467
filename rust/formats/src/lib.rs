//! The texts that Impact reads and writes. They come and go as strings and bytes, so all of it runs in a plain test.

pub mod manual;
pub mod settings_file;
pub mod shader_patch;
pub mod spatial_patch;
