//! All that is known of where one kind of character can go.

use std::collections::{BTreeMap, VecDeque};

use glam::Vec3;
use ledge_core::{BodyId, Bounds, ColliderId, World};
use player_fsm::Settings;

use crate::Confines;
use crate::agent::Agent;
use crate::forecast::Forecast;
use crate::graph::Graph;
use crate::mark::Mark;
use crate::placed_link::PlacedLink;
use crate::platform::{Fleet, Platform};
use crate::rehearsal::{DT, Stage};
use crate::usage::Usage;

/// How many changes are remembered.
const MOST_CHANGES: usize = 64;

/// The places and links that have been found so far, for one kind of character. Any number of
/// [followers](crate::Follower) can share one, and it grows as they search.
///
/// Give it a world that hides all characters, and tell it what that cannot: what has
/// [changed](Map::forget), what is [marked](Map::mark), and what keeps a [timetable](Map::add_platform).
/// Anything else that moves is a wall where it was met.
#[derive(Clone, Debug)]
pub struct Map {
    pub(crate) agent: Agent,
    pub(crate) graph: Graph,
    pub(crate) fleet: Fleet,
    bounds: Bounds,
    marks: BTreeMap<u64, Mark>,
    links: BTreeMap<u64, PlacedLink>,
    /// How often anything was forgotten, the latest places where, and the edition in which all was.
    pub(crate) edition: u32,
    changes: VecDeque<Bounds>,
    pub(crate) first_edition: u32,
    pub(crate) expects_change: bool,
}

impl Map {
    /// A search ends once a map has this many places: about 90,000 m² for the default body. The next
    /// one starts the map over.
    pub const MOST_PLACES: usize = crate::graph::MOST_SPOTS;

    /// An empty map for a character with `settings` at `scale`, that keeps within `bounds`.
    pub fn new(settings: &Settings, scale: f32, up: Vec3, bounds: Bounds) -> Self {
        Self::of(Agent::new(settings, scale, up), bounds)
    }

    /// An empty map for an `agent`, that keeps within `bounds`.
    pub fn of(agent: Agent, bounds: Bounds) -> Self {
        Self {
            agent,
            graph: Graph::default(),
            fleet: Fleet::default(),
            bounds,
            marks: BTreeMap::new(),
            links: BTreeMap::new(),
            edition: 0,
            changes: VecDeque::new(),
            first_edition: 0,
            expects_change: false,
        }
    }

    /// An empty one like it, for a character that is held to `confines`.
    #[must_use]
    pub fn confined(mut self, confines: Confines) -> Self {
        self.agent.confines = confines;
        self.start_over();
        self
    }

    /// Whom it is for.
    pub fn agent(&self) -> &Agent {
        &self.agent
    }

    /// Makes it the map of another `agent`. It forgets only what may go otherwise for that one.
    pub fn retune(&mut self, agent: Agent) {
        match Usage::changed(&std::mem::replace(&mut self.agent, agent), &self.agent) {
            Usage::ALL => self.start_over(),
            changed => self.graph.forget_usage(changed),
        }
    }

    /// Forgets every place.
    pub(crate) fn start_over(&mut self) {
        (self.graph, self.edition) = (Graph::default(), self.edition.wrapping_add(1));
        self.first_edition = self.edition;
        self.changes.clear();
    }

    /// Forgets what rests on the part of the world that has `changed`.
    pub fn forget(&mut self, changed: &Bounds) {
        let changed = changed.inflated(self.agent.tuning.body().radius);
        if self.graph.forget(&self.agent, &changed) {
            self.edition = self.edition.wrapping_add(1);
            self.changes.truncate(MOST_CHANGES);
            self.changes.push_front(changed);
        }
    }

    /// Tells whether it is about to hear of a change. A follower that finds no way then keeps looking, for a few seconds.
    pub fn expect_change(&mut self, expects: bool) {
        self.expects_change = expects;
    }

    /// Whether anything may have changed in `bounds` since an `edition`.
    pub(crate) fn has_changed(&self, edition: u32, bounds: &Bounds) -> bool {
        let count = self.edition.wrapping_sub(edition) as usize;
        count > self.changes.len() || self.changes.range(..count).any(|it| it.meets(bounds))
    }

    /// Sets or clears the mark of a collider. To change that of one that has been met, [forget](Map::forget) it too.
    pub fn mark(&mut self, collider: ColliderId, mark: Option<Mark>) {
        match mark {
            Some(mark) => self.marks.insert(collider.0, mark),
            None => self.marks.remove(&collider.0),
        };
    }

    /// Places a `link` by hand, in place of any with this `id`, or takes that away.
    pub fn place_link(&mut self, id: u64, link: Option<PlacedLink>) {
        let link = link.filter(|it| (it.from + it.to).is_finite());
        let old = match link {
            Some(link) => self.links.insert(id, link),
            None => self.links.remove(&id),
        };
        for changed in old.iter().chain(&link).filter(|_| old != link) {
            self.forget(&Bounds::at(changed.from).inflated(self.agent.cell()));
        }
    }

    /// Lets routes ride a `platform`, and keeps them out of its way. It replaces any for the same body.
    pub fn add_platform(&mut self, platform: Platform) {
        self.remove_platform(platform.body);
        self.forget(&platform.swept);
        self.fleet.add(platform);
    }

    /// Ends the timetable of a `body`.
    pub fn remove_platform(&mut self, body: BodyId) {
        if let Some(platform) = self.fleet.remove(body) {
            self.forget(&platform.swept);
        }
    }

    /// Tells how many `seconds` into its timetable the platform of a `body` is. Call it on each tick.
    pub fn set_clock(&mut self, body: BodyId, seconds: f64) {
        if seconds.is_finite() {
            self.fleet.set_clock(body, seconds);
        }
    }

    /// Where the soles are at each place that has been found. Those on a platform are at its time 0.
    pub fn places(&self) -> impl ExactSizeIterator<Item = Vec3> {
        self.graph.spots.iter().map(|spot| spot.site.feet)
    }

    pub(crate) fn open<'a>(&'a mut self, world: &'a mut dyn World) -> (&'a mut Graph, Stage<'a>) {
        let Self { agent, graph, fleet, bounds, marks, links, .. } = self;
        let world = Forecast::new(world, fleet);
        (
            graph,
            Stage {
                agent,
                world,
                bounds: *bounds,
                dt: DT,
                budget: u32::MAX,
                marks,
                links,
                ticks: 0,
                usage: Usage::default(),
                extent: Bounds::at(Vec3::ZERO),
            },
        )
    }
}
