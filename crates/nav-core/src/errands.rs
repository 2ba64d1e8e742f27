//! Choosing a follower's goal: a point of the game's, a leader, or the next stop of a patrol.

use glam::Vec3;
use player_fsm::Character;

use crate::{Chase, Follower, News};

/// How far a follower has got with its errands. Save this with the game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Agenda {
    /// The point that the game has sent it to.
    pub goal: Option<Vec3>,
    /// How many stops of its patrol it has made.
    pub next_stop: u32,
    /// What is left of its wait at one, in seconds.
    pub pause: f32,
}

/// Sends a [`Follower`] on its way. On each tick, call either [`keep_up`](Self::keep_up) or [`run`](Self::run).
#[derive(Clone, Debug, Default)]
pub struct Errands {
    chase: Chase,
    /// The point that the follower was last sent to.
    errand: Option<Vec3>,
}

impl Errands {
    /// Keeps a `follower` at `feet` within a `distance` of a leader's place. The leader may be a character.
    pub fn keep_up(
        &mut self,
        follower: &mut Follower,
        feet: Vec3,
        (place, leader): (Vec3, Option<&Character>),
        distance: f32,
        dt: f32,
    ) {
        if self.errand.take().is_some() {
            follower.stop();
        }
        self.chase.watch(place, leader, dt);
        self.chase.lead(follower, feet, distance);
    }

    /// Sends it to the goal of its `agenda`, or else to the next stop of a `patrol`, at each of which it waits for some `seconds`.
    pub fn run(
        &mut self,
        follower: &mut Follower,
        agenda: &mut Agenda,
        patrol: &[impl Copy + Into<[f32; 3]>],
        seconds: f32,
        dt: f32,
    ) {
        self.chase.begin_again();
        if follower.goal().is_none() && self.errand.take().is_some() && agenda.goal.take().is_none()
        {
            (agenda.next_stop, agenda.pause) = (agenda.next_stop.wrapping_add(1), seconds);
        }
        agenda.pause -= dt;
        let stop = (agenda.next_stop as usize)
            .checked_rem(patrol.len())
            .filter(|_| agenda.pause.max(0.0) == 0.0);
        let wanted = agenda.goal.or(stop.map(|index| Vec3::from_array(patrol[index].into())));
        match (std::mem::replace(&mut self.errand, wanted), wanted) {
            (old, Some(place)) if old != wanted => follower.go_to(place),
            (_, None) => follower.stop(),
            _ => {}
        }
    }

    /// Has the next [`run`](Self::run) send it afresh, even to the same point.
    pub fn begin_again(&mut self) {
        self.errand = None;
    }

    /// The place and the heading to appear at, if a `follower` at `feet` with this `news` has been left behind by a `leader`.
    pub fn catch_up(
        &mut self,
        follower: &mut Follower,
        news: Option<News>,
        feet: Vec3,
        leader: Vec3,
    ) -> Option<(Vec3, Vec3)> {
        self.chase.catch_up(follower, news, leader.distance(feet)).map(|it| (it, leader - it))
    }
}
