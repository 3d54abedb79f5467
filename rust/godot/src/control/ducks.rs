//! Lowers and muffles audio buses, by adding two audio effects at the end of each ducked bus.
//!
//! The engine can't hide these effects from the game. So they exist only during a duck, come after the game's own
//! effects so that those keep their indexes, and do nothing in a copy of the bus layout.

use godot::classes::{AudioEffect, AudioEffectAmplify, AudioEffectLowPassFilter, AudioServer, GDScript};
use godot::prelude::*;
use impact_core::totals::DuckedBus;

use crate::convert::script_from;
use crate::effects::output::duck::bus_index;
use crate::handles;
use crate::request::Request;

/// The low-pass cutoff at full muffling, in hertz.
const CLOSED: f32 = 250.0;

const EFFECT_NAME: &str = "Impact's duck";

/// The two audio effects on one ducked bus.
struct Filters {
    /// The names by which ducks have asked for this bus. The game may rename the bus during a duck.
    names: Vec<StringName>,
    volume: Gd<AudioEffectAmplify>,
    muffle: Gd<AudioEffectLowPassFilter>,
    /// The game's own effects on the bus, as of the previous frame.
    games: Vec<Gd<AudioEffect>>,
    /// The volume in decibels and the muffling, if a duck wants any on this frame.
    level: Option<(f32, f32)>,
}

#[derive(Default)]
pub struct Ducks {
    filters: Vec<Filters>,
    script: Option<Gd<GDScript>>,
}

impl Ducks {
    pub fn apply(&mut self, wanted: &[DuckedBus]) {
        self.filters.iter_mut().for_each(|filters| filters.level = None);
        // The game may have loaded another layout, or removed the bus.
        self.filters.retain(|filters| filters.bus().is_some());
        for duck in wanted {
            match self.filters_for(handles::open(&duck.bus)) {
                Ok(filters) => {
                    let (volume, muffle) = filters.level.get_or_insert_default();
                    (*volume, *muffle) = (volume.min(duck.volume_db), muffle.max(duck.muffle));
                }
                Err(fault) => Request::report(&duck.request, "ImpactDuck", &fault),
            }
        }
        self.filters.iter_mut().for_each(Filters::apply);
        self.filters.retain(|filters| filters.level.is_some());
    }

    pub fn is_idle(&self) -> bool {
        self.filters.is_empty()
    }

    /// The filters of the bus `name`. They are added if the bus has none yet.
    fn filters_for(&mut self, name: &StringName) -> Result<&mut Filters, String> {
        if let Some(index) = self.filters.iter().position(|filters| filters.names.contains(name)) {
            return Ok(&mut self.filters[index]);
        }
        let bus = bus_index(name)?;
        let index = self.filters.iter().position(|filters| filters.bus() == Some(bus)).unwrap_or_else(|| {
            let script = self.script.get_or_insert_with(|| script_from(include_str!("../../scripts/duck_effect.gd")));
            self.filters.push(Filters::new(bus, script));
            self.filters.len() - 1
        });
        self.filters[index].names.push(name.clone());
        Ok(&mut self.filters[index])
    }
}

impl Filters {
    fn new(bus: i32, script: &Gd<GDScript>) -> Self {
        // A bus layout that was saved during a duck still has Impact's old effects.
        remove_effects(bus, |effect| effect.get_name() == EFFECT_NAME);
        let (volume, muffle) = (AudioEffectAmplify::new_gd(), AudioEffectLowPassFilter::new_gd());
        let filters = Self { names: Vec::new(), volume, muffle, games: effects_on(bus), level: None };
        for mut effect in filters.own() {
            effect.set_name(EFFECT_NAME);
            effect.set_script(script);
            AudioServer::singleton().add_bus_effect(bus, &effect);
        }
        filters
    }

    fn own(&self) -> [Gd<AudioEffect>; 2] {
        [self.volume.clone().upcast(), self.muffle.clone().upcast()]
    }

    /// The present index of the bus that has these effects. The game may have moved or removed it.
    fn bus(&self) -> Option<i32> {
        let own = self.own();
        (0..AudioServer::singleton().get_bus_count()).find(|&bus| effects_on(bus).iter().any(|one| own.contains(one)))
    }

    /// Sets the level, and keeps the two effects last on the bus. Removes them if no duck wants them any more.
    fn apply(&mut self) {
        self.set_level();
        let (Some(bus), own) = (self.bus(), self.own()) else { return };
        let (present_own, mut games): (Vec<_>, Vec<_>) = effects_on(bus).into_iter().partition(|one| own.contains(one));
        // The game has removed one of Impact's effects by index, unaware that they were there. It meant the effect that
        // it has just added, or else its last one, so that one is removed.
        if present_own.len() == 1 && self.games.iter().all(|one| games.contains(one)) {
            let meant = games.iter().find(|one| !self.games.contains(one)).or(games.last()).cloned();
            remove_effects(bus, |effect| Some(effect) == meant.as_ref());
            games.retain(|one| Some(one) != meant.as_ref());
        }
        self.games = games;
        if self.level.is_none() || !effects_on(bus).ends_with(&own) {
            remove_effects(bus, |effect| own.contains(effect));
            own.iter()
                .filter(|_| self.level.is_some())
                .for_each(|one| AudioServer::singleton().add_bus_effect(bus, one));
        }
    }

    fn set_level(&mut self) {
        // A filter above half the mix rate gives noise.
        let open = (AudioServer::singleton().get_mix_rate() * 0.45).min(20_000.0);
        let (volume, muffle) = self.level.unwrap_or_default();
        self.volume.set_volume_db(volume);
        self.muffle.set_cutoff(open * (CLOSED / open).powf(muffle.max(0.0).sqrt()));
    }
}

/// Makes the two effects neutral, because a bus layout that the game has kept in memory may still hold them.
impl Drop for Filters {
    fn drop(&mut self) {
        self.level = None;
        self.set_level();
    }
}

fn effects_on(bus: i32) -> Vec<Gd<AudioEffect>> {
    let server = AudioServer::singleton();
    (0..server.get_bus_effect_count(bus)).filter_map(|place| server.get_bus_effect(bus, place)).collect()
}

fn remove_effects(bus: i32, is_removed: impl Fn(&Gd<AudioEffect>) -> bool) {
    let mut server = AudioServer::singleton();
    for place in (0..server.get_bus_effect_count(bus)).rev() {
        if server.get_bus_effect(bus, place).is_some_and(|effect| is_removed(&effect)) {
            server.remove_bus_effect(bus, place);
        }
    }
}
