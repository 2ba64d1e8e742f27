//! Keeping up with a node that moves.

use crate::prelude::*;
use crate::{Character, State, engine};

/// The least time between two routes to it, in seconds.
const REPLAN_SECONDS: f32 = 0.5;
/// A search that takes longer than this has left the follower behind.
const PATIENCE_SECONDS: f32 = 4.0;
/// How far apart its footprints are kept, in metres.
const FOOTPRINT_GAP: f32 = 1.2;

#[derive(Clone, Debug, Default)]
pub(super) struct Chase {
    /// The last place of the node that could be stood in.
    place: Option<Vec3>,
    /// Two earlier ones, older first.
    footprints: [Option<Vec3>; 2],
    /// Where the follower was last sent, and how long ago.
    sent_to: Option<Vec3>,
    seconds: f32,
}

pub(super) enum Order {
    GoTo(Vec3),
    Stop,
    CarryOn,
}

impl Chase {
    pub(super) fn watch(&mut self, graph: &Graph, target: Handle<Node>, dt: f32) {
        self.seconds += dt;
        let is_placed = |it: &Character| it.is_grounded() || it.state() == State::Swim;
        if graph.try_get_script_of(target).is_ok_and(|it| !is_placed(it)) {
            return;
        }
        let place = *self.place.insert(engine::world_pose(graph, target).position);
        if self.footprints[1].is_none_or(|last| last.distance(place) > FOOTPRINT_GAP) {
            self.footprints = [self.footprints[1], Some(place)];
        }
    }

    /// What a follower at `feet` should do, to stay within `distance`.
    pub(super) fn order(&mut self, feet: Vec3, distance: f32, pilot: &nav_core::Follower) -> Order {
        let Some(place) = self.place else { return Order::CarryOn };
        // The height counts for more, or it would stop under a ledge that the other stands on.
        let far = ((place - feet) * Vec3::new(1.0, 3.0, 1.0)).length();
        if far < distance {
            return self.sent_to.take().map_or(Order::CarryOn, |_| Order::Stop);
        }
        let is_due = match self.sent_to {
            None => far > 1.5 * distance,
            // It found no way, and one may have opened since.
            Some(_) if pilot.goal().is_none() && self.has_waited_long() => true,
            // A search that is begun again and again never ends.
            Some(old) => {
                old.distance(place) > (far / 4.0).max(0.5)
                    && self.seconds > REPLAN_SECONDS
                    && !pilot.is_planning()
            }
        };
        if !is_due {
            return Order::CarryOn;
        }
        (self.sent_to, self.seconds) = (Some(place), 0.0);
        Order::GoTo(place)
    }

    pub(super) fn has_waited_long(&self) -> bool {
        self.sent_to.is_some() && self.seconds > PATIENCE_SECONDS
    }

    /// A place just behind the node, if it has come from anywhere near.
    pub(super) fn footprint(&self) -> Option<Vec3> {
        let place = self.place?;
        self.footprints[0].filter(|it| it.distance(place) < 4.0 * FOOTPRINT_GAP)
    }

    /// Has the next order send it afresh.
    pub(super) fn begin_again(&mut self) {
        self.sent_to = None;
    }
}
