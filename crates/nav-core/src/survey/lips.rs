//! Ways on from a hang.

use glam::Vec3;

use super::leaps::LONGEST_DROP;
use super::{Survey, Task};
use crate::graph::{Link, cell_of};
use crate::input_plan::{InputPlan, NEAR};
use crate::link_kind::LinkKind;
use crate::rehearsal::{DT, Ending};

/// A slower shimmy has stopped, for the default body.
const STILL_SPEED: f32 = 0.05;

impl Survey<'_, '_> {
    pub(super) fn leave_lip(&mut self) {
        let Some(facing) = self.site.facing else { return };
        let (agent, feet, height) = (self.stage.agent, self.feet, self.height());
        let inward = agent.turned(facing, self.stage.world.motion(self.site.deck()).shift.rotation);
        // What a hang on a platform is left for is not on that platform.
        let decks = [self.site.deck(), self.site.deck().filter(|_| self.when.is_none())];
        let (start, crown) = (
            InputPlan { decks, ..self.input_plan(LinkKind::Hop, feet) },
            agent.tuning.body().crown,
        );
        let input_plan = |link_kind, way: Vec3, far: f32| InputPlan {
            link_kind,
            way,
            aim: feet + way * far,
            ..start
        };
        let (leap, near) =
            (agent.speed(false) * agent.tuning.jump_seconds() * 1.3, height - 2.0 * crown);
        let is_untimed = self.when.is_none();
        if is_untimed {
            self.plan_departures(-inward, |_| Task::Lip);
        }
        // Most moments of a platform's round have nothing near.
        let is_worth_a_hop =
            self.look_behind(input_plan(LinkKind::Jump, -inward, 0.0), leap) || is_untimed;
        let below = self.stage.probes().sweep(feet, -agent.up, agent.sized(LONGEST_DROP));
        let is_worth_a_drop = below.is_some() || is_untimed;
        for side in [-1.0, 1.0].into_iter().filter(|_| is_untimed) {
            let aside = input_plan(LinkKind::Hop, inward.cross(agent.up) * side, leap);
            self.plan(Task::Shimmy(
                InputPlan { aim: aside.aim + inward * agent.cell(), side, ..aside },
                near,
            ));
        }
        if is_worth_a_drop {
            self.plan(Task::Try(
                input_plan(LinkKind::Release, inward, 0.0),
                height - agent.sized(LONGEST_DROP),
            ));
        }
        if is_worth_a_hop {
            self.plan(Task::Try(input_plan(LinkKind::Hop, -inward, leap), near));
        }
        if self
            .stage
            .probes()
            .solid_ray(feet + agent.up * 1.3 * crown, inward, 2.0 * agent.cell())
            .is_some()
        {
            self.plan(Task::Try(input_plan(LinkKind::Hop, inward, agent.cell()), height - crown));
        }
        if is_untimed {
            self.plan(Task::Try(input_plan(LinkKind::Climb, inward, agent.cell()), height - crown));
        }
    }

    /// Plans leaps to what is behind it, and further than a `hop` goes. Returns whether anything is within that.
    fn look_behind(&mut self, start: InputPlan, hop: f32) -> bool {
        let (agent, feet) = (self.stage.agent, self.feet);
        let mut aims = self.floors(feet, start.way, agent.longest_leap(), agent.highest_reach());
        // With a floor under it, it can drop and leap from there.
        if aims.first().is_some_and(|it| it.0.distance(feet) < agent.sized(NEAR))
            && self.when.is_none()
        {
            return true;
        }
        aims.extend(
            self.wall(feet, start.way, agent.longest_leap())
                .map(|it| self.beyond(&it, feet, start.way)),
        );
        for &aim in aims.iter().filter(|it| (it.0 - feet).dot(start.way) > hop / 2.0) {
            self.plan_leap(start, LinkKind::Jump, aim);
        }
        aims.iter().any(|it| (it.0 - feet).dot(start.way) < hop + agent.sized(NEAR) / 2.0)
    }

    /// Links to the next cell along the lip. Returns whether it goes on that far.
    pub(super) fn shimmy(&mut self, side: f32) -> bool {
        let (agent, feet, site) = (self.stage.agent, self.feet, self.site);
        let Some(actor) = self.actor(&site, Vec3::ZERO) else { return false };
        let unending = InputPlan {
            side,
            ..self.input_plan(LinkKind::Shimmy, feet + agent.up * agent.sized(100.0))
        };
        // Each tick at a lip's end feels all round it, so there is no waiting for a stall.
        let mut has_stopped = false;
        let outcome = self.stage.play(&unending, actor, f32::MIN, |it| {
            let is_moving = it.character.own_velocity().length() > agent.sized(STILL_SPEED);
            let is_there = cell_of(agent, it.feet) != cell_of(agent, feet)
                && it.feet.distance(feet) > 0.6 * agent.cell();
            has_stopped = !is_there && !is_moving && it.seconds > actor.seconds + 1.5 * DT;
            (is_there || has_stopped) && !it.character.is_cornering()
        });
        // The very end of a lip is where a hop starts, so it is a spot too.
        if !outcome.is_lost()
            && let Some(actor) =
                self.stage.wait(outcome.actor, 0.1).filter(|it| it.hanging().is_some())
        {
            let to = self.graph.find_or_add(agent, self.stage.site_of(&actor), actor.hanging());
            let input_plan = InputPlan { aim: self.graph.feet(to), ..unending };
            self.graph.link(self.id, Link { to, input_plan, seconds: outcome.seconds, when: None });
        }
        outcome.ending == Ending::Done && !has_stopped
    }
}
