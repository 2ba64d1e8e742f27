//! Where a character is drawn, which is a step behind its latest command.

use player_fsm::{Controller, State, facing};

use super::skin::SkinGoal;
use super::{Character, anchor};
use crate::engine;
use crate::prelude::*;

/// From a body to where it is drawn, after one update.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shift {
    /// The engine's time at that update.
    time: f32,
    /// What is left of a correction from the network.
    correction: Vec3,
    /// Back along a move that the body has been given ahead of the physics step.
    held_back: Vec3,
}

impl Shift {
    pub(super) fn at(time: f32, controller: &Controller) -> Self {
        Self { time, correction: controller.visual_offset(), held_back: Vec3::ZERO }
    }
}

impl Character {
    /// Poses the skin and the anchor. Fyrox draws the body where it is now, before this step, so
    /// they follow the command that brought it here.
    pub(super) fn show(&mut self, graph: &mut Graph, body: Handle<Node>, scale: Vec3, dt: f32) {
        let shown = self.live.shown.as_ref();
        let up = self.present_up();
        let behind = shown
            .and_then(|shown| Some(shown.climb_start? - shown.feet))
            .filter(|_| *self.skin_stays_behind);
        let goal = SkinGoal {
            turn: facing(self.heading(), up),
            offset: match self.state() {
                State::Hang => Some((*self.hang_offset).into()),
                State::Climb => Some((*self.climb_offset).into()),
                _ => None,
            },
            shift: (shown.is_some() || self.presence.ticks_here == 0)
                .then(|| (behind.unwrap_or_default() + self.live.shift.correction) / scale)
                .map(|it| if it.is_finite() { it } else { Vec3::ZERO }),
        };
        if let Some(shown) = shown {
            anchor::pose(graph, &mut self.anchor, body, scale, shown, goal.turn);
        }
        let found = self.find_skin(graph, body);
        if let Some(skin) = self.live.skin_fault.check(found) {
            self.skin_pose.apply(&mut graph[skin], &goal, dt);
        }
    }

    /// Draws a `body` that has just been moved ahead of the physics step by this `shift` from its new place.
    pub(super) fn hold_picture_back(&mut self, graph: &mut Graph, body: Handle<Node>, shift: Vec3) {
        self.live.shift.held_back = shift;
        if let Ok(skin) = self.find_skin(graph, body) {
            let scale = engine::world_scale(graph, body);
            self.skin_pose.shift_by(&mut graph[skin], shift / scale);
        }
    }

    /// Where the soles of its `body` are drawn after the update at the engine's time `now`, whether or not it has had that yet.
    pub(crate) fn drawn_feet(&self, graph: &Graph, body: Handle<Node>, now: f32) -> Vec3 {
        match self.live.shift.time == now {
            true => self.shown_feet(graph, body) + self.shown_correction(),
            false => engine::world_position(graph, body) + self.controller().visual_offset(),
        }
    }

    /// Where its `body` was as its latest step began.
    pub(crate) fn shown_feet(&self, graph: &Graph, body: Handle<Node>) -> Vec3 {
        engine::world_position(graph, body) + self.live.shift.held_back
    }

    /// How far from there it is drawn, while a correction is eased out.
    pub(crate) fn shown_correction(&self) -> Vec3 {
        self.live.shift.correction
    }
}
