//! Hands on the lip, and feet on the wall or the ground, for a model that plays its own clips.

mod hands;

use glam::{Quat, Vec3};
use hands::Hands;
use ledge_core::{Body, ColliderId, Pose, Probes, Touch, World};
use player_fsm::Command;
use serde::{Deserialize, Serialize};

use crate::{Extremity, Side, TwoBones};

/// A limb lets go of a target that is this many of its lengths from its root.
const LET_GO_LENGTHS: f32 = 1.15;
/// How fast, per second, the ground under a foot is followed.
const FOOT_RATE: f32 = 20.0;
/// A foot feels for the ground this many steps below the soles.
const DEEPEST_STEP: f32 = 0.7;

/// How a model's limbs sit on what they touch. Lengths are in metres for a body 1.8 m tall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LimbFit {
    /// How far a wrist is above the top.
    pub wrist_height: f32,
    /// How far a wrist is from the fingers, back toward the body.
    pub wrist_setback: f32,
    /// How far an ankle is from a wall that the foot braces on.
    pub ankle_clearance: f32,
    /// How long a limb takes to reach for its place, or to let go.
    pub blend_seconds: f32,
}

impl Default for LimbFit {
    fn default() -> Self {
        Self { wrist_height: 0.02, wrist_setback: 0.07, ankle_clearance: 0.15, blend_seconds: 0.1 }
    }
}

/// A character as it is about to be drawn.
#[derive(Clone, Copy, Debug)]
pub struct Stance<'a> {
    /// The command that has brought it there.
    pub command: &'a Command,
    /// Its upright body.
    pub body: &'a Body,
    /// Where its soles are drawn.
    pub feet: Vec3,
    /// Where its clips have the left and the right ankle.
    pub ankles: [Vec3; 2],
    /// Its model's fit.
    pub fit: LimbFit,
    /// The seconds of its own time since the last picture.
    pub dt: f32,
}

/// Inverse kinematics over any clips. For each picture, call [`aim`](Self::aim) and move the hips as it says. Then
/// [`bend`](Self::bend) each limb.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LimbIk {
    wrists: [Reach; 2],
    ankles: [Reach; 2],
    /// The height of the ground under each foot, above the soles.
    ground: [f32; 2],
    #[serde(skip)]
    hands: Option<Hands>,
    /// Where those are in the world.
    #[serde(skip)]
    grips: Option<[Vec3; 2]>,
}

/// A limb's target, relative to the soles so that it moves with the body while it fades.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Reach {
    offset: Vec3,
    weight: f32,
    target: Option<Vec3>,
}

impl LimbIk {
    /// Finds the places of the hands and the feet, and returns how far to move the hips so that the lower foot reaches
    /// the ground. `drawn` gives the pose in which a collider is drawn, unless it has gone.
    pub fn aim(
        &mut self,
        stance: &Stance,
        world: &dyn World,
        drawn: impl Fn(ColliderId) -> Option<Pose>,
    ) -> Vec3 {
        let Stance { command, body, dt, .. } = *stance;
        self.grips = self.follow_lip(stance, drawn);
        for (height, ankle) in self.ground.iter_mut().zip(stance.ankles) {
            let found = command.ground.and_then(|_| ground_under(world, stance, ankle));
            *height += (found.unwrap_or(0.0) - *height) * (1.0 - (-FOOT_RATE * dt).exp());
        }
        if self.sink() > body.margin() { -command.up * self.sink() } else { Vec3::ZERO }
    }

    /// The turns in the world to give the three bones of a `limb`, from the root down, unless it stays as its clip has it.
    pub fn bend(
        &mut self,
        stance: &Stance,
        (extremity, side): (Extremity, Side),
        limb: &TwoBones,
    ) -> Option<[Quat; 3]> {
        let (Stance { command, body, fit, .. }, index) = (*stance, side as usize);
        let outward = command.up.cross(command.heading) * side.sign();
        let bent = match extremity {
            Extremity::Hand => {
                let elbow = outward - (command.heading + command.up) / 2.0;
                self.wrists[index].fade(stance, limb, self.grips.map(|it| it[index]), elbow)
            }
            Extremity::Foot => {
                let ankle = |it: Touch| it.point + it.normal * fit.ankle_clearance * body.scale;
                let braced = command.braced_feet.map(|feet| ankle(feet[index]));
                let knee = command.heading + outward * if braced.is_some() { 1.2 } else { 0.1 };
                let on_wall = self.ankles[index].fade(stance, limb, braced, knee);
                let height = self.ground[index];
                if braced.is_none() && height.abs().max(self.sink()) > body.margin() {
                    Some(limb.reaching(stance.ankles[index] + command.up * height, knee))
                } else {
                    on_wall
                }
            }
        };
        let [upper, lower] = limb.turns_to(&bent?);
        // The hand or the foot keeps the direction that its clip gave it.
        Some([upper, lower, (lower * upper).conjugate()])
    }

    /// Where the left and the right wrist are, once they have reached the lip.
    pub fn wrist_targets(&self) -> [Option<Vec3>; 2] {
        self.wrists.map(|wrist| wrist.target)
    }

    /// How far below the soles the lower foot is.
    fn sink(&self) -> f32 {
        -self.ground[0].min(self.ground[1]).min(0.0)
    }

    fn follow_lip(
        &mut self,
        &Stance { command, body, fit, dt, .. }: &Stance,
        drawn: impl Fn(ColliderId) -> Option<Pose>,
    ) -> Option<[Vec3; 2]> {
        let before = self.hands.take();
        let (touches, anchor) = command.hands.zip(command.anchor)?;
        let pose = drawn(anchor.collider)?;
        let wrists = touches.map(|it| {
            let offset = it.normal * fit.wrist_height - command.heading * fit.wrist_setback;
            anchor.pose.to_local(it.point + offset * body.scale)
        });
        let hands =
            self.hands.insert(match before.and_then(|it| Some((it, drawn(it.collider)?))) {
                Some((hands, _)) if hands.collider == anchor.collider => hands,
                Some((hands, from)) => hands.handed_over(&from, anchor.collider, &pose),
                None => Hands::new(anchor.collider, wrists),
            });
        hands.advance(wrists, body.scale, dt);
        Some(hands.places(&pose, command.up, body.scale))
    }
}

impl Reach {
    /// The `limb` on its way to a `target`, with its middle joint toward `bend`, or back to its clip.
    fn fade(
        &mut self,
        stance: &Stance,
        limb: &TwoBones,
        target: Option<Vec3>,
        bend: Vec3,
    ) -> Option<TwoBones> {
        let [root, middle, end] = limb.joints;
        let target = target.filter(|it| it.distance(root) < LET_GO_LENGTHS * limb.length());
        let step = stance.dt / stance.fit.blend_seconds.max(1e-6);
        let weight = (self.weight + if target.is_some() { step } else { -step }).clamp(0.0, 1.0);
        let offset = target.map_or(self.offset, |it| it - stance.feet);
        *self = Self { offset, weight, target: target.filter(|_| weight == 1.0) };
        let own_bend = (middle - root.midpoint(end)).normalize_or(bend);
        (weight > 0.0).then(|| {
            limb.reaching(end.lerp(stance.feet + offset, weight), own_bend.lerp(bend, weight))
        })
    }
}

/// The height above the soles of the walkable ground under an `ankle`, within a step.
fn ground_under(world: &dyn World, stance: &Stance, ankle: Vec3) -> Option<f32> {
    let (up, step) = (stance.command.up, stance.body.step_height);
    let probes = Probes::new(world, stance.body, up);
    let origin = stance.feet + probes.horizontal(ankle - stance.feet) + up * step;
    let hit = probes.solid_ray(origin, -up, (1.0 + DEEPEST_STEP) * step)?;
    (hit.distance > 0.0 && hit.normal.dot(up) >= stance.body.slope_cosine)
        .then_some(step - hit.distance)
}
