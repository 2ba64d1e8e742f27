//! One update of a follower: choosing its goal, planning, and writing the input.

use fyrox::script::ScriptDeinitContext;
use nav_core::{Agenda, Agent};
use player_fsm::Input;

use super::atlas::{Atlas, Shared};

use super::scene_map::kind_of;
use super::{Follower, FollowerNews, Live, SceneMap, atlases, others};
use crate::prelude::*;
use crate::{Character, PlayerInput, engine, scenery_of};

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
        let (step, dt) = (dt, dt * character.time_scale());
        let Some(core) = character.core().filter(|_| dt > 0.0) else { return Ok(()) };

        let leader = self.leader(graph).filter(|_| self.goal.is_none());
        match leader {
            Some(leader) => self.keep_up(graph, leader, feet, dt),
            None => self.run_errand(dt),
        }
        if character.was_teleported() {
            self.live.pilot.plan_again();
        } else if self.is_steering && self.live.atlas.is_none() {
            self.live.pilot.take_over(feet);
        }
        self.live.choose_atlas(graph, body, character);
        let Live { pilot, atlas: Some(atlas), budget, .. } = &mut self.live else { return Ok(()) };
        let budget = budget.get_or_insert_with(|| {
            others(graph).find_map(|it| it.budget.clone()).unwrap_or_default()
        });
        let (mut atlas, mut budget) = (atlas.open(), budget.open());
        (pilot.range, pilot.runs) = (*self.range, *self.runs);
        // The map is shared, and its platforms go by the world's time.
        atlas.turn_to(budget.enter(pilot, *self.budget), step, graph);
        budget.spend(pilot, |pilot, ticks| {
            let mut world = scenery_of(graph, body);
            pilot.plan(&mut atlas.scene.map, &mut world, core, feet, ticks)
        });
        let input = pilot.steer(&atlas.scene.map, core, feet, dt);
        drop((atlas, budget));
        let is_steering = pilot.is_steering();
        self.live.news = pilot.take_news();

        let Live { pilot, errands, news, .. } = &mut self.live;
        let catch_up = leader
            .filter(|_| *self.catches_up)
            .and_then(|it| errands.catch_up(pilot, *news, feet, engine::world_position(graph, it)));
        let character = graph.try_get_script_of_mut::<Character>(body)?;
        if std::mem::replace(&mut self.is_steering, is_steering) || is_steering {
            character.drive(input);
        }
        if let Some((feet, heading)) = catch_up {
            character.teleport(feet, heading);
        }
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

impl Live {
    /// Keeps the pilot up to date with its character. Between searches, it takes the map for that: its own,
    /// another follower's, or one that it makes of its own.
    fn choose_atlas(&mut self, graph: &Graph, body: Handle<Node>, character: &Character) {
        let agent =
            self.pilot.keep_up_with(kind_of(graph, body, character), character.controller());
        if self.atlas.as_ref().is_some_and(|own| self.pilot.can_keep(&own.open().scene.map)) {
            return;
        }
        if let Some(other) = atlases(graph).find(|it| self.pilot.is_suited_by(&it.open().scene.map))
        {
            self.pilot.plan_again();
            self.atlas = Some(other.clone());
            return;
        }
        let own = self
            .atlas
            .take()
            .map(|it| if it.has_one_owner() { it } else { Shared::new(it.open().clone()) });
        if let Some(it) = &own {
            it.open().scene.map.retune(Agent::clone(&agent));
        }
        self.atlas = own.or_else(|| {
            Some(Shared::new(Atlas { scene: SceneMap::new(graph, body)?, update: u64::MAX }))
        });
    }
}

impl Follower {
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
        let character =
            graph.try_get_script_of::<Character>(leader).ok().map(|it| it.controller().character());
        let leader = (engine::world_position(graph, leader), character);
        self.live.errands.keep_up(&mut self.live.pilot, feet, leader, *self.distance, dt);
    }

    fn run_errand(&mut self, dt: f32) {
        let mut agenda = Agenda {
            goal: self.goal.map(Vec3::from),
            next_stop: self.next_stop,
            pause: self.pause,
        };
        self.live.errands.run(
            &mut self.live.pilot,
            &mut agenda,
            &self.patrol,
            *self.pause_seconds,
            dt,
        );
        (self.goal, self.next_stop, self.pause) =
            (agenda.goal.map(Vector3::from), agenda.next_stop, agenda.pause);
    }
}
