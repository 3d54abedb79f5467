//! What a scripted effect reads, and adds to, during one run.

use godot::prelude::*;
use impact_core::hit::{Caption, MAX_TEXT};
use impact_core::ids::{NodeId, PlayId};
use impact_core::runner::Addition;
use impact_core::totals::CustomCall;

use super::resource::EffectResource;
use super::world::damage_number::ImpactDamageNumber;
use super::world::sparks::ImpactSparks;
use crate::checks::{ANY_AMOUNT, Finite, Range, between, checked};
use crate::convert::{color, node_of, rgba, vec2, vector2, vector3};

const ANY: Range = between(-100_000.0, 100_000.0);

#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct ImpactEffectContext {
    #[var(no_set)]
    play_id: i64,
    #[var(get, no_set)]
    target: PhantomVar<Option<Gd<Node>>>,
    #[var(get, no_set)]
    source: PhantomVar<Option<Gd<Node>>>,
    #[var(no_set)]
    position: Vector2,
    #[var(no_set)]
    direction: Vector2,
    #[var(no_set)]
    position_3d: Vector3,
    #[var(no_set)]
    direction_3d: Vector3,
    #[var(no_set)]
    strength: f32,
    #[var(no_set)]
    age: f32,
    #[var(no_set)]
    progress: f32,
    #[var(no_set)]
    intensity: f32,
    #[var(no_set)]
    delta: f32,
    #[var(no_set)]
    is_held: bool,
    #[var(no_set)]
    amount: f64,
    #[var(no_set)]
    text: GString,
    #[var(no_set)]
    #[init(val = Color::WHITE)]
    color: Color,
    #[var]
    state: VarDictionary,
    /// The ids of the target and the source.
    nodes: [Option<NodeId>; 2],
    additions: Vec<Addition>,
}

impl ImpactEffectContext {
    /// Fills in the properties for one call of the script. `root` is the play id that the game knows.
    pub fn prepare(&mut self, call: &CustomCall, root: PlayId) {
        if self.play_id == 0 {
            self.play_id = root.0;
        }
        self.nodes = [call.hit.target, call.hit.source];
        self.position = vector2(call.hit.place.unwrap_or_default().position.truncate());
        self.direction = vector2(if call.hit.is_3d() { call.in_view.direction } else { call.hit.direction.truncate() });
        self.position_3d = vector3(call.hit.place.unwrap_or_default().position);
        self.direction_3d = vector3(call.hit.direction);
        (self.strength, self.age, self.progress) = (call.strength, call.age, call.progress);
        (self.delta, self.is_held, self.color) =
            (call.delta, call.is_held, call.hit.styled.color.map_or(Color::WHITE, color));
        match &call.hit.options.caption {
            Some(Caption::Amount(amount)) => self.amount = *amount,
            Some(Caption::Text(text)) if self.text.is_empty() => self.text = GString::from(&**text),
            _ => {}
        }
        self.intensity = call.strength * call.left;
    }

    /// Returns what the script has added since the last call, including what it added after an `await`.
    pub fn take_additions(&mut self) -> Vec<Addition> {
        std::mem::take(&mut self.additions)
    }

    fn add_checked(&mut self, name: &str, value: f64, addition: fn(f32) -> Addition) {
        self.additions.extend(checked(name, value, ANY).map(|value| addition(value as f32)));
    }
}

#[godot_api]
impl ImpactEffectContext {
    #[func]
    fn get_target(&self) -> Option<Gd<Node>> {
        node_of(self.nodes[0]?)
    }

    #[func]
    fn get_source(&self) -> Option<Gd<Node>> {
        node_of(self.nodes[1]?)
    }

    #[func]
    fn offset_target(&mut self, offset: Vector2) {
        self.additions.extend(checked("offset_target's offset", offset, Finite).map(vec2).map(Addition::OffsetTarget));
    }

    #[func]
    fn rotate_target(&mut self, angle: f64) {
        self.add_checked("rotate_target's angle", angle, Addition::RotateTarget);
    }

    #[func]
    fn scale_target(&mut self, factor: Vector2) {
        self.additions.extend(checked("scale_target's factor", factor, Finite).map(vec2).map(Addition::ScaleTarget));
    }

    #[func]
    fn flash_target(&mut self, color: Color) {
        self.additions.extend(checked("flash_target's color", color, Finite).map(rgba).map(Addition::FlashTarget));
    }

    #[func]
    fn offset_camera(&mut self, offset: Vector2) {
        self.additions.extend(checked("offset_camera's offset", offset, Finite).map(vec2).map(Addition::OffsetCamera));
    }

    #[func]
    fn rotate_camera(&mut self, angle: f64) {
        self.add_checked("rotate_camera's angle", angle, Addition::RotateCamera);
    }

    #[func]
    fn zoom_camera(&mut self, factor: f64) {
        self.add_checked("zoom_camera's factor", factor, Addition::ZoomCamera);
    }

    #[func]
    fn add_trauma(&mut self, amount: f64) {
        self.add_checked("add_trauma's amount", amount, Addition::Trauma);
    }

    #[func]
    fn flash_screen(&mut self, color: Color) {
        self.additions.extend(checked("flash_screen's color", color, Finite).map(rgba).map(Addition::FlashScreen));
    }

    #[func]
    fn slow_time(&mut self, scale: f64) {
        self.add_checked("slow_time's scale", scale, Addition::SlowTime);
    }

    #[func]
    fn add_sparks(&mut self, sparks: Gd<ImpactSparks>) {
        self.additions.extend(sparks.bind().compile().map(|spec| Addition::Launch(spec, None)));
    }

    #[func]
    fn add_number(&mut self, number: Gd<ImpactDamageNumber>, shown: Variant) {
        let caption = match shown.try_to_relaxed::<f64>() {
            Ok(amount) => checked("add_number's amount", amount, ANY_AMOUNT).map(Caption::Amount),
            Err(_) => Some(Caption::Text(shown.to_string().chars().take(MAX_TEXT).collect::<String>().into())),
        };
        self.additions
            .extend(number.bind().compile().zip(caption).map(|(spec, caption)| Addition::Launch(spec, Some(caption))));
    }

    #[func]
    fn end(&mut self) {
        self.additions.push(Addition::End);
    }

    #[func]
    fn rumble(&mut self, weak: f64, strong: f64) {
        let motors = checked("rumble's weak", weak, ANY).zip(checked("rumble's strong", strong, ANY));
        self.additions
            .extend(motors.map(|(weak, strong)| Addition::Rumble { weak: weak as f32, strong: strong as f32 }));
    }
}
