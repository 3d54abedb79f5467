//! Finds the size of the game's own pixels on a canvas, for the pixel drawing.

use godot::classes::{CanvasItem, Viewport};
use godot::prelude::*;
use impact_core::brush::{Brush, PIXEL_ROWS};
use impact_core::hit::Place;
use impact_core::ids::SpaceId;
use rustc_hash::FxHashMap;

use super::Scene;
use super::spaces::Canvas;
use super::views::size_of;
use crate::direct;

/// A canvas is searched again after this many frames.
const KEPT_FOR: u64 = 60;

/// The search looks at this many nodes at most, and at this many children of each.
const MOST_NODES: usize = 300;
const MOST_CHILDREN: i32 = 24;

/// A view of up to this many canvas units in height has pixels of one unit. A larger view whose sprites are not
/// enlarged has no pixel art.
const MOST_ROWS: f32 = 560.0;

const PICTURES: [&str; 4] = ["Sprite2D", "AnimatedSprite2D", "TileMapLayer", "TextureRect"];

/// By canvas: the size of its pixels, and the frame until which that will do.
#[derive(Default)]
pub struct Grids(FxHashMap<SpaceId, (f32, u64)>);

impl Scene {
    /// `brush`, with the grid that it has at `place`.
    #[inline]
    pub fn brush_at(&mut self, brush: Brush, place: Option<&Place>) -> Brush {
        match place {
            Some(place) if place.in_world.is_some() => Brush { grid: 0.0, ..brush },
            Some(place) if brush.is_pixel() && brush.grid == 0.0 => {
                Brush { grid: self.spaces.canvas(place.space).map_or(1.0, |canvas| self.grids.of(&canvas)), ..brush }
            }
            _ => brush,
        }
    }

    /// The side of one of the game's pixels in `viewport`, in view heights. 0 unless `brush` is the pixel drawing.
    pub fn view_grid(&mut self, viewport: &Gd<Viewport>, brush: Brush) -> f32 {
        let Some(canvas) = brush.is_pixel().then(|| self.spaces.canvas_of_viewport(viewport)).flatten() else {
            return 0.0;
        };
        let (height, stretch) = (size_of(viewport).y, viewport.get_stretch_transform().b.length().max(1e-3));
        if viewport.get_camera_3d().is_some() {
            return (height * stretch / PIXEL_ROWS).round().max(1.0) / (height * stretch);
        }
        let grid = if brush.grid > 0.0 { brush.grid } else { self.grids.of(&canvas) };
        (grid * viewport.get_canvas_transform().b.length()).max(1.0 / stretch) / height
    }
}

impl Grids {
    fn of(&mut self, canvas: &Canvas) -> f32 {
        let frame = direct::process_frames();
        if let Some(&(grid, _)) = self.0.get(&canvas.id).filter(|(_, until)| frame < *until) {
            return grid;
        }
        self.0.retain(|_, (_, until)| frame < *until);
        let mut scales = Vec::new();
        canvas.root().inspect(|root| add_scales(root, &mut { MOST_NODES }, &mut scales));
        // Enlarged bosses and shrunken pickups are fewer than the rest.
        let commonest = scales
            .iter()
            .copied()
            .max_by_key(|&scale| (scales.iter().filter(|&&other| other == scale).count(), -scale));
        let (scale, rows) = (commonest.unwrap_or(1) as f32, canvas.rows);
        let grid = if scale > 1.0 || rows <= MOST_ROWS { scale } else { (rows / PIXEL_ROWS).round() };
        self.0.insert(canvas.id, (grid, frame + KEPT_FOR));
        grid
    }
}

/// Adds the whole scale of each picture below `node` that is on the same canvas. `left` counts the nodes still to see.
fn add_scales(node: &Gd<Node>, left: &mut usize, scales: &mut Vec<i32>) {
    for child in (0..node.get_child_count().min(MOST_CHILDREN)).filter_map(|index| node.get_child(index)) {
        let Some(rest) = left.checked_sub(1) else { return };
        *left = rest;
        match child.clone().try_cast::<CanvasItem>() {
            Ok(item) if !item.is_visible() => continue,
            Ok(item) if PICTURES.iter().any(|&class| item.is_class(class)) => {
                scales.push((item.get_global_transform().b.length().round() as i32).max(1));
            }
            Err(other) if other.is_class("CanvasLayer") || other.is_class("Viewport") => continue,
            _ => {}
        }
        add_scales(&child, left, scales);
    }
}
