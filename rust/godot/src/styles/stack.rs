//! The styles of one play, and their merging.

use std::rc::Rc;

use impact_core::handle::kind;
use impact_core::style::{Style, Styled};

use super::layer::Layer;
use crate::handles::{self, Kind};

/// From the bottom to the top.
#[derive(Clone, Default)]
pub struct Stack {
    /// `pixel`, in a project that is set up for pixel art. It counts only if no other style has a drawing.
    pub(super) found: Option<Rc<Layer>>,
    pub(super) project: Option<Rc<Layer>>,
    pub target: Option<Rc<Layer>>,
    /// The styles of the groups around an effect, outermost first.
    pub groups: Vec<Rc<Layer>>,
    pub(super) play: Option<Rc<Layer>>,
}

impl Kind for kind::Stack {
    type Content = Stack;
}

impl Stack {
    pub fn of(styled: &Styled) -> Option<&Self> {
        styled.style.as_ref()?.stack.as_ref().map(handles::open)
    }

    fn chosen(&self) -> impl Iterator<Item = &Rc<Layer>> {
        self.project.iter().chain(&self.target).chain(&self.groups).chain(&self.play)
    }

    /// The styles that count, from the bottom. One that is in the stack twice counts in its higher place.
    pub fn layers(&self) -> impl Iterator<Item = &Rc<Layer>> {
        let found = self.found.iter().filter(|_| self.chosen().all(|layer| layer.values.drawing.is_none()));
        let is_last = |index: usize, layer| !self.chosen().skip(index + 1).any(|above| Rc::ptr_eq(above, layer));
        found.chain(
            self.chosen().enumerate().filter(move |&(index, layer)| is_last(index, layer)).map(|(_, layer)| layer),
        )
    }

    pub(super) fn is_empty(&self) -> bool {
        self.found.is_none() && self.chosen().next().is_none()
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        let single = |stack: &Self| {
            [&stack.found, &stack.project, &stack.target, &stack.play].map(|layer| layer.as_ref().map(Rc::as_ptr))
        };
        single(self) == single(other) && self.groups.iter().map(Rc::as_ptr).eq(other.groups.iter().map(Rc::as_ptr))
    }

    pub(super) fn merged(self) -> Style {
        let mut merged = Style::default();
        self.layers().for_each(|layer| merged.cover_with(&layer.values));
        self.target.iter().for_each(|target| merged.keep_debris_of(&target.values));
        Style { stack: Some(handles::wrap(self)), ..merged }
    }
}
