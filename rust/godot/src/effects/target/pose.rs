use godot::prelude::*;
use impact_core::effect::Effect;
use impact_core::effects::target::pose::{Pose, PoseMode};
use impact_core::handle::kind;

use crate::convert::{rgba, vec3};
use crate::effects::define::{Describe, effect};
use crate::effects::game::find::bone_of;
use crate::handles::{self, Kind};

effect! {
    ImpactPose, "Pose", Family::Target, max_per_frame = 0, timed(0.5);
    mode: i64 = 0, choices("There and Back", "Entrance", "Exit");
    offset: Vector3 = Vector3::ZERO, hint(NONE, "suffix:px");
    rotation: Vector3 = Vector3::ZERO, range(-360.0, 360.0, 0.1).or_less().or_greater().degrees();
    scale: Vector3 = Vector3::ONE, hint(LINK, "");
    opacity: f64 = 1.0, range(0.0, 1.0, 0.01);
    tint: Color = Color::from_rgba(1.0, 1.0, 1.0, 0.0);
    bounce: f64 = 0.4, range(0.0, 1.0, 0.01);
    in_front: bool = false;
    bone: GString = GString::new();
    const MODE_THERE_AND_BACK = 0;
    const MODE_ENTRANCE = 1;
    const MODE_EXIT = 2;
}

impl Kind for kind::BoneName {
    type Content = GString;
}

impl Describe for ImpactPose {
    fn needs_request(&self) -> bool {
        !self.bone.is_empty()
    }

    fn check(&self, target: Option<&Gd<Node>>) -> Result<(), String> {
        target.filter(|_| !self.bone.is_empty()).map_or(Ok(()), |target| bone_of(target, &self.bone).map(drop))
    }

    fn formula(&self) -> Option<impl Effect> {
        Some(Pose {
            mode: match self.mode {
                Self::MODE_ENTRANCE => PoseMode::Entrance,
                Self::MODE_EXIT => PoseMode::Exit,
                _ => PoseMode::ThereAndBack,
            },
            offset: vec3(self.offset),
            rotation: vec3(self.rotation),
            scale: vec3(self.scale),
            opacity: self.opacity as f32,
            tint: rgba(self.tint),
            bounce: self.bounce as f32,
            in_front: self.in_front,
            bone: (!self.bone.is_empty()).then(|| handles::wrap(self.bone.clone())),
        })
    }
}
