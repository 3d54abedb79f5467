//! Works out a play's look, from its styles and its target.

use std::rc::Rc;

use godot::prelude::*;
use impact_core::effect::Spec;
use impact_core::hit::{Hit, Place};
use impact_core::roles::Role;
use impact_core::style::Styled;

use super::later::LateAimer;
use super::options::{Options, Skips};
use crate::direct;
use crate::recipes::Compiled;
use crate::scene::Scene;
use crate::scene::known::Known;
use crate::styles::{Layer, Stack};

/// The look of a new play, without its brush. That needs the play's place.
#[inline]
pub fn of_call(
    recipe: &Compiled,
    target: Option<&Known>,
    options: &Options,
    frame: u64,
    aimer: &mut LateAimer,
) -> Styled {
    let stack = aimer.styles.stack(target.map(Known::node).as_deref(), options.style.as_ref(), frame);
    let (style, style_strength) = (aimer.styles.merge(stack), recipe.style_strength);
    let mut styled = Styled { style, style_strength, color: options.color, ..Styled::default() };
    let has_debris = recipe.has_debris || hit_styles(&styled).any(|layer| layer.effects.has_debris);
    if has_debris && styled.style.as_ref().is_none_or(|style| style.color(Role::Debris).is_none()) {
        styled.of_target = target.and_then(|target| aimer.scene.colors_of(target));
    }
    styled
}

#[inline]
pub fn choose_brush(styled: &mut Styled, place: Option<&Place>, scene: &mut Scene) {
    styled.brush = styled.style.as_ref().map(|style| scene.brush_at(style.brush(), place)).unwrap_or_default();
}

/// Gives a group's effects the style and the colours of the node that they play on.
pub(super) fn move_to(styled: &mut Styled, node: &Known, aimer: &mut LateAimer) {
    let mut stack = Stack::of(styled).cloned().unwrap_or_default();
    stack.target = aimer.styles.of_node(&node.node(), direct::process_frames());
    styled.style = aimer.styles.merge(stack);
    styled.of_target = styled.of_target.and_then(|_| aimer.scene.colors_of(node));
}

/// Adds a group's `style` to the styles of `hit`. Returns the style, unless the hit has it already.
pub(super) fn add_group(hit: &mut Hit, style: &Variant, aimer: &mut LateAimer) -> Option<Rc<Layer>> {
    let layer = aimer.styles.over_project("an ImpactGroup's style", style, direct::process_frames())?;
    let mut stack = Stack::of(&hit.styled).cloned().unwrap_or_default();
    let is_new = !stack.layers().any(|other| Rc::ptr_eq(other, &layer));
    stack.groups.push(layer.clone());
    hit.styled.style = aimer.styles.merge(stack);
    choose_brush(&mut hit.styled, hit.place.as_ref(), aimer.scene);
    is_new.then_some(layer).filter(|_| hit.styled.style_strength > 0.0)
}

/// The styles that add their effects to the play. There are none unless its recipe is a hit.
#[inline]
pub fn hit_styles(styled: &Styled) -> impl Iterator<Item = &Rc<Layer>> {
    Stack::of(styled).filter(|_| styled.style_strength > 0.0).into_iter().flat_map(Stack::layers)
}

/// The effects that `styles` add to `hit`.
pub fn added_effects<'a>(
    styles: impl Iterator<Item = &'a Rc<Layer>>,
    hit: &Hit,
    skips: &Skips,
) -> impl Iterator<Item = Rc<Spec>> {
    let (strength, has_3d_target) = (hit.styled.style_strength, hit.is_3d() && hit.target.is_some());
    styles.flat_map(move |layer| {
        let effects = layer.effects_at(strength);
        (0..effects.len()).filter_map(move |index| {
            let (name, effect) = &effects[index];
            skips.let_play(name, has_3d_target).then(|| effect.clone())
        })
    })
}
