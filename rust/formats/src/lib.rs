//! The text formats that Impact reads and writes. All work on strings and bytes, so their tests need no engine or disk.

pub mod manual;
pub mod settings_file;
pub mod shader_patch;
pub mod spatial_patch;
