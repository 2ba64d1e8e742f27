//! The moments at which it is worth trying to board a platform, to leave one, or to cross its path.

use glam::Vec3;
use ledge_core::Bounds;

use super::Survey;
use super::leaps::LONGEST_DROP;

use crate::input_plan::InputPlan;
use crate::job::{Job, Task, When};
use crate::link_kind::LinkKind;
use crate::platform::{Platform, Station};

/// Boarding is tried at this many stations, the nearest.
const BOARDING_STATIONS: usize = 3;
/// One that only turns is always near, and is boarded all round.
const TURNING_STATIONS: usize = 8;
/// Leaving is tried at every stop, and at one in this many of the other stations, up to this many.
const LEAVING_STRIDE: usize = 3;
const MOST_LEAVINGS: usize = 16;
/// The widest path that is crossed, in cells.
const WIDEST_PATH: u8 = 16;

impl Survey<'_, '_> {
    /// Plans a `task` for each moment at which something may be along `way` that is not there at others.
    /// It is given the shift of the spot's own deck.
    pub(super) fn plan_departures(&mut self, way: Vec3, task: impl Fn(&ledge_core::Pose) -> Task) {
        let (agent, fleet) = (self.stage.agent, self.stage.world.fleet);
        let mut jobs = Vec::new();
        if let Some((platform, own)) = self.site.deck().zip(fleet.get(self.site.deck())) {
            let stations = own.stations.iter().enumerate().filter(|(index, it)| {
                it.is_stop || index % LEAVING_STRIDE.max(own.stations.len() / MOST_LEAVINGS) == 0
            });
            jobs.extend(
                stations.map(|(_, it)| {
                    Job(task(&it.shift), Some(When { platform, seconds: it.seconds }))
                }),
            );
        } else {
            let ahead = Bounds::at(self.feet)
                .swept(way * agent.longest_leap())
                .swept(agent.up * agent.highest_reach())
                .swept(-agent.up * agent.sized(LONGEST_DROP));
            for (platform, it) in fleet.passing(ahead) {
                let stations = self.nearest_stations(it, &ahead).into_iter().rev();
                jobs.extend(stations.map(|it| {
                    Job(task(&Default::default()), Some(When { platform, seconds: it.seconds }))
                }));
            }
        }
        self.plan_waits(jobs);
    }

    /// Adds `jobs` whose moment must be waited for, if the spot is one to wait at.
    fn plan_waits(&mut self, jobs: Vec<Job>) {
        if !jobs.is_empty() && self.stage.can_wait_at(&self.site) {
            self.graph.spots[self.id].jobs.extend(jobs);
        }
    }

    fn nearest_stations(&self, platform: &Platform, ahead: &Bounds) -> Vec<Station> {
        let (agent, soles) = (self.stage.agent, Bounds::at(self.feet));
        let mut stations =
            Vec::from_iter(platform.stations.iter().copied().filter(|it| it.bounds.meets(ahead)));
        let far =
            |it: &Station| it.bounds.gap(&soles) + agent.sized(if it.is_stop { 0.0 } else { 1.0 });
        stations.sort_by(|a, b| far(a).total_cmp(&far(b)));
        // Those next to each other are too alike.
        let middle = |bounds: &Bounds| bounds.min().midpoint(bounds.max());
        let only_turns = platform
            .stations
            .iter()
            .all(|it| middle(&it.bounds).distance(middle(&platform.bounds)) < agent.cell());
        let most = if only_turns { TURNING_STATIONS } else { BOARDING_STATIONS };
        let mut chosen: Vec<Station> = Vec::new();
        for station in stations {
            let is_apart =
                |other: &Station| (other.seconds - station.seconds).abs() > platform.period / 12.0;
            if chosen.len() < most && chosen.iter().all(is_apart) {
                chosen.push(station);
            }
        }
        chosen
    }

    /// Plans to look along `way` from `take_off` at those moments.
    pub(super) fn plan_peers(&mut self, way: Vec3, take_off: Vec3) {
        let agent = self.stage.agent;
        self.plan_departures(way, |shift| Task::Peer {
            way: agent.turned(way, shift.rotation),
            take_off: shift.to_world(take_off),
        });
    }

    /// Whether a platform passes over the spot, within reach.
    pub(super) fn is_under_a_platform(&self) -> bool {
        let agent = self.stage.agent;
        let above =
            Bounds::at(self.feet).swept(agent.up * agent.highest_reach()).inflated(agent.cell());
        self.site.deck().is_none()
            && self
                .stage
                .world
                .near()
                .iter()
                .any(|it| it.platform.swept.meets(&above.swept(agent.up)))
    }

    pub(super) fn peer(&mut self, way: Vec3, take_off: Vec3) {
        let agent = self.stage.agent;
        let wall = self.stage.probes().sweep(take_off, way, 2.0 * agent.cell());
        match wall.map(|it| {
            (-agent.horizontal(it.normal).normalize_or(-way), self.stage.world.deck_of(&it.surface))
        }) {
            Some((_, deck)) if deck == self.site.deck() => self.look(way, take_off, true),
            Some((inward, _)) if inward.dot(way) > 0.7 => self.look(inward, self.feet, true),
            _ => self.look(way, take_off, false),
        }
    }

    /// Plans a dash through the path of a platform that lies along `way`, while that is furthest off.
    pub(super) fn plan_crossing(&mut self, way: Vec3) {
        let (agent, feet) = (self.stage.agent, self.feet);
        let mut ahead = (1..=WIDEST_PATH).map(|cells| feet + way * agent.cell() * f32::from(cells));
        let Some(near_side) = ahead.find(|&it| self.stage.is_in_a_path(it)) else { return };
        let Some(far_side) = ahead.find(|&it| !self.stage.is_in_a_path(it)) else { return };
        let (path, input_plan) = (
            Bounds::between(near_side, far_side),
            self.input_plan(LinkKind::Walk, far_side + way * agent.cell() / 2.0),
        );
        let task = Task::Try(
            InputPlan { is_timed: true, ..input_plan },
            self.height() - agent.tuning.body().crown,
        );
        let mut jobs = Vec::new();
        for (platform, it) in
            self.stage.world.fleet.passing(path.inflated(agent.tuning.body().crown))
        {
            let far = |station: &Station| station.bounds.gap(&path.swept(agent.up * agent.cell()));
            let furthest = it
                .stations
                .iter()
                .max_by(|a, b| far(a).total_cmp(&far(b)).then(b.seconds.total_cmp(&a.seconds)));
            let halfway = feet.distance(far_side) / agent.speed(false) / 2.0;
            jobs.extend(furthest.map(|it| {
                Job(task.clone(), Some(When { platform, seconds: it.seconds - halfway }))
            }));
        }
        self.plan_waits(jobs);
    }
}
