//! Letting go of the body and the model, and taking them back.

use fyrox::scene::rigidbody::RigidBodyType;
use ledge_core::Pose;
use player_fsm::{Command, Effect, facing};

use super::Character;
use crate::prelude::*;
use crate::{engine, report};

/// How the latest tick of a cutscene left the nodes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Left {
    model: Option<Pose>,
    /// The node above the body.
    parent: Option<(Handle<Node>, Pose)>,
    /// That takes the body along, so its platform must not.
    is_moved_by_parent: bool,
}

impl Character {
    /// Lets go of its body and its model, for a cutscene. Move or animate those nodes as you like: the body is static
    /// meanwhile, and a Humanoid poses nothing. The character drops what it holds, takes no blow, and sets off no prop. It obeys no input,
    /// but [`was_pressed`](Self::was_pressed) still works. A platform that it is aboard takes it along, and does not turn it.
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

    /// Ends a cutscene, if the game or the host wants that. Whatever it did to the skin is moved to the body.
    pub(super) fn take_back(&mut self, graph: &mut Graph, body: Handle<Node>) {
        let has_let_go = self.live.body_type == Some(RigidBodyType::Static);
        if std::mem::take(&mut self.orders.resumes) {
            if !self.orders.is_restored {
                self.read_model(graph, body);
            }
            let heading = self.heading();
            self.saved.controller.resume(heading);
        } else if !has_let_go || self.is_suspended() {
            return;
        }
        engine::stand_unturned(graph, body, self.controller().feet());
        self.skin_pose.forget_motion();
        (self.presence.ticks_here, self.fall, self.live.left) = Default::default();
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
        // After a teleport, or a step in which the host suspended it, the controller knows better than the model.
        let is_by_the_host = dt > 0.0 && self.live.shown.is_some();
        if !self.was_teleported() && !is_by_the_host {
            self.read_model(graph, body);
        }
        if dt == 0.0 {
            self.put_controller(self.controller().feet(), self.heading());
        } else {
            report::relayed(|| self.step(graph, body, collider, dt));
            if std::mem::take(&mut self.live.has_command) {
                self.keep_events();
            }
        }

        let (model, up) = (self.model_pose(graph, body), self.present_up());
        let goal = self.controller().visual(0.0).feet;
        let is_near = |a: Vec3, b: Vec3| a.abs_diff_eq(b, Command::rounding_at(a));
        let [from, to] = [heading_of(&model, up), self.heading()].map(|it| facing(it, up));
        let turn = (!is_near(from * Vec3::Z, to * Vec3::Z)).then(|| to * from.conjugate());
        if turn.is_some() || !is_near(model.position, goal) {
            let (turn, pose) = (turn.unwrap_or_default(), engine::world_pose(graph, body));
            let position = goal + turn * (pose.position - model.position);
            engine::set_world_pose(graph, body, &Pose { position, rotation: turn * pose.rotation });
        }
        self.live.left.model = Some(self.model_pose(graph, body));
        self.live.left.parent = Some(parent_of(graph, body));
    }

    /// Takes the controller to the model, if the game has moved that. Online, this overrules the host for a moment.
    fn read_model(&mut self, graph: &Graph, body: Handle<Node>) {
        let (model, travel) =
            (self.model_pose(graph, body), self.controller().character().travel());
        let deck = self.parent().and_then(|it| graph.try_get(it).ok()).map(|it| it.parent());
        let deck = deck.unwrap_or_default();
        let is_under = |node, above| engine::ancestry(graph, node).any(|it| it.handle() == above);
        let (Left { model: left, parent, is_moved_by_parent }, (above, pose)) =
            (self.live.left, parent_of(graph, body));
        // Physics hears late of a platform that is moved by its node, so that seems to go on after the node has stopped.
        let lags = is_moved_by_parent && travel != Vec3::ZERO && is_under(deck, above);
        self.live.left.is_moved_by_parent =
            parent.is_some_and(|it| it.0 == above && (it.1 != pose || lags));
        let is_linked = is_under(body, deck) || self.live.left.is_moved_by_parent;
        if is_linked || left != Some(model) {
            // Fyrox draws it before physics moves its platform, so it is a step behind unless that has taken it along.
            let behind = if is_linked { Vec3::ZERO } else { travel };
            let feet = model.position + behind - self.controller().visual_offset();
            self.put_controller(feet, heading_of(&model, self.present_up()));
        }
    }

    fn put_controller(&mut self, feet: Vec3, heading: Vec3) {
        if feet.is_finite() {
            self.saved.controller.queue(Effect::Teleport { feet, heading });
            self.saved.controller.confirm_placement();
        }
    }

    /// Where the model stands, and how it is turned.
    fn model_pose(&mut self, graph: &Graph, body: Handle<Node>) -> Pose {
        let skin = self.find_skin(graph, body).ok();
        let moved = skin.map(|skin| self.skin_pose.as_left(&graph[skin])).unwrap_or_default();
        Pose {
            position: engine::world_matrix(graph, body).transform_point3(moved.position),
            rotation: engine::world_pose(graph, body).rotation * moved.rotation,
        }
    }
}

fn parent_of(graph: &Graph, body: Handle<Node>) -> (Handle<Node>, Pose) {
    (graph[body].parent(), engine::world_pose(graph, graph[body].parent()))
}

/// Where a `model` would face if it were stood upright, since it may bow or lie.
fn heading_of(model: &Pose, up: Vec3) -> Vec3 {
    Quat::from_rotation_arc((model.rotation * Vec3::Y).normalize_or(up), up)
        * model.rotation
        * Vec3::Z
}
