//! The player's settings, such as the strength of shake and flashes.

/// One setting's value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// From 0, off, to 1.
    Level(f64),
    Switch(bool),
}

impl Value {
    /// A message that tells how a level outside 0 to 1 is clamped. `None` for any other value.
    pub fn explain_clamp(self, name: &str) -> Option<String> {
        let Self::Level(level) = self else { return None };
        let hint = if level > 1.0 && level <= 100.0 {
            format!(": for {level}% write {}", level / 100.0)
        } else {
            String::new()
        };
        let clamped = level.clamp(0.0, 1.0);
        (clamped != level)
            .then(|| format!("\"{name}\" is {level}, which counts as {clamped}. It goes from 0 to 1{hint}."))
    }
}

pub const LEVELS: [&str; 5] = ["shake", "flashes", "hit_stop", "motion", "rumble"];
pub const SWITCHES: [&str; 2] = ["damage_numbers", "flash_guard"];

pub fn names() -> impl Iterator<Item = &'static str> {
    LEVELS.into_iter().chain(SWITCHES)
}

/// The settings by name, exactly as they were set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choices {
    levels: [f64; LEVELS.len()],
    switches: [bool; SWITCHES.len()],
}

/// Why `Choices::set` rejected a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    UnknownName,
    NeedsLevel,
    NeedsSwitch,
}

impl Default for Choices {
    fn default() -> Self {
        Self { levels: [1.0; LEVELS.len()], switches: [true; SWITCHES.len()] }
    }
}

impl Choices {
    /// The defaults for a player whose system asks for less motion.
    pub fn reduced_motion() -> Self {
        Self { levels: [0.0, 0.5, 1.0, 0.25, 1.0], ..Self::default() }
    }

    pub fn get(&self, name: &str) -> Option<Value> {
        let level = LEVELS.iter().position(|&level| level == name).map(|index| Value::Level(self.levels[index]));
        level.or_else(|| {
            SWITCHES.iter().position(|&switch| switch == name).map(|index| Value::Switch(self.switches[index]))
        })
    }

    /// Sets one setting, and clamps a level to 0 to 1. A `value` of `None` stands for one of an unsupported type.
    pub fn set(&mut self, name: &str, value: Option<Value>) -> Result<(), Refusal> {
        if let Some(index) = LEVELS.iter().position(|&level| level == name) {
            match value {
                Some(Value::Level(level)) if !level.is_nan() => self.levels[index] = level.clamp(0.0, 1.0),
                _ => return Err(Refusal::NeedsLevel),
            }
        } else {
            let index = SWITCHES.iter().position(|&switch| switch == name).ok_or(Refusal::UnknownName)?;
            let Some(Value::Switch(on)) = value else { return Err(Refusal::NeedsSwitch) };
            self.switches[index] = on;
        }
        Ok(())
    }
}

impl Refusal {
    pub fn explain(self, name: &str) -> String {
        match self {
            Self::UnknownName => {
                let (near, all) = (crate::names::suggestion(name, names()), names().collect::<Vec<_>>().join(", "));
                format!("there is no setting \"{name}\".{near} The settings are {all}.")
            }
            Self::NeedsLevel => format!("\"{name}\" must be a number from 0 to 1."),
            Self::NeedsSwitch => format!("\"{name}\" must be true or false."),
        }
    }
}

/// The settings as effects read them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub shake: f32,
    pub flashes: f32,
    pub hit_stop: f32,
    pub motion: f32,
    pub rumble: f32,
    pub damage_numbers: bool,
    pub flash_guard: bool,
}

impl From<Choices> for Settings {
    fn from(choices: Choices) -> Self {
        let [shake, flashes, hit_stop, motion, rumble] = choices.levels.map(|level| level as f32);
        let [damage_numbers, flash_guard] = choices.switches;
        Self { shake, flashes, hit_stop, motion, rumble, damage_numbers, flash_guard }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Choices::default().into()
    }
}

/// The setting that an effect obeys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obeys {
    Nothing,
    Flashes,
    Motion,
    Shake,
    HitStop,
    Rumble,
    DamageNumbers,
}

impl Obeys {
    /// The setting for a time effect. One that is marked as `gameplay` obeys none.
    pub fn of_time_effect(gameplay: bool) -> Self {
        if gameplay { Self::Nothing } else { Self::HitStop }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Nothing => "",
            Self::Flashes => "flashes",
            Self::Motion => "motion",
            Self::Shake => "shake",
            Self::HitStop => "hit_stop",
            Self::Rumble => "rumble",
            Self::DamageNumbers => "damage_numbers",
        }
    }
}

impl Settings {
    pub fn level(&self, obeys: Obeys) -> f32 {
        match obeys {
            Obeys::Nothing => 1.0,
            Obeys::Flashes => self.flashes,
            Obeys::Motion => self.motion,
            Obeys::Shake => self.shake,
            Obeys::HitStop => self.hit_stop,
            Obeys::Rumble => self.rumble,
            Obeys::DamageNumbers => self.damage_numbers.into(),
        }
    }
}
