//! The nodes through which a game uses the server. `DamageNumberLayer`, which the server uses, is in `draw`.

mod bar_trail;
mod buttons;
mod catch_up;
mod counter;
mod player;
mod settings_panel;
mod settings_preview;
mod shake_camera;
