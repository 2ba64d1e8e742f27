//! Volumes, marked surfaces, rails and loose bodies in Fyrox, and the keys that work them.

use fyrox::gui::message::KeyCode::{self, *};
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox::scene::sound::{SoundBuilder, Status};
use fyrox_adapter::engine::world_pose;

use crate::props::Ear;
use crate::saving::reloaded;
use crate::stage::*;

fn pool(stage: &mut Stage, volume: Volume) -> Block {
    stage.prop(true, [-30.0, 0.0, -30.0], [30.0, 4.0, 30.0], volume)
}

#[rstest]
fn it_floats_and_drifts_with_the_overlay_on_or_off(#[values(false, true)] is_shown: bool) {
    let (mut stage, mut river, mut overlay) =
        (Stage::on_floor(npc()), Volume::water(), DebugOverlay::default());
    (*river.flow, *overlay.shown) = (Vec3::X.into(), is_shown);
    let (river, body) = (pool(&mut stage, river), stage.player.body);
    stage.graph()[river.collider].set_rotation(Quat::from_rotation_y(1.0).into());
    stage.graph()[body].add_script(overlay.clone());
    stage.run(3.0);
    near(stage.feet().y, 4.0 - 1.35, 0.01);
    near_point(stage.character().velocity(), Quat::from_rotation_y(1.0) * Vec3::X, 0.01);
    let graph = stage.game.graph();
    assert!(
        overlay
            .describe(graph, graph.try_get_script_of(body).unwrap())
            .contains("water  1.35 m deep")
    );
}

#[test]
fn water_that_moves_takes_a_swimmer_along() {
    let (mut stage, mut mover) =
        (Stage::on_floor(npc()), PlatformMover::through([Vec3::Z * 99.0], 2.0));
    (*mover.eased, *mover.wait_seconds) = (false, 0.0);
    let tank = pool(&mut stage, Volume::water()).body;
    stage.graph()[tank].add_script(mover);
    stage.run(3.0);
    near_point(stage.character().velocity(), Vec3::Z * 2.0, 0.02);
}

#[test]
fn water_that_turns_takes_a_swimmer_round() {
    let mut stage = Stage::on_floor(npc().at(Vec3::X * 10.0));
    let tank = pool(&mut stage, Volume::water());
    // The body turns about its centre of mass, which is the middle of the pool.
    stage.graph()[tank.collider].local_transform_mut().offset((Vec3::X * 4.0).into());
    let body = stage.graph()[tank.body].as_rigid_body_mut();
    body.set_body_type(RigidBodyType::KinematicVelocityBased);
    body.set_ang_vel((Vec3::Y * 0.2).into());
    stage.run(3.0);
    let aboard = |stage: &Stage| world_pose(stage.game.graph(), tank.body).to_local(stage.feet());
    let before = aboard(&stage);
    stage.run(5.0);
    near_point(aboard(&stage), before, 0.02);
}

#[test]
fn gravity_follows_a_turned_sensor() {
    let mut stage = Stage::on_floor(npc().at(Vec3::Z * -3.0));
    wall(stage.graph(), Stuff::Box);
    let room = stage.prop(true, [-9.0; 3], [9.0; 3], Volume::with_gravity(Pull::Down));
    stage.graph()[room.collider].set_rotation(Quat::from_rotation_arc(Vec3::Y, Vec3::NEG_Z).into());
    stage.run(2.0);
    assert!(stage.character().is_grounded());
    near(stage.feet().z, FACE, 0.01);
}

#[test]
fn a_marked_surface_slows_skids_and_sounds() {
    let (mut stage, mut marker, mut steps) =
        (Stage::on_floor(npc()), SurfaceMarker::default(), Footsteps::default());
    (*marker.speed_factor, *marker.grip, *marker.material) = (0.5, 0.1, " Ice".into());
    stage.prop(false, [-9.0, -0.5, 5.0], [9.0, 0.01, 30.0], marker);
    let sounds = ["", "ice"].map(|material| {
        let (sound, mut entry) =
            (SoundBuilder::new(BaseBuilder::new()).build(stage.graph()), StepSounds::default());
        (entry.material, entry.step) = (material.into(), sound.to_base());
        steps.sounds.push(entry);
        sound
    });
    let body = stage.player.body;
    stage.graph()[body].add_script(steps);
    stage.input().movement = Vec3::Z;
    let mut heard = Vec::new();
    stage.watch(4.0, |stage| {
        if let Some(step) = stage.script::<Footsteps>(body).latest() {
            let is_on_ice = step.point.z > 5.0;
            assert_eq!(step.material == MaterialId::named("ice"), is_on_ice);
            assert_eq!(stage.graph()[sounds[usize::from(is_on_ice)]].status(), Status::Playing);
            heard.push(step.point.z);
        }
    });
    assert!(
        heard.len() > 8 && heard.windows(2).all(|pair| (pair[1] - pair[0] - 1.45).abs() < 0.1),
        "{heard:?}"
    );
    near(stage.character().velocity().z, 2.5, 0.01);
    stage.input().movement = Vec3::ZERO;
    stage.run(0.15);
    assert!(stage.character().velocity().z > 1.0);
}

/// The camera looks along `forward`, and `key` runs the player at the ladder.
#[rstest]
#[case::from_behind(Vec3::Z, KeyW)]
#[case::from_the_side(Vec3::X, KeyD)]
#[case::from_the_front(Vec3::NEG_Z, KeyS)]
fn the_key_that_takes_a_ladder_climbs_it(#[case] forward: Vec3, #[case] key: KeyCode) {
    let mut stage = Stage::on_floor(PlayerBuilder::new().at(Vec3::NEG_Z));
    wall(stage.graph(), Stuff::Mesh);
    stage.prop(
        false,
        [-0.35, 0.0, FACE - 0.08],
        [0.35, TOP, FACE],
        SurfaceMarker::with_climbing(Climbing::Ladder),
    );
    stage.look(forward);
    stage.controls().feed_key(key, true);
    stage.until(State::Ladder);
    stage.until(State::Climb);
    stage.until(State::Walk);
    near(stage.feet().y, TOP, 0.01);
}

#[test]
fn the_key_that_walks_onto_a_ladder_goes_down_it() {
    let mut stage = Stage::new(PlayerBuilder::new().at(ON_TOP + Vec3::Z), |graph| {
        (floor(graph), wall(graph, Stuff::Box))
    })
    .0;
    stage.prop(
        false,
        [-0.35, 0.0, FACE - 0.08],
        [0.35, TOP, FACE],
        SurfaceMarker::with_climbing(Climbing::Ladder),
    );
    stage.run(0.2);
    stage.look(Vec3::NEG_Z);
    stage.controls().feed_key(KeyW, true);
    stage.until(State::Ladder);
    stage.until(State::Walk);
    near(stage.feet().y, 0.0, 0.05);
    assert!(
        stage
            .character()
            .take_events()
            .all(|it| !matches!(it, Event::Landed { speed, .. } if speed > 3.0))
    );
}

#[rstest]
fn a_rail_is_ridden_drawn_once_and_saved(#[values(false, true)] by_hands: bool) {
    let (mut stage, height) = (Stage::on_floor(npc()), if by_hands { 2.0 } else { 0.0 });
    let mut rail = Rail::through([vec3(0.0, 9.0 + height, -1.0), vec3(0.0, 5.0 + height, 19.0)]);
    *rail.by_hands = by_hands;
    let sensor = block(stage.graph(), Stuff::Box, [-0.1; 3], [0.1; 3]).collider;
    stage.graph()[sensor].add_script(rail);
    stage.run(0.1);
    stage.character().teleport(Vec3::Y * 9.5, Vec3::Z);
    let state = if by_hands { State::ZipLine } else { State::Rail };
    stage.until(state);
    stage.run(1.0);
    let nodes = stage.graph().node_count();
    let mut stage = reloaded(stage);
    stage.run(1.0);
    assert_eq!((stage.character().state(), stage.graph().node_count()), (state, nodes));
    near(stage.feet().y, 9.0 - (stage.feet().z + 1.0) / 5.0, 0.01);
    near_point(stage.character().contact().unwrap().point, stage.feet() + Vec3::Y * height, 0.02);
    assert!(stage.feet().z > 5.0);
}

#[test]
fn a_rail_that_is_on_no_collider_says_so() {
    let mut stage = Stage::on_floor(npc());
    stage.prop(false, [5.0; 3], [6.0; 3], Rail::default());
    let lines = logged(|| stage.run(0.2));
    assert!(lines.len() == 1 && lines[0].contains("is not a collider"), "{lines:?}");
}

#[rstest]
fn keys_pick_up_a_body_and_throw_it(#[values(Stuff::Box, Stuff::Polyhedron)] stuff: Stuff) {
    let mut settings = Settings::default();
    settings.carry.enabled = true;
    let mut stage = Stage::on_floor(PlayerBuilder::new().with_settings(settings));
    let cargo = block(stage.graph(), stuff, [-0.25, 0.0, 0.5], [0.25, 0.5, 1.0]);
    stage.graph()[cargo.body.transmute::<RigidBody>()].set_body_type(RigidBodyType::Dynamic);
    block(stage.graph(), Stuff::Mesh, [-9.0, 0.0, 6.0], [9.0, 9.0, 6.001]);
    let ear = Ear::on(&mut stage, cargo.body);
    stage.run(0.3);
    for key in [KeyE, KeyW] {
        stage.controls().feed_key(key, true);
    }
    stage.run(1.0);
    let place = |stage: &Stage| collider_pose(stage.game.graph(), cargo.collider).position;
    assert_eq!(stage.character().load(), Some(cargo.collider));
    near_point(place(&stage) - stage.feet(), vec3(0.0, 1.04, 0.61), 0.03);
    stage.controls().feed_key(KeyT, true);
    stage.controls().feed_key(KeyW, false);
    stage.watch(1.5, |stage| assert!(place(stage).z < 6.0));
    assert!(place(&stage).z > 5.0 && place(&stage).y < 0.4);
    assert_eq!(ear.heard(), ["PickedUp", "LetGo"]);
}

#[rstest]
#[case(KeyG, State::Glide)]
#[case(KeyX, State::Stomp)]
fn each_air_move_has_a_key(#[case] key: KeyCode, #[case] state: State) {
    let mut settings = Settings::default();
    (settings.glide.enabled, settings.stomp.enabled) = (true, true);
    let mut stage =
        Stage::new(PlayerBuilder::new().with_settings(settings).at(Vec3::Y * 9.0), floor).0;
    stage.run(0.2);
    stage.controls().feed_key(key, true);
    stage.until(state);
}
