use glam::Vec3;

use crate::effect::{Effect, Facts, Follows, Frame, Guarded, HeldAt, Life, Obeys, Scope};
use crate::ink::Ink;
use crate::particles::shapes::{Shape, ShapeKind, ShapeSpawn};
use crate::totals::Totals;

/// A held shape is launched this many times in each of its durations.
const HELD_LAUNCHES: f32 = 3.0;

/// With more held shapes than this, the mixer launches each less often, so that their total stays the same.
const HELD_CROWD: f32 = 48.0;

/// The length, in a recipe's pixels, that a tracer or a bolt is assumed to have.
const LINE_LENGTH: f32 = 300.0;

/// Draws one shape at the hit. Held, it draws one after another.
pub struct DrawShape {
    pub shape: Shape,
    /// False draws the shape as if the blow had no direction.
    pub turns: bool,
    /// Whether a play with no direction skips the shape.
    pub needs_direction: bool,
}

#[derive(Default)]
pub struct ShapeState {
    /// The run's age at which a held shape is launched again.
    next_at: f32,
}

impl Shape {
    /// Estimates the screen area that the shape covers.
    fn ink_at(&self, strength: f32) -> Ink {
        let size = self.size * strength.sqrt();
        let filled = match self.kind {
            _ if self.texture.is_some() => 0.5,
            ShapeKind::Blast | ShapeKind::Shield => 0.5,
            ShapeKind::Star | ShapeKind::Cone | ShapeKind::Flame => 0.22,
            ShapeKind::Slash | ShapeKind::Puff | ShapeKind::Bubbles | ShapeKind::Crystals => 0.15,
            ShapeKind::Cut | ShapeKind::Arcs => 0.05,
            ShapeKind::Tracer | ShapeKind::Bolt => 0.06 * LINE_LENGTH / size.max(1.0),
        };
        Ink { area: size * size * filled * self.color.w, reach: if self.is_line() { 10.0 * LINE_LENGTH } else { size } }
    }
}

impl DrawShape {
    fn launch(&self, frame: &mut Frame, totals: &mut Totals) {
        let (hit, own) = (frame.hit, &self.shape);
        // The mixer's room is for the moment of the call, and a held shape shows a state that lasts.
        let room = if frame.is_held() { 1.0 } else { frame.play.mix.room };
        let lacks_source = own.kind == ShapeKind::Tracer && own.is_line() && hit.contact.to_source == Vec3::ZERO;
        let lacks_aim = lacks_source || (self.needs_direction && hit.direction == Vec3::ZERO);
        let is_skipped = lacks_aim || frame.strength() <= 0.0 || (frame.is_held() && frame.play.is_target_gone);
        if is_skipped || (room < 1.0 && frame.is_crowded_out()) {
            return;
        }
        let paint = frame.paint();
        let status = paint.style().and_then(|style| style.status).filter(|_| own.kind == ShapeKind::Flame);
        let mut shape = Shape {
            kind: status.unwrap_or(own.kind),
            color: paint.color(own.color),
            smoke_color: paint.smoke(own.smoke_color),
            size: own.size * (frame.strength() * room).sqrt(),
            ..own.clone()
        };
        if own.kind == ShapeKind::Puff {
            shape.color.w = shape.smoke_color.w;
        }
        shape.color.w *= shape.ink_at(1.0).dimming(shape.brightest(), frame.inputs.settings.flashes);
        let mut launch = frame.launch(shape.ink_at(1.0));
        launch.tag = frame.seed.wrapping_add(frame.run.count.into());
        launch.place = hit.place_at(frame.common.anchor, launch.tag);
        // A hero's own muzzle flash or shield is at the edge of the hero.
        launch.is_heros_blow |= frame.play.mix.is_protected;
        let shift = launch.place.position - hit.place.unwrap_or_default().position;
        let to_source = if hit.contact.to_source == Vec3::ZERO { Vec3::ZERO } else { hit.contact.to_source - shift };
        let leaves_surface = hit.contact.normal != Vec3::ZERO && shift == Vec3::ZERO && own.kind != ShapeKind::Shield;
        let direction = if leaves_surface { hit.contact.normal } else { hit.direction };
        let direction = if self.turns { direction } else { Vec3::ZERO };
        totals.shapes.push(ShapeSpawn { launch, shape, direction, to_source, half_size: hit.contact.half_size });
    }
}

impl Effect for DrawShape {
    type State = ShapeState;

    fn facts(&self) -> Facts {
        // Only what goes on by its nature can be held. A star or a cut is one moment.
        use ShapeKind::*;
        let lasts = matches!(self.shape.kind, Flame | Puff | Tracer | Bolt | Bubbles | Crystals | Arcs);
        let held_at = if lasts { HeldAt::Progress(0.0) } else { HeldAt::Never };
        Facts { follows: Follows::WhileHeld, ..Facts::new(Scope::Place, Obeys::Nothing, Guarded::Shape, held_at) }
    }

    fn ink(&self, strength: f32, _: f32) -> Option<Ink> {
        let ink = self.shape.ink_at(strength);
        Some(Ink { reach: ink.reach.min(LINE_LENGTH), ..ink })
    }

    fn tick(&self, frame: &mut Frame, state: &mut ShapeState, totals: &mut Totals) -> Life {
        frame.shared.held_shapes[0] += u32::from(frame.is_held());
        if frame.is_first() || (frame.is_held() && frame.run.age >= state.next_at) {
            let [so_far, before] = frame.shared.held_shapes;
            let crowding =
                if frame.inputs.mix.enabled { (so_far.max(before) as f32 / HELD_CROWD).max(1.0) } else { 1.0 };
            // A crowd that began together must not burn in step.
            let spread = if crowding > 1.0 && frame.is_first() { frame.rng().f32() } else { 1.0 };
            state.next_at = frame.run.age + (frame.common.duration / HELD_LAUNCHES).max(0.03) * crowding * spread;
            self.launch(frame, totals);
        }
        if frame.is_held() { Life::Running } else { Life::Launched }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rgba;
    use crate::hit::Hit;
    use crate::particles::Landing;
    use crate::runner::Runner;
    use crate::testing::*;

    fn shape(kind: ShapeKind) -> DrawShape {
        let (color, smoke_color, texture) = (Rgba::ONE, Rgba::ONE, None);
        let shape = Shape {
            kind,
            color,
            smoke_color,
            size: 100.0,
            angle: 0.0,
            variation: 0.5,
            texture,
            frames: 1,
            recolor: false,
        };
        DrawShape { shape, turns: true, needs_direction: false }
    }

    fn figures(totals: &Totals) -> Vec<f32> {
        let mut radii = Vec::new();
        for spawn in &totals.shapes {
            spawn.figures(&Landing { scale: 1.0, ..Landing::default() }, |_, _, body| radii.push(body.radius));
        }
        radii
    }

    #[test]
    fn no_two_plays_are_alike() {
        let (mut runner, star) = (Runner::new(1), spec(shape(ShapeKind::Star), lasting(0.2)));
        (0..2).for_each(|_| _ = runner.play([&star], hit(), &[]));
        frame(&mut runner);
        assert!(matches!(figures(runner.totals())[..], [one, other] if one != other));
    }

    #[test]
    fn a_tracer_needs_a_source_and_a_bolt_does_not() {
        let counts =
            [ShapeKind::Tracer, ShapeKind::Bolt].map(|kind| track(shape(kind), 0.1, |totals| figures(totals).len())[0]);
        assert_eq!(counts, [0, 1]);
    }

    #[test]
    fn a_held_flame_burns_on_and_a_held_star_shows_once() {
        let launches = [ShapeKind::Flame, ShapeKind::Star].map(|kind| {
            let mut runner = Runner::new(1);
            runner.play([&spec(shape(kind), lasting(0.29))], Hit { is_held: true, ..hit() }, &[]);
            (0..60).map(|_| (frame(&mut runner), runner.totals().shapes.len()).1).sum::<usize>()
        });
        assert_eq!(launches, [10, 1]);
    }
}
