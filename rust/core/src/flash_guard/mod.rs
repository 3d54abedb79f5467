//! Keeps flashing within the limits of the photosensitivity guidelines.
//!
//! The guard watches what is about to be drawn, not the plays, so no recipe, curve or script can avoid it. This file
//! turns the totals into [`light`], and lowers them by the gains that [`sources`] decides.

mod light;
mod sources;
mod steady_vignette;
#[cfg(test)]
mod tests;
mod warp;

use glam::Vec3;

use sources::{Key, Sources};
use steady_vignette::SteadyVignette;

use crate::Rgba;
use crate::ids::{NodeId, ViewId};
use crate::totals::{NodeTable, Totals, ViewTotals};

/// A target that covers this fraction counts as the whole view: WCAG's 341 × 256 of 1024 × 768, less a
/// margin.
const LARGE_TARGET: f32 = 0.1;
/// A launch that covers this fraction of the view is large. Large and small launches are separate sources, so that an
/// explosion doesn't dim the sparks around it.
const LARGE_LAUNCH: f32 = 0.01;
/// The area, in views, that a property change of unknown size counts as. A light or a colour may go well beyond white.
const UNKNOWN_CHANGE: f32 = 4.0;
/// A light's average change to what it reaches, for each unit of its energy. It is brightest only at its centre.
const GLOW_SHARE: f32 = 0.15;
/// Past this many sources, further large targets share the source of the small ones.
const MAX_SOURCES: usize = 64;

/// What the guard counts an effect as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guarded {
    Not,
    ScreenFlash,
    Vignette,
    Grade,
    Warp,
    Figures,
    Glow,
    TargetLight,
    TargetMotion,
    Afterimage,
    Sparks,
    Ring,
    Shape,
    Mark,
    Number,
    Property,
    Scene,
}

#[derive(Default)]
pub struct FlashGuard {
    sources: Sources,
    /// By view.
    vignettes: Vec<SteadyVignette>,
    /// For each row of the nodes' totals: the fraction of the view that the node covers, if known, and its source.
    targets: Vec<(Option<f32>, Key)>,
}

impl FlashGuard {
    /// Lets `seconds` pass with nothing to guard.
    pub(crate) fn rest(&mut self, seconds: f32) {
        self.sources.begin_frame(seconds);
        self.sources.decide(seconds);
        self.vignettes.clear();
    }

    /// Whether the guard still shows a steady vignette, which needs further frames to fade out.
    pub(crate) fn is_busy(&self) -> bool {
        self.vignettes.iter().any(SteadyVignette::is_shown)
    }

    /// The fraction of an effect of this `kind` that the guard has left on this frame. `cover` is `Launch::cover`.
    pub(crate) fn gain_of(&self, kind: Guarded, view: ViewId, target: Option<NodeId>, cover: f32) -> f32 {
        let key = match kind {
            Guarded::Not => return 1.0,
            Guarded::Scene => return self.sources.gain(Key::LargeLaunches).floor(),
            Guarded::ScreenFlash => Key::ScreenFlash(view.index()),
            Guarded::Vignette => Key::Vignette(view.index()),
            Guarded::Grade => Key::Grade(view.index()),
            Guarded::Warp => Key::Warp(view.index()),
            Guarded::Figures => Key::Figures(view.index()),
            Guarded::Glow => Key::Glows,
            Guarded::TargetLight => {
                target.map(Key::LargeTarget).filter(|&key| self.sources.follows(key)).unwrap_or(Key::SmallTargets)
            }
            Guarded::TargetMotion => Key::Motion,
            Guarded::Afterimage
            | Guarded::Sparks
            | Guarded::Ring
            | Guarded::Shape
            | Guarded::Mark
            | Guarded::Number => launch_key(cover),
            Guarded::Property => Key::Properties,
        };
        self.sources.gain(key)
    }

    /// The fraction of the flash budget that is left.
    pub(crate) fn budget(&self) -> f32 {
        self.sources.budget()
    }

    /// Measures the light of the frame's totals, and weakens the totals that would flash too much.
    pub(crate) fn soften(
        &mut self,
        seconds: f32,
        totals: &mut Totals,
        mut coverage: impl FnMut(NodeId, bool) -> Option<f32>,
    ) {
        self.sources.begin_frame(seconds);
        self.add_views(&mut totals.views);
        self.add_targets(&mut totals.nodes, &mut coverage);
        self.add_burns(totals, &mut coverage);
        self.add_launches(totals, &mut coverage);
        for glow in &totals.glows {
            self.sources.add(Key::Glows, light::over_fraction(glow.color, glow.cover * glow.energy * GLOW_SHARE));
        }
        self.add_the_games_own(totals, &mut coverage);
        self.sources.decide(seconds);
        self.lower_views(&mut totals.views, seconds);
        if self.sources.cuts_any() {
            self.lower_targets(&mut totals.nodes);
            self.lower_burns(totals);
            self.lower_launches(totals);
            totals.glows.iter_mut().for_each(|glow| glow.energy *= self.sources.gain(Key::Glows));
            self.lower_the_games_own(totals);
        }
    }

    fn add_views(&mut self, views: &mut [ViewTotals]) {
        for (index, view) in views.iter_mut().enumerate() {
            let screen = &view.screen;
            self.sources.add(Key::ScreenFlash(index), light::over_view(screen.flash.color()));
            // A vignette that stays in the corners is faint over most of any area that is large enough to count.
            let reach = (screen.vignette_reach * 1.5).clamp(0.3, 1.0);
            self.sources.add(Key::Vignette(index), light::over_view(screen.vignette.color()) * reach);
            self.sources.add(Key::Grade(index), light::of_grade(&screen.grade));
            self.sources.add(Key::Figures(index), light::of_figures(screen));
            self.sources.add(Key::Warp(index), warp::light(view));
        }
    }

    fn lower_views(&mut self, views: &mut [ViewTotals], seconds: f32) {
        self.vignettes.resize(views.len(), SteadyVignette::default());
        for (index, (view, steady)) in views.iter_mut().zip(&mut self.vignettes).enumerate() {
            view.screen.flash.lessen(self.sources.gain(Key::ScreenFlash(index)));
            view.screen.grade.lessen(self.sources.gain(Key::Grade(index)));
            let (screen, gain) = (&mut view.screen, self.sources.gain(Key::Figures(index)));
            (screen.lines.reach, screen.bars) = (screen.lines.reach * gain, screen.bars * gain);
            screen.arcs.iter_mut().for_each(|arc| arc.size *= gain);
            warp::lower(view, self.sources.gain(Key::Warp(index)));
            if steady.apply(&mut view.screen, self.sources.gain(Key::Vignette(index)), seconds) {
                self.sources.overdraw();
            }
        }
    }

    /// Adds the light of the targets' flashes, blinks and motion. Makes blinks steady if they cover too much.
    fn add_targets(&mut self, nodes: &mut NodeTable, mut coverage: impl FnMut(NodeId, bool) -> Option<f32>) {
        self.targets.clear();
        let mut blinking = 0.0;
        for (id, node) in nodes.rows() {
            let known =
                if node.is_visible() || node.hidden_steadily > 0.0 { coverage(*id, node.is_3d) } else { Some(0.0) };
            blinking += if node.hidden_steadily > 0.0 { known.unwrap_or(1.0) } else { 0.0 };
            self.targets.push((known, Key::SmallTargets));
        }
        let (mut small, mut swept) = (Vec3::ZERO, 0.0);
        for ((id, node), (known, key)) in nodes.rows_mut().iter_mut().zip(&mut self.targets) {
            if blinking >= LARGE_TARGET {
                (node.hidden, node.blinks_off) = (node.hidden_steadily, false);
            }
            let (area, flash) = (known.unwrap_or(1.0), node.flash.color());
            if area >= LARGE_TARGET {
                if self.sources.count() < MAX_SOURCES {
                    *key = Key::LargeTarget(*id);
                }
                self.sources.add(*key, light::over_view(flash) + light::over_view(Rgba::W * node.hidden));
            } else if flash.w > 0.0 || node.hidden > 0.0 {
                small += light::over_fraction(flash, area * flash.w) + light::unknown(area * node.hidden);
            }
            swept += known.map_or(0.0, |area| node.swept_area(area, area >= LARGE_TARGET));
        }
        self.sources.add(Key::SmallTargets, small);
        self.sources.add(Key::Motion, light::unknown(swept));
    }

    fn lower_targets(&self, nodes: &mut NodeTable) {
        let motion = self.sources.gain(Key::Motion);
        for ((_, node), &(_, key)) in nodes.rows_mut().iter_mut().zip(&self.targets) {
            let gain = self.sources.gain(key);
            node.flash.lessen(gain);
            node.hidden *= gain;
            node.blinks_off &= gain > 0.75;
            node.lessen_motion(motion);
        }
    }

    /// Adds the light of large targets that burn away or in. A small target's burn is too slow and small to flash.
    fn add_burns(&mut self, totals: &Totals, mut coverage: impl FnMut(NodeId, bool) -> Option<f32>) {
        for (id, burn) in totals.burns.entries().iter().filter(|(_, burn)| burn.may_flash) {
            let is_3d = totals.nodes.get(*id).is_some_and(|node| node.is_3d);
            if coverage(*id, is_3d).is_none_or(|area| area >= LARGE_TARGET) {
                self.sources.add(Key::LargeTarget(*id), light::unknown(burn.amount));
            }
        }
    }

    fn lower_burns(&self, totals: &mut Totals) {
        for (id, burn) in totals.burns.entries_mut().iter_mut().filter(|(_, burn)| burn.may_flash) {
            burn.amount *= self.sources.gain(Key::LargeTarget(*id));
        }
    }

    fn add_launches(&mut self, totals: &mut Totals, mut coverage: impl FnMut(NodeId, bool) -> Option<f32>) {
        for copy in &mut totals.afterimages {
            // A target of unknown area can't be copied either.
            copy.cover = coverage(copy.target, copy.is_3d).unwrap_or(0.0) * copy.color.w;
        }
        let copies = totals.afterimages.iter().map(|copy| (copy.color, copy.cover, copy.lifetime));
        let sparks = totals.sparks.iter().map(|spawn| (spawn.sparks.color.max(spawn.sparks.end_color), &spawn.launch));
        let rings = totals.rings.iter().map(|spawn| (spawn.ring.color, &spawn.launch));
        let numbers = totals.numbers.iter().map(|spawn| (spawn.number.color, &spawn.launch));
        let shapes = totals.shapes.iter().map(|spawn| (spawn.shape.brightest(), &spawn.launch));
        let marks = totals.marks.iter().map(|spawn| (spawn.mark.color, &spawn.launch));
        let particles = sparks
            .chain(rings)
            .chain(numbers)
            .chain(shapes)
            .chain(marks)
            .map(|(color, launch)| (color, launch.cover, launch.life));
        particles.chain(copies).for_each(|(color, cover, life)| {
            self.sources.launch(launch_key(cover), light::over_fraction(color, cover), life);
        });
    }

    /// Adds the light of property changes and spawned scenes. A property may light up all that it reaches, and a scene
    /// may draw anything.
    fn add_the_games_own(&mut self, totals: &Totals, mut coverage: impl FnMut(NodeId, bool) -> Option<f32>) {
        for change in totals.properties.iter().filter(|change| change.may_flash) {
            let area = change.target.filter(|_| change.is_on_target).and_then(|target| coverage(target, change.is_3d));
            let area = area.filter(|&area| area < LARGE_TARGET).unwrap_or(UNKNOWN_CHANGE);
            self.sources.add(Key::Properties, light::unknown(area * change.amount.abs()));
        }
        if totals.scenes.iter().any(|scene| scene.may_flash && scene.start.is_some()) {
            self.sources.launch(Key::LargeLaunches, light::unknown(1.0), 0.0);
        }
    }

    /// Weakens property changes. A spawned scene can't be dimmed, so it is kept from starting.
    fn lower_the_games_own(&self, totals: &mut Totals) {
        let gain = self.sources.gain(Key::Properties);
        totals.properties.iter_mut().filter(|change| change.may_flash).for_each(|change| change.amount *= gain);
        if self.sources.gain(Key::LargeLaunches) < 1.0 {
            totals.scenes.retain(|scene| !scene.may_flash || scene.start.is_none());
        }
    }

    fn lower_launches(&self, totals: &mut Totals) {
        let gain = |cover| self.sources.gain(launch_key(cover));
        totals.afterimages.iter_mut().for_each(|copy| copy.color.w *= gain(copy.cover));
        totals.sparks.iter_mut().for_each(|spawn| spawn.sparks.lessen(gain(spawn.launch.cover)));
        totals.rings.iter_mut().for_each(|spawn| spawn.ring.width *= gain(spawn.launch.cover));
        totals.shapes.iter_mut().for_each(|spawn| spawn.shape.lessen(gain(spawn.launch.cover)));
        totals.marks.iter_mut().for_each(|spawn| spawn.mark.size *= gain(spawn.launch.cover).sqrt());
        totals.numbers.iter_mut().for_each(|spawn| spawn.number.color.w *= gain(spawn.launch.cover));
    }
}

fn launch_key(cover: f32) -> Key {
    if cover >= LARGE_LAUNCH { Key::LargeLaunches } else { Key::SmallLaunches }
}
