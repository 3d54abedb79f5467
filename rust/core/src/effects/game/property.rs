use crate::effect::{Effect, Facts, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::handle::{Handle, kind};
use crate::totals::{PropertyChange, Totals};

/// Takes a property toward a value, and back.
pub struct Property {
    pub property: Handle<kind::Property>,
    /// The fraction of the duration spent moving to the value.
    pub attack: f32,
    pub obeys: Obeys,
    /// Whether the change may make something brighter or darker, so that the flash guard has to count it.
    pub may_flash: bool,
    /// Whether the property is a tint or a material of the target, or of a node below the target.
    pub is_on_target: bool,
}

impl Effect for Property {
    type State = ();

    fn facts(&self) -> Facts {
        let guarded = if self.may_flash { Guarded::Property } else { Guarded::Not };
        Facts::new(Scope::Game, self.obeys, guarded, HeldAt::PeakAfter(self.attack))
    }

    fn tick(&self, frame: &mut Frame, _: &mut (), totals: &mut Totals) -> Life {
        frame.for_duration(|t| {
            let amount = frame.common.easing.pulse(t, self.attack) * frame.strength() * frame.setting();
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
