//! Ways on that the game has thought of: by its own moves, and by links that were placed by hand.

use glam::Vec3;
use player_fsm::{Edge, Suggestion};

use super::Survey;
use super::leaps::Aim;
use crate::input_plan::InputPlan;
use crate::link_kind::LinkKind;

/// A placed link starts from each spot that is within this many cells of its start.
const NEAR_CELLS: f32 = 0.75;
/// No landing is sought further off than this, for the default body.
const FURTHEST: f32 = 100.0;

impl Survey<'_, '_> {
    /// Plans what each move suggests for a walk that has ended at `take_off`, along `way`.
    pub(super) fn ask_moves(&mut self, way: Vec3, take_off: Vec3, is_at_wall: bool) {
        let (agent, usual) = (self.stage.agent, way);
        for (state, _, routing) in agent.moves.routings() {
            let edge = Edge::new(take_off, way, is_at_wall, self.stage.probes(), &agent.tuning);
            let is_sound =
                |it: &Suggestion| (it.way + it.landing[0] + it.landing[1] + it.rise).is_finite();
            let Some(Suggestion { way, landing: [from, to], rise }) =
                routing.suggest(&edge).filter(is_sound)
            else {
                continue;
            };
            let (onward, range) = agent.horizontal(to - from).normalize_and_length();
            let start = InputPlan {
                way: agent.horizontal(way).normalize_or(usual),
                take_off,
                ..self.input_plan(LinkKind::Jump, self.feet)
            };
            for aim in self.floors(
                from,
                onward.normalize_or(start.way),
                range.min(agent.sized(FURTHEST)),
                rise.max(0.0),
            ) {
                self.plan_leap(start, LinkKind::Custom(state), aim);
            }
        }
    }

    /// Plans each placed link that starts by the spot.
    pub(super) fn look_for_links(&mut self) {
        let agent = self.stage.agent;
        for link in self.stage.links.values() {
            let offset = link.from - self.feet;
            let is_near = agent.horizontal(offset).length() < NEAR_CELLS * agent.cell()
                && offset.dot(agent.up).abs() < agent.tuning.body().crown / 2.0;
            if is_near && link.by.is_none_or(|it| agent.routing(it).is_some()) {
                let start =
                    InputPlan { is_placed: true, ..self.input_plan(LinkKind::Jump, link.to) };
                self.plan_leap(
                    start,
                    link.by.map_or(LinkKind::Jump, LinkKind::Custom),
                    Aim(link.to, None),
                );
            }
        }
    }
}
