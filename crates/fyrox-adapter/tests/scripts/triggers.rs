//! Sensors under a floating capsule.

use crate::stage::*;

fn plate(stage: &mut Stage, height: f32) -> Handle<Collider> {
    let plate = block(stage.graph(), Stuff::Box, [-1.0, 0.0, 2.0], [1.0, height, 4.0]).collider;
    stage.graph()[plate].set_is_sensor(true);
    plate
}

/// The bodies that Fyrox's own query finds in a trigger.
fn bodies_in(stage: &Stage, trigger: Handle<Collider>) -> Vec<Handle<Node>> {
    let graph = stage.game.graph();
    let others = graph[trigger].active_intersects(&graph.physics);
    others.map(|other| graph[other].parent()).collect()
}

#[rstest]
fn a_trigger_of_any_height_counts_a_character_once(
    #[values(0.05, 0.3, 0.44, 0.6, 3.0)] height: f32,
) {
    let mut stage = Stage::on_floor(npc());
    let plate = plate(&mut stage, height);
    stage.input().movement = Vec3::Z * 0.5;
    stage.watch(3.0, |stage| {
        let (found, z) = (bodies_in(stage, plate), stage.feet().z);
        if (2.3..3.7).contains(&z) {
            assert_eq!(found, [stage.player.body], "at {z}");
            assert_eq!(stage.character().triggers().collect::<Vec<_>>(), [plate]);
        } else if !(1.6..4.5).contains(&z) {
            assert!(found.is_empty(), "{found:?} at {z}");
        }
    });
    let events: Vec<_> =
        stage.character().take_events().filter(|it| it.name().starts_with("trigger")).collect();
    assert_eq!(
        events,
        [Event::TriggerEntered(collider_id(plate)), Event::TriggerLeft(collider_id(plate))]
    );
}

#[test]
fn a_trigger_whose_filter_leaves_the_character_out_does_not_fire() {
    let mut stage = Stage::on_floor(npc().at(Vec3::Z * 3.0));
    let (plate, own) = (plate(&mut stage, 0.2), stage.player.collider);
    stage.graph()[own].set_collision_groups(InteractionGroups::new(BitMask(1), BitMask(u32::MAX)));
    stage.graph()[plate].set_collision_groups(InteractionGroups::new(BitMask(2), BitMask(!1)));
    stage.run(0.5);
    assert_eq!((stage.character().triggers().count(), bodies_in(&stage, plate)), (0, vec![]));
}

#[test]
fn a_floating_body_sets_off_a_low_trigger() {
    let (mut stage, _) = Stage::new(npc().at(Vec3::Z * 3.0), floor);
    let (plate, body) = (plate(&mut stage, 0.2), stage.player.body);
    stage.graph()[body].remove_all_scripts();
    stage.graph()[body].add_script(FloatingBody::default());
    stage.run(0.5);
    assert_eq!(bodies_in(&stage, plate), [body]);
}
