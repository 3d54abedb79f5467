//! Lowers and muffles audio buses, by two effects at the end of each.

use godot::classes::{AudioEffect, AudioEffectAmplify, AudioEffectLowPassFilter, AudioServer};
use godot::prelude::*;
use impact_core::effects::output::DuckedBus;

use crate::effects::output::duck::bus_index;
use crate::request::Request;

/// The cutoff in hertz with no muffling, and with all of it.
const OPEN: f32 = 20_000.0;
const CLOSED: f32 = 250.0;

struct Filters {
    bus: GString,
    volume: Gd<AudioEffectAmplify>,
    muffle: Gd<AudioEffectLowPassFilter>,
    is_on: bool,
}

#[derive(Default)]
pub struct Ducks(Vec<Filters>);

impl Ducks {
    pub fn apply(&mut self, wanted: &[DuckedBus]) {
        if wanted.is_empty() && self.is_idle() {
            return;
        }
        let server = AudioServer::singleton();
        let mut levels = vec![None::<(f32, f32)>; server.get_bus_count() as usize];
        for duck in wanted {
            match duck.bus.downcast_ref().map(bus_index) {
                Some(Ok(index)) => {
                    let (volume, muffle) = levels[index as usize].get_or_insert_default();
                    (*volume, *muffle) = (volume.min(duck.volume_db), muffle.max(duck.muffle));
                }
                Some(Err(fault)) => Request::report(&duck.request, "ImpactDuck", &fault),
                None => {}
            }
        }
        // The game may have loaded another bus layout, or removed one of the two.
        self.0.extract_if(.., |filters| filters.slots().len() != 2).for_each(|filters| filters.remove());
        for (index, level) in (0..).zip(levels) {
            let bus = server.get_bus_name(index);
            let found = self.0.iter().position(|filters| filters.bus == bus);
            match (found, level) {
                (Some(found), _) => self.0[found].set(level),
                (None, Some(_)) => self.0.push(Filters::new(index, level)),
                (None, None) => {}
            }
        }
    }

    pub fn is_idle(&self) -> bool {
        self.0.iter().all(|filters| !filters.is_on)
    }

    pub fn clear(&mut self) {
        self.0.drain(..).for_each(|filters| filters.remove());
    }
}

impl Filters {
    fn new(bus: i32, level: Option<(f32, f32)>) -> Self {
        let mut server = AudioServer::singleton();
        let (volume, muffle) = (AudioEffectAmplify::new_gd(), AudioEffectLowPassFilter::new_gd());
        let mut filters = Self { bus: server.get_bus_name(bus), volume, muffle, is_on: false };
        filters.set(level);
        server.add_bus_effect(bus, &filters.volume);
        server.add_bus_effect(bus, &filters.muffle);
        filters
    }

    /// The bus and the place on it of each of the two, last first.
    fn slots(&self) -> Vec<(i32, i32)> {
        let server = AudioServer::singleton();
        let own: [Gd<AudioEffect>; 2] = [self.volume.clone().upcast(), self.muffle.clone().upcast()];
        let bus = server.get_bus_index(&StringName::from(&self.bus));
        let places = (0..if bus < 0 { 0 } else { server.get_bus_effect_count(bus) }).rev();
        places
            .filter(|&place| server.get_bus_effect(bus, place).is_some_and(|one| own.contains(&one)))
            .map(|place| (bus, place))
            .collect()
    }

    /// Adding or removing an effect restarts the others on its bus, which cuts a reverb's tail. So beside others,
    /// these are only switched off.
    fn set(&mut self, level: Option<(f32, f32)>) {
        let (mut server, (volume, muffle)) = (AudioServer::singleton(), level.unwrap_or_default());
        self.volume.set_volume_db(volume);
        self.muffle.set_cutoff(OPEN * (CLOSED / OPEN).powf(muffle.max(0.0).sqrt()));
        if std::mem::replace(&mut self.is_on, level.is_some()) != self.is_on {
            let slots = self.slots();
            slots.iter().for_each(|&(bus, place)| server.set_bus_effect_enabled(bus, place, self.is_on));
            if !self.is_on && slots.first().is_some_and(|&(bus, _)| server.get_bus_effect_count(bus) == 2) {
                self.remove();
            }
        }
    }

    fn remove(&self) {
        self.slots().into_iter().for_each(|(bus, place)| AudioServer::singleton().remove_bus_effect(bus, place));
    }
}
