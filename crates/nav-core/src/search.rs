//! A* that surveys each spot as it comes to it. It must be able to stop after any rehearsal and go on
//! in a later tick, which the search crates cannot.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use glam::Vec3;

use crate::deed::Deed;
use crate::found::{Found, NoWay};
use crate::graph::{Graph, Link, MOST_SPOTS, SpotId};
use crate::recipe::Recipe;

use crate::rehearsal::{Ending, Stage};
use crate::survey::Survey;

/// Counting the way that is left for more than it is makes a search narrower, and a route a little longer.
const GREED: f32 = 1.5;
/// What a link costs beyond its time once it has failed, in seconds.
const FAILURE_SECONDS: f32 = 4.0;
const MOST_FAILED_SHORTCUTS: usize = 3;

#[derive(Clone, Debug)]
pub(crate) struct Search {
    pub start: SpotId,
    /// Without one, it finds all that is in range.
    goal: Option<Vec3>,
    range: f32,
    /// By the bits of a cost, which are in its order.
    open: BinaryHeap<Reverse<(u32, SpotId)>>,
    /// The seconds to each spot, and the spot before it.
    best: BTreeMap<SpotId, (f32, SpotId)>,
    closed: BTreeSet<SpotId>,
    retreat: Option<Retreat>,
    found: Option<Found>,
}

/// With no way to the goal, the search for the nearest spot that has a way back to the start.
#[derive(Clone, Debug)]
struct Retreat {
    /// Spots that have one, and whose sources are still to be looked at.
    next: Vec<SpotId>,
    /// By the bits of its remoteness.
    nearest: (u32, SpotId),
}

impl Search {
    pub(crate) fn new(start: SpotId, goal: Option<Vec3>, range: f32) -> Self {
        Self {
            start,
            goal,
            range,
            open: [Reverse((0, start))].into(),
            best: [(start, (0.0, start))].into(),
            closed: BTreeSet::new(),
            retreat: None,
            found: None,
        }
    }

    /// Works until the stage has played `budget` ticks. A link costs more for each time that it has `failed`.
    pub(crate) fn work(
        &mut self,
        graph: &mut Graph,
        stage: &mut Stage,
        budget: u32,
        failed: &[[SpotId; 2]],
    ) -> Option<Found> {
        while stage.ticks < budget {
            match &mut self.found {
                // A shortcut may be what fails, and the grid's own links are surer.
                Some(found) if found.is_straight() || failed.len() > MOST_FAILED_SHORTCUTS => {
                    return self.found.take();
                }
                Some(found) => found.straighten(graph, stage),
                None => self.found = self.explore(graph, stage, failed),
            }
        }
        None
    }

    fn explore(
        &mut self,
        graph: &mut Graph,
        stage: &mut Stage,
        failed: &[[SpotId; 2]],
    ) -> Option<Found> {
        let (agent, is_full) = (stage.agent, graph.spots.len() >= MOST_SPOTS);
        let Some(&Reverse((_, id))) = self.open.peek().filter(|_| !is_full) else {
            stage.ticks += 1;
            let why = if is_full { NoWay::MapIsFull } else { NoWay::NotFound };
            return self.retreat(graph).map(|nearest| self.route_to(graph, nearest, Some(why)));
        };
        if !graph.spots[id].tasks.is_empty() {
            Survey { graph, stage, id }.work();
            return None;
        }
        self.open.pop();
        if !self.closed.insert(id) {
            return None;
        }
        // Going through what is known costs little, and not nothing.
        stage.ticks += u32::from(self.closed.len().is_multiple_of(2));
        if let Some(last) = self.last_step(graph, stage, id) {
            let mut found = self.route_to(graph, id, None);
            found.links.push((id, last));
            return Some(found);
        }
        let (so_far, origin) = (self.best[&id].0, graph.spots[self.start].feet);
        for link in graph.spots[id]
            .links
            .iter()
            .filter(|link| graph.spots[link.to].feet.distance(origin) < self.range)
        {
            let failures = failed.iter().filter(|&&ends| ends == [id, link.to]).count();
            let seconds = so_far + link.seconds + FAILURE_SECONDS * failures as f32;
            if !self.closed.contains(&link.to)
                && self.best.get(&link.to).is_none_or(|known| seconds < known.0)
            {
                self.best.insert(link.to, (seconds, id));
                let left = GREED
                    * self.goal.map_or(0.0, |goal| graph.spots[link.to].feet.distance(goal))
                    / agent.speed(false);
                self.open.push(Reverse(((seconds + left).to_bits(), link.to)));
            }
        }
        None
    }

    /// The walk from a spot that is beside the goal to the goal itself.
    fn last_step(&self, graph: &Graph, stage: &mut Stage, id: SpotId) -> Option<Link> {
        let (agent, spot, goal) = (stage.agent, &graph.spots[id], self.goal?);
        let is_at = |feet: Vec3, near: f32| {
            agent.level(goal - feet).length() < near
                && (-agent.cell()..agent.tuning.body().crown).contains(&(goal - feet).dot(agent.up))
        };
        if spot.hanging.is_some() || !is_at(spot.feet, 1.5 * agent.cell()) {
            return None;
        }
        let deed = if agent.probes(stage.world).overlap(spot.feet) > 0.0 {
            Deed::Crouch
        } else {
            Deed::Walk
        };
        // A goal by a wall or on a rim is got to as nearly as a body can.
        let (_, outcome) = stage.stride(deed, spot.feet, goal);
        let end = if outcome.ending == Ending::Lost { spot.feet } else { outcome.feet };
        is_at(end, 0.9 * agent.cell()).then(|| Link {
            to: id,
            recipe: Recipe::new(deed, spot.feet, end, agent),
            seconds: outcome.seconds,
        })
    }

    /// Takes one step of the retreat, and returns its answer once it has that.
    fn retreat(&mut self, graph: &Graph) -> Option<SpotId> {
        let retreat = self.retreat.get_or_insert_with(|| Retreat {
            next: vec![self.start],
            nearest: (u32::MAX, self.start),
        });
        let Some(id) = retreat.next.pop() else { return Some(retreat.nearest.1) };
        let spot = &graph.spots[id];
        if spot.hanging.is_none() {
            // A short way is worth a little distance, or it would go far for a centimetre.
            let remoteness =
                self.goal.map_or(0.0, |goal| spot.feet.distance(goal)) + 0.05 * self.best[&id].0;
            retreat.nearest = retreat.nearest.min((remoteness.to_bits(), id));
        }
        let leads_here = |from: &SpotId| graph.spots[*from].links.iter().any(|link| link.to == id);
        retreat.next.extend(
            spot.sources.iter().copied().filter(leads_here).filter(|from| self.closed.remove(from)),
        );
        None
    }

    /// Each spot that it has a way to.
    pub(crate) fn reached(&self) -> impl Iterator<Item = SpotId> {
        self.best.keys().copied()
    }

    /// Whether the retreat, once it is over, came to a spot.
    pub(crate) fn has_way_back(&self, id: SpotId) -> bool {
        id == self.start || !self.closed.contains(&id)
    }

    pub(crate) fn route_to(&self, graph: &Graph, mut id: SpotId, no_way: Option<NoWay>) -> Found {
        let mut links = Vec::new();
        while id != self.start {
            let from = self.best[&id].1;
            links.extend(
                graph.spots[from].links.iter().find(|link| link.to == id).map(|&link| (from, link)),
            );
            id = from;
        }
        links.reverse();
        Found::new(links, no_way)
    }
}
