//! Turns a call of `play` into a hit: where it lands, which way it goes, and which views see it.

use godot::classes::node::ProcessMode;
use godot::classes::{CanvasItem, Engine, Input, Viewport};
use godot::prelude::*;
use impact_core::glam::Vec2;
use impact_core::ids::PlayId;
use impact_core::play::{Hit, Place, Sight};

use super::options::{Options, Point, Spot};
use super::rig::Rig;
use super::stage::Stage;
use crate::convert::{id_of, vec2, vec3};
use crate::recipes::Compiled;
use crate::report::warn;
use crate::scene::views::{SPACE_3D, has_camera, sight_3d};

/// How many plays the game can start in one frame from Impact's own signals and custom effects.
const MAX_CALLBACK_PLAYS: u32 = 4096;

impl Rig {
    pub fn play(&self, recipe: &Variant, target: &Variant, options: &AnyDictionary) -> Option<PlayId> {
        let frame = Engine::singleton().get_process_frames();
        let compiled = self.with_library(|library| library.resolve(recipe, frame))??;
        self.start(&compiled, target, &Options::read(options, &self.keys), frame)
    }

    pub(super) fn start(&self, recipe: &Compiled, target: &Variant, options: &Options, frame: u64) -> Option<PlayId> {
        let Some(tree) = self.tree() else {
            if self.server().is_some_and(|server| !server.is_inside_tree()) {
                warn!("nothing can play while Impact is outside the scene tree. Play from _ready() or later.");
            }
            return None;
        };
        if self.in_callback.get() && self.callback_plays.replace(self.callback_plays.get() + 1) >= MAX_CALLBACK_PLAYS {
            let cause = "too many plays were started from Impact's own callbacks in one frame. Does a recipe play itself? The rest are refused";
            self.with_stage(|stage| stage.count_dropped(1, cause));
            return None;
        }
        let target = Spot::read("the target", target);
        let node = target.as_ref().and_then(|target| target.node.as_ref());
        let item = target.as_ref().and_then(|target| target.item.clone());
        if node.is_some() && item.is_none() && recipe.needs_drawable() {
            warn!(
                "effects on the target itself, such as Flash and Squash, skip 3D nodes. The rest of the recipe plays."
            );
        }
        if !self.wake() {
            return None;
        }
        self.with_stage(|stage| {
            stage.views.refresh(frame, tree.get_node_count());
            stage.notice_scene_change(&tree);
            let (place, direction) = stage.aim(target.as_ref(), item.as_ref(), options);
            let hit = Hit {
                target: node.map(id_of),
                drawable: item.is_some(),
                source: options.source.as_ref().and_then(|source| source.node.as_ref()).map(id_of),
                place,
                direction,
                strength: options.strength.unwrap_or(1.0),
                caption: options.caption.clone(),
                color: options.color,
                device: options.device.unwrap_or_else(|| self.default_gamepad(frame)),
                ignore_pause: options
                    .ignore_pause
                    .unwrap_or_else(|| node.map_or_else(|| tree.is_paused(), runs_in_pause)),
            };
            let specs = recipe.steps.iter().filter(|step| !options.skips(step)).map(|step| &step.spec);
            let id = stage.runner.play(specs, hit, &stage.sights);
            stage.dropped += recipe.cut + usize::from(options.cut);
            stage.count_dropped(usize::from(id.is_none()), "too many plays are live, so new ones are refused");
            if let Some(item) = item.filter(|item| recipe.linger && item.is_visible_in_tree()) {
                let has_room = stage.targets.copies.linger(&item, id?, &mut stage.views);
                stage.count_dropped(usize::from(!has_room), "too many targets linger, so new ones don't");
            }
            id
        })?
    }

    /// The one last used, or else the first that is connected.
    fn default_gamepad(&self, frame: u64) -> i32 {
        self.gamepad.get().unwrap_or_else(|| {
            if self.first_gamepad.get().0 != frame {
                self.first_gamepad.set((frame, Input::singleton().get_connected_joypads().get(0).unwrap_or(0) as i32));
            }
            self.first_gamepad.get().1
        })
    }
}

fn runs_in_pause(node: &Gd<Node>) -> bool {
    crate::scene::running_mode(Some(node.clone())) != ProcessMode::PAUSABLE
}

impl Stage {
    /// Fills `sights`, and returns the hit's place and direction.
    fn aim(
        &mut self,
        target: Option<&Spot>,
        item: Option<&Gd<CanvasItem>>,
        options: &Options,
    ) -> (Option<Place>, Vec2) {
        self.sights.clear();
        let point = options.position.or(target.map(|target| target.point));
        let from_source = || {
            let (to, from) = (target.map(|target| target.point).or(point)?, options.source.as_ref()?.point);
            Some(Point::Spatial(to.in_3d() - from.in_3d()))
        };
        let direction = options.direction.or_else(from_source).unwrap_or(Point::Flat(Vector2::ZERO));
        let node = target
            .and_then(|target| target.node.as_ref())
            .or(options.source.as_ref().and_then(|source| source.node.as_ref()));
        match target.map(|target| target.point).or(point) {
            Some(Point::Spatial(_)) => self.aim_3d(point.map_or(Vector3::ZERO, Point::in_3d), direction, node, options),
            Some(Point::Flat(_)) => {
                let source = || node.and_then(|node| node.clone().try_cast::<CanvasItem>().ok());
                let place = point.and_then(|point| {
                    self.aim_2d(point.in_2d(), direction.in_2d(), item.cloned().or_else(source), options)
                });
                (place, vec2(direction.in_2d()).normalize_or_zero())
            }
            None => {
                let viewports =
                    options.viewport.clone().map_or_else(|| self.views.displayed(has_camera), |one| vec![one]);
                for viewport in &viewports {
                    let eye = viewport.get_camera_3d().map(|camera| camera.get_global_position());
                    self.sights.extend(self.views.lens(viewport).map(|lens| match (eye, direction) {
                        (Some(eye), Point::Spatial(way)) => sight_3d(lens.view, viewport, eye, way),
                        _ => lens.sight(None, direction.in_2d()),
                    }));
                }
                (None, vec2(direction.in_2d()).normalize_or_zero())
            }
        }
    }

    fn aim_2d(
        &mut self,
        point: Vector2,
        direction: Vector2,
        item: Option<Gd<CanvasItem>>,
        options: &Options,
    ) -> Option<Place> {
        let space = match item {
            Some(item) => self.views.space_of(&item),
            None => {
                let with_camera = |viewport: &Gd<Viewport>| viewport.get_camera_2d().is_some();
                let viewport =
                    options.viewport.clone().or_else(|| self.views.displayed(with_camera).into_iter().next())?;
                self.views.world_of(&viewport)
            }
        }?;
        match &options.viewport {
            Some(viewport) => {
                self.sights.extend(self.views.lens(viewport).map(|lens| lens.sight(Some(point), direction)))
            }
            None => self.sights.extend(space.lenses.iter().map(|lens| lens.sight(Some(point), direction))),
        }
        Some(Place { space: space.id, position: vec2(point).extend(0.0) })
    }

    fn aim_3d(
        &mut self,
        point: Vector3,
        direction: Point,
        node: Option<&Gd<Node>>,
        options: &Options,
    ) -> (Option<Place>, Vec2) {
        let world = node.and_then(|node| node.clone().try_cast::<Node3D>().ok()?.get_world_3d());
        for viewport in &options.viewport.clone().map_or_else(|| self.views.showing_3d(world), |one| vec![one]) {
            let sight = self.views.slot(viewport).map(|view| sight_3d(view, viewport, point, direction.in_3d()));
            self.sights.extend(sight.map(|sight| match direction {
                // A 2D direction is one on the screen.
                Point::Flat(way) => Sight { direction: vec2(way).normalize_or_zero(), ..sight },
                Point::Spatial(_) => sight,
            }));
        }
        (
            Some(Place { space: SPACE_3D, position: vec3(point) }),
            self.sights.first().map_or(Vec2::ZERO, |sight| sight.direction),
        )
    }
}
