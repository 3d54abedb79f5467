//! Engine objects that the core carries from an effect to its applier, and never looks into.

use std::any::Any;
use std::marker::PhantomData;
use std::rc::Rc;

/// An engine object of one [`kind`]. The binding's `handles.rs` gives each kind exactly one type of content.
pub struct Handle<Kind>(Rc<dyn Any>, PhantomData<Kind>);

impl<Kind> Handle<Kind> {
    pub fn new(content: impl Any) -> Self {
        Self(Rc::new(content), PhantomData)
    }

    pub fn content(&self) -> &dyn Any {
        &*self.0
    }
}

impl<Kind> Clone for Handle<Kind> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

pub mod kind {
    pub enum AudioBus {}
    /// The two nodes that a trail is swept between.
    pub enum Blade {}
    pub enum BoneName {}
    pub enum Font {}
    pub enum Method {}
    /// The path from a target to the node that a group plays on.
    pub enum NodePath {}
    pub enum Property {}
    /// The binding's record of a call to `play`. It is used to aim later effects, and to name the recipe in a warning.
    pub enum Request {}
    pub enum Scene {}
    pub enum Script {}
    /// How a sound is played: its bus, and whether it loops.
    pub enum Sound {}
    /// The styles that one merged style is made from.
    pub enum Stack {}
    pub enum Stream {}
    /// A style as a group names it.
    pub enum StyleName {}
    pub enum Texture {}
}
