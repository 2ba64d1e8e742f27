//! Finding the links from one spot, a few rehearsals at a time.

mod departures;
mod leaps;
mod lips;
mod proof;
mod rides;
mod strides;
mod suggestions;

use glam::Vec3;
use ledge_core::Bounds;
pub(crate) use proof::SCATTER;

use crate::forecast::View;
use crate::graph::{Graph, Link, SpotId};
use crate::input_plan::InputPlan;
use crate::job::{Job, Task, When};
use crate::link_kind::LinkKind;
use crate::rehearsal::Stage;
use crate::site::Site;
use crate::usage::Usage;

/// The work on one spot.
struct Survey<'a, 'b> {
    graph: &'a mut Graph,
    stage: &'a mut Stage<'b>,
    id: SpotId,
    site: Site,
    when: Option<When>,
    /// Where the spot is at the start of the view.
    feet: Vec3,
}

/// Does the next job of a spot, if it has one.
pub(crate) fn work(graph: &mut Graph, stage: &mut Stage, id: SpotId) {
    let Some(Job(task, when)) = graph.spots[id].jobs.pop() else { return };
    let site = graph.spots[id].site;
    let Some(view) = when.map_or(Some(View::of(site.deck())), |it| it.view(stage.world.fleet))
    else {
        return;
    };
    stage.set(view, site.feet, site.deck());
    let feet = stage.world.motion(site.deck()).shift.to_world(site.feet);
    let is_a_stride = matches!(task, Task::Strides(_));
    (stage.extent, stage.ticks) = (Bounds::at(feet), stage.ticks + 1);
    stage.usage = if is_a_stride { Usage::default() } else { Usage::EDGE };
    let mut survey = Survey { graph, stage, id, site, when, feet };
    match task {
        Task::Strides(left) => survey.stride(left),
        Task::Look { way, take_off, is_at_wall } => survey.look(way, take_off, is_at_wall),
        Task::Peer { way, take_off } => survey.peer(way, take_off),
        Task::Pole(way) => survey.look_from_pole(way),
        Task::Try(input_plan, lowest) => survey.attempt(input_plan, lowest),
        Task::Prove(proof) => survey.prove(proof),
        Task::Lip => survey.leave_lip(),
        Task::Shimmy(hop, lowest) => {
            if !survey.shimmy(hop.side) {
                survey.plan(Task::Try(hop, lowest));
            }
        }
    }
    graph.usage = graph.usage.or(stage.usage);
    let spot = &mut graph.spots[id];
    spot.usage = spot.usage.or(stage.usage);
    spot.extent = spot.extent.joined(&stage.extent.inflated(1.3 * stage.agent.tuning.body().crown));
    if spot.jobs.is_empty() {
        spot.jobs.shrink_to_fit();
        spot.links.shrink_to_fit();
        let (agent, links) = (stage.agent, &graph.spots[id].links);
        let is_whole = |link: &&Link| {
            link.is_brisk(agent)
                && link.input_plan.aim.distance(site.feet) > 0.9 * agent.cell()
                && graph.spots[link.to].site.base == site.base
        };
        graph.spots[id].is_open = links.iter().filter(is_whole).count() == 8;
    }
}

impl Survey<'_, '_> {
    /// Adds a task for the same moment as this one.
    fn plan(&mut self, task: Task) {
        self.graph.spots[self.id].jobs.push(Job(task, self.when));
    }

    /// A plan that starts at the spot, and whose aim moves with that.
    fn input_plan(&self, link_kind: LinkKind, aim: Vec3) -> InputPlan {
        InputPlan {
            decks: [self.site.deck(); 2],
            is_timed: self.when.is_some(),
            ..InputPlan::new(link_kind, self.feet, aim, self.stage.agent)
        }
    }

    fn height(&self) -> f32 {
        self.feet.dot(self.stage.agent.up)
    }
}
