//! What a 3D camera sees, and how a view's shake moves it.
//!
//! A perspective camera turns instead of moving. The picture then shifts by the same fraction of the view at any depth,
//! and a camera on a SpringArm3D never enters the wall behind it.

use glam::{Affine3A, EulerRot, Mat3A, Mat4, Quat, Vec2, Vec3, Vec3A, Vec4};

use crate::totals::ViewTotals;

#[derive(Clone, Copy, Debug)]
pub struct Frustum {
    /// The camera's global transform, with no scale. It looks along its -z.
    pub eye: Affine3A,
    /// Half the view's size, measured one metre ahead of the camera. For an orthogonal camera it holds at any depth.
    pub half_size: Vec2,
    /// The offset of the view's centre from the camera's axis, measured like `half_size`.
    pub center: Vec2,
    pub is_orthogonal: bool,
    pub near: f32,
    pub far: f32,
}

impl Frustum {
    pub fn position(&self) -> Vec3 {
        self.eye.translation.into()
    }

    /// The camera's right, up and forward directions in the world.
    fn axes(&self) -> [Vec3; 3] {
        let basis = self.eye.matrix3;
        [basis.x_axis.into(), basis.y_axis.into(), (-basis.z_axis).into()]
    }

    /// Converts a world `vector` to its components along [`Self::axes`].
    fn along_axes(&self, vector: Vec3) -> Vec3 {
        self.axes().map(|axis| axis.dot(vector)).into()
    }

    /// The view's size at `depth`, as a multiple of its size at one metre.
    fn spread(&self, depth: f32) -> f32 {
        if self.is_orthogonal { 1.0 } else { depth }
    }

    /// The metres that the view's height covers at the distance of `point`.
    pub fn height_at(&self, point: Vec3) -> f32 {
        2.0 * self.half_size.y * self.spread(point.distance(self.position()).max(self.near))
    }

    /// Where `point` is from the view's centre, in view heights with y down. `None` behind the camera.
    pub fn focus(&self, point: Vec3) -> Option<Vec2> {
        let seen = self.along_axes(point - self.position());
        let place = (seen.truncate() / self.spread(seen.z) - self.center) / (2.0 * self.half_size.y);
        (seen.z >= self.near && place.is_finite()).then_some(Vec2::new(place.x, -place.y))
    }

    /// The inverse of [`Self::focus`]: the world point at this screen position, `depth` metres ahead.
    pub fn point_at(&self, focus: Vec2, depth: f32) -> Vec3 {
        let place = (Vec2::new(focus.x, -focus.y) * 2.0 * self.half_size.y + self.center) * self.spread(depth);
        self.eye.transform_point3(place.extend(-depth))
    }

    /// Converts the screen direction `way` to a direction in the world.
    pub fn direction_in_world(&self, way: Vec2) -> Vec3 {
        self.eye.transform_vector3(Vec3::new(way.x, -way.y, 0.0))
    }

    /// Converts a hit's `direction`, a unit vector in the world, to a direction on the screen.
    ///
    /// Near the camera's axis, a tiny error would flip the result. So a hit away from the camera counts as downward,
    /// which makes its recoil a kick up, and a hit toward the camera counts as upward.
    pub fn direction_on_screen(&self, direction: Vec3) -> Vec2 {
        let seen = self.along_axes(direction);
        let (across, along_axis) = (Vec2::new(seen.x, -seen.y), Vec2::Y * seen.z);
        let share = (across.length() * 4.0 - 1.0).clamp(0.0, 1.0);
        along_axis.lerp(across.normalize_or_zero(), share).normalize_or(along_axis)
    }

    /// How far `point` is outside of what the camera sees; 0 inside.
    pub fn distance_to(&self, point: Vec3) -> f32 {
        let seen = self.along_axes(point - self.position());
        let (side, depth) = ((seen.truncate() - self.center * self.spread(seen.z)).abs(), seen.z);
        let beyond = (side - self.half_size * self.spread(depth)).max(Vec2::ZERO);
        let past_the_end = (depth - self.far).max(0.0);
        if self.is_orthogonal {
            return beyond.extend(past_the_end.max(self.near - depth)).length();
        }
        if beyond == Vec2::ZERO {
            return past_the_end;
        }
        // The nearest point is on one of the two side planes that face `point`, or on the edge between them.
        let (folded, edge) = (side.extend(depth), self.half_size.extend(1.0));
        let to_edge = folded.distance(edge * (folded.dot(edge) / edge.length_squared()).max(0.0));
        let to_side = |axis: usize| {
            let normal = (Vec3::AXES[axis] - Vec3::Z * self.half_size[axis]).normalize();
            let foot = folded - normal * folded.dot(normal);
            let is_on_side = folded.dot(normal) > 0.0 && foot[1 - axis] <= self.half_size[1 - axis] * foot.z;
            if is_on_side { folded.dot(normal) } else { f32::INFINITY }
        };
        to_edge.min(to_side(0)).min(to_side(1)).max(past_the_end)
    }

    /// The direction in which the camera sees `point`.
    pub fn ahead_to(&self, point: Vec3) -> Vec3 {
        let [.., forward] = self.axes();
        if self.is_orthogonal { forward } else { (point - self.position()).normalize_or(forward) }
    }

    /// Converts `direction` to one as on a map that lies before the player: up is ahead, and down is behind.
    pub fn bearing(&self, direction: Vec3) -> Vec2 {
        let [right, ..] = self.axes();
        let right = right.with_y(0.0).normalize_or(right);
        Vec2::new(right.dot(direction), right.cross(Vec3::Y).dot(direction)).normalize_or_zero()
    }

    /// The camera as it is drawn with a view's framing, offset, roll and zoom.
    pub fn shaken(&self, view: &ViewTotals) -> Self {
        if view.is_framed() { self.framed(view).jolted(view) } else { self.jolted(view) }
    }

    /// The camera with the view's `framing` in its middle. A perspective camera turns, and keeps its horizon level.
    fn framed(&self, view: &ViewTotals) -> Self {
        let (from, to) = (self.point_at(Vec2::ZERO, 1.0), self.point_at(view.framing, 1.0));
        let mut eye = self.eye;
        if self.is_orthogonal {
            eye.translation += Vec3A::from(to - from);
        } else {
            let (from, to) = ((from - self.position()).normalize(), (to - self.position()).normalize());
            let (level_from, level_to) = (from.with_y(0.0), to.with_y(0.0));
            // A camera that looks steeply down has no horizon, and would spin about its axis.
            let has_horizon = level_from.length() > 0.6 && level_to.length() > 0.1;
            let yaw = if has_horizon {
                Quat::from_rotation_y(libm::atan2f(level_from.cross(level_to).y, level_from.dot(level_to)))
            } else {
                Quat::IDENTITY
            };
            eye.matrix3 = Mat3A::from_quat(Quat::from_rotation_arc(yaw * from, to) * yaw) * eye.matrix3;
        }
        Self { eye, half_size: self.half_size / libm::expf(view.framing_zoom), ..*self }
    }

    fn jolted(&self, view: &ViewTotals) -> Self {
        let zoom = libm::expf(view.zoom);
        let shift = (view.offset + view.zoom_focus * (1.0 - 1.0 / zoom)) * 2.0 * self.half_size.y;
        let roll = Quat::from_rotation_z(-view.roll);
        let overlay = if self.is_orthogonal {
            Affine3A::from_rotation_translation(roll, Vec3::new(shift.x, -shift.y, 0.0))
        } else {
            let turn = Quat::from_euler(EulerRot::YXZ, libm::atanf(-shift.x), libm::atanf(-shift.y), 0.0);
            Affine3A::from_quat(turn * roll)
        };
        Self { eye: self.eye * overlay, half_size: self.half_size / zoom, ..*self }
    }

    /// The world transform that keeps an object at its screen position when this camera is drawn as `shaken`.
    pub fn carry_to(&self, shaken: &Self) -> Affine3A {
        let shrink = Affine3A::from_scale((shaken.half_size / self.half_size).extend(1.0));
        shaken.eye * shrink * self.eye.inverse()
    }

    /// The matrix from the world to the pixels of a viewport of `size`. x / w and y / w are the position, and z is
    /// below 0 behind the camera.
    pub fn to_viewport(&self, size: Vec2) -> Mat4 {
        let [right, up, ahead] = self.axes().map(|axis| axis.extend(-axis.dot(self.position())));
        let w = if self.is_orthogonal { Vec4::W } else { ahead };
        let scale = size / (2.0 * self.half_size);
        let x = (right - w * self.center.x) * scale.x + w * size.x / 2.0;
        let y = (w * self.center.y - up) * scale.y + w * size.y / 2.0;
        Mat4::from_cols(x, y, ahead - Vec4::W * self.near, w).transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn camera(is_orthogonal: bool) -> Frustum {
        let eye = Affine3A::from_rotation_translation(Quat::from_rotation_y(0.7), Vec3::new(3.0, 1.0, -2.0));
        Frustum { eye, half_size: Vec2::new(1.0, 0.5), center: Vec2::ZERO, is_orthogonal, near: 0.0, far: 500.0 }
    }

    #[test]
    fn the_distance_is_that_to_the_nearest_point_in_view() {
        let mut rng = fastrand::Rng::with_seed(1);
        for camera in [camera(false), camera(true)] {
            let focuses = (0..41 * 21).map(|at| Vec2::new((at % 41 - 20) as f32, (at / 41 - 10) as f32) / 20.0);
            let inside: Vec<Vec3> =
                focuses.flat_map(|focus| (0..60).map(move |step| camera.point_at(focus, step as f32 / 4.0))).collect();
            for _ in 0..40 {
                let point = camera.position() + Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 12.0 - 6.0;
                let nearest = inside.iter().map(|other| other.distance(point)).fold(f32::MAX, f32::min);
                assert!((-0.001..0.35).contains(&(nearest - camera.distance_to(point))), "{point}");
            }
        }
    }

    #[test]
    fn a_blow_along_the_axis_has_one_direction_on_the_screen() {
        let camera = camera(false);
        let seen =
            |x: f32| camera.direction_on_screen(camera.eye.transform_vector3(Vec3::new(x, 0.0, -1.0).normalize()));
        assert!([seen(-0.002), seen(0.002)].iter().all(|way| way.abs_diff_eq(Vec2::Y, 1e-6)));
        assert!(seen(2.0).abs_diff_eq(Vec2::X, 1e-5));
    }

    #[test]
    fn what_is_carried_keeps_its_place_on_a_shaken_screen() {
        let view = ViewTotals { offset: Vec2::new(0.05, -0.02), roll: 0.1, zoom: 0.3, ..ViewTotals::default() };
        for camera in [camera(false), camera(true)] {
            let (shaken, focus, size) = (camera.shaken(&view), Vec2::new(0.6, 0.3), Vec2::new(800.0, 400.0));
            let carried = camera.carry_to(&shaken).transform_point3(camera.point_at(focus, 2.0));
            assert!(shaken.focus(carried).unwrap().abs_diff_eq(focus, 1e-5));
            let place = shaken.to_viewport(size).project_point3(carried).truncate();
            assert!(place.abs_diff_eq(size / 2.0 + focus * size.y, 1e-2));
        }
    }
}
