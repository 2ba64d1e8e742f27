//! Keeping up with a leader that moves.

use glam::Vec3;
use player_fsm::{Character, State};

use crate::follower::{Follower, News};

/// The least time between two routes to the leader, in seconds.
const REPLAN_SECONDS: f32 = 0.5;
/// A search that takes longer than this has left the follower behind.
const PATIENCE_SECONDS: f32 = 4.0;
/// How far apart the leader's footprints are kept, in metres.
const FOOTPRINT_GAP: f32 = 1.2;

/// Keeps a [`Follower`] near a leader, as a companion stays near the player.
#[derive(Clone, Debug, Default)]
pub struct Chase {
    /// The leader's last place that could be stood in.
    place: Option<Vec3>,
    /// Two earlier ones, older first.
    footprints: [Option<Vec3>; 2],
    /// Where the follower was last sent, and how long ago.
    sent_to: Option<Vec3>,
    seconds: f32,
}

impl Chase {
    /// Notes that the leader is at `place` after `dt` more seconds. If it is a `character`, only where it stands or swims counts.
    pub fn watch(&mut self, place: Vec3, character: Option<&Character>, dt: f32) {
        self.seconds += dt;
        if character.is_none_or(|it| it.is_grounded() || it.state() == State::Swim) {
            self.place = Some(place);
            if self.footprints[1].is_none_or(|last| last.distance(place) > FOOTPRINT_GAP) {
                self.footprints = [self.footprints[1], Some(place)];
            }
        }
    }

    /// Sends or stops a `follower` whose soles are at `feet`, so that it stays within `distance` of the leader.
    pub fn lead(&mut self, follower: &mut Follower, feet: Vec3, distance: f32) {
        let Some(place) = self.place else { return };
        // The height counts for more, or it would stop under a ledge that the other stands on.
        let far =
            (place - feet + 2.0 * (place - feet).project_onto_normalized(follower.up())).length();
        if far < distance {
            if self.sent_to.take().is_some() {
                follower.stop();
            }
            return;
        }
        let is_due = match self.sent_to {
            None => far > 1.5 * distance,
            // It found no way, and one may have opened since.
            Some(_) if follower.goal().is_none() && self.has_waited_long() => true,
            // A search that is begun again and again never ends.
            Some(old) => {
                old.distance(place) > (far / 4.0).max(0.5)
                    && self.seconds > REPLAN_SECONDS
                    && !follower.is_planning()
            }
        };
        if is_due {
            (self.sent_to, self.seconds) = (Some(place), 0.0);
            follower.go_to(place);
        }
    }

    /// A place just behind the leader to teleport to, if the `follower` has been left behind: its latest `news` is that
    /// there is no way, its search takes too long, or the leader is `far` beyond its range. It is then stopped.
    pub fn catch_up(
        &mut self,
        follower: &mut Follower,
        news: Option<News>,
        far: f32,
    ) -> Option<Vec3> {
        let is_lost = matches!(news, Some(News::NoWay(_)))
            || (follower.is_planning() && self.has_waited_long())
            || far > follower.range;
        let leader = self.place.filter(|_| is_lost)?;
        let footprint =
            self.footprints[0].filter(|it| it.distance(leader) < 4.0 * FOOTPRINT_GAP)?;
        follower.stop();
        self.begin_again();
        Some(footprint)
    }

    /// Has the next [`lead`](Self::lead) send the follower afresh, as after an errand.
    pub fn begin_again(&mut self) {
        self.sent_to = None;
    }

    fn has_waited_long(&self) -> bool {
        self.sent_to.is_some() && self.seconds > PATIENCE_SECONDS
    }
}
