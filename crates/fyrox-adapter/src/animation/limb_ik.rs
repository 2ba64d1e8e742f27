//! Hands on the lip, and feet on the wall or the ground.

use fyrox::script::{ScriptMessageContext, ScriptMessagePayload};
use ledge_core::{Body, Probes};
use player_fsm::Command;
use pose_core::Grip;
use serde::{Deserialize, Serialize};

use super::limb::{Edits, Limb};
use crate::engine::AfterUpdates;
use crate::prelude::*;
use crate::report::Once;
use crate::saved::{Saved, Seat};
use crate::{Character, collider_of, engine, world_of};

/// A limb lets go of a target that is this many of its lengths from its root.
const LET_GO_LENGTHS: f32 = 1.15;
/// How fast, per second, the ground under a foot is followed.
const FOOT_RATE: f32 = 20.0;

/// Bends a model's arms and legs, on top of whatever clip is playing.
///
/// Each limb is the named bone with its parent and its grandparent. A limb that is unset is left
/// alone. Lengths are for a body 1.8 m tall, and grow with the character.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b9e4c2d7-60f8-4a31-85db-3f7a1e9c4b08")]
#[visit(optional)]
pub struct LimbIk {
    /// The character. If unset, it is the one on or above this node.
    pub character: InheritableVariable<Handle<Node>>,
    /// The left wrist bone.
    pub left_wrist: InheritableVariable<Handle<Node>>,
    /// The right wrist bone.
    pub right_wrist: InheritableVariable<Handle<Node>>,
    /// The left ankle bone.
    pub left_ankle: InheritableVariable<Handle<Node>>,
    /// The right ankle bone.
    pub right_ankle: InheritableVariable<Handle<Node>>,
    /// The hip bone, which is lowered so that the lower foot reaches uneven ground.
    pub hips: InheritableVariable<Handle<Node>>,
    /// How far a wrist is above the top (m).
    #[reflect(min_value = -0.5, max_value = 0.5, step = 0.01)]
    pub wrist_height: InheritableVariable<f32>,
    /// How far a wrist is from the fingers, back toward the body (m).
    #[reflect(min_value = -0.5, max_value = 0.5, step = 0.01)]
    pub wrist_setback: InheritableVariable<f32>,
    /// How far an ankle is from a wall that the foot braces on (m).
    #[reflect(min_value = 0.0, max_value = 0.5, step = 0.01)]
    pub ankle_clearance: InheritableVariable<f32>,
    /// How long a limb takes to reach for its place, or to let go (s).
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub blend_seconds: InheritableVariable<f32>,
    #[reflect(hidden)]
    live: Saved<Live>,
    #[reflect(hidden)]
    seat: Seat,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Live {
    edits: Edits,
    #[serde(skip)]
    grip: Option<Grip>,
    wrists: [Reaching; 2],
    ankles: [Reaching; 2],
    /// The height of the ground under each foot, above the soles.
    ground: [f32; 2],
    #[serde(skip)]
    fault: Once,
}

/// A limb's target, relative to the soles so that it moves with the body while it fades.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Reaching {
    offset: Vec3,
    weight: f32,
    target: Option<Vec3>,
}

/// What the limbs need to know of the character as it is about to be drawn.
struct Stance {
    node: Handle<Node>,
    shown: Command,
    body: Body,
    feet: Vec3,
    dt: f32,
}

impl Default for LimbIk {
    fn default() -> Self {
        Self {
            character: Handle::NONE.into(),
            left_wrist: Handle::NONE.into(),
            right_wrist: Handle::NONE.into(),
            left_ankle: Handle::NONE.into(),
            right_ankle: Handle::NONE.into(),
            hips: Handle::NONE.into(),
            wrist_height: 0.02.into(),
            wrist_setback: 0.07.into(),
            ankle_clearance: 0.15.into(),
            blend_seconds: 0.1.into(),
            live: Saved::default(),
            seat: Seat::default(),
        }
    }
}

impl LimbIk {
    /// Where the left and the right wrist are being put, in the picture now drawn.
    pub fn wrist_targets(&self) -> [Option<Vec3>; 2] {
        self.live.0.wrists.map(|wrist| wrist.target)
    }

    fn place_hands(&mut self, graph: &mut Graph, stance: &Stance) {
        let Stance { shown, body, dt, .. } = stance;
        let held = shown
            .hands
            .zip(shown.anchor)
            .filter(|(_, anchor)| graph.is_valid_handle(collider_of(anchor.collider)));
        self.live.0.grip = held.map(|(hands, anchor)| {
            let wrist = |hand: ledge_core::Touch| {
                hand.point
                    + (hand.normal * *self.wrist_height - shown.heading * *self.wrist_setback)
                        * body.scale
            };
            let (collider, targets) =
                (anchor.collider, hands.map(|hand| anchor.pose.to_local(wrist(hand))));
            let pose = |collider| engine::collider_pose(graph, collider_of(collider));
            let mut grip = match self
                .live
                .0
                .grip
                .filter(|grip| graph.is_valid_handle(collider_of(grip.collider)))
            {
                Some(grip) if grip.collider == collider => grip,
                Some(grip) => grip.handed_over(&pose(grip.collider), collider, &pose(collider)),
                None => Grip::new(collider, targets),
            };
            grip.advance(targets, body.scale, *dt);
            grip
        });
        let left = shown.up.cross(shown.heading);
        for (side, (bone, outward)) in
            [(*self.left_wrist, left), (*self.right_wrist, -left)].into_iter().enumerate()
        {
            let target = self.live.0.grip.map(|grip| {
                grip.hands(
                    &engine::collider_pose(graph, collider_of(grip.collider)),
                    shown.up,
                    body.scale,
                )[side]
            });
            let elbow = outward - shown.heading * 0.5 - shown.up * 0.5;
            self.live.0.wrists[side] =
                self.reach(graph, stance, bone, self.live.0.wrists[side], target, elbow);
        }
    }

    fn place_feet(&mut self, graph: &mut Graph, stance: &Stance) {
        let Stance { shown, body, .. } = stance;
        let (bones, left) = ([*self.left_ankle, *self.right_ankle], shown.up.cross(shown.heading));
        let ankles = bones.map(|bone| engine::world_pose(graph, bone).position);
        for (height, ankle) in self.live.0.ground.iter_mut().zip(ankles) {
            let found = shown.ground.and_then(|_| ground_under(graph, stance, ankle));
            *height += (found.unwrap_or(0.0) - *height) * (1.0 - (-FOOT_RATE * stance.dt).exp());
        }
        let sink = self.live.0.ground[0].min(self.live.0.ground[1]).min(0.0);
        if sink < -body.margin() {
            self.live.0.edits.nudge(graph, *self.hips, shown.up * sink, Quat::IDENTITY);
        }
        for (side, outward) in [left, -left].into_iter().enumerate() {
            let braced = shown.braced_feet.map(|feet| {
                feet[side].point + feet[side].normal * *self.ankle_clearance * body.scale
            });
            let knee = shown.heading + outward * if braced.is_some() { 1.2 } else { 0.1 };
            self.live.0.ankles[side] =
                self.reach(graph, stance, bones[side], self.live.0.ankles[side], braced, knee);
            let is_uneven = self.live.0.ground[side].abs().max(-sink) > body.margin();
            if let Some(leg) =
                Limb::ending_in(graph, bones[side]).filter(|_| is_uneven && braced.is_none())
            {
                leg.reach(
                    graph,
                    &mut self.live.0.edits,
                    ankles[side] + shown.up * self.live.0.ground[side],
                    knee,
                );
            }
        }
    }

    /// Fades the limb that ends in `bone` toward `target`, or back to its clip.
    fn reach(
        &mut self,
        graph: &mut Graph,
        stance: &Stance,
        bone: Handle<Node>,
        last: Reaching,
        target: Option<Vec3>,
        bend: Vec3,
    ) -> Reaching {
        let Some(limb) = Limb::ending_in(graph, bone) else { return Reaching::default() };
        let target = target
            .filter(|target| target.distance(limb.joints[0]) < LET_GO_LENGTHS * limb.length());
        let step = stance.dt / self.blend_seconds.max(1e-6);
        let weight = (last.weight + if target.is_some() { step } else { -step }).clamp(0.0, 1.0);
        let offset = target.map_or(last.offset, |target| target - stance.feet);
        if weight > 0.0 {
            let [root, middle, end] = limb.joints;
            let own_bend = (middle - root.midpoint(end)).normalize_or(bend);
            limb.reach(
                graph,
                &mut self.live.0.edits,
                end.lerp(stance.feet + offset, weight),
                own_bend.lerp(bend, weight),
            );
        }
        Reaching { offset, weight, target: target.filter(|_| weight == 1.0) }
    }
}

/// The height above the soles of the walkable ground under an ankle, within a step.
fn ground_under(graph: &Graph, stance: &Stance, ankle: Vec3) -> Option<f32> {
    let (world, up, step) =
        (world_of(graph, stance.node), stance.shown.up, stance.body.step_height);
    let probes = Probes::new(&world, &stance.body, up);
    let hit = probes.solid_ray(
        stance.feet + probes.horizontal(ankle - stance.feet) + up * step,
        -up,
        1.7 * step,
    )?;
    (hit.distance > 0.0 && hit.normal.dot(up) >= stance.body.slope_cosine)
        .then_some(step - hit.distance)
}

impl ScriptTrait for LimbIk {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        AfterUpdates::request::<Self>(context);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        if !AfterUpdates::is_for::<Self>(message) {
            return Ok(());
        }
        let graph = &mut context.scene.graph;
        if self.seat.is_new(context.handle) {
            self.live = Saved::default();
        }
        // After a load the limbs stay as they were saved, until there is a tick to show.
        if Character::served(graph, *self.character, context.handle)
            .is_ok_and(|it| it.1.shown().is_none() && !it.1.has_just_appeared())
        {
            return Ok(());
        }
        self.live.0.edits.undo(graph);
        let found = Character::served(graph, *self.character, context.handle);
        let stance = self.live.fault.check(found).and_then(|(node, character)| {
            let (feet, dt) =
                (engine::world_pose(graph, node).position, engine::step_seconds(graph, context.dt));
            Some(Stance {
                node,
                shown: character.shown()?.clone(),
                body: *character.live_tuning().body(),
                feet,
                dt: dt * character.time_scale(),
            })
        });
        if let Some(stance) = stance {
            self.place_feet(graph, &stance);
            self.place_hands(graph, &stance);
        }
        Ok(())
    }
}
