//! Which properties an `ImpactProperty` draws, which it writes for the draw, and which it refuses.
//!
//! A write is undone after the draw. That leaves no trace only if the setter just stores the value and redraws, so
//! other properties are refused. `test_property_sweep.gd` checks these rules against the engine's classes.

use godot::classes::{Camera2D, ClassDb};
use godot::prelude::*;

use crate::convert::with_descendants;

/// The properties of a transform. Each may also have the prefix `global_`.
const PLACEMENT: [&str; 5] = ["position", "rotation", "rotation_degrees", "scale", "skew"];

const TINTS: [&str; 2] = ["modulate", "self_modulate"];

/// Properties that move or resize something, and make nothing brighter.
const SHAPES: [&str; 10] =
    ["offset", "pivot_offset", "zoom", "fov", "h_offset", "v_offset", "value", "ratio", "max_value", "min_value"];

/// The integer properties that are amounts. Other integers are modes, flags and counts, which can't be blended.
const WHOLE_AMOUNTS: [&str; 5] = ["z_index", "frame", "visible_characters", "outline_size", "font_size"];

/// Words in the names of gameplay classes. The properties that these classes declare affect the game's rules, not its
/// look.
const OF_THE_RULES: [&str; 16] = [
    "Collision",
    "Body",
    "Area",
    "Joint",
    "Cast",
    "SpringArm",
    "Bone",
    "Wheel",
    "Navigation",
    "Timer",
    "Animation",
    "Path",
    "Notifier",
    "Enabler",
    "Skeleton",
    "RemoteTransform",
];

const PLACE_IT: &str = "Use position, rotation or scale, or an ImpactPose";

/// Whether `path` is a tint or a transform property that Impact applies in the RenderingServer, and never writes.
pub fn is_drawn(node: &Gd<Node>, path: &str) -> bool {
    let name = first_name(path);
    // The transform of these classes isn't a canvas item's, and can't be overridden that way.
    let is_no_item = ["Light2D", "LightOccluder2D", "Camera2D", "Bone2D"].iter().any(|&class| node.is_class(class));
    if node.is_class("CanvasItem") {
        !is_no_item && (TINTS.contains(&name) || (is_placement(name) && !is_pivot_of_lights(node, name)))
    } else {
        node.is_class("Node3D") && is_placement(name)
    }
}

/// Whether `node` carries 2D lights, and has only visual nodes below it. A light follows only a real move of the node,
/// which is safe in that case.
fn is_pivot_of_lights(node: &Gd<Node>, name: &str) -> bool {
    let only_draws = |one: &Gd<Node>| {
        ["Node2D", "Marker2D", "Sprite2D", "AnimatedSprite2D", "PointLight2D"]
            .map(GString::from)
            .contains(&one.get_class())
    };
    let nodes = if name.starts_with("global_") || !only_draws(node) { Vec::new() } else { with_descendants(node) };
    nodes.iter().any(|one| one.is_class("Light2D")) && nodes.iter().all(only_draws)
}

/// Whether `path` may make anything brighter or darker, as far as its name tells.
pub fn may_change_brightness(path: &str) -> bool {
    !is_placement(first_name(path)) && !SHAPES.contains(&first_name(path))
}

/// Refuses an engine property that can't be restored without a trace. `own` is its present value.
pub fn check(node: &Gd<Node>, path: &str, own: &Variant) -> Result<(), String> {
    let name = first_name(path);
    if node.get_class().begins_with("RemoteTransform") {
        return Err(refuse(&node.get_class().to_string(), path, ("moves another node", "Play on that node")));
    }
    let Some(class) = class_with(node, name).filter(|_| !is_drawn(node, path)) else { return Ok(()) };
    refusal(node, &class, path, own).map_or(Ok(()), |reason| Err(refuse(&class, path, reason)))
}

/// The message for a refused property.
pub fn refuse(class: &str, path: &str, (cause, advice): (&str, &str)) -> String {
    format!("{class}.{path} {cause}, so it can't be put back whole. {advice}")
}

/// The cause and the advice for refusing a property that affects layout.
pub const CHANGES_LAYOUT: (&str, &str) = ("changes the layout", "Use scale, or an ImpactPose");

/// The cause and the advice for refusing a property that `class` declares, or `None` if it may be written.
fn refusal(node: &Gd<Node>, class: &str, path: &str, own: &Variant) -> Option<(&'static str, &'static str)> {
    let name = first_name(path);
    let is_any = |words: &[&str]| words.iter().any(|word| name.contains(word));
    let is_whole = [VariantType::INT, VariantType::VECTOR2I, VariantType::VECTOR3I].contains(&own.get_type());
    let is_paint = own.get_type() == VariantType::COLOR || name.contains("material");
    Some(match class {
        _ if is_paint => return None,
        _ if node.clone().try_cast::<Camera2D>().is_ok_and(|camera| !follows_at_once(&camera)) => {
            ("moves the camera's smoothing, drag margins or limits", "Use an ImpactZoom, an ImpactTilt or a shake")
        }
        "Node2D" | "Node3D" if name.starts_with("global_") || !is_placement(name) => {
            ("is made of other values", PLACE_IT)
        }
        "Control" if is_any(&["size", "anchor", "offset_"]) && !name.starts_with("pivot") => CHANGES_LAYOUT,
        _ if class.contains("Container") || class.starts_with("Graph") || class == "ScrollBar" => CHANGES_LAYOUT,
        "Range" if is_any(&["step", "page"]) || node.is_class("ScrollBar") || node.is_class("SpinBox") => {
            ("changes what the player has entered", "Use an ImpactPose or an ImpactFlash")
        }
        _ if class.starts_with("Audio") || class.starts_with("Video") => {
            ("is heard between the draws", "Use an ImpactDuck or an ImpactSound")
        }
        _ if class.contains("Particles") && !(class.starts_with("GPU") && is_any(&["speed_scale", "amount_ratio"])) => {
            ("changes how the particles go on", "Use an ImpactSparks, or an ImpactSpawn with other particles")
        }
        _ if OF_THE_RULES.iter().any(|word| class.contains(word))
            || is_any(&["speed_scale", "progress"]) && class.starts_with("Animated") =>
        {
            ("is part of the game's rules", "Change it in your own code, from an ImpactCall")
        }
        _ if node.is_class("Viewport")
            || class.starts_with("Parallax")
            || class.starts_with("TileMap")
            || class == "GridMap" =>
        {
            ("rebuilds or scrolls the node", "Use an ImpactZoom, an ImpactPose or a shake")
        }
        _ if is_whole && !WHOLE_AMOUNTS.contains(&name) => {
            ("is a mode or a count", "Change it in your own code, from an ImpactCall")
        }
        _ => return None,
    })
}

/// Whether the camera has no smoothing and no drag margins, so that its view depends only on its present values.
fn follows_at_once(camera: &Gd<Camera2D>) -> bool {
    !(camera.is_position_smoothing_enabled()
        || camera.is_rotation_smoothing_enabled()
        || camera.is_drag_horizontal_enabled()
        || camera.is_drag_vertical_enabled())
}

/// The engine's class that declares the property. `None` for a script's variable, and for a theme's override.
fn class_with(node: &Gd<Node>, name: &str) -> Option<String> {
    let line = std::iter::successors(Some(StringName::from(&node.get_class())), |class| {
        Some(ClassDb::singleton().get_parent_class(class)).filter(|parent| !parent.is_empty())
    });
    let declares = |class: &StringName| !ClassDb::singleton().class_get_property_getter(class, name).is_empty();
    line.take_while(declares).last().map(|class| class.to_string())
}

pub fn is_placement(name: &str) -> bool {
    PLACEMENT.contains(&name.trim_start_matches("global_"))
}

pub fn first_name(path: &str) -> &str {
    path.split(':').next().unwrap_or(path)
}
