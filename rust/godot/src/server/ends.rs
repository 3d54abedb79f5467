//! Stopping plays, and telling the game that they have ended.

use godot::prelude::*;
use impact_core::ids::{NodeId, PlayId};
use impact_core::runner::Runner;

use super::rig::Rig;

impl Rig {
    pub fn is_playing(&self, id: PlayId) -> bool {
        self.with_stage(|stage| stage.runner.is_playing(id)).unwrap_or(false)
    }

    pub fn stop(&self, id: PlayId, fade: f32) {
        if !self.is_playing(id) {
            return;
        }
        if fade > 0.0 {
            self.with_stage(|stage| stage.particles.each_pool(|pool| pool.fade(id, fade)));
        }
        self.end(|runner| runner.stop(id, fade));
    }

    pub fn stop_loops(&self, id: PlayId) {
        self.with_stage(|stage| stage.runner.stop_loops(id));
    }

    pub(super) fn stop_on(&self, target: NodeId) {
        self.end(|runner| runner.stop_on(target));
    }

    pub(super) fn stop_all(&self) {
        self.end(|runner| {
            runner.stop_all();
            runner.totals.clear();
        });
    }

    fn end(&self, end: impl FnOnce(&mut Runner)) {
        self.with_stage(|stage| stage.end_plays(end));
        self.announce_ends();
    }

    pub fn notify_at_end(&self, id: PlayId, listener: Callable) {
        self.listeners.borrow_mut().insert(id, listener);
    }

    /// Emits `finished` for each play that has ended. Ends that a listener causes join the queue.
    pub(super) fn announce_ends(&self) {
        self.with_stage(|stage| self.ended.borrow_mut().extend(stage.runner.finished.drain(..)));
        if self.ended.borrow().is_empty() || self.announcing.replace(true) {
            return;
        }
        let signal = StringName::from("finished");
        while let Some(id) = { self.ended.borrow_mut().pop_front() } {
            self.emit(&signal, &[id.0.to_variant()]);
            let listener = self.listeners.borrow_mut().remove(&id).filter(Callable::is_valid);
            listener.inspect(|listener| _ = self.calling_back(|| listener.call(&[id.0.to_variant()])));
        }
        self.announcing.set(false);
    }

    pub(super) fn emit(&self, signal: &StringName, arguments: &[Variant]) {
        // A listener may have freed the server.
        if let Ok(mut server) = Gd::<Object>::try_from_instance_id(self.server) {
            self.calling_back(|| server.emit_signal(signal, arguments));
        }
    }

    pub(super) fn calling_back<R>(&self, call: impl FnOnce() -> R) -> R {
        let outer = self.in_callback.replace(true);
        let result = call();
        self.in_callback.set(outer);
        result
    }
}
