//! Holds the 3D particle shaders to Vulkan's minimum limits, which no software renderer enforces.

use std::fs;
use std::path::Path;

#[test]
fn a_3d_particle_has_one_varying_of_its_own() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../godot/shaders");
    for name in ["sparks", "rings", "shapes", "marks", "trails"] {
        let code = fs::read_to_string(folder.join(name).with_extension("gdshaderinc")).unwrap();
        let mut is_2d_only = false;
        let mut count = 0;
        for line in code.lines() {
            is_2d_only = line == "#ifndef WORLD" || is_2d_only && line != "#endif";
            count += usize::from(line.starts_with("varying") && !is_2d_only);
        }
        assert_eq!(count, 1, "{name}");
    }
}
