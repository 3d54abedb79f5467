//! Turns a spatial shader into one that draws its silhouette: as a flash over the mesh, or as an afterimage of it.

use crate::shader_patch::{DECLARATIONS, add_header, add_to, has_word};

/// The prefixes of the render modes that decide which pixels a shader covers. Impact replaces all other modes.
const KEPT_MODES: [&str; 6] =
    ["cull_", "depth_test_", "skip_vertex_transform", "world_vertex_coords", "particle_trails", "wireframe"];

/// The built-ins by which a shader sets its own alpha cut-out, each with the variable that replaces it. Writing to the
/// built-ins would make the silhouette opaque.
const CUTS: [(&str, &str); 5] = [
    ("ALPHA_SCISSOR_THRESHOLD", "impact_cut"),
    ("ALPHA_HASH_SCALE", "impact_unused"),
    ("ALPHA_ANTIALIASING_EDGE", "impact_unused"),
    ("ALPHA_TEXTURE_COORDINATE", "impact_unused_uv"),
    ("PREMUL_ALPHA_FACTOR", "impact_unused"),
];
const VARIABLES: &str = "\nfloat impact_cut = -1.0;\nfloat impact_unused;\nvec2 impact_unused_uv;\n";
const CUT: &str = "\nALPHA = impact_cut < 0.0 ? clamp(ALPHA, 0.0, 1.0) : step(impact_cut, ALPHA);\n";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Purpose {
    Flash,
    /// Writes depth, so that an invisible first pass hides the inner surfaces in the second pass.
    Afterimage,
}

/// Whether the shader blends by adding, subtracting or multiplying. Such a glow or shadow has no silhouette.
pub fn is_glow(code: &str) -> bool {
    ["blend_add", "blend_sub", "blend_mul"].iter().any(|mode| has_word(code, mode))
}

/// Rewrites `code` to draw only its silhouette, unshaded. `code` must come from [`crate::shader_patch::plain_code`].
/// Returns `None` if it is not a complete shader.
pub fn silhouette(code: &str, purpose: Purpose) -> Option<String> {
    let code = CUTS.iter().fold(without_own_modes(code), |code, (name, variable)| code.replace(name, variable));
    let (depth, end, placement) = match purpose {
        Purpose::Flash => ("never", "ALBEDO = impact_flash.rgb;\nALPHA *= impact_flash.a;\n", ""),
        Purpose::Afterimage => (
            "always",
            "if (ALPHA < 0.3) { discard; }\nALBEDO = mix(ALBEDO, impact_flash.rgb, impact_flash.a);\nALPHA *= impact_opacity;\n",
            // Moves the copy back a little, so that a target that hasn't moved yet is drawn in front of it.
            "\nMODELVIEW_MATRIX[3].z -= 0.03;\n",
        ),
    };
    let code = add_to(&add_to(&code, "fragment", VARIABLES, &format!("{CUT}{end}"))?, "vertex", "", placement)?;
    add_header(code, &format!("{DECLARATIONS}render_mode unshaded, fog_disabled, blend_mix, depth_draw_{depth};\n"))
}

/// Removes the stencil modes from `code`, and all render modes but the `KEPT_MODES`.
fn without_own_modes(code: &str) -> String {
    let mut plain = String::new();
    for statement in code.split_inclusive(';') {
        let Some(start) = ["render_mode", "stencil_mode"]
            .iter()
            .find_map(|word| statement.find(word).filter(|_| has_word(statement, word)))
        else {
            plain += statement;
            continue;
        };
        let words = statement[start..].split(|letter: char| letter.is_whitespace() || letter == ',' || letter == ';');
        let kept: Vec<&str> = words.filter(|mode| KEPT_MODES.iter().any(|known| mode.starts_with(known))).collect();
        plain += &statement[..start];
        if !kept.is_empty() {
            plain += &format!("render_mode {};", kept.join(", "));
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shape_stays_and_the_shading_goes() {
        let code = "shader_type spatial;\n#ifdef A\nrender_mode unshaded,\n cull_disabled, depth_prepass_alpha;\n#endif\n\
            stencil_mode write, 1;\nvoid fragment() { ALPHA_SCISSOR_THRESHOLD = 0.5; }";
        let patched = silhouette(code, Purpose::Flash).unwrap();
        assert!(
            patched.contains("#ifdef A\nrender_mode cull_disabled;\n#endif") && patched.contains("impact_cut = 0.5")
        );
        let count = |word| patched.matches(word).count();
        assert_eq!(["unshaded", "prepass", "stencil", "SCISSOR"].map(count), [1, 0, 0, 0]);
    }
}
