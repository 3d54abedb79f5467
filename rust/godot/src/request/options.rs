//! Reads a play's options. A bad one gets a warning and is left out.

use godot::classes::{Script, Viewport};
use godot::prelude::*;
use impact_core::Rgba;
use impact_core::names::suggestion;
use impact_core::play::{Caption, MAX_TEXT};

use super::anchor::Point;
use crate::checks::checked;
use crate::convert::{object_in, rgba};
use crate::effects::CLASS_NAMES;
use crate::recipes::Step;
use crate::report::{describe, warn};

const KEYS: [&str; 14] = [
    "amount",
    "source",
    "strength",
    "direction",
    "position",
    "text",
    "color",
    "device",
    "viewport",
    "ignore_pause",
    "skip",
    "delay",
    "pitch",
    "from",
];

#[derive(Default)]
pub struct Options {
    pub strength: Option<f32>,
    pub direction: Option<Point>,
    /// Not yet read as an anchor.
    pub source: Option<Variant>,
    pub position: Option<Point>,
    pub caption: Option<Caption>,
    pub color: Option<Rgba>,
    pub device: Option<i32>,
    pub viewport: Option<Gd<Viewport>>,
    pub ignore_pause: Option<bool>,
    pub delay: f32,
    pub pitch: Option<f32>,
    /// Not yet read as an anchor.
    pub from: Option<Variant>,
    pub is_held: bool,
    /// Whether they stand for a call that needs no recipe.
    pub is_direct: bool,
    /// Whether the text is past the capacity.
    pub cut: bool,
    pub(super) skipped_classes: Vec<String>,
    pub(super) skipped_scripts: Vec<Gd<Script>>,
}

/// The keys as StringNames, which compare without their text.
pub struct Keys([Variant; KEYS.len()]);

impl Default for Keys {
    fn default() -> Self {
        Self(KEYS.map(|key| StringName::from(key).to_variant()))
    }
}

impl Options {
    pub fn read(dictionary: &AnyDictionary, keys: &Keys) -> Self {
        let mut options = Self::default();
        // Asking for the usual keys takes fewer engine calls than going through the dictionary.
        let mut left = dictionary.len();
        for (name, key) in KEYS.into_iter().zip(&keys.0) {
            if left == 0 {
                break;
            }
            let Some(value) = dictionary.get(key) else { continue };
            left -= 1;
            if !value.is_nil()
                && let Err(wanted) = options.take(name, &value)
            {
                warn!("the option {name} must be {wanted}, not {}. It is left out.", describe(&value));
            }
        }
        if left > 0 {
            for key in dictionary.keys_shared().map(|key| key.to_string()).filter(|key| !KEYS.contains(&key.as_str())) {
                let near = suggestion(&key, KEYS);
                warn!("there is no option \"{key}\".{near} The options are {}.", KEYS.join(", "));
            }
        }
        options
    }

    /// An error is what the value should have been.
    fn take(&mut self, key: &str, value: &Variant) -> Result<(), &'static str> {
        const VECTOR: &str = "a finite Vector2 or Vector3";
        match key {
            "amount" => _ = self.caption.get_or_insert(Caption::Amount(number(value)?)),
            "source" => self.source = Some(value.clone()),
            "strength" => {
                self.strength = checked("the option strength", number(value)?, "0,100").map(|strength| strength as f32)
            }
            "direction" => self.direction = Some(Point::of_value(value).ok_or(VECTOR)?),
            "position" => self.position = Some(Point::of_value(value).ok_or(VECTOR)?),
            "delay" => {
                self.delay = checked("the option delay", number(value)?, "0,60,or_greater").unwrap_or(0.0) as f32
            }
            "pitch" => self.pitch = checked("the option pitch", number(value)?, "0.05,8").map(|pitch| pitch as f32),
            "from" => self.from = Some(value.clone()),
            "text" => self.take_text(&value.try_to_relaxed().or(Err("a String"))?),
            "color" => {
                let color = value.try_to::<Color>().ok().map(rgba).filter(|color| color.is_finite());
                self.color = Some(color.ok_or("a finite Color")?);
            }
            "device" => {
                self.device =
                    Some(value.try_to().ok().filter(|device| *device >= 0).ok_or("a gamepad's index, 0 or more")?)
            }
            "viewport" => {
                let viewport = object_in::<Viewport>(value).filter(|viewport| viewport.is_inside_tree());
                self.viewport = Some(viewport.ok_or("a Viewport in the scene tree")?);
            }
            "ignore_pause" => self.ignore_pause = Some(value.try_to().or(Err("true or false"))?),
            _ => match value.try_to_relaxed::<AnyArray>() {
                Ok(list) => list.iter_shared().try_for_each(|class| self.skip(&class))?,
                Err(_) => self.skip(value)?,
            },
        }
        Ok(())
    }

    fn take_text(&mut self, text: &GString) {
        self.cut = text.len() > MAX_TEXT;
        if self.cut {
            warn!("the option text shows at most {MAX_TEXT} characters. The rest is cut.");
        }
        if !text.is_empty() {
            self.caption = Some(Caption::Text(text.chars().iter().take(MAX_TEXT).collect::<String>().into()));
        }
    }

    fn skip(&mut self, class: &Variant) -> Result<(), &'static str> {
        const WANTED: &str = "a list of effect classes, such as [ImpactHitStop] with no .new()";
        if let Some(script) = object_in::<Script>(class) {
            self.skipped_scripts.push(script);
            return Ok(());
        }
        let name = match object_in::<Object>(class) {
            // GDScript's value for an engine class tells its name only through an instance.
            Some(mut native) if native.is_class("GDScriptNativeClass") => {
                let instance = native.call("new", &[]).try_to::<Gd<Object>>().or(Err(WANTED))?;
                let name = instance.get_class().to_string();
                if !instance.is_class("RefCounted") {
                    instance.free();
                }
                name
            }
            _ => class.try_to_relaxed::<GString>().or(Err(WANTED))?.to_string(),
        };
        if !CLASS_NAMES.contains(&name) {
            let near = suggestion(&name, CLASS_NAMES.iter().map(String::as_str));
            warn!("the option skip names \"{name}\", which is no effect.{near} Name a class such as ImpactHitStop.");
        }
        self.skipped_classes.push(name);
        Ok(())
    }

    pub fn skips(&self, step: &Step) -> bool {
        step.is_any_of(&self.skipped_classes, &self.skipped_scripts)
    }
}

fn number(value: &Variant) -> Result<f64, &'static str> {
    let number = match value.get_type() {
        VariantType::INT => value.try_to::<i64>().ok().map(|whole| whole as f64),
        _ => value.try_to::<f64>().ok(),
    };
    number.filter(|number| number.is_finite()).ok_or("a finite number")
}
