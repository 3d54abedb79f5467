//! Adds the flash to a game's own canvas shader.

/// The uniform that holds the flash's colour, with its amount as the alpha.
pub const FLASH_UNIFORM: &str = "impact_flash";

const DECLARATION: &str = "\nuniform vec4 impact_flash : source_color;\n";
const MIX: &str = "\nCOLOR.rgb = mix(COLOR.rgb, impact_flash.rgb, impact_flash.a);\n";

/// `code` with the flash mixed in at the end of `fragment()`, which Godot lets no shader leave early.
/// `None` where that function may be in an included file.
pub fn with_flash(code: &str) -> Option<String> {
    let code = without_comments(code);
    let (mut patched, mut rest) = (String::new(), code.as_str());
    // A preprocessor can choose among several.
    while let Some(start) = fragment_start(rest) {
        let end = start + closing_brace(&rest[start..])?;
        patched.extend([&rest[..start], DECLARATION, &rest[start..end], MIX]);
        rest = &rest[end..];
    }
    if patched.is_empty() {
        return (!code.contains("#include")).then(|| format!("{code}{DECLARATION}void fragment() {{{MIX}}}\n"));
    }
    Some(patched + rest)
}

fn fragment_start(code: &str) -> Option<usize> {
    code.match_indices("void").map(|(start, _)| start).find(|&start| {
        let name = code[start + "void".len()..].trim_start();
        name.strip_prefix("fragment").is_some_and(|rest| rest.trim_start().starts_with('('))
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
            // The path of an include has two slashes in it.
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

    #[test]
    fn the_mix_ends_the_real_fragment_function() {
        let code = "#include \"res://a\"\n// void fragment() {\nvoid  fragment () { if (a) { discard; } /* } */ b /= 2.; } void light() {}";
        let patched = with_flash(code).unwrap();
        assert!(patched.starts_with("#include \"res://a\"\n"));
        assert!(patched.ends_with(&format!("b /= 2.; {MIX}}} void light() {{}}")));
        assert_eq!(patched.matches(DECLARATION).count(), 1);
    }

    #[test]
    fn a_missing_function_is_added_unless_it_may_be_included() {
        assert!(with_flash("shader_type canvas_item;").unwrap().contains(MIX));
        assert_eq!(with_flash("#include \"a.gdshaderinc\""), None);
    }
}
