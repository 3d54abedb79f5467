//! Reads a play's options. A bad one gets a warning and is left out.

use godot::classes::{Script, Viewport};
use godot::prelude::*;
use impact_core::Rgba;
use impact_core::hit::{Caption, EffectOptions, MAX_TEXT};
use impact_core::names::suggestion;
use impact_core::runner::keys::key_of;

use super::endpoint::Point;
use crate::checks::{Range, between, checked};
use crate::convert::{object_in, rgba};
use crate::direct;
use crate::effects::CLASS_NAMES;
use crate::recipes::CompiledEffect;
use crate::report::{describe, warn};

/// Stores an option's value. An error says what the value should have been.
type Reader = fn(&mut Options, &Variant) -> Result<(), &'static str>;

/// Every option, the usual ones first. `play` in `docs/reference/server.md` must name each of them.
const OPTIONS: [(&str, Reader); 17] = [
    ("amount", |options, value| {
        let amount = *options.amount.insert(number(value)?);
        options.for_effects.caption.get_or_insert(Caption::Amount(amount));
        Ok(())
    }),
    ("source", |options, value| set(&mut options.source, value.clone())),
    ("style", |options, value| set(&mut options.style, value.clone())),
    ("strength", |options, value| {
        set(&mut options.strength, within("the option strength", value, between(0.0, 100.0))?)
    }),
    ("direction", |options, value| set(&mut options.direction, point(value)?)),
    ("position", |options, value| set(&mut options.position, point(value)?)),
    ("normal", |options, value| set(&mut options.normal, point(value)?)),
    ("text", Options::read_text),
    ("color", |options, value| {
        let color = value.try_to::<Color>().ok().map(rgba).filter(|color| color.is_finite());
        set(&mut options.color, color.ok_or("a finite Color")?)
    }),
    ("device", |options, value| {
        let device = value.try_to().ok().filter(|device| *device >= 0);
        set(&mut options.device, device.ok_or("a gamepad's index, 0 or more")?)
    }),
    ("viewport", |options, value| {
        let viewport = object_in::<Viewport>(value).filter(|viewport| viewport.is_inside_tree());
        set(&mut options.viewport, viewport.ok_or("a Viewport in the scene tree")?)
    }),
    ("ignore_pause", |options, value| set(&mut options.ignore_pause, value.try_to().or(Err("true or false"))?)),
    ("skip", |options, value| match value.try_to_relaxed::<AnyArray>() {
        Ok(list) => list.iter_shared().try_for_each(|class| options.skip(&class)),
        Err(_) => options.skip(value),
    }),
    ("delay", |options, value| {
        set(&mut options.delay, within("the option delay", value, between(0.0, 60.0).or_greater())?)
    }),
    ("pitch", |options, value| {
        set(&mut options.for_effects.pitch, within("the option pitch", value, between(0.05, 8.0))?)
    }),
    ("from", |options, value| set(&mut options.from, value.clone())),
    ("key", |options, value| {
        let text = key_text(value, true).ok_or("an int, a String, or an Array of those")?;
        set(&mut options.for_effects.key, key_of(&text))
    }),
];

fn names() -> [&'static str; OPTIONS.len()] {
    OPTIONS.map(|(name, _)| name)
}

#[derive(Default)]
pub struct Options {
    pub amount: Option<f64>,
    pub strength: Option<f32>,
    pub direction: Option<Point>,
    /// The raw value. `Endpoint::read` reads it later.
    pub source: Option<Variant>,
    pub position: Option<Point>,
    pub normal: Option<Point>,
    pub device: Option<i32>,
    pub viewport: Option<Gd<Viewport>>,
    pub ignore_pause: Option<bool>,
    pub delay: Option<f32>,
    /// The raw value. `Endpoint::read` reads it later.
    pub from: Option<Variant>,
    /// The raw value. `Styles` reads it later.
    pub style: Option<Variant>,
    pub color: Option<Rgba>,
    pub is_held: bool,
    /// The options that go to the effects unchanged.
    pub for_effects: EffectOptions,
    /// Whether the option `text` was longer than `MAX_TEXT`.
    pub is_text_cut: bool,
    pub skips: Skips,
}

/// The effects that the option `skip` names.
#[derive(Clone, Default)]
pub struct Skips {
    classes: Vec<String>,
    scripts: Vec<Gd<Script>>,
}

impl Skips {
    /// Whether `effect` plays: it isn't skipped, and it suits a 3D target if the play has one.
    #[inline]
    pub fn let_play(&self, effect: &CompiledEffect, has_3d_target: bool) -> bool {
        let skips_any = !self.classes.is_empty() || !self.scripts.is_empty();
        !(skips_any && effect.is_any_of(&self.classes, &self.scripts)) && (!has_3d_target || effect.takes_3d_target())
    }
}

/// The options' names as StringNames, which are quicker to compare than Strings.
pub struct Keys([Variant; OPTIONS.len()]);

impl Default for Keys {
    fn default() -> Self {
        Self(names().map(|key| StringName::from(key).to_variant()))
    }
}

impl Options {
    pub fn read(dictionary: &AnyDictionary, keys: &Keys) -> Self {
        let mut options = Self::default();
        // Asking for the usual keys takes fewer engine calls than going through the dictionary.
        let mut left = dictionary.len();
        for ((name, read), key) in OPTIONS.iter().zip(&keys.0) {
            if left == 0 {
                break;
            }
            let value = direct::dictionary_get(dictionary, key);
            if value.is_nil() {
                continue;
            }
            left -= 1;
            if let Err(wanted) = read(&mut options, &value) {
                warn!("the option {name} must be {wanted}, not {}. It is left out.", describe(&value));
            }
        }
        if left > 0 {
            for key in
                dictionary.keys_shared().map(|key| key.to_string()).filter(|key| !names().contains(&key.as_str()))
            {
                let near = suggestion(&key, names());
                warn!("there is no option \"{key}\".{near} The options are {}.", names().join(", "));
            }
        }
        options
    }

    fn read_text(&mut self, value: &Variant) -> Result<(), &'static str> {
        let text: GString = value.try_to_relaxed().or(Err("a String"))?;
        self.is_text_cut = text.len() > MAX_TEXT;
        if self.is_text_cut {
            warn!("the option text shows at most {MAX_TEXT} characters. The rest is cut.");
        }
        if !text.is_empty() {
            self.for_effects.caption =
                Some(Caption::Text(text.chars().iter().take(MAX_TEXT).collect::<String>().into()));
        }
        Ok(())
    }

    /// Adds one value of the option `skip`: a script, an effect class, or the name of a class.
    fn skip(&mut self, class: &Variant) -> Result<(), &'static str> {
        const WANTED: &str = "a list of effect classes, such as [ImpactHitStop] with no .new()";
        if let Some(script) = object_in::<Script>(class) {
            self.skips.scripts.push(script);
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
        self.skips.classes.push(name);
        Ok(())
    }
}

fn set<T>(option: &mut Option<T>, value: T) -> Result<(), &'static str> {
    *option = Some(value);
    Ok(())
}

/// A key as text that is the same on every peer. A float that is whole counts as an int, because JSON makes it one.
fn key_text(value: &Variant, takes_array: bool) -> Option<String> {
    match value.get_type() {
        VariantType::INT | VariantType::STRING | VariantType::STRING_NAME | VariantType::NODE_PATH => {
            Some(value.to_string())
        }
        VariantType::FLOAT => number(value).ok().map(|number| number.to_string()),
        VariantType::ARRAY if takes_array => {
            value.try_to::<AnyArray>().ok()?.iter_shared().map(|item| Some(key_text(&item, false)? + "\0")).collect()
        }
        _ => None,
    }
}

fn point(value: &Variant) -> Result<Point, &'static str> {
    Point::of_value(value).ok_or("a finite Vector2 or Vector3")
}

fn within(name: &str, value: &Variant, range: Range) -> Result<f32, &'static str> {
    Ok(checked(name, number(value)?, range).unwrap_or_default() as f32)
}

fn number(value: &Variant) -> Result<f64, &'static str> {
    let number = match value.get_type() {
        VariantType::INT => value.try_to::<i64>().ok().map(|whole| whole as f64),
        _ => value.try_to::<f64>().ok(),
    };
    number.filter(|number| number.is_finite()).ok_or("a finite number")
}
