//! Adds Impact's flash and mask to a canvas shader: the game's own, or one that replaces a CanvasItemMaterial.

/// The flash's colour, with its amount as the alpha.
pub const FLASH_UNIFORM: &str = "impact_flash";
/// A factor on the alpha. A shader that assigns `COLOR` loses `modulate`, so a copy fades by this.
pub const OPACITY_UNIFORM: &str = "impact_opacity";
/// For a `pinned` shader, the transform to the canvas that replaces the item's own.
pub const PLACE_UNIFORM: &str = "impact_place";

pub(crate) const DECLARATIONS: &str =
    "\nuniform vec4 impact_flash : source_color;\nuniform float impact_opacity = 1.0;\n";
const MIX: &str = "\nCOLOR.rgb = mix(COLOR.rgb, impact_flash.rgb, impact_flash.a);\nCOLOR.a *= impact_opacity;\n";
const MIX_PREMULTIPLIED: &str =
    "\nCOLOR.rgb = mix(COLOR.rgb, impact_flash.rgb * COLOR.a, impact_flash.a);\nCOLOR *= impact_opacity;\n";
const PLACE: &str = "\nVERTEX = (impact_place * vec4(VERTEX, 0.0, 1.0)).xy;\n";

const SOLID: &str = "\nCOLOR = vec4(impact_flash.rgb, impact_flash.a * smoothstep(0.55, 0.9, COLOR.a));\n";

pub(crate) const MASK: &str = include_str!("mask.gdshaderinc");
pub(crate) const CUT_AWAY: &str = "\nfloat impact_left = impact_kept(impact_point);\nif (impact_left < 0.0) { discard; }\n\
    vec4 impact_band = impact_edge_color(impact_left);\n";
const EDGE: &str = "COLOR.rgb = mix(COLOR.rgb, impact_band.rgb, impact_band.a);\n";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Style {
    /// Whether the shader ignores lights and CanvasModulate, so that it is visible in a dark scene too.
    pub unshaded: bool,
    /// Whether the shader draws at `impact_place`, wherever its item moves.
    pub pinned: bool,
    /// Whether the shader cuts away what the uniforms of `mask.gdshaderinc` say.
    pub masked: bool,
    /// Whether the shader draws only what is nearly opaque, in the flash's colour, as one copy of an outline does. A soft shadow has none.
    pub solid: bool,
}

/// Returns `code` with the flash mixed in at the end of `fragment()`. Godot allows no early return from that function,
/// so the added code always runs.
///
/// `code` must come from [`plain_code`]. Returns `None` if it is not a complete shader.
pub fn with_flash(code: &str, style: Style) -> Option<String> {
    let mix = match (style.solid, has_word(code, "blend_premul_alpha")) {
        (false, false) => MIX,
        (false, true) => MIX_PREMULTIPLIED,
        (true, false) => SOLID,
        (true, true) => &format!("{SOLID}COLOR.rgb *= COLOR.a;\n"),
    };
    let (mut code, mut header) = (code.to_owned(), String::from(DECLARATIONS));
    code = add_to(&code, "fragment", "", mix)?;
    if style.masked {
        let edge = if style.solid { "" } else { EDGE };
        code =
            add_to(&with_body_point(&code, "vec4(VERTEX, 0.0, 1.0)")?, "fragment", "", &format!("{CUT_AWAY}{edge}"))?;
        header += MASK;
    }
    if style.unshaded && !has_word(&code, "unshaded") && !has_word(&code, "light_only") {
        header += "render_mode unshaded;\n";
    }
    if style.pinned {
        header += "uniform mat4 impact_place;\n";
        code = code.replace("MODEL_MATRIX", PLACE_UNIFORM);
        if has_word(&code, "world_vertex_coords") {
            code = add_to(&code.replace("world_vertex_coords", "skip_vertex_transform"), "vertex", PLACE, "")?;
        } else if !has_word(&code, "skip_vertex_transform") {
            header += "render_mode skip_vertex_transform;\n";
            code = add_to(&code, "vertex", "", PLACE)?;
        }
    }
    add_header(code, &header)
}

/// Makes `code` note where each vertex is on its body, before the shader moves it. `vertex` is `VERTEX` as a vec4.
pub(crate) fn with_body_point(code: &str, vertex: &str) -> Option<String> {
    let [world, own] =
        if has_word(code, "world_vertex_coords") { ["", "inverse(MODEL_MATRIX) * "] } else { ["MODEL_MATRIX * ", ""] };
    let point = format!("impact_is_in_world ? {world}{vertex} : {own}{vertex}");
    add_to(code, "vertex", &format!("\nimpact_point = (impact_to_body * ({point})).xyz;\n"), "")
}

/// `code` with `header` after its `shader_type`.
pub(crate) fn add_header(mut code: String, header: &str) -> Option<String> {
    let start = code.find("shader_type")?;
    code.insert_str(start + code[start..].find(';')? + 1, header);
    Some(code)
}

/// `code` without its comments, and without the lines by which the engine's preprocessor marks an included file.
pub fn plain_code(code: &str) -> String {
    let lines: String = code.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("@@")).collect();
    without_comments(&lines)
}

/// Inserts `first` at the start and `last` at the end of the function `name`. A missing function is added.
pub(crate) fn add_to(code: &str, name: &str, first: &str, last: &str) -> Option<String> {
    let (mut patched, mut rest) = (String::new(), code);
    // The function may be defined several times, in different preprocessor branches.
    while let Some(start) = function_start(rest, name) {
        let (body, end) = (start + rest[start..].find('{')? + 1, start + closing_brace(&rest[start..])?);
        patched.extend([&rest[..body], first, &rest[body..end], last]);
        rest = &rest[end..];
    }
    Some(if patched.is_empty() { format!("{code}\nvoid {name}() {{{first}{last}}}\n") } else { patched + rest })
}

pub(crate) fn has_word(code: &str, word: &str) -> bool {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|found| found == word)
}

fn function_start(code: &str, name: &str) -> Option<usize> {
    code.match_indices("void").map(|(start, _)| start).find(|&start| {
        let after = code[start + "void".len()..].trim_start();
        after.strip_prefix(name).is_some_and(|rest| rest.trim_start().starts_with('('))
    })
}

fn closing_brace(code: &str) -> Option<usize> {
    let mut depth = 0;
    code.bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        byte == b'}' && depth == 0
    })
}

fn without_comments(mut code: &str) -> String {
    let mut plain = String::new();
    while let Some(start) = code.find(['/', '"']) {
        plain.push_str(&code[..start]);
        let rest = &code[start..];
        let length = if rest.starts_with("//") {
            rest.find('\n').unwrap_or(rest.len())
        } else if let Some(comment) = rest.strip_prefix("/*") {
            plain.push(' ');
            comment.find("*/").map_or(rest.len(), |end| end + 4)
        } else {
            // Skip string literals, because a hint's text may contain two slashes.
            let length = rest.strip_prefix('"').and_then(|text| text.find('"')).map_or(1, |end| end + 2);
            plain.push_str(&rest[..length]);
            length
        };
        code = &rest[length..];
    }
    plain + code
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEAD: &str = "shader_type canvas_item;\n";

    fn patch(body: &str, style: Style) -> String {
        with_flash(&plain_code(&format!("{HEAD}{body}")), style).unwrap()
    }

    #[test]
    fn the_mix_ends_the_real_fragment_function() {
        let code = "// void fragment() {\nvoid  fragment () { if (a) { discard; } /* } */ b /= 2.; } void light() {}";
        assert!(patch(code, Style::default()).ends_with(&format!("b /= 2.; {MIX}}} void light() {{}}")));
        assert!(patch("", Style::default()).contains(MIX));
        assert_eq!(with_flash(&format!("{HEAD}void fragment() {{"), Style::default()), None);
    }

    #[test]
    fn the_marks_of_an_included_file_are_left_out() {
        let patched = patch("@@>res://a\nvoid fragment() { a; }\n@@<res://a\n", Style::default());
        assert!(patched.contains(&format!("{{ a; {MIX}}}")) && !patched.contains("@@"));
    }

    #[test]
    fn no_render_mode_is_given_twice() {
        for modes in ["", "render_mode unshaded, world_vertex_coords;", "render_mode skip_vertex_transform;"] {
            let patched = patch(modes, Style { unshaded: true, pinned: true, ..Style::default() });
            let count = |word| patched.matches(word).count();
            assert_eq!(["unshaded", "skip_vertex_transform", "world_vertex_coords"].map(count), [1, 1, 0]);
        }
    }
}
