//! Steps to the cells round a spot.

use glam::Vec3;
use ledge_core::Footing;
use player_fsm::State;

use super::{Survey, Task};
use crate::graph::{Link, cell_of};
use crate::link_kind::LinkKind;
use crate::rehearsal::{Ending, Outcome};
use crate::site::Site;
use crate::usage::Usage;

const NEIGHBOURS: [[f32; 2]; 8] = [
    [1.0, 1.0],
    [1.0, -1.0],
    [-1.0, 1.0],
    [-1.0, -1.0],
    [1.0, 0.0],
    [0.0, 1.0],
    [-1.0, 0.0],
    [0.0, -1.0],
];
/// How far inside the ground's edge a spot is, for the default body.
const INSET: f32 = 0.1;
/// Of eight ways, one is always within this of straight at a wall.
const HEAD_ON_COSINE: f32 = 0.9;

impl Survey<'_, '_> {
    pub(super) fn stride(&mut self, left: u8) {
        if left > 1 {
            self.plan(Task::Strides(left - 1));
        } else {
            self.look_for_links();
            if self.stage.agent.settings.rail.enabled {
                self.look_for_rails();
            }
        }
        let (agent, feet) = (self.stage.agent, self.feet);
        let ([x, z], [across, along], cell) =
            (NEIGHBOURS[usize::from(left - 1)], agent.axes(), cell_of(agent, feet).as_vec3());
        let middle = (across * (cell.x + x) + along * (cell.z + z)) * agent.cell()
            + agent.up * feet.dot(agent.up);
        let (way, middle) = match self.along_lane() {
            None => ((across * x + along * z).normalize(), middle),
            Some(step) if z == 0.0 => ((step * x).normalize(), feet + step * x),
            Some(_) => return,
        };
        let aim = self.known(middle);
        let (_, outcome) = self.stage.stride(LinkKind::Walk, feet, aim);
        let has_linked = self.link_by(LinkKind::Walk, &outcome);
        let take_off = outcome.last_footing;
        if outcome.ending != Ending::Done {
            self.stage.usage = self.stage.usage.or(Usage::EDGE);
        }
        match outcome.ending {
            Ending::Done if has_linked && x * z == 0.0 => self.look_overhead(outcome.actor.feet),
            Ending::Done if has_linked => {}
            _ if outcome.happened == Some(LinkKind::Launch) => self.look_from_launch(way, &outcome),
            Ending::Blocked
                if outcome.happened == Some(LinkKind::Ladder)
                    && self.stage.probes().sweep(take_off, way, agent.cell()).is_none() =>
            {
                // One that leans is taken hold of before the body meets it.
                let ladder = self.input_plan(LinkKind::Ladder, take_off + way * 2.0 * agent.cell());
                self.plan(Task::Try(ladder, self.height() - agent.tuning.body().crown))
            }
            Ending::Blocked => self.meet_wall(way, aim, &outcome),
            _ => self.plan(Task::Look { way, take_off, is_at_wall: false }),
        }
        // A platform is met along the grid's axes only, and from under it at every other cell.
        if x * z == 0.0 {
            let is_open = outcome.ending == Ending::Done && has_linked;
            if !is_open || (self.is_under_a_platform() && (cell.x + cell.z) % 2.0 == 0.0) {
                self.plan_peers(way, if is_open { feet } else { take_off });
            }
            if outcome.ending == Ending::Exposed {
                self.plan_crossing(way);
            }
        }
    }

    /// Plans to look at the edge of what is over the `next` place, and not over the spot.
    fn look_overhead(&mut self, next: Vec3) {
        let (agent, probes) = (self.stage.agent, self.stage.probes());
        let (body, way) = (probes.body(), agent.horizontal(next - self.feet).normalize_or_zero());
        let Some(roof) = probes.sweep(next, agent.up, agent.highest_reach() - body.crown) else {
            return;
        };
        let rise = (roof.point - self.feet).dot(agent.up) - body.crown + body.radius;
        if probes.sweep(self.feet, agent.up, rise).is_none() {
            let edge = probes.sweep(self.feet + agent.up * rise, way, 2.0 * agent.cell());
            let inward = edge.map_or(way, |it| -agent.horizontal(it.normal).normalize_or(-way));
            self.plan(Task::Look { way: inward, take_off: self.feet, is_at_wall: true });
        }
    }

    /// In a lane, the step along it that is sure to come into another cell.
    fn along_lane(&self) -> Option<Vec3> {
        let agent = self.stage.agent;
        let way =
            agent.horizontal(agent.confines.lane_at(self.feet, agent.up)?.along).try_normalize()?;
        let [across, along] = agent.axes().map(|axis| way.dot(axis).abs());
        Some(way * agent.cell() / across.max(along))
    }

    /// The spot that stands for `place`, or else the place itself.
    fn known(&self, place: Vec3) -> Vec3 {
        self.graph
            .find(self.stage.agent, &Site { feet: place, ..self.site })
            .map_or(place, |known| self.graph.feet(known))
    }

    fn meet_wall(&mut self, way: Vec3, aim: Vec3, outcome: &Outcome) {
        let agent = self.stage.agent;
        let Some(wall) = agent.probes(&self.stage.world).sweep(
            outcome.last_footing.lerp(
                outcome.actor.feet,
                f32::from(outcome.actor.character.state() == State::Swim),
            ),
            way,
            agent.cell(),
        ) else {
            return;
        };
        let inward = -agent.horizontal(wall.normal).normalize_or(-way);
        // Only what is over a crouch's head can be got under.
        if agent.settings.crouch.enabled
            && (wall.point - outcome.actor.feet).dot(agent.up)
                > agent.tuning.body().underside + agent.tuning.body().radius * 1.05
        {
            let (_, crouched) = self.stage.stride(LinkKind::Crouch, self.feet, aim);
            if crouched.ending == Ending::Done {
                self.link_by(LinkKind::Crouch, &crouched);
            }
        }
        if inward.dot(way) > HEAD_ON_COSINE {
            self.plan(Task::Look { way: inward, take_off: self.feet, is_at_wall: true });
        }
    }

    /// Links to where a stride got, if that is in another cell. Returns whether it did.
    fn link_by(&mut self, link_kind: LinkKind, outcome: &Outcome) -> bool {
        let (agent, feet) = (self.stage.agent, self.feet);
        let is_afloat = outcome.actor.character.state() == State::Swim && !outcome.is_lost();
        let reached = if is_afloat { outcome.actor.feet } else { outcome.last_footing };
        let Some(place) = self
            .steady(reached, is_afloat)
            .filter(|&it| cell_of(agent, it) != cell_of(agent, feet))
        else {
            return false;
        };
        let goal = self.known(place);
        let (mut input_plan, mut seconds) = (self.input_plan(link_kind, goal), outcome.seconds);
        if outcome.ending != Ending::Done
            || agent.horizontal(outcome.actor.feet - goal).length() > agent.sized(INSET)
        {
            let again;
            (input_plan, again) = self.stage.stride(link_kind, feet, goal);
            seconds = again.seconds;
            if again.ending != Ending::Done {
                return false;
            }
        }
        // A follower neither starts from rest nor stops, which a rehearsal does.
        let brisk = feet.distance(goal) / agent.speed(false);
        let known = self.graph.find(agent, &Site { feet: goal, ..self.site });
        let site = known.map_or_else(
            || if is_afloat { Site::firm(goal) } else { self.stage.site(goal, None) },
            |id| self.graph.spots[id].site,
        );
        // The part of a platform that brushes the scenery is as good as its edge.
        if known.is_none() && site.deck().is_some() && !self.stage.can_wait_at(&site) {
            return false;
        }
        let to = known.unwrap_or_else(|| self.graph.find_or_add(agent, site, None));
        self.graph.link(
            self.id,
            Link {
                to,
                input_plan,
                seconds: brisk.max(seconds - 0.25)
                    * if link_kind == LinkKind::Crouch || is_afloat { 2.0 } else { 1.0 },
                when: None,
            },
        );
        true
    }

    /// The place at or beside `feet` that has ground all round it, with the soles on that.
    pub(super) fn steady(&mut self, feet: Vec3, is_afloat: bool) -> Option<Vec3> {
        let agent = self.stage.agent;
        let probes = agent.probes(&self.stage.world);
        if is_afloat {
            let depth = probes.medium(feet).map_or(0.0, |it| it.depth);
            return (depth < agent.tuning.body().crown)
                .then(|| feet + agent.up * (depth - agent.tuning.floating_depth()));
        }
        let (step, inset, [x, z]) =
            (agent.tuning.body().step_height, agent.sized(INSET), agent.axes());
        let drop = |place: Vec3| {
            probes
                .solid_ray(place + agent.up * step, -agent.up, 2.0 * step + inset)
                .map(|hit| hit.distance - step)
        };
        // A ray falls through a grate, and a foot does not.
        let is_borne = |place: Vec3| matches!(probes.ground(place, step), Footing::Walkable(_));
        let off_edge = |place: Vec3| {
            [x, -x, z, -z]
                .into_iter()
                .filter(|&way| {
                    drop(place + way * inset).is_none()
                        && !is_borne(place + way * (inset + probes.foot_radius()))
                })
                .collect::<Vec<_>>()
        };
        // A body can perch on an edge with its middle over nothing.
        let mut place = match (drop(feet), probes.ground(feet, step)) {
            (None, Footing::Walkable(ground)) if !off_edge(feet).is_empty() => ground.point,
            _ => feet,
        };
        for _ in 0..3 {
            match off_edge(place)[..] {
                [] => {
                    return match probes.ground(place, step) {
                        Footing::Walkable(ground) => Some(place - agent.up * ground.gap),
                        _ => None,
                    };
                }
                ref ways => place -= ways.iter().sum::<Vec3>() * inset,
            }
        }
        None
    }
}
