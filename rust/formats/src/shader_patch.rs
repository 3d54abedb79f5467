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

/// For a shader that is `on_grid`: the side of a cell in canvas units, and a [`Lattice`].
pub const GRID_UNIFORM: &str = "impact_grid";
pub const GRID: &str = include_str!("grid.gdshaderinc");
const GRID_DECLARATIONS: &str =
    "\nuniform vec2 impact_grid = vec2(1.0, 0.0);\nvarying vec2 impact_on_canvas;\nvarying vec4 impact_tint;\n";
/// The cells are counted from a near corner of the dither's pattern, so that the numbers stay small and exact.
const GRID_VERTEX: &str = "
impact_on_canvas = (impact_to_canvas * vec4(VERTEX, 0.0, 1.0)).xy / impact_grid.x;
if (impact_grid.y == 2.0) {
    impact_on_canvas = floor(impact_on_canvas + 0.51);
    VERTEX = (inverse(impact_to_canvas) * vec4(impact_on_canvas * impact_grid.x, 0.0, 1.0)).xy;
}
impact_on_canvas -= floor(MODEL_MATRIX[3].xy / impact_grid.x / 4.0) * 4.0;
impact_tint = COLOR;
";
const GRID_FRAGMENT: &str = "
vec2 impact_cells = impact_grid.y == 1.0 ? UV / TEXTURE_PIXEL_SIZE : impact_on_canvas;
vec2 impact_way = impact_to_middle(impact_cells);
vec2 impact_uv = UV;
if (impact_grid.y == 2.0) {
    impact_uv += mat2(dFdx(UV), dFdy(UV)) * impact_way;
    COLOR = impact_tint * textureLod(TEXTURE, impact_uv, 0.0);
}
";

/// Whose pixels a shader on the grid follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lattice {
    Canvas,
    /// The texels of a sprite that is neither scaled nor turned by an effect. They may lie between the canvas's pixels.
    Texels,
    /// Those of the canvas, and the sprite is drawn again in these, so that its pixels stay square.
    Resampled,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Patch {
    /// Whether the shader keeps to the grid of the pixel drawing, and dithers in place of blending.
    pub on_grid: bool,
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
pub fn with_flash(code: &str, patch: Patch) -> Option<String> {
    let mix = match (patch.solid, has_word(code, "blend_premul_alpha")) {
        (false, false) => MIX,
        (false, true) => MIX_PREMULTIPLIED,
        (true, false) => SOLID,
        (true, true) => &format!("{SOLID}COLOR.rgb *= COLOR.a;\n"),
    };
    let (mut code, mut header) = (code.to_owned(), String::from(DECLARATIONS));
    let (mut mix, mut cut_away) = (mix.to_owned(), CUT_AWAY.to_owned());
    if patch.on_grid {
        (code, header) = (with_grid(&code)?, header + GRID_DECLARATIONS + GRID);
        for amount in ["impact_flash.a", OPACITY_UNIFORM] {
            mix = mix.replace(amount, &format!("step(impact_dither(impact_cells), {amount})"));
        }
        mix = mix.replace("smoothstep(0.55, 0.9,", "step(0.7,");
        let in_middle = "impact_point + dFdx(impact_point) * impact_way.x + dFdy(impact_point) * impact_way.y";
        cut_away = cut_away.replace("impact_point", in_middle);
    }
    code = add_to(&code, "fragment", "", &mix)?;
    if patch.masked {
        let edge = if patch.solid { "" } else { EDGE };
        code =
            add_to(&with_body_point(&code, "vec4(VERTEX, 0.0, 1.0)")?, "fragment", "", &format!("{cut_away}{edge}"))?;
        header += MASK;
    }
    if patch.unshaded && !has_word(&code, "unshaded") && !has_word(&code, "light_only") {
        header += "render_mode unshaded;\n";
    }
    if patch.pinned {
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

/// Makes `code` find its cell, and read its texture in the middle of that cell if the lattice says so.
fn with_grid(code: &str) -> Option<String> {
    let is_on_canvas = has_word(code, "world_vertex_coords") || has_word(code, "skip_vertex_transform");
    let vertex = GRID_VERTEX.replace("impact_to_canvas", if is_on_canvas { "mat4(1.0)" } else { "MODEL_MATRIX" });
    let code = rewrite(code, "fragment", |body| {
        let words = body.split_inclusive(|letter| !is_in_word(letter));
        let with_new_uv =
            words.map(|word| if has_word(word, "UV") { word.replace("UV", "impact_uv") } else { word.into() });
        GRID_FRAGMENT.to_owned() + &String::from_iter(with_new_uv)
    })?;
    add_to(&code, "vertex", "", &vertex)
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
    rewrite(code, name, |body| [first, body, last].concat())
}

/// Replaces the body of the function `name` by what `change` makes of it. A missing function is added.
fn rewrite(code: &str, name: &str, change: impl Fn(&str) -> String) -> Option<String> {
    let (mut patched, mut rest) = (String::new(), code);
    // The function may be defined several times, in different preprocessor branches.
    while let Some(start) = function_start(rest, name) {
        let (body, end) = (start + rest[start..].find('{')? + 1, start + closing_brace(&rest[start..])?);
        patched.extend([&rest[..body], &change(&rest[body..end])]);
        rest = &rest[end..];
    }
    Some(if patched.is_empty() { format!("{code}\nvoid {name}() {{{}}}\n", change("")) } else { patched + rest })
}

pub(crate) fn has_word(code: &str, word: &str) -> bool {
    code.split(|letter| !is_in_word(letter)).any(|found| found == word)
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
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

    fn patched(body: &str, patch: Patch) -> String {
        with_flash(&plain_code(&format!("{HEAD}{body}")), patch).unwrap()
    }

    #[test]
    fn the_mix_ends_the_real_fragment_function() {
        let code = "// void fragment() {\nvoid  fragment () { if (a) { discard; } /* } */ b /= 2.; } void light() {}";
        assert!(patched(code, Patch::default()).ends_with(&format!("b /= 2.; {MIX}}} void light() {{}}")));
        assert!(patched("", Patch::default()).contains(MIX));
        assert_eq!(with_flash(&format!("{HEAD}void fragment() {{"), Patch::default()), None);
    }

    #[test]
    fn the_marks_of_an_included_file_are_left_out() {
        let patched = patched("@@>res://a\nvoid fragment() { a; }\n@@<res://a\n", Patch::default());
        assert!(patched.contains(&format!("{{ a; {MIX}}}")) && !patched.contains("@@"));
    }

    #[test]
    fn on_the_grid_only_the_fragments_own_uv_is_replaced() {
        let code = "void vertex() { UV *= 2.0; } void fragment() { COLOR = texture(a, UV) + texture(b, SCREEN_UV); }";
        let code = patched(code, Patch { on_grid: true, ..Patch::default() });
        assert!(code.contains("UV *= 2.0;") && code.contains("texture(a, impact_uv) + texture(b, SCREEN_UV)"));
    }

    #[test]
    fn no_render_mode_is_given_twice() {
        for modes in ["", "render_mode unshaded, world_vertex_coords;", "render_mode skip_vertex_transform;"] {
            let patched = patched(modes, Patch { unshaded: true, pinned: true, ..Patch::default() });
            let count = |word| patched.matches(word).count();
            assert_eq!(["unshaded", "skip_vertex_transform", "world_vertex_coords"].map(count), [1, 1, 0]);
        }
    }
}
