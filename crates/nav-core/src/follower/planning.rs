//! The part of a follower's tick that asks the world.

use glam::Vec3;
use ledge_core::{Bounds, World};
use player_fsm::Character;

use super::{Follower, Jam, News, Stretch};
use crate::attempt::is_settled;
use crate::deed::Deed;
use crate::forecast::View;
use crate::found::Found;
use crate::graph::SpotId;
use crate::map::Map;
use crate::rehearsal::{Actor, Stage};
use crate::search::Search;
use crate::site::{Base, Site};

impl Follower {
    /// Searches, if it needs to, for about `budget` rehearsed ticks. It stops between tasks, and so may
    /// run over by up to a thousand. Returns how many it took.
    pub fn plan(
        &mut self,
        map: &mut Map,
        world: &mut dyn World,
        character: &Character,
        feet: Vec3,
        budget: u32,
    ) -> u32 {
        if !feet.is_finite() || self.gives_way || self.pause > 0.0 {
            return 0;
        }
        if let Some(jam) = self.jam.take() {
            return self.resolve(&jam, map, world);
        }
        if self.needs_plan && map.places().len() >= Map::MOST_PLACES {
            map.start_over();
        }
        self.needs_plan |= self.search.take_if(|search| search.1 != map.edition).is_some();
        let edition = map.edition;
        let (graph, mut stage) = map.open(world);
        self.watch_footing(character, feet, &stage);
        let goal = self.goal_site(&mut stage).filter(|_| self.needs_plan);
        if goal.is_some()
            && is_settled(character)
            && !character.is_cornering()
            && self.committed() == 0
        {
            let actor = Actor::new(*character, feet);
            stage.set(View::Later(0.0), feet, None);
            let start = graph.find_or_add(stage.agent, stage.site_of(&actor), actor.hanging());
            (self.search, self.needs_plan) =
                (Some((Search::new(start, goal, self.range), edition)), false);
            // It may walk on meanwhile, and must not leap away from where the new route starts.
            let walks_on = |it: &Stretch| it.recipe.deed == Deed::Walk && !it.needs_check();
            self.route.truncate(usize::from(self.route.front().is_some_and(walks_on)));
        }
        self.look_ahead(Actor::new(*character, feet), budget > 0, &mut stage);
        let found = self.search.as_mut().and_then(|(search, _)| {
            Some((search.start, search.work(graph, &mut stage, budget, &self.failed)?))
        });
        let ticks = stage.ticks;
        found.into_iter().for_each(|(start, found)| self.adopt(map, start, found, feet));
        ticks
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
            .filter(|it| it.deck().is_none() || fleet.get(it.deck()).is_some())
            .unwrap_or_else(|| {
                stage.set(View::Later(0.0), goal, None);
                stage.site_under(goal)
            });
        (self.goal, self.goal_site) = (Some(site.feet_now(fleet)), Some(site));
        Some(site)
    }

    fn adopt(&mut self, map: &Map, start: SpotId, found: Found, feet: Vec3) {
        self.route = found.links.iter().map(|(from, link)| Stretch::of(map, *from, link)).collect();
        (self.search, self.leads_to_goal) = (None, found.no_way.is_none());
        (self.attempt, self.gate) = Default::default();
        self.news = found.no_way.map(News::NoWay).or(self.news);
        self.lead_in(map, map.graph.spots[start].site, feet);
    }

    /// Gives way to another character, or else has the map looked at again.
    fn resolve(&mut self, jam: &Jam, map: &mut Map, world: &mut dyn World) -> u32 {
        let (_, mut stage) = map.open(world);
        stage.set(View::Scenery, jam.feet, None);
        let is_traffic = jam.is_of_characters(&mut stage);
        let retreat = is_traffic.then(|| jam.retreat(&mut stage)).flatten();
        let ticks = stage.ticks;
        if !is_traffic {
            map.forget(&Bounds::at(jam.feet).inflated(map.agent.cell()));
        }
        self.route
            .extend(retreat.map(|end| Stretch::stride(map, Deed::Walk, jam.feet, Site::firm(end))));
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
