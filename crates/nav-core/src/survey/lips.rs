//! Ways on from a hang.

use super::leaps::LONGEST_DROP;
use super::{Survey, Task};
use crate::deed::Deed;
use crate::graph::{Link, cell_of};
use crate::recipe::Recipe;
use crate::rehearsal::Ending;

impl Survey<'_, '_> {
    pub(super) fn leave_lip(&mut self) {
        let Some(hanging) = self.graph.spots[self.id].hanging.as_deref().copied() else { return };
        let (agent, feet, inward) = (self.stage.agent, self.feet(), hanging.heading());
        let (height, crown) = (feet.dot(agent.up), agent.tuning.body().crown);
        let recipe = |deed, way, far: f32, side| Recipe {
            way,
            side,
            ..Recipe::new(deed, feet, feet + way * far, agent)
        };
        let (leap, near) =
            (agent.speed(false) * agent.tuning.jump_seconds() * 1.3, height - 2.0 * crown);
        for side in [-1.0, 1.0] {
            if !self.shimmy(side) {
                let way = inward.cross(agent.up) * side;
                let aside = Recipe {
                    aim: feet + way * leap + inward * agent.cell(),
                    ..recipe(Deed::Hop, way, leap, side)
                };
                self.plan(Task::Try(aside, near));
            }
        }
        self.plan(Task::Try(
            recipe(Deed::Release, inward, 0.0, 0.0),
            height - agent.sized(LONGEST_DROP),
        ));
        self.plan(Task::Try(recipe(Deed::Hop, -inward, leap, 0.0), near));
        let probes = agent.probes(self.stage.world);
        if probes.solid_ray(feet + agent.up * 1.3 * crown, inward, 2.0 * agent.cell()).is_some() {
            self.plan(Task::Try(recipe(Deed::Hop, inward, agent.cell(), 0.0), height - crown));
        }
        self.plan(Task::Try(recipe(Deed::Climb, inward, agent.cell(), 0.0), height - crown));
    }

    /// Links to the next cell along the lip. Returns whether it goes on that far.
    fn shimmy(&mut self, side: f32) -> bool {
        let Some(hanging) = self.graph.spots[self.id].hanging.as_deref().copied() else {
            return false;
        };
        let (agent, feet) = (self.stage.agent, self.feet());
        let unending = Recipe {
            side,
            ..Recipe::new(Deed::Shimmy, feet, feet + agent.up * agent.sized(100.0), agent)
        };
        let is_over = |it: &player_fsm::Character, at: glam::Vec3| {
            cell_of(agent, at) != cell_of(agent, feet)
                && at.distance(feet) > 0.6 * agent.cell()
                && !it.is_cornering()
        };
        let outcome = self.stage.play(&unending, hanging, feet, f32::MIN, is_over);
        // The very end of a lip is where a hop starts, so it is a spot too.
        if outcome.hanging().is_some() && outcome.ending != Ending::Lost {
            let (character, place) = self.stage.wait(outcome.character, outcome.feet, 3);
            let to = self.graph.find_or_add(agent, place, Some(&character));
            let recipe = Recipe { aim: self.graph.spots[to].feet, ..unending };
            self.graph.link(self.id, Link { to, recipe, seconds: outcome.seconds });
        }
        outcome.ending == Ending::Done
    }
}
