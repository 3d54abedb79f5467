use crate::easing::Easing;
use crate::effect::{Asset, Effect, Frame, Life, Scope};
use crate::flash_guard::Guarded;
use crate::ids::NodeId;
use crate::settings::Obeys;
use crate::totals::Totals;

/// Takes a property toward a value, and back.
pub struct Property {
    pub property: Asset,
    /// The part of the duration that it takes to get there.
    pub attack: f32,
    pub obeys: Obeys,
    /// Whether it may change the brightness, and whether that is only of its target.
    pub may_flash: bool,
    pub is_on_target: bool,
}

#[derive(Clone)]
pub struct PropertyChange {
    pub property: Asset,
    /// The effect's.
    pub key: i64,
    pub target: Option<NodeId>,
    pub is_3d: bool,
    pub request: Option<Asset>,
    /// 1 at the value.
    pub amount: f32,
    pub may_flash: bool,
    pub is_on_target: bool,
}

impl Effect for Property {
    fn scope(&self) -> Scope {
        Scope::Game
    }

    fn restraints(&self) -> (Obeys, Guarded) {
        (self.obeys, if self.may_flash { Guarded::Property } else { Guarded::Not })
    }

    fn peak(&self, easing: &Easing) -> Option<f32> {
        Some(easing.peak(self.attack))
    }

    fn tick(&self, frame: &mut Frame, totals: &mut Totals) -> Life {
        frame.for_duration(|t| {
            let amount =
                frame.common.easing.pulse(t, self.attack) * frame.strength() * frame.settings.level(self.obeys);
            totals.properties.extend((amount != 0.0).then(|| PropertyChange {
                property: self.property.clone(),
                key: frame.key,
                target: frame.hit.target,
                is_3d: frame.hit.is_3d(),
                request: frame.hit.request.clone(),
                amount,
                may_flash: self.may_flash,
                is_on_target: self.is_on_target,
            }));
        })
    }
}
