//! The back end of [`Overrides`] for 3D instances: their transform, overlay material and transparency.

use std::rc::Rc;

use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::{GeometryInstance3D, RenderingServer, rendering_server};
use godot::prelude::*;
use impact_core::glam::Affine3A;
use impact_core::ids::NodeId;

use super::label::Glyphs;
use super::opacity::Appearance;
use super::silhouettes::{Painted, Silhouettes};
use super::skins::Skin;
use super::surfaces::{Surfaces, own_material, rid_of};
use crate::convert::{affine, transform_3d};
use crate::direct;
use crate::draw::overrides::Overrides;
use crate::scene::known::{KnownNodes, KnownSpatial};
use crate::scene::spatial_kind::SpatialKind;

/// What is wanted of one instance on this frame.
#[derive(Default)]
pub struct Changes {
    /// The transform to apply in world space, and how many levels above the instance its highest target is.
    overlay: Option<(Affine3A, u32)>,
    pub appearance: Appearance,
    /// Boxed, because no crowd has one.
    pub skin: Option<Box<Skin>>,
    /// The node's global transform, if the caller has just read it.
    pub own_transform: Option<Affine3A>,
}

impl Changes {
    /// Adds the overlay of a target that is `levels` above the instance. A higher target's overlay is applied later.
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

    /// This field and the three below say which of the instance's values in the server differ from its node's.
    is_moved: bool,
    painted: Option<Painted>,
    is_faded: bool,
    is_off: bool,
}

#[derive(Default)]
pub struct Instances(Overrides<Instance, Changes>);

impl Instances {
    pub fn begin_frame(&mut self) {
        self.0.begin_frame();
    }

    /// Finds or adds the instance of a target. `None` for a node that was freed before it was known.
    #[inline]
    pub fn index_of(&mut self, id: NodeId, known: &mut KnownNodes) -> Option<usize> {
        self.0.find(id).or_else(|| Some(self.0.add(id, Instance::new(known.spatial(id)?))))
    }

    pub fn index_of_known(&mut self, known: &Rc<KnownSpatial>) -> usize {
        self.0.find(known.id).unwrap_or_else(|| self.0.add(known.id, Instance::new(known.clone())))
    }

    pub fn node(&self, index: usize) -> &Rc<KnownSpatial> {
        &self.0.get(index).backend.known
    }

    /// Keeps the instance overridden on this frame. Returns its node, and its changes to fill in.
    #[inline]
    pub fn want(&mut self, index: usize) -> (&KnownSpatial, &mut Changes) {
        let entry = self.0.want(index);
        (&entry.backend.known, &mut entry.wanted)
    }

    pub fn of(&mut self, known: &Rc<KnownSpatial>) -> &mut Changes {
        let index = self.index_of_known(known);
        self.want(index).1
    }

    pub fn commit(&mut self, silhouettes: &mut Silhouettes, is_interpolating: bool) {
        // A node whose transform has just been read is alive.
        self.0.commit(
            |id, wanted, _| wanted.own_transform.is_some() || direct::is_alive(id),
            |_, instance, wanted| {
                instance.place(wanted, is_interpolating);
                let shows = wanted.skin.is_some()
                    || wanted.appearance.flash.w > 0.0
                    || wanted.appearance.transparency > 0.0
                    || wanted.appearance.is_off;
                if (shows || instance.painted.is_some() || instance.is_faded || instance.is_off)
                    && let Some(geometry) = &instance.known.clone().geometry
                {
                    instance.fade(geometry, wanted.appearance);
                    instance.paint(geometry, wanted.appearance, wanted.skin.as_deref(), silhouettes);
                }
            },
        );
    }
}

impl Instance {
    fn new(known: Rc<KnownSpatial>) -> Self {
        let (is_moved, painted, is_faded, is_off) = Default::default();
        Self { known, is_moved, painted, is_faded, is_off }
    }

    /// Writes the instance's transform with its overlay, or restores the node's own transform.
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

    /// Puts this frame's flash and skin on the instance, and restores the node's own materials where the last flash has ended.
    fn paint(
        &mut self,
        node: &Gd<GeometryInstance3D>,
        wanted: Appearance,
        skin: Option<&Skin>,
        silhouettes: &mut Silhouettes,
    ) {
        let (instance, is_flashing) = (self.known.instance, wanted.flash.w > 0.0);
        if let Some(Painted::Plain(features)) =
            self.painted.filter(|_| is_flashing && skin.is_none() && !direct::has_material_overlay(node))
        {
            return direct::set_instance_overlay(instance, silhouettes.lone_plain_flash(features, wanted.flash));
        }
        if self.painted.is_some() {
            let own = direct::has_material_overlay(node).then(|| node.get_material_overlay()).flatten();
            direct::set_instance_overlay(instance, rid_of(own.as_ref()));
        }
        match self.painted.take() {
            Some(Painted::Override) => RenderingServer::singleton()
                .instance_geometry_set_material_override(instance, rid_of(node.get_material_override().as_ref())),
            Some(Painted::Surfaces(count)) => {
                let present = Surfaces::of(node, &self.known);
                let count = match self.known.kind {
                    SpatialKind::Label => RenderingServer::singleton().mesh_get_surface_count(node.get_base()),
                    _ if present.are_separate => count.min(present.each.len() as i32),
                    _ => count,
                };
                for index in 0..count {
                    let own = rid_of(own_material(&self.known, index).as_ref());
                    RenderingServer::singleton().instance_set_surface_override_material(instance, index, own);
                }
            }
            _ => {}
        }
        if let Some(skin) = skin.filter(|_| node.is_instance_valid()) {
            self.painted = Some(silhouettes.paint_skin(instance, &Surfaces::of(node, &self.known), skin, wanted.flash));
            return;
        }
        if !is_flashing {
            return;
        }
        // A crowd shares few meshes and materials, and reading those takes many engine calls.
        let look = self.known.mesh.as_ref().and_then(direct::mesh_look);
        if let Some(&features) = look.and_then(|look| silhouettes.plain_meshes.get(&look)) {
            direct::set_instance_overlay(instance, silhouettes.lone_plain_flash(features, wanted.flash));
            self.painted = Some(Painted::Plain(features));
        } else if node.is_instance_valid() {
            let is_label = self.known.kind == SpatialKind::Label && node.get_material_override().is_none();
            self.painted = Some(if is_label {
                silhouettes.paint_label(instance, &Glyphs::of(&node.clone().cast(), node.get_base()), wanted.flash)
            } else {
                silhouettes.paint(instance, &Surfaces::of(node, &self.known), wanted.flash)
            });
            if let (Some(look), Some(Painted::Plain(features))) = (look, self.painted) {
                silhouettes.plain_meshes.insert(look, features);
            }
        }
    }

    /// Writes the instance's transparency, or hides it for a blink. Restores the node's own values afterwards.
    fn fade(&mut self, node: &Gd<GeometryInstance3D>, wanted: Appearance) {
        let instance = self.known.instance;
        if std::mem::replace(&mut self.is_faded, wanted.transparency > 0.0) || self.is_faded {
            let own = node.get_transparency();
            RenderingServer::singleton()
                .instance_geometry_set_transparency(instance, own + (1.0 - own) * wanted.transparency);
        }
        if std::mem::replace(&mut self.is_off, wanted.is_off) || self.is_off {
            // A hidden mesh still casts its shadow.
            let (mut server, own) = (RenderingServer::singleton(), node.get_cast_shadows_setting());
            let casts = own != ShadowCastingSetting::OFF && !wanted.is_gone;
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
