//! Letting go of the body and the model, and taking them back.

use fyrox::scene::rigidbody::RigidBodyType;
use ledge_core::Pose;
use player_fsm::{Command, Effect, facing};

use super::Character;
use crate::prelude::*;
use crate::{engine, report};

impl Character {
    /// Lets go of its body and its model, for a cutscene. Move or animate those nodes as you like: the body is static
    /// meanwhile, and a Humanoid poses nothing. The character drops what it holds, takes no blow, and sets off no prop. It obeys no input,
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
        let has_let_go = self.live.body_type == Some(RigidBodyType::Static);
        if std::mem::take(&mut self.orders.resumes) {
            let model = self.model_pose(graph, body);
            let feet = self.feet_for(&model, graph, body);
            engine::stand_unturned(graph, body, feet);
            self.saved.controller.resume(model.rotation * Vec3::Z);
        } else if has_let_go && !self.is_suspended() {
            // The host has ended it.
            engine::stand_unturned(graph, body, self.controller().feet());
        } else {
            return;
        }
        self.skin_pose.forget_motion();
        (self.presence.ticks_here, self.fall, self.live.parent_pose) = Default::default();
    }

    /// Keeps the controller where a cutscene has the model, and then moves the model as a platform or the host has moved that.
    /// With a `dt` of 0 it takes no step, and the model catches up.
    pub(super) fn follow_cutscene(
        &mut self,
        graph: &mut Graph,
        body: Handle<Node>,
        collider: Handle<Collider>,
        dt: f32,
    ) {
        let model = self.model_pose(graph, body);
        let (feet, heading) = (self.feet_for(&model, graph, body), model.rotation * Vec3::Z);
        if !feet.is_finite() {
            return;
        }
        let is_near = |a: Vec3, b: Vec3| a.abs_diff_eq(b, Command::rounding_at(a));
        // Online, a teleport is sent to everyone and overrules the host, so there is none without need.
        let is_moved =
            !is_near(feet, self.controller().feet()) || !is_near(heading, self.heading());
        if is_moved || dt == 0.0 {
            self.saved.controller.queue(Effect::Teleport { feet, heading });
            self.saved.controller.confirm_placement();
        }
        if dt > 0.0 {
            report::relayed(|| self.step(graph, body, collider, dt));
            if std::mem::take(&mut self.live.has_command) {
                self.keep_events();
            }
        }

        let (goal, up) = (self.controller().visual(0.0).feet, self.present_up());
        let turn = (!is_near(heading, self.heading()))
            .then(|| facing(self.heading(), up) * facing(heading, up).conjugate());
        if turn.is_some() || !is_near(model.position, goal) {
            let (turn, pose) = (turn.unwrap_or_default(), engine::world_pose(graph, body));
            let position = goal + turn * (pose.position - model.position);
            engine::set_world_pose(graph, body, &Pose { position, rotation: turn * pose.rotation });
        }
    }

    /// Where the controller's soles belong for a `model`. Fyrox draws that before physics moves its platform, so it is a step behind.
    fn feet_for(&mut self, model: &Pose, graph: &Graph, body: Handle<Node>) -> Vec3 {
        let parent = engine::world_pose(graph, graph[body].parent());
        // A node that is linked under its platform has gone along already.
        let is_taken_along = self.live.parent_pose.replace(parent).is_some_and(|it| it != parent);
        let behind = match is_taken_along || self.was_teleported() {
            true => Vec3::ZERO,
            false => self.controller().character().travel(),
        };
        model.position + behind - self.controller().visual_offset()
    }

    /// Where the model stands, and how it is turned.
    fn model_pose(&self, graph: &Graph, body: Handle<Node>) -> Pose {
        let skin = self.find_skin(graph, body).ok();
        let moved = skin.and_then(|skin| self.skin_pose.as_left(&graph[skin])).unwrap_or_default();
        Pose {
            position: engine::world_matrix(graph, body).transform_point3(moved.position),
            rotation: engine::world_pose(graph, body).rotation * moved.rotation,
        }
    }
}
