//! Emits the server's signals, and limits how many plays the game can start from Impact's callbacks.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use godot::prelude::*;
use impact_core::ids::PlayId;
use rustc_hash::FxHashMap;

/// How many plays the game can start in one frame from Impact's own signals and custom effects.
const MAX_CALLBACK_PLAYS: u32 = 4096;

pub struct Events {
    server: InstanceId,
    /// Plays that have ended, and whose `finished` is still to come.
    ended: RefCell<VecDeque<PlayId>>,
    is_announcing: Cell<bool>,
    /// Callables that wait for one play's end, and get its id. A listener to `finished` would be called for every play.
    listeners: RefCell<FxHashMap<PlayId, Callable>>,
    is_hit_stopped: Cell<bool>,
    /// Whether the game's code is running inside Impact's, and how many plays it has started on this frame.
    is_in_callback: Cell<bool>,
    callback_plays: Cell<u32>,
}

/// Sets a flag until it is dropped, and then restores the flag's old value, also after a panic.
struct Raised<'a> {
    flag: &'a Cell<bool>,
    before: bool,
}

impl Events {
    pub fn new(server: InstanceId) -> Self {
        let (ended, is_announcing, listeners, is_hit_stopped, is_in_callback, callback_plays) = Default::default();
        Self { server, ended, is_announcing, listeners, is_hit_stopped, is_in_callback, callback_plays }
    }

    pub fn begin_frame(&self) {
        self.callback_plays.set(0);
    }

    /// Counts a play. Returns false where the game's callbacks have started too many.
    pub fn admit_play(&self) -> bool {
        !self.is_in_callback.get() || self.callback_plays.replace(self.callback_plays.get() + 1) < MAX_CALLBACK_PLAYS
    }

    /// Runs `call`, in which the game's code may run. Plays that start meanwhile count toward `MAX_CALLBACK_PLAYS`.
    pub fn calling_back<R>(&self, call: impl FnOnce() -> R) -> R {
        let _raised = Raised::new(&self.is_in_callback);
        call()
    }

    pub fn is_hit_stopped(&self) -> bool {
        self.is_hit_stopped.get()
    }

    pub fn announce_hit_stop(&self, is_stopped: bool) {
        if self.is_hit_stopped.replace(is_stopped) != is_stopped {
            self.emit(&if is_stopped { "hit_stop_started" } else { "hit_stop_ended" }.into(), &[]);
        }
    }

    pub fn notify_at_end(&self, id: PlayId, listener: Callable) {
        self.listeners.borrow_mut().insert(id, listener);
    }

    pub fn note_ends(&self, ids: impl Iterator<Item = PlayId>) {
        self.ended.borrow_mut().extend(ids);
    }

    /// Emits `finished` for each play that has ended. Ends that a listener causes join the queue.
    pub fn announce_ends(&self) {
        if self.ended.borrow().is_empty() || self.is_announcing.get() {
            return;
        }
        let _raised = Raised::new(&self.is_announcing);
        let signal = StringName::from("finished");
        if self.listeners.borrow().is_empty() && !self.server().is_some_and(|server| server.has_connections(&signal)) {
            return self.ended.borrow_mut().clear();
        }
        while let Some(id) = { self.ended.borrow_mut().pop_front() } {
            self.emit(&signal, &[id.0.to_variant()]);
            let listener = self.listeners.borrow_mut().remove(&id);
            if let Some(listener) = listener.filter(Callable::is_valid) {
                self.calling_back(|| listener.call(&[id.0.to_variant()]));
            }
        }
    }

    fn server(&self) -> Option<Gd<Object>> {
        Gd::try_from_instance_id(self.server).ok()
    }

    fn emit(&self, signal: &StringName, arguments: &[Variant]) {
        if let Some(mut server) = self.server() {
            self.calling_back(|| server.emit_signal(signal, arguments));
        }
    }
}

impl<'a> Raised<'a> {
    fn new(flag: &'a Cell<bool>) -> Self {
        Self { flag, before: flag.replace(true) }
    }
}

impl Drop for Raised<'_> {
    fn drop(&mut self) {
        self.flag.set(self.before);
    }
}
