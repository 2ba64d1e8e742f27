//! Hands on the lip, and feet on the wall or the ground.

use fyrox::script::{ScriptMessageContext, ScriptMessagePayload};
use pose_core::{Extremity, LimbFit, Side, Stance};
use serde::{Deserialize, Serialize};

use super::limb::{Edits, Limb};
use crate::engine::AfterUpdates;
use crate::prelude::*;
use crate::report::Once;
use crate::saved::{Saved, Seat};
use crate::{Character, collider_of, engine, world_of};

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
    #[serde(flatten)]
    core: pose_core::LimbIk,
    #[serde(skip)]
    fault: Once,
}

impl Default for LimbIk {
    fn default() -> Self {
        let fit = LimbFit::default();
        Self {
            character: Handle::NONE.into(),
            left_wrist: Handle::NONE.into(),
            right_wrist: Handle::NONE.into(),
            left_ankle: Handle::NONE.into(),
            right_ankle: Handle::NONE.into(),
            hips: Handle::NONE.into(),
            wrist_height: fit.wrist_height.into(),
            wrist_setback: fit.wrist_setback.into(),
            ankle_clearance: fit.ankle_clearance.into(),
            blend_seconds: fit.blend_seconds.into(),
            live: Saved::default(),
            seat: Seat::default(),
        }
    }
}

impl LimbIk {
    /// Where the left and the right wrist are being put, in the picture now drawn.
    pub fn wrist_targets(&self) -> [Option<Vec3>; 2] {
        self.live.core.wrist_targets()
    }

    fn fit(&self) -> LimbFit {
        LimbFit {
            wrist_height: *self.wrist_height,
            wrist_setback: *self.wrist_setback,
            ankle_clearance: *self.ankle_clearance,
            blend_seconds: *self.blend_seconds,
        }
    }

    fn bend(&mut self, graph: &mut Graph, body: Handle<Node>, stance: &Stance) {
        let Live { edits, core, .. } = &mut *self.live;
        let drawn = |id| {
            let collider = collider_of(id);
            graph.is_valid_handle(collider).then(|| engine::collider_pose(graph, collider))
        };
        let shift = core.aim(stance, &world_of(graph, body), drawn);
        if shift != Vec3::ZERO {
            edits.nudge(graph, *self.hips, shift, Quat::IDENTITY);
        }
        for (name, end) in [
            ((Extremity::Foot, Side::Left), *self.left_ankle),
            ((Extremity::Foot, Side::Right), *self.right_ankle),
            ((Extremity::Hand, Side::Left), *self.left_wrist),
            ((Extremity::Hand, Side::Right), *self.right_wrist),
        ] {
            if let Some(limb) = Limb::ending_in(graph, end)
                && let Some(turns) = core.bend(stance, name, &limb.posed)
            {
                limb.turn(graph, edits, turns);
            }
        }
    }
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
        let Some((body, character)) = self.live.fault.check(found) else { return Ok(()) };
        let Some(command) = character.shown().cloned() else { return Ok(()) };
        let place = |node| engine::world_position(graph, node);
        let stance = Stance {
            command: &command,
            body: &{ *character.live_tuning().body() },
            feet: character.drawn_feet(graph, body, context.elapsed_time),
            ankles: [*self.left_ankle, *self.right_ankle].map(place),
            fit: self.fit(),
            dt: engine::step_seconds(graph, context.dt) * character.time_scale(),
        };
        self.bend(graph, body, &stance);
        Ok(())
    }
}
