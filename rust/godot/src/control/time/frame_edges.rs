//! Callbacks at the edges of a frame: as late as possible before the engine starts one, and as early as possible in it.
//!
//! The engine has no callback between two frames, but it hands out input there. So a marker event is queued on each
//! frame, and its arrival is the callback. The game's scripts don't get the marker.

use std::cell::{Cell, RefCell};

use godot::classes::{ClassDb, DisplayServer, Engine, Input, InputEvent, InputEventAction, RenderingServer};
use godot::prelude::*;

use crate::convert::{object_in, script_from};

const MARKER_ACTION: &str = "impact_frame_marker";

/// `InputEvent::DEVICE_ID_INTERNAL`. The engine keeps such events from scripts.
const INTERNAL_DEVICE: i32 = -2;

/// The points in a frame at which the listener is called.
pub enum Edge {
    /// The next thing that the engine does is to start a frame, unless an [`Edge::Input`] comes first.
    BeforeFrame,
    /// The game is about to get this event.
    Input(Gd<InputEvent>),
    /// The marker has arrived before the frame's end, because the game flushed the input. It must be queued again.
    FrameGoesOn,
    /// The engine has read the time scale and the tick rate. This may come several times in a frame.
    InFrame,
    PhysicsTick,
    /// The frame's ticks are over.
    Process,
    Quit,
}

/// Owns the connections for the callbacks. Dropping it disconnects them.
pub struct FrameEdges {
    listener: fn(Edge),
    connections: RefCell<Vec<(InstanceId, &'static str, Callable)>>,
    xr_interface: Option<Variant>,
}

thread_local! {
    /// The frame in which the marker was last queued.
    static QUEUED_IN: Cell<u64> = const { Cell::new(0) };
    /// The latest event that `replay` has sent, so that `receive` can keep it from the game.
    static REPLAYED: Cell<Option<InstanceId>> = const { Cell::new(None) };
    /// Whether the frame has been drawn, so that a deferred call may not run before the next one.
    static IS_DRAWN: Cell<bool> = const { Cell::new(false) };
}

impl FrameEdges {
    /// Call this outside the physics ticks.
    pub fn new(tree: &Gd<SceneTree>, listener: fn(Edge)) -> Self {
        let edges = Self { listener, connections: RefCell::default(), xr_interface: add_xr_interface(listener) };
        edges.connect(tree.clone().upcast(), "physics_frame", move |_| {
            listener(Edge::InFrame);
            listener(Edge::PhysicsTick);
        });
        edges.connect(tree.clone().upcast(), "process_frame", move |_| {
            listener(Edge::InFrame);
            listener(Edge::Process);
        });
        edges.connect(RenderingServer::singleton().upcast(), "frame_post_draw", |_| {
            IS_DRAWN.set(true);
            defer(|| IS_DRAWN.set(false));
        });
        if let Some(root) = tree.get_root() {
            edges.connect(root.upcast(), "tree_exiting", move |_| listener(Edge::Quit));
        }
        edges.ask_for_next_frame();
        edges
    }

    /// Requests an [`Edge::BeforeFrame`] at the end of this frame.
    pub fn ask_for_next_frame(&self) {
        // Each native window gets its own input, and a modal one gets all of it, so every window is connected.
        let display = DisplayServer::singleton();
        let attached = |&id: &i32| display.window_get_attached_instance_id_ex().window_id(id).done() as i64;
        let windows = display.get_window_list();
        let windows = windows.as_slice().iter().filter_map(|id| InstanceId::try_from_i64(attached(id)));
        let root = Engine::singleton().get_main_loop().and_then(|tree| tree.try_cast::<SceneTree>().ok()?.get_root());
        for id in windows.chain(root.map(|root| root.instance_id())) {
            let is_connected =
                |(own, signal, _): &(InstanceId, &str, Callable)| *own == id && *signal == "window_input";
            if !self.connections.borrow().iter().any(is_connected)
                && let Ok(window) = Gd::try_from_instance_id(id)
            {
                let listener = self.listener;
                self.connect(window, "window_input", move |arguments| receive(arguments, listener));
            }
        }
        QUEUED_IN.set(Engine::singleton().get_process_frames());
        queue_marker();
    }

    /// Whether `callable` is one of these callbacks.
    pub fn owns(&self, callable: &Callable) -> bool {
        self.connections.borrow().iter().any(|(.., own)| own == callable)
    }

    fn connect(&self, mut source: Gd<Object>, signal: &'static str, call: impl Fn(&[&Variant]) + 'static) {
        let callable = Callable::from_fn("Impact's clock", call);
        source.connect(signal, &callable);
        self.connections.borrow_mut().push((source.instance_id(), signal, callable));
    }
}

impl Drop for FrameEdges {
    fn drop(&mut self) {
        for (source, signal, callable) in self.connections.take() {
            if let Ok(mut source) = Gd::<Object>::try_from_instance_id(source) {
                source.disconnect(signal, &callable);
            }
        }
        if let Some(interface) = self.xr_interface.take() {
            call_xr_server("remove_interface", interface);
        }
    }
}

/// Queues the marker again, behind the input that is being handed out.
pub fn queue_marker() {
    let (mut input, mut marker) = (Input::singleton(), InputEventAction::new_gd());
    marker.set_action(MARKER_ACTION);
    // Without this setting, the engine would hand the marker out at once.
    let accumulates = input.is_using_accumulated_input();
    input.set_use_accumulated_input(true);
    input.parse_input_event(&marker);
    input.set_use_accumulated_input(accumulates);
}

/// Sends a key or gamepad event to `Input` again, at once, to update its state. The game's nodes don't get the event.
pub fn replay(event: &Gd<InputEvent>) {
    let (mut input, copy) = (Input::singleton(), event.duplicate_resource());
    REPLAYED.set(Some(copy.instance_id()));
    let accumulates = input.is_using_accumulated_input();
    input.set_use_accumulated_input(false);
    input.parse_input_event(&copy);
    input.set_use_accumulated_input(accumulates);
}

/// Clears an event's keys, button and axis. Marking it as internal isn't enough: built-in Controls get those events
/// too.
fn blank(mut event: Gd<InputEvent>) {
    event.set_device(INTERNAL_DEVICE);
    let blanks =
        [("keycode", 0), ("physical_keycode", 0), ("key_label", 0), ("unicode", 0), ("button_index", -1), ("axis", -1)];
    blanks.into_iter().for_each(|(name, value)| event.set(name, &value.to_variant()));
}

/// Handles a window's `window_input` signal. The event is a replayed one, the player's input, or the marker.
fn receive(arguments: &[&Variant], listener: fn(Edge)) {
    let Some(mut event) = arguments.first().and_then(|event| object_in::<InputEvent>(event)) else { return };
    if REPLAYED.get() == Some(event.instance_id()) {
        return blank(event);
    }
    if !event.clone().try_cast::<InputEventAction>().is_ok_and(|event| event.get_action() == MARKER_ACTION) {
        return listener(Edge::Input(event));
    }
    event.set_device(INTERNAL_DEVICE);
    let frame = Engine::singleton().get_process_frames();
    if frame != QUEUED_IN.get() {
        return listener(Edge::BeforeFrame);
    }
    // The game has flushed the input itself, within the frame. If the frame goes on, the marker is needed again.
    if IS_DRAWN.get() {
        listener(Edge::BeforeFrame);
    }
    defer(move || {
        if Engine::singleton().get_process_frames() == frame {
            listener(Edge::FrameGoesOn);
        }
    });
}

fn defer(call: impl Fn() + 'static) {
    Callable::from_fn("Impact's clock", move |_| call()).call_deferred(&[]);
}

/// Registers an XR interface, which the engine calls at the very start of each frame. Returns `None` in an engine built
/// without XR, where the first tick or `process_frame` signals the new frame instead.
///
/// The interface is a script, because a Rust class can't be registered where the engine lacks its base class.
fn add_xr_interface(listener: fn(Edge)) -> Option<Variant> {
    if !ClassDb::singleton().class_exists("XRInterfaceExtension") {
        return None;
    }
    let interface = script_from(include_str!("../../../scripts/frame_start.gd")).instantiate(&[]);
    object_in::<Object>(&interface)?
        .connect("frame_started", &Callable::from_fn("Impact's clock", move |_| listener(Edge::InFrame)));
    call_xr_server("add_interface", interface.clone());
    Some(interface)
}

fn call_xr_server(method: &str, interface: Variant) {
    // A render thread reads the list of interfaces.
    RenderingServer::singleton().force_sync();
    if let Some(mut server) = Engine::singleton().get_singleton("XRServer") {
        server.call(method, &[interface]);
    }
}
