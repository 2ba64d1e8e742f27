//! Skeletons as people really rig them, with the right bone for each joint known.

use pose_core::glam::{Affine3A, EulerRot, Quat, Vec3, vec3};
use pose_core::{Bone, BoneMap, Figure, Joint, Side, Skeleton, Transform};

use crate::schemes::{MIXAMO, Scheme};

pub const HEIGHT: f32 = 1.8;
pub const ANKLE: f32 = 0.08;
const DIGITS: [&str; 5] = ["Thumb", "Index", "Middle", "Ring", "Pinky"];

/// Lengths in metres, of a body that is [`HEIGHT`] tall.
#[derive(Clone, Copy, Debug)]
pub struct Proportions {
    pub leg: f32,
    /// From the hips to the shoulders.
    pub spine: f32,
    pub arm: f32,
    /// From the middle to a shoulder.
    pub shoulder: f32,
    /// The radius of the trunk.
    pub girth: f32,
}

pub const ADULT: Proportions =
    Proportions { leg: 0.86, spine: 0.52, arm: 0.56, shoulder: 0.18, girth: 0.12 };
pub const LANKY: Proportions =
    Proportions { leg: 1.0, spine: 0.42, arm: 0.72, shoulder: 0.15, girth: 0.09 };
/// Its hands do not reach the top of its head.
pub const BIG_HEADED: Proportions =
    Proportions { leg: 0.42, spine: 0.48, arm: 0.44, shoulder: 0.22, girth: 0.2 };

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limbs {
    Simple,
    /// With a twist bone beside each joint, and IK targets at the root.
    Helped,
    /// Each bone of a limb is cut in two.
    Split,
    /// One piece, with no elbow, knee, hand or foot.
    Rigid,
}

#[derive(Clone, Copy, Debug)]
pub struct Rig {
    pub scheme: Scheme,
    pub build: Proportions,
    pub limbs: Limbs,
    /// How far the arms are lowered from a T, in degrees.
    pub droop: f32,
    /// From +Y up and +Z ahead to the model's own axes.
    pub axes: Quat,
    pub units_per_metre: f32,
    /// Whether each bone's own axes point any which way.
    pub is_rolled: bool,
    pub has_flesh: bool,
}

/// It has 65 bones under its root.
pub const USUAL: Rig = Rig {
    scheme: MIXAMO,
    build: ADULT,
    limbs: Limbs::Simple,
    droop: 0.0,
    axes: Quat::IDENTITY,
    units_per_metre: 1.0,
    is_rolled: false,
    has_flesh: true,
};

/// All that should not matter, changed.
pub fn awkward(rig: Rig) -> Rig {
    let axes =
        Quat::from_rotation_x(90f32.to_radians()) * Quat::from_rotation_y(180f32.to_radians());
    Rig { droop: 45.0, axes, units_per_metre: 100.0, is_rolled: true, ..rig }
}

pub struct Model {
    pub rig: Rig,
    pub bones: Vec<Bone>,
    pub joints: BoneMap,
    /// Each bone in the bind pose, in metres, with +Y up and +Z ahead.
    pub bind: Vec<(Vec3, Quat)>,
    /// The tips of each hand's middle finger.
    pub finger_tips: Vec<usize>,
    flesh: Vec<(usize, Vec3)>,
}

impl Rig {
    pub fn model(self) -> Model {
        let scale = Vec3::splat(self.units_per_metre);
        let root = Transform { rotation: self.axes, scale, ..Transform::default() };
        let mut model = Model {
            rig: self,
            bones: vec![Bone::new("Armature", None, root)],
            joints: BoneMap::default(),
            bind: vec![(Vec3::ZERO, Quat::IDENTITY)],
            finger_tips: Vec::new(),
            flesh: Vec::new(),
        };
        let [hips, chest] = model.add_trunk();
        for side in Side::BOTH {
            model.add_arm(chest, side);
            model.add_leg(hips, side);
        }
        model
    }
}

pub fn sign(side: Side) -> f32 {
    if side == Side::Left { 1.0 } else { -1.0 }
}

impl Model {
    pub fn skeleton(&self) -> Skeleton {
        let mut skeleton = Skeleton::new(self.bones.clone()).unwrap();
        for &(bone, point) in self.flesh.iter().filter(|_| self.rig.has_flesh) {
            let (place, turn) = self.bind[bone];
            skeleton.add_flesh(bone, turn.conjugate() * (point - place));
        }
        skeleton
    }

    pub fn figure(&self) -> Figure {
        let skeleton = self.skeleton();
        Figure::new(&skeleton, &skeleton.recognize()).unwrap()
    }

    /// From each bone's space to that of whatever the model is placed in.
    pub fn matrices(&self, placed: Transform, transforms: &[Transform]) -> Vec<Affine3A> {
        let mut matrices = Vec::<Affine3A>::new();
        for (bone, &own) in self.bones.iter().zip(transforms) {
            matrices
                .push(bone.parent.map_or(placed.into(), |it| matrices[it]) * Affine3A::from(own));
        }
        matrices
    }

    pub fn add(&mut self, name: &str, parent: usize, place: Vec3) -> usize {
        let angle = self.bones.len() as f32 * f32::from(self.rig.is_rolled);
        let turn = Quat::from_euler(EulerRot::XYZ, 1.3 * angle, 2.1 * angle, 0.7 * angle);
        let (origin, back) = (self.bind[parent].0, self.bind[parent].1.conjugate());
        let rest = Transform {
            translation: back * (place - origin),
            rotation: back * turn,
            scale: Vec3::ONE,
        };
        self.bones.push(Bone::new(name, Some(parent), rest));
        self.bind.push((place, turn));
        self.bones.len() - 1
    }

    /// A bone with a sleeve of flesh from its own place to `end`.
    fn add_fleshed(
        &mut self,
        name: &str,
        parent: usize,
        [start, end]: [Vec3; 2],
        radius: f32,
    ) -> usize {
        let (bone, (a, b)) =
            (self.add(name, parent, start), (end - start).normalize().any_orthonormal_pair());
        for centre in [start, start.midpoint(end), end] {
            self.flesh.extend([a, b, -a, -b].map(|way| (bone, centre + way * radius)));
        }
        bone
    }

    fn add_trunk(&mut self) -> [usize; 2] {
        let Rig { scheme, build, .. } = self.rig;
        let (hips, names) = (ANKLE + build.leg, scheme.names::<6>(scheme.trunk, 0));
        let chin = hips + build.spine + 0.1;
        let heights = [0.05, 0.25, 0.5, 0.75].map(|share| hips + share * build.spine);
        let heights = [&heights[..], &[chin - 0.07, chin, HEIGHT]].concat();
        let radii = [[build.girth; 4].as_slice(), &[0.05, 0.42 * (HEIGHT - chin)]].concat();
        let mut bones = vec![0];
        for (index, name) in names.iter().enumerate() {
            let span = [index, index + 1].map(|it| Vec3::Y * heights[it]);
            bones.push(self.add_fleshed(name, bones[index], span, radii[index]));
        }
        self.add(&format!("{}Top_End", names[5]), bones[6], Vec3::Y * HEIGHT);
        for (joint, bone) in [(Joint::Hips, 1), (Joint::Chest, 4), (Joint::Head, 6)] {
            self.joints.set(joint, Some(bones[bone]));
        }
        [bones[1], bones[4]]
    }

    /// The two bones of a limb from `start` to `end`. Returns the parent of its hand or foot.
    fn add_limb(
        &mut self,
        names: [&str; 2],
        mut parent: usize,
        [start, end]: [Vec3; 2],
        joints: [Joint; 2],
    ) -> Option<usize> {
        let at = |share: f32| start.lerp(end, share);
        if self.rig.limbs == Limbs::Rigid {
            let bone = self.add_fleshed(
                names[0],
                parent,
                [start, end + (end - start).normalize() * ANKLE],
                0.05,
            );
            self.joints.set(joints[0], Some(bone));
            return None;
        }
        for ((name, joint), from) in names.into_iter().zip(joints).zip([0.0, 0.5]) {
            parent = self.add_fleshed(name, parent, [at(from), at(from + 0.25)], 0.05);
            self.joints.set(joint, Some(parent));
            let rest = [at(from + 0.25), at(from + 0.5)];
            match self.rig.limbs {
                Limbs::Split => {
                    parent = self.add_fleshed(&format!("{name}.001"), parent, rest, 0.05)
                }
                Limbs::Helped => {
                    self.add_fleshed(&format!("{name}_twist"), parent, rest, 0.05);
                }
                _ => {}
            }
        }
        Some(parent)
    }

    fn add_target(&mut self, name: &str, place: Vec3) {
        if self.rig.limbs == Limbs::Helped {
            self.add(&format!("{name}_IK"), 0, place);
        }
    }

    fn add_arm(&mut self, chest: usize, side: Side) {
        let Rig { scheme, build, droop, .. } = self.rig;
        let [collar, upper, lower, hand, finger] = scheme.names(scheme.arm, side as usize);
        let shoulder = vec3(sign(side) * build.shoulder, ANKLE + build.leg + build.spine, 0.0);
        let along = Quat::from_rotation_z(-sign(side) * droop.to_radians()) * Vec3::X * sign(side);
        let wrist = shoulder + along * build.arm;
        self.add_target(&hand, wrist);
        let collar =
            self.add_fleshed(&collar, chest, [shoulder.with_x(0.03 * sign(side)), shoulder], 0.04);
        let joints = [Joint::Shoulder(side), Joint::Elbow(side)];
        let Some(forearm) = self.add_limb([&upper, &lower], collar, [shoulder, wrist], joints)
        else {
            return;
        };
        let hand = self.add_fleshed(&hand, forearm, [wrist, wrist + along * 0.09], 0.02);
        self.joints.set(Joint::Wrist(side), Some(hand));
        for (digit, ahead) in DIGITS.into_iter().zip([0.05, 0.03, 0.01, -0.01, -0.03]) {
            let knuckle =
                wrist + along * if digit == "Thumb" { 0.03 } else { 0.09 } + Vec3::Z * ahead;
            let tip = (0..4u8).fold(hand, |parent, index| {
                let name = finger.replace('@', digit).replace('#', &(index + 1).to_string());
                let span = [0.0, 0.2].map(|it| knuckle + along * 0.03 * (f32::from(index) + it));
                self.add_fleshed(&name, parent, span, 0.008)
            });
            self.finger_tips.extend((digit == "Middle").then_some(tip));
        }
    }

    fn add_leg(&mut self, hips: usize, side: Side) {
        let Rig { scheme, build, .. } = self.rig;
        let [thigh, shin, foot, toes] = scheme.names(scheme.leg, side as usize);
        let ankle = vec3(sign(side) * 0.55 * build.shoulder, ANKLE, 0.0);
        self.add_target(&foot, ankle);
        let (span, joints) =
            ([ankle + Vec3::Y * build.leg, ankle], [Joint::Hip(side), Joint::Knee(side)]);
        let Some(shin) = self.add_limb([&thigh, &shin], hips, span, joints) else { return };
        let foot = self.add(&foot, shin, ankle);
        self.joints.set(Joint::Ankle(side), Some(foot));
        let sole = |ahead: f32| vec3(ankle.x, 0.0, ahead);
        self.flesh.extend([-0.06, 0.13].map(|ahead| (foot, sole(ahead))));
        let toe = self.add(&toes, foot, sole(0.13) + Vec3::Y * 0.02);
        self.flesh.push((toe, sole(0.2)));
        self.add(&format!("{toes}_End"), toe, sole(0.2) + Vec3::Y * 0.02);
    }
}
