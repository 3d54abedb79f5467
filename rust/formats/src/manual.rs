//! Reads the pages in `docs/reference`, which are also the editor's F1 help.
//!
//! "## Name" begins a class, and paragraphs describe it. Each member is one list item: "- `name`: text".

#[derive(Debug, Default, PartialEq)]
pub struct Class<'a> {
    pub name: &'a str,
    pub paragraphs: Vec<&'a str>,
    /// Each member's name, without its arguments, and its description.
    pub members: Vec<(&'a str, &'a str)>,
}

pub fn classes(page: &str) -> Vec<Class<'_>> {
    let mut classes = Vec::new();
    for line in page.lines().filter(|line| !line.is_empty()) {
        if let Some(name) = line.strip_prefix("## ") {
            classes.push(Class { name, ..Class::default() });
        } else if let Some(class) = classes.last_mut() {
            match line.strip_prefix("- `").and_then(|item| item.split_once("`: ")) {
                Some((signature, text)) => class.members.push((signature.split('(').next().unwrap_or(signature), text)),
                None => class.paragraphs.push(line),
            }
        }
    }
    classes
}

/// Converts Markdown to Godot's help markup, escaped for XML. A code span becomes a link if `is_class` accepts it.
pub fn markup(text: &str, is_class: impl Fn(&str) -> bool) -> String {
    let escaped = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let span = |(index, span): (usize, &str)| match index % 2 {
        0 => span.to_owned(),
        _ if is_class(span) => format!("[{span}]"),
        _ => format!("[code]{span}[/code]"),
    };
    escaped.split('`').enumerate().map(span).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_gives_its_classes_with_their_members() {
        let page = "# Title\r\n\r\nIgnored.\r\n\r\n## A\r\n\r\nBrief.\r\n\r\n- `go(to: int) -> int`: Goes.\r\n";
        assert_eq!(classes(page), [Class { name: "A", paragraphs: vec!["Brief."], members: vec![("go", "Goes.")] }]);
        assert_eq!(markup("`A` if `x < 1`", |name| name == "A"), "[A] if [code]x &lt; 1[/code]");
    }
}
