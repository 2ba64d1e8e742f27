//! Ways on by what carries or throws a character: poles, rails and launch pads.

use glam::Vec3;
use ledge_core::Bounds;
use player_fsm::State;

use super::leaps::{LONGEST_DROP, aimed};
use super::{Survey, Task};
use crate::agent::all_round;
use crate::input_plan::InputPlan;
use crate::link_kind::LinkKind;
use crate::rehearsal::Outcome;

/// For the default body: how near to a rail's end it is mounted, and how far along it the jump aims.
const RAIL_END: f32 = 2.0;
const RAIL_LEAD: f32 = 1.0;

impl Survey<'_, '_> {
    /// Climbs the pole that is along `way`, and looks all round from its top.
    pub(super) fn look_from_pole(&mut self, way: Vec3) {
        let (agent, height) = (self.stage.agent, self.height());
        let start = InputPlan {
            way,
            ..self.input_plan(LinkKind::Pole, self.feet + way + agent.up * agent.sized(100.0))
        };
        let Some(actor) = self.stage.put(&self.site, way) else { return };
        let mut top = None;
        self.stage.play(&start, actor, height - agent.tuning.body().crown, |actor| {
            let is_on = actor.character.state() == State::Pole;
            top = is_on.then_some(actor.feet).or(top);
            top.is_some() && !is_on
        });
        let Some(top) = top.map(|it| it + way * agent.tuning.body().radius) else { return };
        for out in all_round(way, agent.up) {
            for aim in self.floors(
                top,
                out,
                agent.speed(false) * agent.tuning.jump_seconds() * 2.0,
                agent.tuning.highest_lip(),
            ) {
                if aim.0.dot(agent.up) > height + agent.tuning.body().crown {
                    self.plan(Task::Try(
                        aimed(start, LinkKind::Pole, aim),
                        height - agent.tuning.body().crown,
                    ));
                }
            }
        }
    }

    /// Plans a ride on each rail that has an end by the spot.
    pub(super) fn look_for_rails(&mut self) {
        let (agent, probes, mut aims) = (self.stage.agent, self.stage.probes(), Vec::new());
        let reach = Bounds::at(self.feet)
            .swept(agent.up * agent.highest_reach())
            .inflated(agent.sized(RAIL_END));
        probes.rails(reach, |rail, surface| {
            let Some(state) = probes.collider_state(surface.collider) else { return };
            let ends = [rail.line.pieces().next(), rail.line.pieces().last().map(|[a, b]| [b, a])];
            for [end, next] in
                ends.into_iter().flatten().map(|piece| piece.map(|it| state.pose.to_world(it)))
            {
                let along = (next - end).normalize_or_zero();
                if reach.contains(&Bounds::at(end))
                    && agent.horizontal(end - self.feet).length() < agent.sized(RAIL_END)
                {
                    aims.push(
                        end + along
                            * ((self.feet - end).dot(agent.horizontal(along))
                                + agent.sized(RAIL_LEAD))
                            .max(agent.cell()),
                    );
                }
            }
        });
        for aim in aims {
            self.plan(Task::Try(self.input_plan(LinkKind::Rail, aim), f32::MIN));
        }
    }

    /// Plans flights from the pad that has thrown a stride along `way`.
    pub(super) fn look_from_launch(&mut self, way: Vec3, thrown: &Outcome) {
        let (agent, velocity, pad) =
            (self.stage.agent, thrown.actor.character.velocity(), thrown.last_footing);
        let seconds_up = velocity.dot(agent.up).max(0.0) / agent.gravity();
        let drift = agent.horizontal(velocity - thrown.actor.character.own_velocity());
        let flight =
            (drift + way * agent.speed(false)) * (2.0 * seconds_up + agent.tuning.jump_seconds());
        let (out, range) = flight.normalize_and_length();
        let high =
            agent.gravity() * seconds_up * seconds_up / 2.0 + 1.2 * agent.tuning.body().crown;
        let start = InputPlan { way, take_off: pad, ..self.input_plan(LinkKind::Launch, pad) };
        for aim in self.floors(pad, out, range.min(agent.sized(5.0 * LONGEST_DROP)), high) {
            self.plan_leap(start, LinkKind::Launch, aim);
        }
    }
}
