//! Ways on from a hang.

use glam::Vec3;

use super::leaps::LONGEST_DROP;
use super::{Survey, Task};
use crate::deed::Deed;
use crate::graph::{Link, cell_of};
use crate::recipe::{NEAR, Recipe};
use crate::rehearsal::Ending;

impl Survey<'_, '_> {
    pub(super) fn leave_lip(&mut self) {
        let Some(facing) = self.site.facing else { return };
        let (agent, feet, height) = (self.stage.agent, self.feet, self.height());
        let inward = agent.turned(facing, self.stage.world.motion(self.site.deck()).shift.rotation);
        // What a hang on a platform is left for is not on that platform.
        let decks = [self.site.deck(), self.site.deck().filter(|_| self.when.is_none())];
        let (start, crown) =
            (Recipe { decks, ..self.recipe(Deed::Hop, feet) }, agent.tuning.body().crown);
        let recipe =
            |deed, way: Vec3, far: f32| Recipe { deed, way, aim: feet + way * far, ..start };
        let (leap, near) =
            (agent.speed(false) * agent.tuning.jump_seconds() * 1.3, height - 2.0 * crown);
        if self.when.is_none() {
            self.plan_departures(-inward, |_| Task::Lip);
        }
        self.look_behind(recipe(Deed::Jump, -inward, 0.0), leap);
        for side in [-1.0, 1.0] {
            if self.when.is_none() && !self.shimmy(side) {
                let aside = recipe(Deed::Hop, inward.cross(agent.up) * side, leap);
                self.plan(Task::Try(
                    Recipe { aim: aside.aim + inward * agent.cell(), side, ..aside },
                    near,
                ));
            }
        }
        self.plan(Task::Try(
            recipe(Deed::Release, inward, 0.0),
            height - agent.sized(LONGEST_DROP),
        ));
        self.plan(Task::Try(recipe(Deed::Hop, -inward, leap), near));
        if self
            .stage
            .probes()
            .solid_ray(feet + agent.up * 1.3 * crown, inward, 2.0 * agent.cell())
            .is_some()
        {
            self.plan(Task::Try(recipe(Deed::Hop, inward, agent.cell()), height - crown));
        }
        if self.when.is_none() {
            self.plan(Task::Try(recipe(Deed::Climb, inward, agent.cell()), height - crown));
        }
    }

    /// Plans leaps to what is behind it, and further than a `hop` goes.
    fn look_behind(&mut self, start: Recipe, hop: f32) {
        let (agent, feet) = (self.stage.agent, self.feet);
        let mut aims = self.floors(feet, start.way, agent.longest_leap(), agent.highest_reach());
        // With a floor under it, it can drop and leap from there.
        if aims.first().is_some_and(|it| it.0.distance(feet) < agent.sized(NEAR))
            && self.when.is_none()
        {
            return;
        }
        aims.extend(
            self.wall(feet, start.way, agent.longest_leap())
                .map(|it| self.beyond(&it, feet, start.way)),
        );
        for aim in aims.into_iter().filter(|it| (it.0 - feet).dot(start.way) > hop / 2.0) {
            self.plan_leap(start, Deed::Jump, aim);
        }
    }

    /// Links to the next cell along the lip. Returns whether it goes on that far.
    fn shimmy(&mut self, side: f32) -> bool {
        let (agent, feet, site) = (self.stage.agent, self.feet, self.site);
        let Some(actor) = self.actor(&site, Vec3::ZERO) else { return false };
        let unending =
            Recipe { side, ..self.recipe(Deed::Shimmy, feet + agent.up * agent.sized(100.0)) };
        let outcome = self.stage.play(&unending, actor, f32::MIN, |it| {
            cell_of(agent, it.feet) != cell_of(agent, feet)
                && it.feet.distance(feet) > 0.6 * agent.cell()
                && !it.character.is_cornering()
        });
        // The very end of a lip is where a hop starts, so it is a spot too.
        if !outcome.is_lost()
            && let Some(actor) =
                self.stage.wait(outcome.actor, 0.1).filter(|it| it.hanging().is_some())
        {
            let to = self.graph.find_or_add(agent, self.stage.site_of(&actor), actor.hanging());
            let recipe = Recipe { aim: self.graph.feet(to), ..unending };
            self.graph.link(self.id, Link { to, recipe, seconds: outcome.seconds });
        }
        outcome.ending == Ending::Done
    }
}
