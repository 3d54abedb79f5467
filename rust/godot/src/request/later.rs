//! What a play keeps of its call, to aim effects that start later and to name the recipe in warnings.

use std::rc::Rc;

use godot::classes::Viewport;
use godot::prelude::*;
use impact_core::effect::PlayOn;
use impact_core::effect::Spec;
use impact_core::glam::Vec3;
use impact_core::handle::{Handle, kind};
use impact_core::hit::{Hit, HitInView};
use impact_core::ids::NodeId;
use impact_core::runner::Aimer;

use super::aim::aim;
use super::endpoint::{Endpoint, Point};
use super::options::{Options, Skips};
use super::styling;
use crate::convert::{id_of, node_of, object_in, vector3};
use crate::handles::{self, Kind};
use crate::recipes::{Compiled, CompiledEffect};
use crate::report::warn;
use crate::scene::Scene;
use crate::styles::{Stack, Styles};

pub struct Request {
    /// The words for the recipe in a warning.
    recipe: String,
    target: Option<NodeId>,
    /// Whether the call has given a `position`.
    has_position: bool,
    viewport: Option<NodeId>,
    /// The effects in the recipe's groups.
    inner_effects: Vec<Rc<CompiledEffect>>,
    skips: Skips,
}

impl Kind for kind::Request {
    type Content = Request;
}

impl Request {
    /// `given` is the call's first argument.
    pub fn new(given: &Variant, recipe: &Compiled, target: Option<NodeId>, options: &Options) -> Self {
        let name =
            object_in::<Resource>(given).map_or_else(|| given.to_string(), |recipe| recipe.get_path().to_string());
        Self {
            recipe: if name.is_empty() { "an unsaved recipe".into() } else { format!("the recipe \"{name}\"") },
            target,
            has_position: options.position.is_some(),
            viewport: options.viewport.as_ref().filter(|viewport| viewport.is_instance_valid()).map(id_of),
            inner_effects: recipe.inner_effects.clone(),
            skips: options.skips.clone(),
        }
    }

    fn of(request: &Option<Handle<kind::Request>>) -> Option<&Self> {
        request.as_ref().map(handles::open)
    }

    /// Warns that `effect` is skipped because of `fault`.
    pub fn report(request: &Option<Handle<kind::Request>>, effect: &str, fault: &str) {
        let recipe = Self::of(request).map_or("a recipe", |request| &request.recipe);
        warn!("an {effect} in {recipe} is skipped: {fault}.");
    }
}

/// Aims and styles what starts later than its call.
pub struct LateAimer<'a> {
    pub scene: &'a mut Scene,
    pub styles: &'a mut Styles,
}

impl Aimer for LateAimer<'_> {
    fn aim(&mut self, hit: &Hit, on: &PlayOn) -> Option<(Hit, Vec<HitInView>)> {
        let request = Request::of(&hit.request);
        let id = match on {
            PlayOn::Target => hit.target,
            PlayOn::Source => Some(hit.source?),
            PlayOn::Node(path) => {
                let path = handles::open(path);
                let start = if path.is_from_source { hit.source } else { hit.target }.and_then(node_of::<Node>);
                let found =
                    path.find(start.as_ref()).inspect_err(|fault| Request::report(&hit.request, "ImpactGroup", fault));
                Some(id_of(&found.ok()??))
            }
        };
        let mut styled = hit.styled.clone();
        if let Some(node) = id.filter(|_| id != hit.target).and_then(|id| self.scene.known.get(id).cloned()) {
            styling::move_to(&mut styled, &node, self);
        }
        let mut endpoint = |id| self.scene.known.get(id).and_then(Endpoint::of_node);
        let (mut target, mut source) =
            (id.map_or(Some(None), |id| endpoint(id).map(Some))?, hit.source.and_then(endpoint));
        Endpoint::measure([target.as_mut(), source.as_mut()], self.scene);
        if target.as_ref().is_some_and(|target| target.node.is_none()) {
            return None;
        }
        let point = |vector| {
            if hit.is_3d() { Point::In3D(vector3(vector)) } else { Point::In2D(Point::In3D(vector3(vector)).in_2d()) }
        };
        // A source that is a point, or that is gone, stays where it was.
        let (position, contact) = (hit.place.map(|place| place.position), &hit.contact);
        let last_source =
            position.filter(|_| contact.to_source != Vec3::ZERO).map(|position| position + contact.to_source);
        let source = source.or(last_source.map(|at| Endpoint::at(point(at))));
        let is_given = request
            .map_or(contact.is_exact && hit.in_world().is_none_or(|world| !world.is_own_body), |request| {
                request.has_position && id == request.target
            });
        let stays = id.is_none() || (is_given && id == hit.target);
        let options = Options {
            position: position.filter(|_| stays).map(point),
            normal: (id == hit.target).then(|| point(contact.normal)),
            direction: Some(point(hit.direction)),
            viewport: request
                .and_then(|request| node_of::<Viewport>(request.viewport?))
                .filter(|viewport| viewport.is_inside_tree()),
            ..Options::default()
        };
        let aim = aim(target.as_ref(), source.as_ref(), &options, self.scene);
        let is_control = target.as_ref().is_some_and(Endpoint::is_control);
        let (place, direction, lingers) = (aim.place, aim.direction, hit.lingers && id == hit.target);
        if id != hit.target {
            styling::choose_brush(&mut styled, place.as_ref(), self.scene);
        }
        Some((
            Hit { target: id, styled, place, direction, contact: aim.contact, lingers, is_control, ..hit.clone() },
            aim.in_views.into_vec(),
        ))
    }

    fn is_shown(&mut self, node: NodeId) -> bool {
        self.scene.known.get(node).is_some_and(|known| known.is_visible())
    }

    fn takes(&self, hit: &Hit, spec: &Spec) -> bool {
        let Some(request) = Request::of(&hit.request) else { return true };
        let of_styles =
            Stack::of(&hit.styled).into_iter().flat_map(Stack::layers).flat_map(|layer| &layer.effects.inner_effects);
        let is_wanted = |effect: &&Rc<CompiledEffect>| effect.spec.as_ref().is_some_and(|own| own.key == spec.key);
        let found = request.inner_effects.iter().chain(of_styles).find(is_wanted);
        found.is_none_or(|effect| request.skips.let_play(effect, hit.is_3d() && hit.target.is_some()))
    }

    fn restyle(&mut self, hit: &mut Hit, style: &Handle<kind::StyleName>) -> Vec<Rc<Spec>> {
        let added = styling::add_group(hit, handles::open(style), self);
        let skips = Request::of(&hit.request).map(|request| request.skips.clone()).unwrap_or_default();
        styling::added_effects(added.iter(), hit, &skips).collect()
    }
}
