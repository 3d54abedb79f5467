//! Gives the editor the reference pages as F1 help and tooltips.
//!
//! gdext's own `register-docs` would warn at the start of every exported game.

use godot::classes::ClassDb;
use godot::prelude::*;
use impact_formats::manual::{self, Class};

const PAGES: [&str; 4] = [
    include_str!("../../../docs/reference/server.md"),
    include_str!("../../../docs/reference/nodes.md"),
    include_str!("../../../docs/reference/effects.md"),
    include_str!("../../../docs/reference/shake-layer.md"),
];

/// The section with the members that effects have in common.
const SHARED: &str = "Every effect";

pub fn register() {
    let classes: Vec<Class> = PAGES.into_iter().flat_map(manual::classes).collect();
    let shared = classes.iter().find(|class| class.name == SHARED).map_or(&[][..], |class| &class.members);
    for class in classes.iter().filter(|class| is_class(class.name)) {
        let xml = xml(class, shared);
        // SAFETY: the editor is up at this stage, and reads only the given length.
        unsafe {
            godot::sys::interface_fn!(editor_help_load_xml_from_utf8_chars_and_len)(
                xml.as_ptr().cast(),
                xml.len() as i64,
            );
        }
    }
}

fn is_class(name: &str) -> bool {
    ClassDb::singleton().class_exists(name)
}

/// Builds the help XML for one class. It has only descriptions: the editor takes types, arguments and defaults from the
/// class itself, and matches the descriptions by name.
fn xml(class: &Class, shared: &[(&str, &str)]) -> String {
    let (database, name) = (ClassDb::singleton(), class.name);
    let properties = database.class_get_property_list_ex(name).no_inheritance(true).done();
    let is_property = |member: &str| properties.iter_shared().any(|info| info.get("name") == Some(member.to_variant()));
    let [mut methods, mut members, mut signals, mut constants] = [const { String::new() }; 4];
    let own = |member: &str| class.members.iter().any(|(other, _)| *other == member);
    for &(member, text) in class.members.iter().chain(shared.iter().filter(|(member, _)| !own(member))) {
        let text = manual::markup(text, is_class);
        if is_property(member) {
            members += &format!("<member name=\"{member}\" type=\"Variant\">{text}</member>");
        } else if database.class_has_signal(name, member) {
            signals += &format!("<signal name=\"{member}\"><description>{text}</description></signal>");
        } else if database.class_has_integer_constant(name, member) {
            let value = database.class_get_integer_constant(name, member);
            constants += &format!("<constant name=\"{member}\" value=\"{value}\">{text}</constant>");
        } else if own(member) {
            methods += &format!("<method name=\"{member}\"><description>{text}</description></method>");
        }
    }
    let brief = manual::markup(class.paragraphs.first().unwrap_or(&""), is_class);
    let (description, base) = (manual::markup(&class.paragraphs.join("\n"), is_class), database.get_parent_class(name));
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\" ?>\n<class name=\"{name}\" inherits=\"{base}\">\
        <brief_description>{brief}</brief_description><description>{description}</description>\
        <methods>{methods}</methods><members>{members}</members><signals>{signals}</signals>\
        <constants>{constants}</constants></class>"
    )
}
