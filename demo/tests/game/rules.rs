//! The game's own rules, and the playground's exhibits.

use demo::level::Level;
use demo::scripts::{Patrol, Referee, nodes_with};

use crate::stage::*;

#[test]
fn a_fall_ends_at_the_last_checkpoint() {
    let mut stage = Stage::new(Level::Summit);
    let home = stage.visit("The Bastion");
    stage.put(home.to_world(vec3(-6.0, 0.0, 0.0)), Vec3::Z, 1.0);
    assert!(stage.feet().distance(home.position) < 0.01);
    assert_eq!(stage.script::<Referee>().run().falls, 1);
}

#[test]
fn full_hands_cannot_grab_and_a_fall_puts_the_ember_back() {
    let mut stage = Stage::new(Level::Summit);
    let (yard, ember) = (stage.visit("The Ember"), stage.named("Ember"));
    let (pedestal, at_the_wall) =
        (world_pose(stage.game.graph(), ember).position, yard.to_world(vec3(0.0, 1.3, 10.65)));
    for (is_carrying, state) in [(true, State::Idle), (false, State::Hang)] {
        if is_carrying {
            stage.put(yard.to_world(vec3(-0.3, 0.0, 6.0)), Vec3::Z, 0.1);
        }
        stage.put(at_the_wall, yard.rotation * Vec3::Z, 0.8);
        assert_eq!(stage.character().state(), state);
        stage.script::<Referee>().recall();
        stage.run(0.1);
        assert!(world_pose(stage.game.graph(), ember).position.distance(pedestal) < 0.001);
    }
}

#[test]
fn a_crumbling_stone_gives_way_and_comes_back() {
    let mut stage = Stage::new(Level::Summit);
    let stone = stage.visit("Rotten Rock").to_world(Vec3::Z * 6.0);
    for _ in 0..2 {
        stage.put(stone, Vec3::Z, 1.0);
        assert!(stage.character().is_grounded());
        stage.run(0.3);
        assert_eq!(stage.character().state(), State::Fall);
        stage.run(3.0);
    }
}

#[test]
fn the_ladder_leads_to_its_top() {
    let mut stage = Stage::new(Level::Playground);
    let foot = world_pose(stage.game.graph(), stage.named("Ladder")).position.with_y(0.0);
    stage.put(foot + Vec3::Z, Vec3::NEG_Z, 0.1);
    let input = stage.character().input_mut();
    (input.movement, input.ascend) = (Vec3::NEG_Z, 1.0);
    stage.run(3.1);
    assert!(
        stage.character().is_grounded() && (stage.feet().y - 5.0).abs() < 0.02,
        "{}",
        stage.feet()
    );
}

#[test]
fn the_pad_throws_the_player_onto_the_planet() {
    let mut stage = Stage::new(Level::Playground);
    let planet = world_pose(stage.game.graph(), stage.named("Planet")).position;
    stage.put(planet.with_y(0.2), Vec3::Z, 3.0);
    assert!(
        stage.character().is_grounded() && (stage.feet().distance(planet) - 3.0).abs() < 0.02,
        "{}",
        stage.feet()
    );
}

#[test]
fn the_npc_climbs_over_its_wall() {
    let mut stage = Stage::new(Level::Playground);
    let (npc, mut highest) = (nodes_with::<Patrol>(stage.game.graph()).next().unwrap().0, 0.0f32);
    stage.watch(5.0, |stage| highest = highest.max(world_pose(stage.game.graph(), npc).position.y));
    assert!((highest - 2.4).abs() < 0.01, "{highest}");
}

/// `CLAMBER_SOAK_MINUTES` sets how much play to simulate.
#[test]
fn long_play_with_respawns_and_reloads_does_not_grow() {
    let minutes: u32 =
        std::env::var("CLAMBER_SOAK_MINUTES").map_or(2, |text| text.parse().unwrap());
    let mut stage = Stage::new(Level::Playground);
    let mut half_a_minute = || {
        stage.start(Level::Playground);
        // A character's legs are made when it first stands in a low trigger.
        let count = |stage: &Stage| {
            stage.game.graph().linear_iter().filter(|it| it.name() != "Clamber Legs").count()
        };
        let nodes = count(&stage);
        for round in 0..6u8 {
            stage.script::<Referee>().recall();
            let input = stage.character().input_mut();
            (input.movement, input.climb) =
                (Quat::from_rotation_y(f32::from(round)) * Vec3::Z, true);
            stage.watch(5.0, |stage| {
                stage.character().input_mut().jump = stage.character().state() != State::Fall
            });
            assert!(
                count(&stage) == nodes && stage.game.graph().node_count() as usize <= nodes + 2
            );
        }
    };
    // Freeing what was allocated earlier counts against growth, so a steady game comes out level.
    (0..2).for_each(|_| half_a_minute());
    let growth = allocation_counter::measure(|| (0..2 * minutes).for_each(|_| half_a_minute()))
        .bytes_current;
    println!("{growth} bytes in {minutes} minutes");
    assert!(growth < 64 << 10, "{growth} bytes");
}

#[test]
fn the_landing_mark_is_not_filtered_anisotropically() {
    let stage = Stage::new(Level::Playground);
    let mark = &stage.game.graph()[stage.named("Landing Mark")];
    let picture = mark.cast::<fyrox::scene::decal::Decal>().unwrap().diffuse_texture().unwrap();
    assert_eq!(picture.data_ref().anisotropy_level(), 1.0);
}

#[test]
fn a_player_that_leaves_takes_its_dust_along() {
    let mut stage = Stage::new(Level::Playground);
    let puffs = |it: &Stage| it.game.graph().linear_iter().filter(|it| it.name() == "Dust").count();
    stage.run(0.1);
    let (before, player) =
        (puffs(&stage), nodes_with::<Referee>(stage.game.graph()).next().unwrap().0);
    let guest = fyrox_adapter::engine::duplicate(stage.game.graph_mut(), player).unwrap();
    stage.run(0.1);
    assert!(puffs(&stage) > before);
    stage.game.graph_mut().remove_node(guest);
    stage.run(0.1);
    assert_eq!(puffs(&stage), before);
}
