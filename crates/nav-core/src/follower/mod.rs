//! Getting a character to a goal, by its input alone.

mod gate;
mod planning;
mod steering;
mod stretch;
mod traffic;

use std::collections::VecDeque;

use gate::Gate;
use glam::Vec3;
pub use stretch::Leg;
use stretch::Stretch;
use traffic::Jam;

use crate::attempt::Attempt;
use crate::found::NoWay;
use crate::graph::SpotId;
use crate::rehearsal::DT;
use crate::search::Search;
use crate::site::Site;

/// What a follower has to tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum News {
    /// It is at its goal.
    Arrived,
    /// It cannot get there. It goes as near as it can come back from.
    NoWay(NoWay),
}

impl News {
    /// `arrived` or `no_way`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Arrived => "arrived",
            Self::NoWay(_) => "no_way",
        }
    }
}

/// Steers one character to a goal. On each tick, call [`Follower::plan`] and then [`Follower::steer`].
#[derive(Clone, Debug)]
pub struct Follower {
    /// It looks no further than this many metres from where it is.
    pub range: f32,
    /// Whether it runs where it could walk.
    pub runs: bool,
    goal: Option<Vec3>,
    /// The goal as a map keeps it, once it has been looked at.
    goal_site: Option<Site>,
    needs_plan: bool,
    /// With the edition of the map that it began in.
    search: Option<(Search, u32)>,
    route: VecDeque<Stretch>,
    leads_to_goal: bool,
    attempt: Attempt,
    gate: Gate,
    failed: Vec<[SpotId; 2]>,
    /// The length of its latest tick.
    dt: f32,
    jam: Option<Jam>,
    /// The seconds that it waits, to let another character by.
    pause: f32,
    /// Its route only takes it out of the way, before that pause.
    gives_way: bool,
    news: Option<News>,
}

impl Default for Follower {
    fn default() -> Self {
        Self {
            range: f32::INFINITY,
            runs: false,
            goal: None,
            goal_site: None,
            gate: Gate::default(),
            dt: DT,
            needs_plan: false,
            search: None,
            route: VecDeque::new(),
            leads_to_goal: false,
            attempt: Attempt::default(),
            failed: Vec::new(),
            jam: None,
            pause: 0.0,
            gives_way: false,
            news: None,
        }
    }
}

impl Follower {
    /// Sets the place for the soles to get to. If that is on a platform, it moves with it. The follower
    /// keeps to its old route until it has the new one.
    pub fn go_to(&mut self, goal: Vec3) {
        (self.goal, self.needs_plan, self.search, self.leads_to_goal) =
            (Some(goal).filter(|it| it.is_finite()), true, None, false);
        self.goal_site = None;
        self.failed.clear();
    }

    /// Forgets its goal. It finishes a leap that it is in.
    pub fn stop(&mut self) {
        (self.goal, self.search, self.leads_to_goal) = (None, None, false);
        self.route.truncate(self.committed());
    }

    /// Drops its route, and finds another to the same goal. Call it after a teleport, and before it is
    /// given another map.
    pub fn plan_again(&mut self) {
        self.drop_route();
        (self.jam, self.goal_site) = (None, None);
        self.failed.clear();
    }

    /// Where it is going, until it is there or as near as it gets.
    pub fn goal(&self) -> Option<Vec3> {
        self.goal
    }

    /// Whether a search is under way.
    pub fn is_planning(&self) -> bool {
        self.search.is_some()
    }

    /// What is left of its route.
    pub fn route(&self) -> impl Iterator<Item = Leg> {
        self.route.iter().map(|it| Leg::new(&it.recipe, it.end))
    }

    /// What has happened since the last call.
    pub fn take_news(&mut self) -> Option<News> {
        self.news.take()
    }

    /// How many stretches it must finish before it can do anything else.
    fn committed(&self) -> usize {
        let is_bound =
            |it: &Stretch| it.from.is_frail() || (!it.is_casual() && self.attempt.seconds > 0.0);
        match self.route.front() {
            Some(first) if is_bound(first) => {
                1 + self.route.iter().take_while(|it| it.to.is_frail()).count()
            }
            _ => 0,
        }
    }

    fn drop_route(&mut self) {
        (self.needs_plan, self.search, self.leads_to_goal) = (true, None, false);
        (self.attempt, self.gate) = Default::default();
        self.route.clear();
    }
}
