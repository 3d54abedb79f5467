use godot::classes::AudioServer;
use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::output::duck::Duck;
use impact_core::handle::kind;

use crate::effects::define::{Describe, effect};
use crate::handles::{self, Kind};

effect! {
    ImpactDuck, "Duck", Family::Output, max_per_frame = 0, eased(1.0, IN, REAL);
    bus: StringName = StringName::default();
    volume_db: f64 = -10.0, range(-60.0, 0.0, 0.5).suffix("dB");
    muffle: f64 = 0.6, range(0.0, 1.0, 0.01);
    attack: f64 = 0.05, range(0.0, 1.0, 0.01);
}

/// The index of the bus `name`. An empty name means Music, or Master if there is no such bus.
pub fn bus_index(name: &StringName) -> Result<i32, String> {
    let server = AudioServer::singleton();
    if name.is_empty() {
        return Ok(server.get_bus_index("Music").max(0));
    }
    let index = Some(server.get_bus_index(name)).filter(|&index| index >= 0);
    index.ok_or_else(|| format!("there is no audio bus \"{name}\". Add the bus, or correct the name"))
}

impl Kind for kind::AudioBus {
    type Content = StringName;
}

impl Describe for ImpactDuck {
    fn needs_request(&self) -> bool {
        true
    }

    fn formula(&self) -> Option<impl Effect> {
        let [volume_db, muffle, attack] = [self.volume_db, self.muffle, self.attack].map(|value| value as f32);
        Some(Duck { bus: handles::wrap(self.bus.clone()), volume_db, muffle, attack })
    }

    fn check(&self, _: Option<&Gd<Node>>) -> Result<(), String> {
        bus_index(&self.bus).map(drop)
    }
}
