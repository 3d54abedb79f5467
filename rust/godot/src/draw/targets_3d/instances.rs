//! Lays changes over 3D instances in the RenderingServer, and puts the nodes' own values back.
//!
//! Callers say anew on each frame what they want. Whatever isn't wanted any more is restored.

use std::rc::Rc;

use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::{GeometryInstance3D, RenderingServer, rendering_server};
use godot::prelude::*;
use impact_core::glam::Affine3A;
use impact_core::ids::NodeId;
use rustc_hash::FxHashMap;

use super::opacity::Appearance;
use super::silhouettes::{Painted, Silhouettes};
use super::surfaces::{Surfaces, own_material, rid_of};
use crate::convert::{affine, transform_3d};
use crate::direct;
use crate::scene::known::KnownSpatial;

/// What is wanted of one instance on this frame.
#[derive(Clone, Copy, Default)]
pub struct Changes {
    /// In the world's space, with how many levels above the instance its target is.
    overlay: Option<(Affine3A, u32)>,
    pub appearance: Appearance,
    /// Where the node itself is drawn, if the caller has just read that.
    pub own_transform: Option<Affine3A>,
}

impl Changes {
    /// The overlay of a target further up is applied later.
    pub fn add_overlay(&mut self, overlay: Affine3A, levels: u32) {
        self.overlay = Some(match self.overlay {
            None => (overlay, levels),
            Some((inner, below)) if below < levels => (overlay * inner, levels),
            Some((outer, above)) => (outer * overlay, above),
        });
    }
}

struct Instance {
    known: Rc<KnownSpatial>,
    wanted: Option<Changes>,
    /// Which of its values in the server differ from its node's.
    is_moved: bool,
    painted: Option<Painted>,
    is_faded: bool,
    is_off: bool,
}

#[derive(Default)]
pub struct Instances(FxHashMap<NodeId, Instance>);

impl Instances {
    pub fn begin_frame(&mut self) {
        self.0.values_mut().for_each(|instance| instance.wanted = None);
    }

    pub fn of(&mut self, known: &Rc<KnownSpatial>) -> &mut Changes {
        let new = || Instance {
            known: known.clone(),
            wanted: None,
            is_moved: false,
            painted: None,
            is_faded: false,
            is_off: false,
        };
        self.0.entry(known.id).or_insert_with(new).wanted.get_or_insert_default()
    }

    pub fn commit(&mut self, silhouettes: &mut Silhouettes, is_interpolating: bool) {
        self.0.retain(|_, instance| {
            let wanted = instance.wanted.unwrap_or_default();
            if wanted.own_transform.is_none() && !instance.known.node.is_instance_valid() {
                return false;
            }
            instance.place(&wanted, is_interpolating);
            let known = instance.known.clone();
            if let Some(geometry) = &known.geometry {
                instance.fade(geometry, wanted.appearance);
                instance.paint(geometry, wanted.appearance, silhouettes);
            }
            instance.wanted.is_some()
        });
    }
}

impl Instance {
    fn place(&mut self, wanted: &Changes, is_interpolating: bool) {
        let (known, is_moved) = (&self.known, wanted.overlay.is_some());
        let was_moved = std::mem::replace(&mut self.is_moved, is_moved);
        if !is_moved && !was_moved {
            return;
        }
        let mut server = (is_interpolating && is_moved != was_moved).then(RenderingServer::singleton);
        // Godot 4.4 interpolates in the server, and would smear an overlay.
        if let Some(server) = server.as_mut().filter(|server| server.has_method("instance_set_interpolated")) {
            server.instance_set_interpolated(known.instance, !is_moved && known.node.is_physics_interpolated());
        }
        // A node outside the tree gets its transform anew when it enters.
        if let Some(own) = wanted
            .own_transform
            .or_else(|| Some(affine(direct::read_spatial(&known.spatial, is_interpolating)?.transform)))
        {
            direct::set_instance_transform(
                known.instance,
                transform_3d(wanted.overlay.map_or(own, |(overlay, _)| overlay * own)),
            );
        }
    }

    fn paint(&mut self, node: &Gd<GeometryInstance3D>, wanted: Appearance, silhouettes: &mut Silhouettes) {
        let (instance, is_flashing) = (self.known.instance, wanted.flash.w > 0.0);
        if let Some(Painted::Plain(features)) =
            self.painted.filter(|_| is_flashing && !direct::has_material_overlay(node))
        {
            return direct::set_instance_overlay(instance, silhouettes.plain_flash(features, wanted.flash, None));
        }
        match self.painted.take() {
            Some(Painted::Plain(_) | Painted::Overlay) => {
                let own = direct::has_material_overlay(node).then(|| node.get_material_overlay()).flatten();
                direct::set_instance_overlay(instance, rid_of(own.as_ref()));
            }
            Some(Painted::Surfaces(count)) => {
                let present = Surfaces::of(node, self.known.kind);
                let count = if present.are_separate { count.min(present.each.len() as i32) } else { count };
                for index in 0..count {
                    let own = rid_of(own_material(node, self.known.kind, index).as_ref());
                    RenderingServer::singleton().instance_set_surface_override_material(instance, index, own);
                }
            }
            None => {}
        }
        if is_flashing && node.is_instance_valid() {
            self.painted = Some(silhouettes.paint(instance, &Surfaces::of(node, self.known.kind), wanted.flash));
        }
    }

    fn fade(&mut self, node: &Gd<GeometryInstance3D>, wanted: Appearance) {
        let instance = self.known.instance;
        if std::mem::replace(&mut self.is_faded, wanted.transparency > 0.0) || self.is_faded {
            let own = node.get_transparency();
            RenderingServer::singleton()
                .instance_geometry_set_transparency(instance, own + (1.0 - own) * wanted.transparency);
        }
        if std::mem::replace(&mut self.is_off, wanted.is_off) || self.is_off {
            // One that casts a shadow keeps it.
            let (mut server, own) = (RenderingServer::singleton(), node.get_cast_shadows_setting());
            let casts = own != ShadowCastingSetting::OFF;
            let setting = if wanted.is_off && casts { ShadowCastingSetting::SHADOWS_ONLY } else { own };
            server.instance_geometry_set_cast_shadows_setting(
                instance,
                rendering_server::ShadowCastingSetting::from_ord(setting.ord()),
            );
            if node.is_inside_tree() {
                server.instance_set_visible(instance, node.is_visible_in_tree() && (casts || !wanted.is_off));
            }
        }
    }
}
