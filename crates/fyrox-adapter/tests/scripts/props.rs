//! Props, and the messages that they go by.

use std::sync::{Arc, Mutex};

use fyrox::core::reflect::prelude::*;
use fyrox::core::type_traits::prelude::*;
use fyrox::core::visitor::prelude::*;
use fyrox::plugin::error::GameResult;
use fyrox::script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait};

use crate::saving::{load, reloaded};
use crate::stage::*;

/// A game's own script, which notes what it is told.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0d1f6c52-7b3e-4a89-9c14-e5a2b8d07f63")]
pub struct Ear {
    #[reflect(hidden)]
    #[visit(skip)]
    heard: Arc<Mutex<Vec<String>>>,
}

impl Ear {
    pub fn on(stage: &mut Stage, node: Handle<Node>) -> Self {
        let ear = Self::default();
        stage.graph()[node].add_script(ear.clone());
        ear
    }

    pub fn heard(&self) -> Vec<String> {
        self.heard.lock().unwrap().clone()
    }
}

impl ScriptTrait for Ear {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        Encounter::listen(context);
        context.message_dispatcher.subscribe_to::<Signal>(context.handle);
        context.message_dispatcher.subscribe_to::<Hurt>(context.handle);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        let encounter = message.downcast_ref::<Encounter>().map(|it| format!("{:?}", it.kind));
        let signal =
            message.downcast_ref::<Signal>().map(|it| format!("{} {}", it.message, it.is_arrival));
        let hurt = message.downcast_ref::<Hurt>().map(|it| format!("hurt {}", it.damage));
        self.heard.lock().unwrap().extend(encounter.or(signal).or(hurt));
        Ok(())
    }
}

/// A low sensor across the way of a walk along +Z, from 2 to 4 m.
fn ahead(stage: &mut Stage, script: impl ScriptTrait) -> Block {
    stage.input().movement = Vec3::Z;
    stage.prop(true, [-1.0, 0.0, 2.0], [1.0, 0.2, 4.0], script)
}

#[rstest]
fn a_fall_ends_at_the_last_checkpoint(#[values(false, true)] saves: bool) {
    let mut stage = Stage::on_floor(npc());
    let (flag, mut checkpoint) = (cube(stage.graph(), Vec3::ONE), Checkpoint::default());
    stage.graph()[flag].set_visibility(false);
    (*checkpoint.flag, *checkpoint.deepest_fall) = (flag, 12.5);
    let home = ahead(&mut stage, checkpoint).body;
    stage.run(1.5);
    assert!(stage.graph()[flag].visibility() && stage.character().checkpoint() == home);
    if saves {
        stage = reloaded(stage);
        stage.run(0.1);
    }
    *stage.input() = Input::default();
    stage.character().teleport(Vec3::X * 50.0, Vec3::X);
    // It falls 12.5 m in a second.
    stage.run(0.95);
    assert!(stage.feet().y < -10.0);
    stage.run(0.2);
    near_point(stage.feet(), Vec3::Z * 3.0, 0.01);
    near_point(stage.character().heading(), Vec3::Z, 0.01);
}

#[test]
fn a_checkpoint_on_a_platform_goes_with_it() {
    let mut stage = Stage::on_floor(npc());
    let home = ahead(&mut stage, Checkpoint::default()).body;
    stage.run(1.5);
    stage.graph()[home].add_script(PlatformMover::through([Vec3::X * 20.0], 4.0));
    *stage.input() = Input::default();
    stage.run(3.0);
    stage.character().respawn();
    stage.run(DT);
    assert!(stage.character().has_respawned() && stage.feet().x > 3.0);
    near_point(stage.feet(), stage.place(home), 0.15);
}

#[test]
fn a_teleport_after_a_respawn_wins() {
    let mut stage = Stage::on_floor(npc());
    stage.run(0.1);
    stage.character().respawn();
    stage.character().teleport(Vec3::X * 5.0, Vec3::Z);
    stage.run(0.1);
    near_point(stage.feet(), Vec3::X * 5.0, 0.01);
}

#[test]
fn a_deadly_hazard_with_no_checkpoint_sends_it_to_its_start() {
    let mut stage = Stage::on_floor(npc().at(Vec3::NEG_Z));
    ahead(&mut stage, Hazard::deadly());
    let mut respawns = Vec::new();
    stage.watch(1.0, |stage| {
        let feet = stage.feet();
        respawns.extend(stage.character().has_respawned().then_some(feet));
    });
    assert_eq!(respawns.len(), 1);
    near_point(respawns[0], Vec3::NEG_Z, 0.05);
}

#[test]
fn a_hazard_knocks_back_and_tells_of_it() {
    let mut stage = Stage::on_floor(npc());
    let body = stage.player.body;
    let ear = Ear::on(&mut stage, body);
    ahead(&mut stage, Hazard::default());
    stage.until(State::Fall);
    stage.input().movement = Vec3::ZERO;
    near(stage.character().velocity().z, -8.0, 0.01);
    near(stage.peak(1.0), 5.0 * 5.0 / 50.0, 0.01);
    assert_eq!(ear.heard(), ["hurt 1"]);
}

#[test]
fn a_hazard_strikes_again_at_its_interval() {
    let (mut stage, mut hazard) = (Stage::on_floor(npc()), Hazard::default());
    (*hazard.knockback_speed, *hazard.lift_speed) = (0.0, 0.0);
    let body = stage.player.body;
    let ear = Ear::on(&mut stage, body);
    stage.prop(true, [-1.0, 0.0, -1.0], [1.0, 1.0, 1.0], hazard);
    stage.run(1.9);
    assert_eq!(ear.heard().len(), 4);
}

#[rstest]
fn a_spring_throws_to_its_height_under_any_gravity(
    #[values(10.0, 40.0)] gravity: f64,
    #[values(false, true)] is_sensor: bool,
) {
    let mut stage = Stage::on_floor(npc().at(Vec3::NEG_Z * 2.0));
    stage.character().add_modifier(Modifier::set_named("air.gravity", gravity).unwrap());
    let (model, mut spring) = (cube(stage.graph(), Vec3::ONE), Spring::default());
    *spring.model = model;
    stage.prop(is_sensor, [-1.0, -0.5, 0.0], [1.0, 0.02, 1.0], spring);
    stage.input().movement = Vec3::Z;
    near(stage.peak(2.5), 5.0, 0.05);
    assert_eq!(stage.graph()[model].local_transform().scale().y, 1.0);
}

#[rstest]
fn a_falling_platform_holds_falls_and_comes_back(
    #[values(false, true)] crumbles: bool,
    #[values(false, true)] saves: bool,
) {
    let (mut stage, mut platform) =
        (Stage::on_floor(npc().at(Vec3::X * 9.0)), FallingPlatform::default());
    *platform.crumbles = crumbles;
    let slab = stage.prop(false, [-1.0, 29.5, -1.0], [1.0, 30.0, 1.0], platform);
    stage.run(0.1);
    for _ in 0..2 {
        stage.character().teleport(Vec3::Y * 30.0, Vec3::Z);
        stage.run(0.9);
        near(stage.feet().y, 30.0, 0.01);
        stage.run(1.1);
        assert_eq!(stage.character().is_grounded(), !crumbles);
        near(
            stage.feet().y,
            30.0 - if crumbles { 12.5 } else { 5.0 },
            if crumbles { 1.5 } else { 0.4 },
        );
        if saves {
            stage = reloaded(stage);
        }
        stage.run(1.0);
        assert!(!stage.graph()[slab.body].visibility());
        stage.run(2.0);
        assert!(stage.graph()[slab.body].visibility());
        is_solid_at(stage.graph(), vec3(0.8, 30.0, 0.8));
    }
}

#[test]
fn two_teleporters_lead_to_each_other_and_do_not_loop() {
    let mut stage = Stage::on_floor(npc());
    let far = stage.prop(true, [19.0, 0.0, -1.0], [21.0, 2.0, 1.0], Teleporter::default()).body;
    let close = ahead(&mut stage, Teleporter::to(far)).body;
    *stage.script::<Teleporter>(far).destination = close;
    stage.run(1.2);
    assert!(stage.feet().x == 20.0 && stage.feet().z > 2.0, "{}", stage.feet());
    stage.input().movement = Vec3::NEG_Z;
    stage.run(0.9);
    assert_eq!(stage.feet().x, 0.0);
}

/// Two pads 5 cm high and 20 m apart. Each leads to a place this `height` above the other, and the character has just taken the first.
fn sent_above_a_pad(is_sensor: bool, height: f32) -> Stage {
    let mut stage = Stage::on_floor(npc());
    for (x, other) in [(0.0, 20.0), (20.0, 0.0)] {
        let exit = cube(stage.graph(), Vec3::ONE);
        stage.graph()[exit].set_position_xyz(other, 0.05 + height, 3.0);
        stage.prop(is_sensor, [x - 1.0, 0.0, 2.0], [x + 1.0, 0.05, 4.0], Teleporter::to(exit));
    }
    stage.input().movement = Vec3::Z;
    assert!((0..120).any(|_| {
        stage.run(DT);
        stage.character().was_teleported()
    }));
    stage.input().movement = Vec3::ZERO;
    stage
}

#[rstest]
fn an_exit_above_another_teleporter_does_not_loop(
    #[values(false, true)] is_sensor: bool,
    #[values(0.1, 0.3, 0.95, 1.5)] height: f32,
    #[values(0.0, 1.0)] first_time_scale: f32,
) {
    let mut stage = sent_above_a_pad(is_sensor, height);
    for time_scale in [first_time_scale, 1.0] {
        stage.character().set_time_scale(time_scale);
        stage.watch(1.0, |stage| assert_eq!(stage.feet().x, 20.0));
    }
    for way in [Vec3::NEG_Z, Vec3::Z] {
        stage.input().movement = way;
        stage.run(0.6);
    }
    assert_eq!(stage.feet().x, 0.0);
}

#[test]
fn a_long_drop_into_a_teleporter_is_taken() {
    let mut stage = sent_above_a_pad(true, 3.0);
    stage.run(0.75);
    assert_eq!(stage.feet().x, 0.0);
}

#[test]
fn a_game_that_is_saved_on_the_way_down_to_a_teleporter_stays_there() {
    let mut stage = sent_above_a_pad(true, 1.5);
    stage.run(0.1);
    load(&mut stage.game, include_str!("../fixtures/above-a-pad.0.3.rgs"));
    stage.watch(2.0, |stage| assert_eq!(stage.feet().x, 20.0));
    assert!(stage.character().is_grounded());
}

#[test]
fn a_teleporter_that_leads_nowhere_says_so() {
    let mut stage = Stage::on_floor(npc());
    ahead(&mut stage, Teleporter::default());
    let lines = logged(|| stage.run(1.5));
    assert!(lines.len() == 1 && lines[0].contains("leads nowhere"), "{lines:?}");
}

#[rstest]
#[case::each_time(false, false, &["door true", "door false", "door true", "door false"])]
#[case::once(true, false, &["door true"])]
#[case::for_players(false, true, &[])]
fn a_trigger_sends_its_message(
    #[case] only_once: bool,
    #[case] only_players: bool,
    #[case] heard: &[&str],
) {
    let (mut stage, mut trigger) = (Stage::on_floor(npc()), Trigger::sending("door"));
    (*trigger.only_once, *trigger.only_players) = (only_once, only_players);
    let listener = cube(stage.graph(), Vec3::ONE);
    let ear = Ear::on(&mut stage, listener);
    // Two sensors that overlap are one trigger.
    let (body, second) = (
        ahead(&mut stage, trigger).body,
        block(stage.graph(), Stuff::Box, [-1.0, 0.0, 0.5], [1.0, 1.0, 1.5]).collider,
    );
    stage.graph()[second].set_is_sensor(true);
    stage.graph().link_nodes(second, body);
    stage.run(1.5);
    stage.input().movement = Vec3::NEG_Z;
    stage.run(2.0);
    assert_eq!(ear.heard(), heard);
}

#[test]
fn a_trigger_opens_a_door_with_no_code() {
    let (mut stage, mut trigger) = (Stage::on_floor(npc()), Trigger::default());
    let door = block(stage.graph(), Stuff::Box, [-3.0, 0.0, 6.0], [3.0, 5.0, 6.2]).body;
    (*trigger.target, *trigger.effect) = (door, TriggerEffect::SwitchOff);
    ahead(&mut stage, trigger);
    stage.run(2.0);
    assert!(stage.feet().z > 9.0);
}

#[test]
fn a_stomp_and_a_bounce_tell_what_was_hit() {
    let mut settings = Settings::default();
    settings.stomp.enabled = true;
    let (mut stage, (_, enemy)) = Stage::new(npc().with_settings(settings), |graph| {
        (floor(graph), npc().at(Vec3::X * 5.0).build(graph).body)
    });
    let mut marker = SurfaceMarker::default();
    *marker.bounces = true;

    stage.graph()[enemy].add_script(marker);
    let ear = Ear::on(&mut stage, enemy);
    stage.run(0.2);
    stage.character().teleport(vec3(5.0, 5.0, 0.0), Vec3::Z);
    stage.run(0.1);
    stage.input().stomp = true;
    stage.until(State::Jump);
    assert_eq!(ear.heard(), ["Stomped", "Bounced"]);
    near(stage.peak(0.6), 1.8 + 2.0, 0.1);
}

#[test]
fn a_hazard_forgets_one_that_left_while_it_was_switched_off() {
    let (mut stage, mut hazard) = (Stage::on_floor(npc()), Hazard::default());
    (*hazard.knockback_speed, *hazard.lift_speed) = (0.0, 0.0);
    let body = stage.player.body;
    let ear = Ear::on(&mut stage, body);
    let jet = stage.prop(true, [-1.0, 0.0, -1.0], [1.0, 1.0, 1.0], hazard).body;
    stage.run(0.3);
    stage.graph()[jet].set_enabled(false);
    stage.input().movement = Vec3::Z;
    stage.run(1.0);
    stage.graph()[jet].set_enabled(true);
    stage.run(1.0);
    assert_eq!(ear.heard(), ["hurt 1"]);
}

#[test]
fn a_game_that_is_saved_in_a_teleporter_stays_there() {
    let mut stage = Stage::on_floor(npc());
    let home = stage.prop(true, [9.0, 0.0, -1.0], [11.0, 2.0, 1.0], Checkpoint::default()).body;
    stage.prop(true, [19.0, 0.0, -1.0], [21.0, 2.0, 1.0], Teleporter::to(home));
    stage.run(0.1);
    stage.character().teleport(Vec3::X * 20.0, Vec3::Z);
    stage.run(0.3);
    let mut stage = reloaded(stage);
    stage.run(0.3);
    near_point(stage.feet(), Vec3::X * 20.0, 0.01);
}

#[test]
fn a_respawn_in_a_pause_is_told_by_the_first_tick_after_it() {
    let mut stage = Stage::on_floor(npc());
    stage.run(0.2);
    *stage.graph().physics.enabled = false;
    stage.character().respawn();
    stage.run(0.1);
    *stage.graph().physics.enabled = true;
    for is_first in [true, false] {
        stage.run(DT);
        assert_eq!(
            [stage.character().has_respawned(), stage.character().was_teleported()],
            [is_first; 2]
        );
    }
}

#[test]
fn a_copy_of_a_platform_that_has_fallen_is_whole() {
    let mut stage = Stage::on_floor(npc());
    let slab =
        stage.prop(false, [-1.0, 29.5, -1.0], [1.0, 30.0, 1.0], FallingPlatform::default()).body;
    stage.run(0.1);
    stage.character().teleport(Vec3::Y * 30.0, Vec3::Z);
    stage.run(3.0);
    assert!(!stage.graph()[slab].visibility());
    let copy = stage.graph().copy_node_inplace(slab, &mut |_, _| true).0;
    stage.graph()[copy].set_position(Vec3::new(9.0, 5.0, 0.0).into());
    stage.run(0.2);
    is_solid_at(stage.graph(), vec3(9.0, 5.5, 0.0));
    assert!(stage.graph()[copy].visibility() && !stage.graph()[slab].visibility());
}

#[rstest]
#[case::in_a_cutscene(Character::suspend, 1)]
#[case::in_a_hit_stop(|it: &mut Character| it.set_time_scale(0.0), 1)]
#[case::in_slow_motion(|it: &mut Character| it.set_time_scale(0.25), 2)]
fn a_hazard_strikes_by_its_victims_time(#[case] slow: fn(&mut Character), #[case] blows: usize) {
    let mut stage = Stage::on_floor(npc());
    let body = stage.player.body;
    let ear = Ear::on(&mut stage, body);
    stage.prop(true, [-30.0, 0.0, -30.0], [30.0, 9.0, 30.0], Hazard::default());
    stage.run(0.15);
    slow(stage.character());
    stage.run(2.5);
    assert_eq!(ear.heard().len(), blows);
}
