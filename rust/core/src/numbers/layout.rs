//! Finds a screen position for each new number where it overlaps no other number and no protected node.

use glam::{Mat4, Vec2, Vec3, Vec4Swizzles};

use super::slots::SLOTS;
use super::spawn::NumberSpawn;
use crate::ids::{NodeId, PlayId};
use crate::time::{Clock, Step};

/// The most numbers that are tracked. Beyond this the oldest are forgotten, since no screen has room for so many.
const MAX_SEATS: usize = 1024;

/// A new number is skipped once the numbers of other targets fill this fraction of the area around it.
const DENSEST: f32 = 0.3;

/// A number outranks another if its rank is higher by at least this factor.
const CLEARLY: f32 = 1.2;

/// An axis-aligned rectangle, as its centre and half its size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub center: Vec2,
    pub half: Vec2,
}

impl Area {
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.center - other.center).abs().cmplt(self.half + other.half).all()
    }

    fn moved(self, by: Vec2) -> Self {
        Self { center: self.center + by, ..self }
    }

    /// The bounding rectangle of this area as it moves `by` an offset.
    pub fn swept(self, by: Vec2) -> Self {
        Self { center: self.center + by / 2.0, half: self.half + by.abs() / 2.0 }
    }
}

/// The screen space that a number needs, relative to the screen position of its hit.
pub struct Shape {
    /// The area where the number ends up if no other is near, with a gap around it.
    pub rest: Area,
    /// The area that the number passes through on its way to `rest`.
    pub path: Area,
    /// The column width and row height of the grid of slots.
    pub step: Vec2,
}

impl Shape {
    pub fn scaled(&self, by: f32) -> Self {
        let [rest, path] = [self.rest, self.path].map(|area| Area { center: area.center * by, half: area.half * by });
        Self { rest, path, step: self.step * by }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The offset from where the number would end up if it were alone.
    pub shift: Vec2,
    /// Whether the number has room for its whole motion. If not, it rises and pops less.
    pub is_free: bool,
}

/// The screen space that one live number takes.
#[derive(Clone, Copy)]
struct Seat {
    play: PlayId,
    tag: u64,
    target: Option<NodeId>,
    rank: f32,
    point: Vec3,
    /// The screen position of `point`. `rest` and `path` are relative to it.
    seen: Vec2,
    rest: Area,
    /// The area that the number may still pass through. It shrinks to `rest` once `progress` passes `settles_at`.
    path: Area,
    settles_at: f32,
    placement: Placement,
    clock: Clock,
    progress: f32,
    life: f32,
}

#[derive(Default)]
pub struct Layout {
    seats: Vec<Seat>,
    to_screen: Mat4,
    protected: Vec<Area>,
    /// The seats around the number that is being placed, each with the area that it takes on the screen.
    near: Vec<(usize, Area)>,
}

impl Layout {
    pub fn advance(&mut self, step: Step, is_playing: impl Fn(PlayId) -> bool) {
        self.seats.retain_mut(|seat| {
            seat.progress += step.per_clock()[seat.clock.index()] / seat.life;
            if seat.progress > seat.settles_at {
                seat.path = seat.rest;
            }
            // At 95% of its life, a number has faded.
            seat.progress < 0.95 && is_playing(seat.play)
        });
    }

    /// Sets this frame's projection from the world to the screen, and the screen areas of the protected nodes.
    pub fn look(&mut self, to_screen: Mat4, protected: impl Iterator<Item = Area>) {
        self.to_screen = to_screen;
        self.seats.iter_mut().for_each(|seat| seat.seen = project(to_screen, seat.point));
        self.protected.clear();
        self.protected.extend(protected);
    }

    /// Moves each number's point by the offset that `shift` returns for its tag, if any.
    pub fn shift(&mut self, shift: impl Fn(u64) -> Option<Vec3>) {
        self.seats.iter_mut().for_each(|seat| seat.point += shift(seat.tag).unwrap_or_default());
    }

    /// Finds a position for a new number and reserves it. Returns `None` if there is no room. `evict` is called with
    /// the tag of each number that is removed to make room.
    pub fn place(
        &mut self,
        spawn: &NumberSpawn,
        point: Vec3,
        shape: &Shape,
        evict: impl FnMut(u64),
    ) -> Option<Placement> {
        let (seen, rank) = (project(self.to_screen, point), spawn.rank());
        let merged = spawn.replaces.and_then(|tag| self.seats.iter().position(|seat| seat.tag == tag));
        let first = merged.map_or(spawn.slot * shape.step, |index| self.seats.remove(index).placement.shift);
        let (rest, path) = (shape.rest.moved(seen), shape.path.moved(seen));
        let lift = self.lift(rest);
        let reach =
            Area { center: rest.center, half: shape.step * Vec2::new(2.0, 2.5) }.swept(lift - Vec2::Y * shape.step.y);
        let reach = Area { half: reach.half.max((path.center - reach.center).abs() + path.half), ..reach };
        self.near.clear();
        let areas = self.seats.iter().map(|seat| seat.path.moved(seat.seen)).enumerate();
        self.near.extend(areas.filter(|(_, area)| area.overlaps(&reach)));

        let comes_first = spawn.is_protected || spawn.number.essential || merged.is_some();
        let rivals = self.near.iter().map(|&(index, _)| &self.seats[index]);
        let rivals = rivals.filter(|seat| seat.rank * CLEARLY > rank && seat.point != point);
        let rivals = rivals.filter(|seat| seat.target.is_none() || seat.target != spawn.target);
        let filled: f32 = rivals.map(|seat| seat.rest.half.element_product()).sum();
        if !comes_first && filled > DENSEST * reach.half.element_product() {
            return None;
        }
        // A protected node's own numbers start above its head. Other numbers go there only if no slot is free.
        let home = if spawn.is_protected { lift } else { Vec2::ZERO };
        let shifts = SLOTS.iter().map(|&slot| home + slot * shape.step).chain([lift]);
        let free = std::iter::once(first).chain(shifts).find(|&shift| self.is_clear(rest.moved(shift)));
        let shift = free.or_else(|| self.make_room(rest.moved(lift), spawn, evict).then_some(lift))?;

        let placement = Placement { shift, is_free: shift == Vec2::ZERO && free.is_some() && self.is_clear(path) };
        let rest = shape.rest.moved(shift);
        if self.seats.len() >= MAX_SEATS {
            self.seats.drain(..MAX_SEATS / 4);
        }
        self.seats.push(Seat {
            play: spawn.launch.play,
            tag: spawn.launch.tag,
            target: spawn.target,
            rank,
            point,
            seen,
            rest,
            path: if placement.is_free { shape.path } else { rest },
            settles_at: if spawn.number.arc == 0.0 { 0.35 } else { 1.0 },
            placement,
            clock: spawn.launch.clock,
            progress: 0.0,
            life: spawn.launch.life,
        });
        Some(placement)
    }

    fn is_clear(&self, area: Area) -> bool {
        !self.near.iter().map(|(_, taken)| taken).chain(&self.protected).any(|taken| taken.overlaps(&area))
    }

    /// The upward offset that moves `area` clear of the protected nodes.
    fn lift(&self, area: Area) -> Vec2 {
        let tops = self.protected.iter().filter(|zone| zone.overlaps(&area)).map(|zone| zone.center.y - zone.half.y);
        Vec2::Y * tops.map(|top| top - area.center.y - area.half.y * 1.01).fold(0.0, f32::min)
    }

    /// Evicts the numbers in `area`, and returns whether it could. Each must be of clearly lower rank, or old and of no
    /// higher rank. An essential number evicts all but other essential ones.
    fn make_room(&mut self, area: Area, spawn: &NumberSpawn, mut evict: impl FnMut(u64)) -> bool {
        let rank = spawn.rank();
        let yields = |seat: &Seat| seat.rank * CLEARLY <= rank || (seat.progress > 0.6 && seat.rank <= rank);
        self.near.retain(|(_, taken)| taken.overlaps(&area));
        if !spawn.number.essential && !self.near.iter().all(|&(index, _)| yields(&self.seats[index])) {
            return false;
        }
        for (index, _) in self.near.drain(..).rev() {
            if self.seats[index].rank < NumberSpawn::ESSENTIAL {
                evict(self.seats.remove(index).tag);
            }
        }
        true
    }
}

/// The screen position of `point`. It is NaN behind the camera, so that it overlaps nothing.
fn project(to_screen: Mat4, point: Vec3) -> Vec2 {
    let seen = to_screen * point.extend(1.0);
    if seen.z >= 0.0 && seen.w > 0.0 { seen.xy() / seen.w } else { Vec2::NAN }
}
