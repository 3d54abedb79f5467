//! A target's tree of nodes as canvas items of Impact's own, which can be shown after the target has moved or gone.
//!
//! Each node becomes one item with the same settings, so the engine sorts, clips and tints the copy as it does the
//! original.

use godot::classes::canvas_item::{ClipChildrenMode, TextureFilter, TextureRepeat};
use godot::classes::rendering_server::{CanvasGroupMode, CanvasItemTextureFilter, CanvasItemTextureRepeat};
use godot::classes::{CanvasGroup, CanvasItem, Control, Material, RenderingServer};
use godot::prelude::*;
use impact_core::ids::NodeId;

use super::materials::material_in_use;
use super::pictures::Picture;
use super::siblings::SiblingPlace;
use crate::convert::id_of;
use crate::draw::owned::Owned;
use crate::scene::item_kind::control_transform;
use crate::scene::parts::{self, IGNORE_GROUP, NO_FLASH_GROUP, ancestry};
use crate::scene::textures::{owns_viewport, with_snapshots};

/// What a node does to its children, besides transforming and tinting them.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Plain,
    /// A Control that clips its children to its rectangle.
    ClipRect,
    /// A CanvasGroup or a node with `clip_children`, whose material must not be replaced.
    /// The value is the node's rectangle, if the node is also drawn itself.
    Group(Option<Rect2>),
}

/// The copy of one node.
pub struct Piece {
    pub item: Owned,
    pub original: NodeId,
    /// The index of the parent piece. `None` for the first piece.
    pub parent: Option<usize>,
    pub seat: SiblingPlace,
    pub transform: Transform2D,
    pub modulate: Color,
    pub role: Role,
    /// The original's material, from which the caller makes the piece's material.
    pub material: Option<Gd<Material>>,
    pub picture: Option<Picture>,
    /// False for a part in the group `impact_no_flash`.
    pub flashes: bool,
    /// Whether the node is text or a bar, which belongs to a character but is not its body.
    pub is_caption: bool,
    /// Whether `follow` redraws the picture, so that it keeps up with the original's animation.
    pub is_sprite: bool,
}

/// The copy of a target's tree, as a list of pieces. Parents come before their children.
pub struct Mirror {
    pub pieces: Vec<Piece>,
    /// The index of the target's piece. The pieces before it are its ancestors, which show nothing themselves.
    pub target: usize,
    /// The index of the piece with the largest picture, which a player sees as the target.
    pub main: usize,
    /// How the main piece ranks: whether it is not a Control, and then its area.
    main_size: (bool, f32),
    /// Whether viewport textures are replaced by snapshots, because their viewports are freed with the target.
    pub takes_snapshots: bool,
}

impl Mirror {
    /// Copies `target` and its parts. A copy that `outlasts` its target also gets pieces for the target's ancestors.
    /// The first piece has no parent in the server yet.
    pub fn of(target: &Gd<CanvasItem>, outlasts: bool) -> Self {
        let above: Vec<_> = ancestry(target).skip(1).filter(|_| outlasts).collect();
        let mut mirror = Self {
            pieces: Vec::new(),
            target: above.len(),
            main: above.len(),
            main_size: (false, 0.0),
            takes_snapshots: outlasts && owns_viewport(&target.clone().upcast()),
        };
        above.iter().rev().enumerate().for_each(|(depth, node)| mirror.add(node, depth.checked_sub(1)));
        // An ancestor with `clip_children` must still clip the copy, but must not be drawn itself.
        for (piece, node) in mirror.pieces.iter_mut().zip(above.iter().rev()) {
            if node.is_instance_valid() && node.get_clip_children_mode() != ClipChildrenMode::DISABLED {
                piece.draw_as(node, false);
                RenderingServer::singleton()
                    .canvas_item_set_canvas_group_mode(piece.item.0, CanvasGroupMode::CLIP_ONLY);
                piece.role = Role::Group(None);
            }
        }
        mirror.add_with_children(target, mirror.target.checked_sub(1));
        mirror
    }

    /// The global transform of each piece, if the first piece's parent has the transform `above`.
    pub fn places(&self, above: Transform2D) -> Vec<Transform2D> {
        let mut places = Vec::<Transform2D>::with_capacity(self.pieces.len());
        for piece in &self.pieces {
            places.push(piece.parent.map_or(above, |parent| places[parent]) * piece.transform);
        }
        places
    }

    fn add_with_children(&mut self, node: &Gd<CanvasItem>, parent: Option<usize>) {
        let place = self.pieces.len();
        self.add(node, parent);
        self.pieces[place].draw_as(node, self.takes_snapshots);
        if self.pieces[place].picture.is_some() && node.is_instance_valid() {
            // A Control, such as a health bar or a name, ranks below any other picture, whatever its size.
            let area = parts::drawn_rect(node).map_or(0.0, |rect| (node.get_global_transform() * rect).area());
            let size = (!node.is_class("Control"), area);
            if size > self.main_size {
                (self.main, self.main_size) = (place, size);
            }
        }
        // A scripted texture or style box has run by now, and may have freed any node.
        let children = if node.is_instance_valid() { node.get_children().iter_shared().collect() } else { Vec::new() };
        for child in
            children.into_iter().filter(Gd::is_instance_valid).filter_map(|child| child.try_cast::<CanvasItem>().ok())
        {
            if child.is_visible() && !child.is_set_as_top_level() && !child.is_in_group(IGNORE_GROUP) {
                self.add_with_children(&child, Some(place));
            }
        }
    }

    fn add(&mut self, node: &Gd<CanvasItem>, parent: Option<usize>) {
        let item = Owned::item(parent.map_or(Rid::Invalid, |parent| self.pieces[parent].item.0));
        let (mut server, rid) = (RenderingServer::singleton(), item.0);
        server.canvas_item_set_draw_index(rid, node.get_index_ex().include_internal(true).done());
        server.canvas_item_set_z_as_relative_to_parent(rid, node.is_z_relative());
        server.canvas_item_set_draw_behind_parent(rid, node.is_draw_behind_parent_enabled());
        server.canvas_item_set_sort_children_by_y(rid, node.is_y_sort_enabled());
        server.canvas_item_set_visibility_layer(rid, node.get_visibility_layer());
        let control = node.clone().try_cast::<Control>().ok();
        if let Some(control) = &control {
            server.canvas_item_set_custom_rect_ex(rid, true).rect(Rect2::new(Vector2::ZERO, control.get_size())).done();
            server.canvas_item_set_clip(rid, control.is_clipping_contents());
        }
        let mut piece = Piece {
            item,
            original: id_of(node),
            parent,
            seat: SiblingPlace::of(node),
            transform: Transform2D::IDENTITY,
            modulate: Color::WHITE,
            role: if control.is_some_and(|control| control.is_clipping_contents()) {
                Role::ClipRect
            } else {
                Role::Plain
            },
            material: None,
            picture: None,
            is_caption: ["Label", "RichTextLabel", "Range"].iter().any(|&class| node.is_class(class)),
            flashes: !node.is_in_group(NO_FLASH_GROUP),
            is_sprite: !self.takes_snapshots && (node.is_class("Sprite2D") || node.is_class("AnimatedSprite2D")),
        };
        piece.follow(node);
        self.pieces.push(piece);
    }
}

impl Piece {
    /// Copies the values of `node` that an animation may change: transform, tints, z-index and sprite frame.
    pub fn follow(&mut self, node: &Gd<CanvasItem>) {
        let (mut server, item) = (RenderingServer::singleton(), self.item.0);
        self.transform =
            node.clone().try_cast::<Control>().map_or(node.get_transform(), |control| control_transform(&control));
        self.modulate = node.get_modulate();
        server.canvas_item_set_transform(item, self.transform);
        server.canvas_item_set_modulate(item, self.modulate);
        server.canvas_item_set_self_modulate(item, node.get_self_modulate());
        server.canvas_item_set_z_index(item, node.get_z_index());
        if self.is_sprite && self.picture.is_some() {
            server.canvas_item_clear(item);
            self.picture = Picture::of(node, item, false);
        }
    }

    /// Whether the piece draws something with a material that Impact may replace.
    pub fn is_painted(&self) -> bool {
        self.picture.is_some() && !matches!(self.role, Role::Group(_))
    }

    /// Gives the piece the material, texture settings, clipping and picture of `node`.
    fn draw_as(&mut self, node: &Gd<CanvasItem>, takes_snapshots: bool) {
        let (mut server, item) = (RenderingServer::singleton(), self.item.0);
        self.material = material_in_use(node).map(|own| if takes_snapshots { with_snapshots(own) } else { own });
        server.canvas_item_set_material(item, self.material.as_ref().map_or(Rid::Invalid, |own| own.get_rid()));
        if self.material.is_some() {
            for uniform in server.canvas_item_get_instance_shader_parameter_list(node.get_canvas_item()).iter_shared() {
                let name: StringName =
                    uniform.get("name").and_then(|name| name.try_to_relaxed().ok()).unwrap_or_default();
                server.canvas_item_set_instance_shader_parameter(
                    item,
                    &name,
                    &node.get_instance_shader_parameter(&name),
                );
            }
        }
        server.canvas_item_set_light_mask(item, node.get_light_mask());
        if let Some(filter) =
            ancestry(node).map(|one| one.get_texture_filter()).find(|&one| one != TextureFilter::PARENT_NODE)
        {
            server.canvas_item_set_default_texture_filter(item, CanvasItemTextureFilter::from_ord(filter.ord()));
        }
        if let Some(repeat) =
            ancestry(node).map(|one| one.get_texture_repeat()).find(|&one| one != TextureRepeat::PARENT_NODE)
        {
            server.canvas_item_set_default_texture_repeat(item, CanvasItemTextureRepeat::from_ord(repeat.ord()));
        }
        let clipping = node.get_clip_children_mode();
        if let Ok(group) = node.clone().try_cast::<CanvasGroup>() {
            let mode = server.canvas_item_set_canvas_group_mode_ex(item, CanvasGroupMode::TRANSPARENT).fit_empty(true);
            mode.clear_margin(group.get_clear_margin())
                .fit_margin(group.get_fit_margin())
                .blur_mipmaps(group.is_using_mipmaps())
                .done();
            self.role = Role::Group(None);
        } else if clipping != ClipChildrenMode::DISABLED {
            server.canvas_item_set_canvas_group_mode(item, CanvasGroupMode::from_ord(clipping.ord()));
            self.role = Role::Group(parts::drawn_rect(node).filter(|_| clipping == ClipChildrenMode::AND_DRAW));
        }
        self.picture = Picture::of(node, item, takes_snapshots);
    }
}
