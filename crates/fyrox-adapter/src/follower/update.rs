//! One update of a follower: choosing its goal, planning, and writing the input.

use fyrox::script::ScriptDeinitContext;
use nav_core::News;
use player_fsm::{Input, State};

use super::atlas::Atlas;
use super::chase::Order;
use super::{Follower, FollowerNews, Live, SceneMap, atlases};
use crate::prelude::*;
use crate::{Character, FyroxWorld, PlayerInput, SideScroller, engine};

impl ScriptTrait for Follower {
    /// A copy may be in another scene, of which the original's map knows nothing.
    fn on_init(&mut self, _: &mut ScriptContext) -> GameResult {
        self.live = Live::default();
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let (graph, own) = (&mut context.scene.graph, context.handle);
        let dt = engine::step_seconds(graph, context.dt);
        self.live.news = None;
        let found = self.live.fault.check(Character::served(graph, Handle::NONE, own));
        // Where its last command takes it is where its next tick begins, whichever script runs first.
        let Some((body, character, feet)) =
            found.filter(|_| dt > 0.0).and_then(|(body, it)| Some((body, it, it.command()?.feet)))
        else {
            return Ok(());
        };
        let Some(core) = character.core() else { return Ok(()) };

        let Some(atlas) = self.atlas(graph, body, character, context.elapsed_time) else {
            return Ok(());
        };
        let leader = self.leader(graph).filter(|_| self.goal.is_none());
        match leader {
            Some(leader) => self.keep_up(graph, leader, feet, dt),
            None => self.run_errand(dt),
        }
        let (mut pages, pilot) = (atlas.open(), &mut self.live.pilot);
        if character.was_teleported() {
            pilot.plan_again();
        }
        (pilot.range, pilot.runs) = (*self.range, *self.runs);
        pages.turn_to(context.elapsed_time, dt, *self.budget, graph);
        let budget = pages.ticks_left();
        let ticks = pilot.plan(
            &mut pages.scene.map,
            &mut FyroxWorld::new(graph, body).without_characters(),
            core,
            feet,
            budget,
        );
        pages.spent = pages.spent.saturating_add(ticks);
        let input = pilot.steer(&pages.scene.map, core, feet, dt);
        let is_steering = pilot.route().next().is_some();
        // No route is planned in mid-move, so one that has lost its own there carries on as it was.
        let is_coasting = !is_steering
            && pilot.goal().is_some()
            && !core.is_grounded()
            && !matches!(core.state(), State::Hang | State::Swim);
        self.live.news = pilot.take_news();

        let catch_up = leader.and_then(|leader| self.catch_up(graph, leader, feet));
        let character = graph.try_get_script_of_mut::<Character>(body)?;
        if !is_coasting && (std::mem::replace(&mut self.is_steering, is_steering) || is_steering) {
            character.drive(input);
        }
        catch_up.into_iter().for_each(|(feet, heading)| character.teleport(feet, heading));
        if let Some(news) = self.live.news {
            engine::hush::<FollowerNews>(context.message_dispatcher, own);
            context.message_sender.send_to_target(own, FollowerNews { news });
        }
        Ok(())
    }

    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        let graph = &mut context.scene.graph;
        if let Some((body, _)) =
            Character::find(graph, context.node_handle).filter(|_| self.is_steering)
        {
            graph.try_get_script_of_mut::<Character>(body)?.drive(Input::default());
        }
        Ok(())
    }
}

impl Follower {
    /// The map for the character as it is now: its own, another follower's, or a new one.
    fn atlas(
        &mut self,
        graph: &Graph,
        body: Handle<Node>,
        character: &Character,
        now: f32,
    ) -> Option<Atlas> {
        let confines = SideScroller::confines(graph, body, character);
        let suits = |atlas: &&Atlas| {
            let scene = &atlas.open().scene;
            scene.is_for(character) && scene.map.keeps_to(&confines)
        };
        if let Some(own) = self.live.atlas.as_ref().filter(suits) {
            return Some(own.clone());
        }
        self.live.pilot.plan_again();
        let atlas = atlases(graph)
            .find(suits)
            .cloned()
            .or_else(|| Some(Atlas::new(SceneMap::new(graph, body)?, now)));
        self.live.atlas.clone_from(&atlas);
        atlas
    }

    fn leader(&mut self, graph: &Graph) -> Option<Handle<Node>> {
        if graph.is_valid_handle(*self.target) || !*self.follows_player {
            return Some(*self.target).filter(|&it| graph.is_valid_handle(it));
        }
        if !graph.is_valid_handle(self.live.player) {
            self.live.player = PlayerInput::find_player(graph)?.0;
        }
        Some(self.live.player)
    }

    fn keep_up(&mut self, graph: &Graph, leader: Handle<Node>, feet: Vec3, dt: f32) {
        let Live { pilot, chase, errand, .. } = &mut self.live;
        if errand.take().is_some() {
            pilot.stop();
        }
        chase.watch(graph, leader, dt);
        match chase.order(feet, *self.distance, pilot) {
            Order::GoTo(place) => pilot.go_to(place),
            Order::Stop => pilot.stop(),
            Order::CarryOn => {}
        }
    }

    /// Goes to the game's point, or else to the patrol's next.
    fn run_errand(&mut self, dt: f32) {
        let live = &mut self.live;
        live.chase.begin_again();
        let is_done = live.pilot.goal().is_none();
        if is_done && live.errand.take().is_some() && self.goal.take().is_none() {
            (self.next_stop, self.pause) = (self.next_stop.wrapping_add(1), *self.pause_seconds);
        }
        self.pause -= dt;
        let stop = (self.next_stop as usize)
            .checked_rem(self.patrol.len())
            .filter(|_| self.pause.max(0.0) == 0.0);
        let wanted = self.goal.or(stop.map(|index| self.patrol[index])).map(Vec3::from);
        match (std::mem::replace(&mut live.errand, wanted), wanted) {
            (old, Some(place)) if old != wanted => live.pilot.go_to(place),
            (_, None) => live.pilot.stop(),
            _ => {}
        }
    }

    /// The place and the heading to appear at, if it has been left behind.
    fn catch_up(
        &mut self,
        graph: &Graph,
        leader: Handle<Node>,
        feet: Vec3,
    ) -> Option<(Vec3, Vec3)> {
        let ahead = engine::world_pose(graph, leader).position;
        let is_lost = matches!(self.live.news, Some(News::NoWay(_)))
            || (self.is_planning() && self.live.chase.has_waited_long())
            || ahead.distance(feet) > *self.range;
        let place = self.live.chase.footprint().filter(|_| is_lost && *self.catches_up)?;
        self.live.pilot.stop();
        self.live.chase.begin_again();
        Some((place, ahead - place))
    }
}
