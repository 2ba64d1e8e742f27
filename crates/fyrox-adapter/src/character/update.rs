//! One update of the character script: nodes in, the core's tick, nodes out.

use fyrox::scene::rigidbody::RigidBodyType;
use fyrox::script::ScriptDeinitContext;
use gameplay_core::props::boarded;
use ledge_core::Probes;
use player_fsm::Effect;

use super::drawing::Shift;
use super::{Character, anchor};
use crate::piece::Piece;
use crate::prelude::*;
use crate::{Encounter, collider_id, collider_of, engine, legs, profiles, report, rig, upkeep};

const FOREIGN_PRESET: &str = "A preset was loaded by another build of Clamber, and is not used. For hot \
    reload, give `fyrox-adapter` the same features in the executor as in the game.";

impl ScriptTrait for Character {
    /// Fyrox calls this for a new script and for a copy, and not for one from a saved game.
    fn on_init(&mut self, context: &mut ScriptContext) -> GameResult {
        self.live = std::mem::take(&mut self.live).into_copy();
        self.leave_original(&context.scene.graph, context.handle);
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let (graph, body) = (&mut context.scene.graph, context.handle);
        self.live.ticked = false;
        let found = self.find_collider(graph, body);
        let Some(collider) = self.live.setup_fault.check(found) else {
            self.stop(graph, body);
            return Ok(());
        };
        self.filter.restore(graph, collider);
        let scale = engine::world_scale(graph, body);
        self.follow_settings(scale.y.abs(), graph[body].name());
        self.saved.controller.set_up((*self.up).into());
        if !self.live.warm_up.is_over() {
            self.set_up(graph, body, collider);
        }
        let dt = engine::step_seconds(graph, context.dt);
        self.look_up_names();
        self.take_back(graph, body);
        self.take_teleport(graph, body);
        self.choose_body_type(graph, body);
        for blow in std::mem::take(&mut self.orders.blows) {
            self.apply_blow(blow);
        }

        let is_waiting = dt == 0.0 || !self.live.warm_up.is_over();
        if is_waiting && self.is_suspended() && !self.was_teleported() {
            self.follow_cutscene(graph, body, collider, 0.0);
        }
        if dt > 0.0 {
            let is_resuming = self.is_resuming(context.elapsed_time);
            (self.live.shown, self.live.has_command) = (self.command().cloned(), false);
            self.live.shift = Shift::at(context.elapsed_time, self.controller());
            if !is_resuming && (!self.is_suspended() || self.was_teleported()) {
                // The skin turns with a platform, however slow the character's own time is.
                self.show(graph, body, scale, dt * self.time_scale().max(1.0));
            }
            if self.live.warm_up.sit_out() {
                self.live.last_sat_out = context.elapsed_time;
            } else {
                self.tick(graph, body, collider, dt);
            }
            let parent = boarded(self.controller(), self.presence.boarded.map(collider_id))
                .map(|it| Piece::owner_of(graph, collider_of(it)));
            self.filter.narrow(graph, collider, self.saved.controller.tuning().body());
            let parents = [std::mem::replace(&mut self.presence.boarded, parent), parent];
            if !self.is_puppet() {
                Encounter::tell(context, self.latest_events(), parents);
            }
        }
        Ok(())
    }

    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        if context.scene.graph.is_valid_handle(self.anchor) {
            context.scene.graph.remove_node(self.anchor);
        }
        Ok(())
    }
}

impl Character {
    /// Fyrox does not remap hidden handles, so those of a copy still name the original's nodes, or
    /// strangers in another scene. Only a copy of the whole scene keeps them true.
    fn leave_original(&mut self, graph: &Graph, body: Handle<Node>) {
        let is_in_place = (self.body.is_none() || self.body == body)
            && self.skin_pose.is_of(*self.skin)
            && (self.anchor.is_none() || anchor::is_one(graph, self.anchor));
        if !is_in_place {
            self.skin_pose.pass_to(*self.skin);
            (self.presence, self.fall) = Default::default();
            (self.anchor, self.home) = (anchor::under(graph, body), Default::default());
            self.saved.controller.detach();
        }
    }

    fn follow_settings(&mut self, scale: f32, name: &str) {
        let profile = self.saved.controller.profile();
        let is_unchanged = profiles::settings_at(profile, scale).is_some_and(|known| {
            let are_own_moves = || *self.moves.settings() == known.moves;
            match self
                .read_preset(|preset| preset.moves.is_empty().then(|| preset.has_groups_of(known)))
            {
                None => self.settings.are(known) && are_own_moves(),
                Some(Some(is_same)) => is_same && are_own_moves(),
                Some(None) => self.unmodified_settings() == *known,
            }
        });
        if !is_unchanged || !self.live.warm_up.is_over() {
            let is_foreign = self.preset.as_ref().is_some_and(|it| it.is_ok())
                && self.read_preset(|_| ()).is_none();
            self.live.preset_fault.check(if is_foreign { Err(FOREIGN_PRESET) } else { Ok(()) });
            if let Some(profile) =
                profiles::renewed(profile, self.unmodified_settings(), scale, name)
            {
                self.saved.controller.set_profile(profile);
            }
        }
    }

    /// Readies the nodes, and holds the body still while queries cannot see the scene yet.
    fn set_up(&mut self, graph: &mut Graph, body: Handle<Node>, collider: Handle<Collider>) {
        self.live.names = Some(upkeep::names(graph));
        let pose = engine::world_pose(graph, body);
        if !std::mem::replace(&mut self.saved.has_started, true) {
            let heading = pose.rotation * Vec3::Z;
            self.saved.controller.queue(Effect::Teleport { feet: pose.position, heading });
            self.saved.controller.confirm_placement();
        }
        self.home.note_start(pose.position, self.heading());
        if !self.saved.controller.is_suspended() {
            // Fyrox garbles some rotations of a body, so the heading moves to the skin.
            engine::stand_unturned(graph, body, pose.position);
        }
        self.live.body_type = None;
        rig::fit_collider(&mut graph[collider], self.live_tuning().capsule());
        rig::tilt(&mut graph[collider], self.present_up());
        self.body = body;
    }

    /// Gives the body its type when that changes, and stops it. Physics writes its own pose over any but a static one.
    fn choose_body_type(&mut self, graph: &mut Graph, body: Handle<Node>) {
        let wanted = match (self.is_suspended(), self.is_kinematic()) {
            (true, _) => RigidBodyType::Static,
            (false, true) => RigidBodyType::KinematicVelocityBased,
            (false, false) => RigidBodyType::Dynamic,
        };
        if self.live.body_type.replace(wanted) != Some(wanted)
            && let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(body)
        {
            rig::prepare_body(body, wanted);
            body.set_gravity_scale(0.0);
            if self.command().is_none() {
                body.set_lin_vel(Vector3::zeros());
            }
        }
    }

    /// Without a collider it would fly on for ever, so it waits where it is.
    fn stop(&mut self, graph: &mut Graph, body: Handle<Node>) {
        if let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(body) {
            body.set_lin_vel(Vector3::zeros());
            body.set_gravity_scale(0.0);
        }
        (self.live.has_command, self.live.shown, self.presence.ticks_here) = (false, None, 0);
    }

    fn take_teleport(&mut self, graph: &mut Graph, body: Handle<Node>) {
        // One that came in a pause stays the news until a tick has followed it.
        let awaits_tick = self.presence.ticks_here == 0;
        let wanted = self.home.take_call(graph, awaits_tick).or(self.orders.teleport.take());
        let is_restored = std::mem::take(&mut self.orders.is_restored);
        self.presence.was_teleported =
            wanted.is_some() || is_restored || (self.presence.was_teleported && awaits_tick);
        match wanted {
            Some((feet, heading)) if feet.is_finite() => {
                self.saved.controller.queue(Effect::Teleport { feet, heading })
            }
            Some((feet, _)) if !is_restored => {
                return report::error(format_args!(
                    "\"{}\" cannot be teleported to {feet}.",
                    graph[body].name()
                ));
            }
            _ if is_restored => {}
            _ => return,
        }
        engine::stand_unturned(graph, body, self.saved.controller.feet());
        self.saved.controller.confirm_placement();
        self.skin_pose.forget_motion();
        (self.presence.ticks_here, self.fall) = Default::default();
    }

    fn tick(&mut self, graph: &mut Graph, body: Handle<Node>, collider: Handle<Collider>, dt: f32) {
        let presence = &mut *self.presence;
        presence.settling.advance(&self.saved.controller, presence.ticks_here == 0);
        presence.ticks_here = (presence.ticks_here + 1).min(2);
        if self.is_suspended() {
            return self.follow_cutscene(graph, body, collider, dt);
        }
        self.observe(graph, body);
        report::relayed(|| self.step(graph, body, collider, dt));
        self.apply_command(graph, body, collider, dt);
        if !self.is_puppet() {
            self.fit_legs(graph, body, collider);
            self.watch_for_falls(graph, body, dt);
        }
    }

    fn fit_legs(&mut self, graph: &mut Graph, body: Handle<Node>, collider: Handle<Collider>) {
        let Some(command) = self.command() else { return };
        let mut shape = *self.live_tuning().body();
        shape.crown = command.capsule.crown();
        let are_needed = self.triggers().next().is_some() && {
            let world = crate::world::world_seen_by(graph, body, collider, None);
            let probes = Probes::new(&world, &shape, command.up);
            legs::are_needed(&world, &probes, engine::world_position(graph, body))
        };
        if self.live.has_legs.replace(are_needed) != Some(false) || are_needed {
            legs::fit(graph, collider, shape.layers.solid, are_needed);
        }
    }
}
