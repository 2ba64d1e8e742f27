//! A* that surveys each spot as it comes to it. It must be able to stop after any rehearsal and go on
//! in a later tick, which the search crates cannot.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;
use ledge_core::Footing;

use crate::forecast::View;
use crate::found::{Found, NoWay};
use crate::graph::{Graph, Link, MOST_SPOTS, SpotId};
use crate::input_plan::InputPlan;
use crate::link_kind::LinkKind;
use crate::paged::Paged;
use crate::rehearsal::Stage;
use crate::shortcuts::Shortcuts;
use crate::site::{Base, Site};
use crate::survey;

/// Counting the way that is left for more than it is makes a search narrower, and a route a little longer.
const GREED: f32 = 2.0;
/// What a link costs beyond its time once it has failed, in seconds.
const FAILURE_SECONDS: f32 = 4.0;
/// The share of a wait for a platform that counts. With all of it, a search would first try every long way round.
const WAIT_SHARE: f32 = 0.5;
const MOST_FAILED_SHORTCUTS: usize = 3;
/// What stepping onto something frail costs beyond its time, and how long it takes to land on it and to
/// set off again, in seconds.
const FRAIL_SECONDS: f32 = 2.0;
const TURNAROUND_SECONDS: f32 = 0.5;

#[derive(Clone, Debug)]
pub(crate) struct Search {
    pub start: SpotId,
    /// Without one, it finds all that is in range.
    goal: Option<Site>,
    range: f32,
    /// By the bits of a cost, which are in its order.
    open: BinaryHeap<Reverse<(u32, SpotId)>>,
    best: Paged<Arrival>,
    retreat: Option<Retreat>,
    found: Option<(Found, Shortcuts)>,
}

/// The quickest way to a spot so far.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    seconds: f32,
    /// The part of its waits that those leave out.
    uncounted: f32,
    from: SpotId,
    /// How long it has then been on one frail thing.
    strain: f32,
    /// No quicker way is looked for.
    is_closed: bool,
    has_way_back: bool,
}

impl Arrival {
    /// The arrival by a `link` from this one's spot, unless what is under that gives way first.
    fn after(&self, from: SpotId, link: &Link, [here, there]: [&Site; 2]) -> Option<Self> {
        let stays = here.base == there.base;
        let strain = self.strain
            + if stays || link.input_plan.link_kind == LinkKind::Climb {
                link.seconds
            } else {
                0.0
            };
        if let Base::Frail(_, holds) = here.base
            && strain + TURNAROUND_SECONDS > holds
        {
            return None;
        }
        let seconds =
            self.seconds + link.seconds + FRAIL_SECONDS * f32::from(there.is_frail() && !stays);
        Some(Self {
            seconds,
            uncounted: self.uncounted,
            from,
            strain: if stays && here.is_frail() { strain } else { 0.0 },
            is_closed: false,
            has_way_back: false,
        })
    }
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
    pub(crate) fn new(start: SpotId, goal: Option<Site>, range: f32) -> Self {
        let mut best = Paged::new();
        best.set(
            start,
            Arrival {
                seconds: 0.0,
                uncounted: 0.0,
                from: start,
                strain: 0.0,
                is_closed: false,
                has_way_back: true,
            },
        );
        Self {
            start,
            goal,
            range,
            open: [Reverse((0, start))].into(),
            best,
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
        stage.budget = budget;
        while stage.spent() < budget {
            match &mut self.found {
                // A shortcut may be what fails, and the grid's own links are surer.
                Some((found, shortcuts))
                    if shortcuts.are_taken(&found.links)
                        || failed.len() > MOST_FAILED_SHORTCUTS =>
                {
                    return self.found.take().map(|it| it.0);
                }
                Some((found, shortcuts)) => shortcuts.work(&mut found.links, graph, stage),
                None => {
                    self.found =
                        self.explore(graph, stage, failed).map(|it| (it, Shortcuts::default()))
                }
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
            return self
                .retreat(graph, stage)
                .map(|nearest| self.route_to(graph, nearest, Some(why)));
        };
        if !graph.spots[id].jobs.is_empty() {
            survey::work(graph, stage, id);
            return None;
        }
        self.open.pop();
        let so_far = self.best.get(id).filter(|it| !it.is_closed)?;
        self.best.set(id, Arrival { is_closed: true, ..so_far });
        // Going through what is known costs little, and not nothing.
        stage.ticks += 1;
        if let Some(last) = self.last_step(graph, stage, id) {
            let mut found = self.route_to(graph, id, None);
            found.links.push((id, last));
            return Some(found);
        }
        let (here, origin) = (&graph.spots[id].site, &graph.spots[self.start].site);
        for link in &graph.spots[id].links {
            let known = self
                .best
                .get(link.to)
                .map_or(f32::INFINITY, |it| if it.is_closed { 0.0 } else { it.seconds });
            if so_far.seconds + link.seconds >= known {
                continue;
            }
            let there = &graph.spots[link.to].site;
            let Some(mut arrival) = so_far.after(id, link, [here, there]) else { continue };
            let wait = link
                .when
                .map_or(0.0, |it| it.wait(stage.world.fleet, so_far.seconds + so_far.uncounted));
            (arrival.seconds, arrival.uncounted) =
                (arrival.seconds + WAIT_SHARE * wait, so_far.uncounted + (1.0 - WAIT_SHARE) * wait);
            arrival.seconds += FAILURE_SECONDS
                * failed.iter().filter(|&&ends| ends == [id, link.to]).count() as f32;
            if arrival.seconds < known && distance(stage, origin, there) < self.range {
                self.best.set(link.to, arrival);
                let left = self.goal.map_or(0.0, |goal| distance(stage, there, &goal))
                    / agent.speed(false);
                self.open.push(Reverse(((arrival.seconds + GREED * left).to_bits(), link.to)));
            }
        }
        None
    }

    /// The walk from a spot that is beside the goal to the goal itself.
    fn last_step(&self, graph: &Graph, stage: &mut Stage, id: SpotId) -> Option<Link> {
        let (agent, spot, Site { feet: goal, .. }) =
            (stage.agent, graph.spots[id].site, self.goal?);
        let is_at = |feet: Vec3, near: f32| {
            agent.horizontal(goal - feet).length() < near
                && (-agent.cell()..agent.tuning.body().crown).contains(&(goal - feet).dot(agent.up))
        };
        let is_to_stay_on =
            spot.facing.is_none() && !spot.is_frail() && spot.deck() == self.goal?.deck();
        if !is_to_stay_on || !is_at(spot.feet, 1.5 * agent.cell()) {
            return None;
        }
        stage.set(View::of(spot.deck()), spot.feet, spot.deck());
        let link_kind =
            if stage.probes().overlap(spot.feet) > 0.0 { LinkKind::Crouch } else { LinkKind::Walk };
        // A goal by a wall or on a rim is got to as nearly as a body can.
        let (_, outcome) = stage.stride(link_kind, spot.feet, goal);
        let end = if outcome.is_lost() { spot.feet } else { outcome.actor.feet };
        (is_at(end, 0.9 * agent.cell())
            && !is_walled_off(stage, end, goal)
            && !is_under(stage, end, goal))
        .then(|| Link {
            to: id,
            input_plan: InputPlan {
                decks: [spot.deck(); 2],
                ..InputPlan::new(link_kind, spot.feet, end, agent)
            },
            seconds: outcome.seconds,
            when: None,
        })
    }

    /// Takes one step of the retreat, and returns its answer once it has that.
    fn retreat(&mut self, graph: &Graph, stage: &Stage) -> Option<SpotId> {
        let retreat = self.retreat.get_or_insert_with(|| Retreat {
            next: vec![self.start],
            nearest: (u32::MAX, self.start),
        });
        let Some(id) = retreat.next.pop() else { return Some(retreat.nearest.1) };
        let spot = &graph.spots[id];
        if spot.site.facing.is_none() && matches!(spot.site.base, Base::Firm | Base::Movable) {
            // A short way is worth a little distance, or it would go far for a centimetre.
            let remoteness = self.goal.map_or(0.0, |goal| distance(stage, &spot.site, &goal))
                + 0.05 * self.best.get(id).map_or(0.0, |it| it.seconds);
            retreat.nearest = retreat.nearest.min((remoteness.to_bits(), id));
        }
        let leads_here = |from: &SpotId| graph.spots[*from].links.iter().any(|link| link.to == id);
        for from in spot.sources.iter().copied().filter(leads_here) {
            if let Some(arrival) = self.best.get(from).filter(|it| it.is_closed && !it.has_way_back)
            {
                self.best.set(from, Arrival { has_way_back: true, ..arrival });
                retreat.next.push(from);
            }
        }
        None
    }

    /// Each spot that it has a way to.
    pub(crate) fn reached(&self) -> impl Iterator<Item = SpotId> {
        self.best.ids()
    }

    /// Whether the retreat, once it is over, came to a spot.
    pub(crate) fn has_way_back(&self, id: SpotId) -> bool {
        self.best.get(id).is_some_and(|it| it.has_way_back || !it.is_closed)
    }

    pub(crate) fn route_to(&self, graph: &Graph, mut id: SpotId, no_way: Option<NoWay>) -> Found {
        let (mut links, mut is_whole) = (Vec::new(), true);
        while let Some(Arrival { from, .. }) = self.best.get(id).filter(|_| id != self.start) {
            let link = graph.spots[from].links.iter().find(|link| link.to == id);
            links.extend(link.map(|&link| (from, link)));
            (id, is_whole) = (from, is_whole && link.is_some());
        }
        links.reverse();
        Found { links, is_whole, no_way }
    }
}

fn distance(stage: &Stage, a: &Site, b: &Site) -> f32 {
    stage.world.fleet.distance([a, b].map(|it| (it.feet, it.deck())))
}

/// Whether a wall is between one at `feet` and a `goal` close by. A post that the goal is in is no wall.
fn is_walled_off(stage: &Stage, feet: Vec3, goal: Vec3) -> bool {
    let (agent, body) = (stage.agent, stage.agent.tuning.body());
    let height =
        ((goal - feet).dot(agent.up) + 2.0 * body.margin()).max(body.underside + body.radius / 2.0);
    let (way, length) = agent.horizontal(goal - feet).normalize_and_length();
    let is_blocked = |share: f32| {
        let from = feet + agent.up * height + agent.up.cross(way) * share * body.radius;
        stage.probes().solid_ray(from, way, length - body.margin()).is_some()
    };
    length > body.margin() && [0.0, -0.9, 0.9].into_iter().all(is_blocked)
}

/// Whether one at `feet` is below the floor of a `goal` close by, as under a table or beside a pedestal.
fn is_under(stage: &Stage, feet: Vec3, goal: Vec3) -> bool {
    let (up, body) = (stage.agent.up, stage.agent.tuning.body());
    // One that is perched on a rim has nothing straight below, and one inside something has no floor.
    let height = match stage.probes().ground(goal, body.step_height / 2.0) {
        Footing::Walkable(ground) => Some(ground.point),
        _ => stage
            .floor_under(goal)
            .filter(|it| it.distance > 0.0 && it.normal.dot(up) >= body.slope_cosine)
            .map(|it| it.point),
    };
    height.is_some_and(|it| (it - feet).dot(up) > body.step_height + body.margin())
}
