//! Letting go of the body and the model, and taking them back.

use ledge_core::Pose;
use player_fsm::Effect;

use super::Character;
use crate::engine;
use crate::prelude::*;

impl Character {
    /// Lets go of its body and its model, for a cutscene. Move or animate those nodes as you like: the body is static
    /// meanwhile, and a Humanoid poses nothing. The character drops what it holds, and takes no blow. It obeys no input,
    /// but [`was_pressed`](Self::was_pressed) still works. A platform that it stands on takes it along, and does not turn it.
    pub fn suspend(&mut self) {
        self.orders.resumes = false;
        self.saved.controller.suspend();
    }

    /// Takes them back on the next tick, at rest, where the model then stands and facing as it does.
    pub fn resume(&mut self) {
        self.orders.resumes = self.saved.controller.is_suspended();
    }

    /// Whether it has let go of its body and its model.
    pub fn is_suspended(&self) -> bool {
        self.saved.controller.is_suspended() && !self.orders.resumes
    }

    /// Ends a cutscene, if that is wanted. Whatever that did to the skin is moved to the body.
    pub(super) fn take_back(&mut self, graph: &mut Graph, body: Handle<Node>) {
        if !std::mem::take(&mut self.orders.resumes) {
            return;
        }
        let (feet, heading) = self.model_place(graph, body);
        engine::stand_unturned(graph, body, feet);
        self.saved.controller.resume(heading);
        self.skin_pose.forget_motion();
        (self.presence.ticks_here, self.fall) = Default::default();
    }

    /// Keeps the controller where a cutscene has the model, for cameras and snapshots, and moves the body with its platform.
    pub(super) fn follow_cutscene(
        &mut self,
        graph: &mut Graph,
        body: Handle<Node>,
        collider: Handle<Collider>,
        dt: f32,
    ) {
        let (feet, heading) = self.model_place(graph, body);
        if !feet.is_finite() {
            return;
        }
        self.saved.controller.queue(Effect::Teleport { feet, heading });
        self.saved.controller.confirm_placement();
        self.step_alone(graph, body, collider, dt);
        self.keep_events();
        let carried = self.controller().feet() - feet;
        if carried != Vec3::ZERO {
            let pose = engine::world_pose(graph, body);
            engine::set_world_pose(
                graph,
                body,
                &Pose { position: pose.position + carried, ..pose },
            );
        }
    }

    /// Where the model stands, and which way it faces.
    fn model_place(&self, graph: &Graph, body: Handle<Node>) -> (Vec3, Vec3) {
        let skin = self.find_skin(graph, body).ok();
        let moved = skin.and_then(|skin| self.skin_pose.as_left(&graph[skin])).unwrap_or_default();
        let feet = engine::world_matrix(graph, body).transform_point3(moved.position);
        (feet, engine::world_pose(graph, body).rotation * moved.rotation * Vec3::Z)
    }
}
