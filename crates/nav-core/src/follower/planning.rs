//! The part of a follower's tick that asks the world.

use glam::Vec3;
use ledge_core::{Bounds, World};
use player_fsm::Character;

use super::recovery::has_footing;
use super::{Follower, Jam, News, Stretch};
use crate::agent::Agent;
use crate::forecast::View;
use crate::found::Found;
use crate::graph::SpotId;
use crate::link_kind::LinkKind;
use crate::map::Map;
use crate::rehearsal::{Actor, Stage};
use crate::search::Search;
use crate::site::{Base, Site};
use crate::usage::Usage;

/// The least time between two searches for a goal that moves, in seconds.
const REPLAN_SECONDS: f32 = 0.5;
/// The longest that it looks for a way which is not there yet.
const LONGEST_DOUBT: f32 = 3.0;

impl Follower {
    /// Searches, if it needs to, for about `budget` rehearsed ticks. A tick that asks much of the world counts as
    /// several. It stops between tasks, and so may run over. Returns how many it took.
    pub fn plan(
        &mut self,
        map: &mut Map,
        world: &mut dyn World,
        character: &Character,
        feet: Vec3,
        budget: u32,
    ) -> u32 {
        let is_stranded = self.route.is_empty() && !has_footing(character);
        if !feet.is_finite()
            || self.is_rooted(character)
            || ((self.gives_way || self.pause > 0.0) && !is_stranded)
        {
            return 0;
        }
        if let Some(jam) = self.jam.take().filter(|_| !is_stranded) {
            return self.resolve(&jam, map, world, character);
        }
        if self.needs_plan && map.places().len() >= Map::MOST_PLACES {
            map.start_over();
        }
        if self.awaits_search() && self.search.is_none() {
            map.graph.forget_usage(Usage::VETO);
        }
        self.watch_map(map, feet);
        self.watch_goal(&map.agent, feet);
        let (own, edition, actor) = (self.agent.clone(), map.edition, Actor::new(*character, feet));
        let (graph, mut stage) = map.open(world);
        stage.leave_out_load(character);
        let mapped = stage.agent;
        stage.agent = own.as_deref().unwrap_or(mapped);
        self.watch_footing(character, feet, &stage);
        let surprise = self.watch_way(actor, &mut stage);
        self.recover(actor, &mut stage);

        let goal = self.goal_site(&mut stage).filter(|_| self.awaits_search());
        if goal.is_some()
            && has_footing(character)
            && !character.is_cornering()
            && surprise.is_none()
        {
            stage.set(View::Later(0.0), feet, None);
            let start = graph.find_or_add(mapped, stage.site_of(&actor), actor.hanging());
            (self.search, self.needs_plan) =
                (Some((Search::new(start, goal, self.range), edition)), false);
            (self.drift, self.plan_age) = Default::default();
            // It may walk on meanwhile, and must not leap away from where the new route starts.
            let walks_on =
                |it: &Stretch| it.input_plan.link_kind == LinkKind::Walk && !it.needs_check();
            // On ice, it may need the next stretch to stop on.
            let most = 1 + usize::from(self.attempt.run_out.is_some());
            self.route.truncate(self.route.iter().take(most).take_while(|it| walks_on(it)).count());
        }
        self.look_ahead(actor, budget > 0, &mut stage);
        stage.agent = mapped;
        let found = self.search.as_mut().and_then(|(search, edition)| {
            Some((search.start, *edition, search.work(graph, &mut stage, budget, &self.failed)?))
        });
        let spent = stage.spent();
        if let Some(it) = surprise {
            map.forget(&it);
        }
        if let Some((start, edition, found)) = found {
            self.adopt(map, start, edition, found, feet);
        }
        spent
    }

    /// Plans again for a goal that has moved far enough to change the route.
    fn watch_goal(&mut self, agent: &Agent, feet: Vec3) {
        let far = self.goal.map_or(0.0, |it| it.distance(feet));
        self.needs_plan |=
            self.plan_age > REPLAN_SECONDS && self.drift.length() > (far / 4.0).max(agent.cell());
    }

    /// Gives up a route that counts on something which has begun to move, or whose timetable has ended.
    fn watch_footing(&mut self, character: &Character, feet: Vec3, stage: &Stage) {
        let Some(first) = self.route.front().filter(|_| self.committed() == 0) else { return };
        let is_gone =
            |site: &Site| site.deck().is_some() && stage.world.fleet.get(site.deck()).is_none();
        let is_adrift = first.from.base == Base::Movable
            && character.parent().is_some_and(|it| stage.is_restless(it, feet));
        if is_adrift || is_gone(&first.from) || is_gone(&first.to) {
            self.drop_route();
        }
    }

    /// Finds what the goal is on, and keeps it there.
    fn goal_site(&mut self, stage: &mut Stage) -> Option<Site> {
        let (goal, fleet) = (self.goal?, stage.world.fleet);
        let site = self
            .goal_site
            .filter(|it| {
                fleet.get(it.deck()).is_some() || (it.deck().is_none() && !self.needs_plan)
            })
            .unwrap_or_else(|| {
                stage.set(View::Later(0.0), goal, None);
                stage.site_under(goal)
            });
        (self.goal, self.goal_site) = (Some(site.feet_now(fleet)), Some(site));
        Some(site)
    }

    fn adopt(&mut self, map: &Map, start: SpotId, edition: u32, found: Found, feet: Vec3) {
        // A way may have opened where it had looked already. In a world that never rests, it must still end.
        let around = Bounds::at(feet).inflated(self.range.min(f32::MAX / 4.0));
        let may_open = match self.doubted {
            None => map.expects_change || map.has_changed(edition, &around),
            Some(seconds) => map.expects_change && seconds < LONGEST_DOUBT,
        };
        let is_stale = found.no_way.is_some() && may_open;
        self.doubted = is_stale.then_some(self.doubted.unwrap_or(0.0));
        if is_stale || !found.is_whole {
            (self.search, self.needs_plan) = (None, true);
            return;
        }
        self.edition = edition;
        self.route = found.links.iter().map(|(from, link)| Stretch::of(map, *from, link)).collect();
        (self.search, self.leads_to_goal) = (None, found.no_way.is_none());
        (self.attempt, self.gate) = Default::default();
        self.news = found.no_way.map(News::NoWay).or(self.news);
        self.lead_in(map, map.graph.spots[start].site, feet);
    }

    /// Gives way to another character, or else has the map looked at again.
    fn resolve(
        &mut self,
        jam: &Jam,
        map: &mut Map,
        world: &mut dyn World,
        character: &Character,
    ) -> u32 {
        let (_, mut stage) = map.open(world);
        stage.leave_out_load(character);
        stage.set(View::Scenery, jam.feet, None);
        let is_traffic = jam.is_of_characters(&mut stage);
        let retreat = is_traffic.then(|| jam.retreat(&mut stage)).flatten();
        let ticks = stage.spent();
        if !is_traffic {
            map.forget(&Bounds::at(jam.feet).inflated(map.agent.cell()));
        }
        self.route.extend(
            retreat.map(|end| Stretch::stride(map, LinkKind::Walk, jam.feet, Site::firm(end))),
        );
        (self.pause, self.gives_way) = (jam.pause(self.failed.len()), retreat.is_some());
        ticks
    }
}

#[cfg(test)]
mod tests {
    use ledge_core::rapier::Sandbox;
    use player_fsm::{Input, Moment, Settings, Tuning};

    use super::*;

    #[test]
    fn a_full_map_does_not_fail_the_next_search() {
        let (mut scene, mut character) = (Sandbox::default(), Character::default());
        scene.add_block([-4.0, -1.0, -4.0], [4.0, 0.0, 4.0]);
        scene.step(0.0);
        let (mut world, moment) =
            (scene.world(None, &()), Moment::new(Vec3::ZERO, Vec3::ZERO, Vec3::Y, 0.02));
        (0..9).for_each(|_| {
            _ = character.tick(&moment, &Input::default(), &Tuning::default(), &mut world)
        });

        let mut map =
            Map::new(&Settings::default(), 1.0, Vec3::Y, Bounds::at(Vec3::ZERO).inflated(9.0));
        let (graph, stage) = map.open(&mut world);
        let first = graph.find_or_add(stage.agent, Site::firm(Vec3::ZERO), None);
        graph.spots.resize(Map::MOST_PLACES, graph.spots[first].clone());

        let mut follower = Follower::default();
        follower.go_to(Vec3::Z * 3.0);
        follower.plan(&mut map, &mut world, &character, Vec3::ZERO, u32::MAX);
        assert_eq!(follower.take_news(), None);
        assert!(follower.route().next().is_some());
    }
}
