//! Getting a character to a goal, by its input alone.

mod account;
mod gate;
mod planning;
mod recovery;
mod steering;
mod stretch;
mod traffic;
mod vigil;

use std::collections::VecDeque;
use std::sync::Arc;

pub(crate) use account::Account;
use gate::Gate;
use glam::Vec3;
use player_fsm::Character;
pub use stretch::Leg;
use stretch::Stretch;
use traffic::Jam;

use crate::agent::Agent;
use crate::attempt::Attempt;
use crate::kind::Kind;

use crate::found::NoWay;
use crate::graph::SpotId;
use crate::rehearsal::DT;
use crate::search::Search;
use crate::site::Site;
use crate::usage::Usage;

/// A goal that is set within this many metres of the last is the same one, on the move.
const NUDGE: f32 = 1.0;
/// A slower walk is none, for the default body.
const SLOWEST: f32 = 0.3;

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
    /// How far the goal has moved since the latest search began, and how long ago that was.
    drift: Vec3,
    plan_age: f32,
    needs_plan: bool,
    /// With the edition of the map that it began in.
    search: Option<(Search, u32)>,
    /// How long ago a search first found no way in a map that was changing, while it checks that.
    doubted: Option<f32>,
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
    /// Its character as it is now, which the map's may no longer be.
    agent: Option<Arc<Agent>>,
    /// What that was made of, if it was made here.
    kind: Option<Box<Kind>>,
    /// The edition of the map that its route has been held against.
    edition: u32,
    /// Something has changed that its first stretch rests on.
    is_in_doubt: bool,
    /// The seconds until it may next rehearse a walk that seems to have no floor.
    trust: f32,
    /// Where it last steered to. Until it has a footing, it must go on steering, with or without a goal.
    last_aim: Option<Vec3>,
    pub(crate) account: Account,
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
            doubted: None,
            news: None,
            drift: Vec3::ZERO,
            plan_age: 0.0,
            agent: None,
            kind: None,
            edition: 0,
            is_in_doubt: false,
            trust: 0.0,
            last_aim: None,
            account: Account::default(),
        }
    }
}

impl Follower {
    /// Sets the place for the soles to get to. If that is on a platform, it moves with it. The follower
    /// keeps to its old route until it has the new one. A goal that moves can be set on every tick.
    pub fn go_to(&mut self, goal: Vec3) {
        let goal = Some(goal).filter(|it| it.is_finite());
        let nudge =
            goal.zip(self.goal).map(|(new, old)| new - old).filter(|it| it.length() < NUDGE);
        (self.goal, self.goal_site) = (goal, None);
        let is_under_way =
            self.leads_to_goal || self.needs_plan || self.is_planning() || !self.route.is_empty();
        match nudge.filter(|_| is_under_way) {
            Some(nudge) => self.drift += nudge,
            None => {
                (self.needs_plan, self.search, self.leads_to_goal) = (true, None, false);
                self.account.taken = 0.0;
                self.failed.clear();
            }
        }
    }

    /// Tells it what its character is like now, after a change of settings or of what it holds. It rehearses each
    /// leap as that one, whatever the map is for. [Retune](crate::Map::retune) the map while it [awaits a search](Self::awaits_search).
    pub fn set_agent(&mut self, agent: Agent) {
        self.take_agent(Arc::new(agent), None);
    }

    fn take_agent(&mut self, agent: Arc<Agent>, kind: Option<Kind>) {
        let old = self.agent.replace(agent);
        self.kind = kind.map(Box::new);
        self.is_in_doubt |= old
            .zip(self.agent.as_ref())
            .is_none_or(|(old, new)| Usage::changed(&old, new) != Usage::default());
    }

    /// [Sets its agent](Self::set_agent) from a `controller` if its `kind` has changed, which is quick enough for every tick. Returns its agent.
    pub fn keep_up_with(&mut self, kind: Kind, controller: &player_fsm::Controller) -> Arc<Agent> {
        if let Some(agent) = self.agent.as_ref().filter(|_| self.kind.as_deref() == Some(&kind)) {
            return agent.clone();
        }
        let agent = Arc::new(kind.agent(controller));
        self.take_agent(agent.clone(), Some(kind));
        agent
    }

    /// Whether a `map` was made for a character like its own.
    pub fn is_suited_by(&self, map: &crate::Map) -> bool {
        self.agent.as_ref().is_none_or(|it| map.agent().is_like(it))
    }

    /// Whether it can go on with the `map` that it has. It changes to one that suits it only between two searches.
    pub fn can_keep(&self, map: &crate::Map) -> bool {
        !self.awaits_search() || self.is_suited_by(map)
    }

    /// Its character's direction against gravity.
    pub(crate) fn up(&self) -> Vec3 {
        self.agent.as_ref().map_or(Vec3::Y, |it| it.up)
    }

    /// Has it bring its character to a footing even with no goal, if that is at `feet` in the middle of a move that
    /// another follower began, as after a saved game.
    pub fn take_over(&mut self, feet: Vec3) {
        self.last_aim = Some(feet).filter(|it| it.is_finite());
    }

    /// Whether it is free to begin a search, and needs one.
    pub fn awaits_search(&self) -> bool {
        self.goal.is_some() && self.needs_plan && self.committed() == 0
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
        (self.jam, self.goal_site, self.last_aim) = (None, None, None);
        self.failed.clear();
    }

    /// Where it is going, until it is there or as near as it gets.
    pub fn goal(&self) -> Option<Vec3> {
        self.goal
    }

    /// Whether it has a route, or has yet to bring its character to a footing. Otherwise its input is none.
    pub fn is_steering(&self) -> bool {
        !self.route.is_empty() || self.last_aim.is_some()
    }

    /// Whether a search is under way.
    pub fn is_planning(&self) -> bool {
        self.search.is_some()
    }

    /// What is left of its route.
    pub fn route(&self) -> impl Iterator<Item = Leg> {
        self.route.iter().map(|it| Leg::new(&it.input_plan, it.end))
    }

    /// What has happened since the last call.
    pub fn take_news(&mut self) -> Option<News> {
        self.news.take()
    }

    /// Whether its character has a footing and cannot walk. That is taken to pass.
    fn is_rooted(&self, character: &Character) -> bool {
        character.is_grounded()
            && self.agent.as_ref().is_some_and(|it| it.speed(false) < it.sized(SLOWEST))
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
