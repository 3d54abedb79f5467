//! Turns a spatial shader into one that draws its silhouette, as a flash, an afterimage or an outline, or into one
//! that draws as before with a part cut away.

use crate::shader_patch::{CUT_AWAY, DECLARATIONS, MASK, add_header, add_to, has_word, with_body_point};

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
    /// The silhouette, moved aside on the screen and back behind the mesh. Several of these make an outline.
    Outline,
    /// The surface with its own shading. This only makes sense with a mask.
    Surface,
}

/// x and y: how far the copy moves on the screen, in view heights. z: how far it moves back, in metres. w: the height
/// of the target's feet, which the copy must stay above, or the floor would hide it.
pub const OUTLINE_UNIFORM: &str = "impact_outline";
const OUTLINE_SHIFT: &str = "
vec2 impact_shift = impact_outline.xy * 2.0 * vec2(VIEWPORT_SIZE.y / VIEWPORT_SIZE.x, 1.0);
vec3 impact_ray = PROJECTION_MATRIX[3][3] == 0.0 ? normalize(impact_seen) : vec3(0.0, 0.0, -1.0);
float impact_height = max((INV_VIEW_MATRIX * vec4(impact_seen, 1.0)).y - impact_outline.w, 0.0);
float impact_back = min(impact_outline.z, 0.8 * impact_height / max(-(mat3(INV_VIEW_MATRIX) * impact_ray).y, 1e-3)) + 0.01;
MODELVIEW_MATRIX[3].xyz += impact_ray * impact_back;
PROJECTION_MATRIX = mat4(vec4(1.0, 0.0, 0.0, 0.0), vec4(0.0, 1.0, 0.0, 0.0), vec4(0.0, 0.0, 1.0, 0.0), vec4(impact_shift, 0.0, 1.0)) * PROJECTION_MATRIX;
";

/// Whether the shader blends by adding, subtracting or multiplying. Such a glow or shadow has no silhouette.
pub fn is_glow(code: &str) -> bool {
    ["blend_add", "blend_sub", "blend_mul"].iter().any(|mode| has_word(code, mode))
}

/// Rewrites `code` for `purpose`. A `masked` shader cuts away what the uniforms of `mask.gdshaderinc` say. `code` must
/// come from [`crate::shader_patch::plain_code`]. Returns `None` if it is not a complete shader.
pub fn patched(code: &str, purpose: Purpose, masked: bool) -> Option<String> {
    let code = if masked {
        add_to(&with_body_point(code, "vec4(VERTEX, 1.0)")?, "fragment", "", CUT_AWAY)?
    } else {
        code.into()
    };
    let code = if purpose == Purpose::Surface { with_edge(&code)? } else { silhouette(&code, purpose)? };
    add_header(code, if masked { MASK } else { "" })
}

/// Adds the mask's bright edge to a shaded surface. The inside of a piece shows too, darker, so that it isn't hollow.
fn with_edge(code: &str) -> Option<String> {
    let (mut code, mut end) = (code.to_owned(), String::new());
    if !has_word(&code, "cull_disabled") && !has_word(&code, "cull_front") {
        code = if has_word(&code, "cull_back") {
            code.replace("cull_back", "cull_disabled")
        } else {
            add_header(code, "\nrender_mode cull_disabled;\n")?
        };
        end += "if (!FRONT_FACING) { if (!impact_has_inside) { discard; } ALBEDO *= 0.5; }\n";
    }
    end += if has_word(&code, "unshaded") {
        "ALBEDO = mix(ALBEDO, impact_band.rgb, impact_band.a);\n"
    } else {
        "ALBEDO *= 1.0 - impact_band.a;\nEMISSION = mix(EMISSION, impact_band.rgb, impact_band.a);\n"
    };
    add_to(&code, "fragment", "", &end)
}

/// The code that an outline's copy runs at the end of `vertex()`.
fn outline_placement(code: &str) -> String {
    let seen = match (has_word(code, "skip_vertex_transform"), has_word(code, "world_vertex_coords")) {
        (true, _) => "VERTEX",
        (_, true) => "(VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz",
        _ => "(MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz",
    };
    // Such shaders don't use the model-view matrix, or the projection, after `vertex()`.
    let own_back = match seen {
        "VERTEX" => "VERTEX += impact_ray * impact_back;\n",
        _ if has_word(code, "world_vertex_coords") => "VERTEX += mat3(INV_VIEW_MATRIX) * impact_ray * impact_back;\n",
        _ => "",
    };
    let own_shift = if has_word(code, "POSITION") {
        "POSITION.xy += impact_shift * POSITION.w;\nPOSITION.z -= 1e-4;\n"
    } else {
        ""
    };
    format!("\nvec3 impact_seen = {seen};{OUTLINE_SHIFT}{own_back}{own_shift}")
}

/// Rewrites `code` to draw only its silhouette, unshaded.
fn silhouette(code: &str, purpose: Purpose) -> Option<String> {
    let outline = outline_placement(code);
    let code = CUTS.iter().fold(without_own_modes(code), |code, (name, variable)| code.replace(name, variable));
    let (depth, end, placement) = match purpose {
        Purpose::Outline => {
            ("never", "ALBEDO = impact_flash.rgb;\nALPHA = step(0.4, ALPHA) * impact_flash.a;\n", &*outline)
        }
        Purpose::Flash | Purpose::Surface => ("never", "ALBEDO = impact_flash.rgb;\nALPHA *= impact_flash.a;\n", ""),
        Purpose::Afterimage => (
            "always",
            "if (ALPHA < 0.3) { discard; }\nALBEDO = mix(ALBEDO, impact_flash.rgb, impact_flash.a);\nALPHA *= impact_opacity;\n",
            // Moves the copy back a little, so that a target that hasn't moved yet is drawn in front of it.
            "\nMODELVIEW_MATRIX[3].z -= 0.03;\n",
        ),
    };
    let code = add_to(&add_to(&code, "fragment", VARIABLES, &format!("{CUT}{end}"))?, "vertex", "", placement)?;
    add_header(
        code,
        &format!(
            "{DECLARATIONS}uniform vec4 {OUTLINE_UNIFORM};\nrender_mode unshaded, fog_disabled, blend_mix, depth_draw_{depth};\n"
        ),
    )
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
        let patched = patched(code, Purpose::Flash, false).unwrap();
        assert!(
            patched.contains("#ifdef A\nrender_mode cull_disabled;\n#endif") && patched.contains("impact_cut = 0.5")
        );
        let count = |word| patched.matches(word).count();
        assert_eq!(["unshaded", "prepass", "stencil", "SCISSOR"].map(count), [1, 0, 0, 0]);
    }
}
