//! Follows the nodes that trails are drawn behind, or swept between.

use impact_core::glam::Vec3;
use impact_core::particles::trails::{Path, Section, TrailBody, TrailOrder};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::convert::{affine, id_of, lifted, transform_3d, vec2, vec3};
use crate::handles;
use crate::request::Request;
use crate::scene::Scene;
use crate::scene::grounds::Shelf;
use crate::scene::known::Known;
use crate::scene::tracked::Tracked;

/// One trail that is growing.
pub struct Growing {
    /// The hilt and the tip, each as a node and a point in that node's space. A ribbon has the same for both.
    ends: [(Tracked, Vec3); 2],
    /// For a ribbon on a canvas, the place under its target.
    pub shelf: Option<Shelf>,
    path: Path,
    /// Whether the tip's node was mirrored when it was last seen. A character that turns around doesn't swing.
    is_mirrored: bool,
}

/// By the tag of their launch. `None` for a trail whose nodes were not found, so that it is reported once.
#[derive(Default)]
pub struct Trails(FxHashMap<u64, Option<Growing>>);

impl Trails {
    pub fn count(&self) -> usize {
        self.0.values().flatten().count()
    }

    pub fn keep_only(&mut self, orders: &[TrailOrder]) {
        if !self.0.is_empty() {
            let ordered: FxHashSet<_> = orders.iter().map(|order| order.launch.tag).collect();
            self.0.retain(|tag, _| ordered.contains(tag));
        }
    }

    pub fn note_physics_tick(&mut self) {
        self.0.values_mut().flatten().flat_map(|trail| &mut trail.ends).for_each(|(node, _)| node.note_physics_tick());
    }

    /// Finds or starts the trail of `order`.
    pub fn of(&mut self, order: &TrailOrder, scene: &mut Scene) -> Option<&mut Growing> {
        self.0.entry(order.launch.tag).or_insert_with(|| Growing::new(order, scene)).as_mut()
    }
}

impl Growing {
    fn new(order: &TrailOrder, scene: &mut Scene) -> Option<Self> {
        let target = scene.known.get(order.target).filter(|target| target.is_in_tree())?.clone();
        let blade = order.trail.blade.as_ref().map(handles::open);
        let ends = match blade {
            Some(blade) if !blade.is_whole_target() => {
                let found = blade
                    .find(&target.node())
                    .inspect_err(|fault| Request::report(&order.request, "ImpactTrail", fault));
                let [hilt, tip] = found.ok()?.map(|node| scene.known.get(id_of(&node)).cloned());
                [hilt?, tip?].map(|node| (Tracked::new(node), Vec3::ZERO))
            }
            _ => {
                let [hilt, tip] = length_of(&target, scene)?;
                let points = if blade.is_some() { [hilt, tip] } else { [hilt.midpoint(tip); 2] };
                points.map(|point| (Tracked::new(target.clone()), point))
            }
        };
        let shelf = match &target {
            Known::Item(known) if blade.is_none() && target.is_in_tree() => scene
                .spaces
                .canvas(order.launch.place.space)
                .and_then(|canvas| scene.grounds.under(Some(&known.item), &canvas)),
            _ => None,
        };
        Some(Self { ends, shelf, path: Path::default(), is_mirrored: false })
    }

    /// Extends the trail to where its nodes are drawn now. A hidden node breaks it.
    pub fn extend(
        &mut self,
        order: &TrailOrder,
        recipe_pixel: f32,
        is_interpolating: bool,
        add: impl FnMut(Vec3, TrailBody),
    ) {
        let [hilt, tip] = self.ends.each_ref().map(|(node, point)| {
            let transform = node.transform(is_interpolating).filter(|_| node.node.is_visible())?;
            Some((transform.transform_point3(*point), transform.matrix3.determinant() < 0.0))
        });
        let Some(((hilt, _), (tip, is_mirrored))) = hilt.zip(tip) else { return self.path = Path::default() };
        if std::mem::replace(&mut self.is_mirrored, is_mirrored) != is_mirrored && order.trail.blade.is_some() {
            self.path = Path::default();
        }
        self.path.extend(Section { hilt, tip }, order, recipe_pixel, add);
    }
}

/// The two ends of the longest axis of the target's body, in its own space. The end that it turns about comes first:
/// the one nearer to its origin, or if that is in the middle, to its parent's origin.
fn length_of(target: &Known, scene: &mut Scene) -> Option<[Vec3; 2]> {
    let global = Tracked::new(target.clone()).transform(false)?;
    let (middle, size, to_parent) = match target {
        Known::Item(known) => {
            let (to_parent, body) = (known.item.get_transform(), scene.body(known));
            (vec2(body.center()).extend(0.0), vec2(body.size).extend(0.0), lifted(to_parent))
        }
        Known::Spatial(known) => {
            let (to_parent, body) = (known.spatial.get_transform(), scene.body_3d(known, transform_3d(global)));
            (vec3(body.center()), vec3(body.size), affine(to_parent))
        }
        Known::Window(_) => return None,
    };
    let longest = Vec3::from_array([0, 1, 2].map(|axis| size[axis] * global.matrix3.col(axis).length())).max_position();
    let (half, is_centered) = (Vec3::AXES[longest] * size / 2.0, middle[longest].abs() < 0.1 * size[longest]);
    let distance = |end: &Vec3| if is_centered { to_parent.transform_point3(*end).length() } else { end.length() };
    let mut ends = [middle - half, middle + half];
    ends.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
    Some(ends)
}
