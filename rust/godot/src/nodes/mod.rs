//! The nodes through which a game uses the server. `DamageNumberLayer`, which the server uses, is in `draw`.

mod player;
mod settings_panel;
mod settings_preview;
mod shake_camera;
