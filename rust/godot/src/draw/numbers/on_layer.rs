//! The damage numbers of one layer: each is written out, set in glyphs, and given a place.

use godot::classes::TranslationServer;
use godot::prelude::*;
use impact_core::glam::Mat4;
use impact_core::hit::Caption;
use impact_core::ids::{PlayId, SpaceId};
use impact_core::numbers::NumberSpawn;
use impact_core::numbers::glyph_atlas;
use impact_core::numbers::layout::{Layout, Placement};
use impact_core::numbers::text::AMOUNT;
use impact_core::particles::Landing;
use impact_core::runner::Runner;
use impact_core::time::Step;
use rustc_hash::{FxHashMap, FxHashSet};

use super::followers::Followers;
use super::glyphs::GlyphDelay;
use super::layer::NumberStyle;
use super::typesetter::Typesetter;
use crate::convert::{color, rgba};
use crate::draw::batches::Batch;
use crate::draw::batches::{MAX_RECORDS, make_room};
use crate::draw::batches::{Zone, ZoneList, Zones};
use crate::draw::data_texture::DataTexture;
use crate::draw::shaders::{Program, Shaders};
use crate::handles;
use crate::scene::known::Known;
use impact_core::numbers::typesetting::{Line, NumberBody, Typesetting};

/// How many numbers can wait for their glyphs.
const MAX_WAITING: usize = 4096;

/// How a layer's numbers are seen on this frame.
pub struct Screen {
    pub space: SpaceId,
    /// The transform from a hit's position to the viewport.
    pub to_screen: Mat4,
    /// How many of the viewport's units one unit of the layer covers.
    pub zoom: f32,
    pub zones: ZoneList,
}

/// Where a number begins.
#[derive(Clone)]
pub struct Start {
    pub landing: Landing,
    /// The gap between the hit and the number, in a recipe's pixels.
    pub clearance: f32,
    pub followed: Option<Known>,
}

#[derive(Default)]
pub struct Losses {
    /// How many numbers were lost to a capacity.
    pub dropped: usize,
    /// How many numbers the mixer's layout has left out or removed.
    pub held_back: usize,
    /// The plays whose new numbers the layout has left out.
    pub crowded_out: Vec<PlayId>,
}

pub struct LayerNumbers {
    pub batch: Batch,
    pub followers: Followers,
    /// Whether the layer has been told to draw the batch.
    pub is_shown: bool,
    style: NumberStyle,
    /// The outline's colour that the shader has, and the id of the palette that it is from, or 0.
    outline: Option<(Color, u64)>,
    typesetter: Typesetter,
    atlas: DataTexture,
    table: DataTexture,
    /// Finds a free place for each number. `None` with the mixer off.
    layout: Option<Layout>,
    space: SpaceId,
    zoom: f32,
    /// For numbers of 3D hits, the projection from the world to the canvas.
    to_canvas: Option<Mat4>,
    /// The numbers whose glyphs aren't ready.
    waiting: Vec<(NumberSpawn, Start)>,
    /// The tags of the numbers that were merged into a new one, or removed to make room, on this frame.
    removed: FxHashSet<u64>,
    losses: Losses,
    /// The translation of each format that was used on this frame.
    translations: FxHashMap<String, String>,
    /// The text and the glyphs of the number that is being added.
    text: String,
    line: Line,
}

impl LayerNumbers {
    pub fn new(style: NumberStyle, shaders: &mut Shaders) -> Self {
        Self {
            batch: Batch::new(Program::Numbers, shaders),
            outline: None,
            followers: Followers::default(),
            is_shown: false,
            style,
            typesetter: Typesetter::default(),
            atlas: DataTexture::picture(glyph_atlas::WIDTH),
            table: DataTexture::table(),
            layout: None,
            space: SpaceId::default(),
            zoom: 1.0,
            to_canvas: None,
            waiting: Vec::new(),
            removed: FxHashSet::default(),
            losses: Losses::default(),
            translations: FxHashMap::default(),
            text: String::new(),
            line: Line::default(),
        }
    }

    pub fn restyle(&mut self, style: NumberStyle) {
        self.style = style;
    }

    /// Gives the shader the layer's outline colour, or the nearest one in the palette of the newest number.
    fn choose_outline(&mut self, spawn: &NumberSpawn) {
        let (own, palette) = (self.style.outline_color, spawn.style.as_ref().and_then(|style| style.palette.as_ref()));
        let wanted = Some((own, palette.map_or(0, |(_, id)| *id)));
        if std::mem::replace(&mut self.outline, wanted) != wanted {
            let shown = palette.map_or(own, |(palette, _)| color(palette.nearest(rgba(own))));
            self.batch.material.set_shader_parameter("outline_color", &shown.to_variant());
        }
    }

    /// Sets how the numbers are seen on this frame, and turns the layout on or off with the mixer.
    pub fn look(&mut self, screen: Screen, is_mixing: bool) {
        (self.space, self.zoom) = (screen.space, screen.zoom);
        self.layout = is_mixing.then(|| self.layout.take().unwrap_or_default());
        if let Some(layout) = &mut self.layout {
            layout.look(screen.to_screen, screen.zones.iter().filter_map(|zone| zone.on_screen(screen.to_screen)));
        }
    }

    pub fn project(&mut self, to_canvas: Option<Mat4>) {
        self.to_canvas = to_canvas;
        let projection = Projection::new(to_canvas.unwrap_or_default().to_cols_array_2d().map(Vector4::from_array));
        self.batch.material.set_shader_parameter("to_canvas", &projection.to_variant());
    }

    pub fn count(&self) -> usize {
        self.batch.pool.live()
    }

    pub fn clear(&mut self) {
        self.batch.pool.retain_tags(|_| false);
        (self.waiting, self.layout) = Default::default();
    }

    /// Starts a frame, and tries the waiting numbers again. The wait shortens their life, so they end with their plays.
    pub fn begin_frame(&mut self, runner: &Runner, step: Step) {
        self.typesetter.begin_frame();
        self.translations.clear();
        self.followers.retain(|play| runner.is_playing(play));
        if let Some(layout) = &mut self.layout {
            layout.advance(step, |play| runner.is_playing(play));
        }
        for (mut spawn, start) in std::mem::take(&mut self.waiting) {
            spawn.launch.life -= step.per_clock()[spawn.launch.clock.index()];
            match runner.fade_rate(spawn.launch.play) {
                Some(0.0) if spawn.launch.life > 0.1 => self.add(&spawn, &start),
                Some(0.0) => self.losses.dropped += 1,
                _ => {}
            }
        }
    }

    pub fn add(&mut self, spawn: &NumberSpawn, start: &Start) {
        self.removed.extend(spawn.replaces);
        self.choose_outline(spawn);
        match self.typeset(spawn, &start.landing) {
            Some(setting) => self.place(spawn, start, &setting),
            None if self.waiting.len() < MAX_WAITING => self.waiting.push((spawn.clone(), start.clone())),
            None => self.losses.dropped += 1,
        }
    }

    /// Fills `line` with the number's glyphs. `None` if the glyphs aren't ready, so that the number has to wait.
    fn typeset(&mut self, spawn: &NumberSpawn, landing: &Landing) -> Option<Typesetting> {
        let has_amount = self.write(spawn);
        let of_style = || spawn.style.as_ref()?.font.as_ref();
        let own = spawn.number.lettering.font.as_ref().or_else(of_style).map(handles::open);
        let font = own.unwrap_or(&self.style.font);
        let plain_text = (own.is_none() && self.style.is_default_font).then_some(self.text.as_str());
        let fixed = self.typesetter.fixed_size(font);
        let setting = Typesetting::new(
            (spawn.number.size, spawn.launch.brush.drawing),
            landing,
            fixed,
            self.style.outline,
            plain_text,
        );
        loop {
            let rows = self
                .batch
                .pool
                .records()
                .iter()
                .flat_map(|record| bytemuck::cast_ref::<_, NumberBody>(&record.body).rows.to_array());
            let live = rows.filter(|&row| row >= 0.0).map(|row| row as usize);
            match self.typesetter.set(&self.text, has_amount, font, setting.pen, &mut self.line) {
                Ok(()) => return Some(setting),
                Err(GlyphDelay::Full) if self.typesetter.make_room(live) => {}
                Err(_) => return None,
            }
        }
    }

    /// Fills `text`, and returns whether it has an amount in it.
    fn write(&mut self, spawn: &NumberSpawn) -> bool {
        let lettering = &spawn.number.lettering;
        let notation = lettering.notation.in_language(crate::convert::locale);
        self.text.clear();
        match (&spawn.caption, &lettering.format) {
            (Caption::Text(text), _) => self.text.push_str(text),
            (Caption::Amount(amount), None) => notation.write(&mut self.text, *amount),
            (Caption::Amount(amount), Some(format)) => {
                if !self.translations.contains_key(format) {
                    self.translations
                        .insert(format.clone(), TranslationServer::singleton().translate(format).to_string());
                }
                notation.fill(&mut self.text, &self.translations[format], *amount);
            }
        }
        matches!(spawn.caption, Caption::Amount(_))
            && lettering.format.as_ref().is_none_or(|format| format.contains(AMOUNT))
    }

    /// Finds a place for the number in `line`, and adds its records to the batch. The layout may leave it out.
    fn place(&mut self, spawn: &NumberSpawn, start: &Start, setting: &Typesetting) {
        let shape = setting.shape(&spawn.number, self.line.width, start.clearance);
        let (placement, rank) = match &mut self.layout {
            None => {
                let placement =
                    Placement { shift: spawn.slot * shape.step, is_free: spawn.slot.length_squared() == 0.0 };
                (placement, if spawn.number.essential { NumberSpawn::ESSENTIAL } else { 0.0 })
            }
            Some(layout) => {
                let zoom = setting.texel * self.zoom;
                let evict = |tag| self.losses.held_back += usize::from(self.removed.insert(tag));
                let Some(placement) = layout.place(spawn, start.landing.position, &shape.scaled(zoom), evict) else {
                    self.losses.crowded_out.push(spawn.launch.play);
                    return self.losses.held_back += 1;
                };
                (Placement { shift: placement.shift / zoom, ..placement }, spawn.rank())
            }
        };
        for (index, body) in setting.bodies(&spawn.number, &self.line, &shape, placement).enumerate() {
            self.batch.pool.insert(&spawn.launch, &start.landing, body, u32::from(index == 0), rank);
        }
        if let Some(target) = &start.followed {
            self.followers.add(spawn.launch.tag, spawn.launch.play, target);
        }
        self.losses.dropped += make_room(&mut self.batch.pool, self.style.capacity);
    }

    /// Removes the numbers that have to go, and returns the frame's losses. If `are_shown` is false, only the essential
    /// numbers stay.
    pub fn end_frame(&mut self, are_shown: bool) -> Losses {
        if !are_shown {
            self.batch.pool.retain_ranks(|rank| rank >= NumberSpawn::ESSENTIAL);
            self.waiting.retain(|(spawn, _)| spawn.number.essential);
        }
        if !self.removed.is_empty() {
            self.batch.pool.retain_tags(|tag| !self.removed.contains(&tag));
            self.waiting.retain(|(spawn, _)| !self.removed.contains(&spawn.launch.tag));
            self.removed.clear();
        }
        self.losses.dropped += self.batch.pool.trim(self.style.capacity, MAX_RECORDS);
        std::mem::take(&mut self.losses)
    }

    pub fn draw(&mut self, paused: bool, zones: &Zones, is_interpolating: bool) {
        if self.followers.follow(is_interpolating) {
            self.batch.pool.shift(|_, tag| self.followers.shift(tag));
            self.layout.iter_mut().for_each(|layout| layout.shift(|tag| self.followers.shift(tag)));
        }
        let atlas = &mut self.typesetter.glyphs.atlas;
        if let Some(kept) = atlas.take_changes() {
            self.atlas.upload(atlas.bytes(), kept);
            self.table.upload(bytemuck::cast_slice(atlas.table()), 0);
            self.batch.material.set_shader_parameter("atlas", &self.atlas.texture.to_variant());
            self.batch.material.set_shader_parameter("glyphs", &self.table.texture.to_variant());
        }
        let mut zones = zones.of(self.space);
        if let Some(to_canvas) = self.to_canvas {
            let areas = zones.iter().filter_map(|zone| zone.on_screen(to_canvas));
            zones = areas.map(|area| Zone { center: area.center.extend(0.0), half: area.half.extend(0.0) }).collect();
        }
        self.batch.keep_clear(&zones);
        self.batch.draw(paused);
    }
}
