//! Sensors that a floating body stands in.

use player_fsm::ledge_core::rapier::collider_id;

use crate::harness::*;

/// A sensor on the floor, from `z` to 2 m beyond it.
fn plate(sim: &mut Sim, z: f32, heights: [f32; 2]) -> ColliderHandle {
    let half = vec3(2.0, (heights[1] - heights[0]) / 2.0, 1.0);
    let centre = vec3(0.0, heights[0] + half.y, z + 1.0);
    sim.add(cuboid(Stuff::Boxes, half).translation(centre).sensor(true))
}

fn trigger_events(sim: &Sim) -> Vec<Event> {
    sim.events.iter().copied().filter(|event| event.name().starts_with("trigger")).collect()
}

#[rstest]
#[case::a_film([0.0, 0.02], true)]
#[case::spikes([0.0, 0.3], true)]
#[case::a_doorway([0.0, 3.0], true)]
#[case::at_the_crown([1.7, 3.0], true)]
#[case::overhead([1.85, 3.0], false)]
#[case::under_the_floor([-0.5, -0.05], false)]
fn walking_through_one_enters_and_leaves_it_once(#[case] heights: [f32; 2], #[case] fires: bool) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        let collider = collider_id(plate(&mut sim, 2.0, heights));
        sim.input.movement = Vec3::Z * 0.5;
        sim.watch(3.0, |sim| {
            if (2.3..3.9).contains(&sim.feet().z) {
                assert_eq!(sim.triggers.as_slice().contains(&collider), fires);
            }
        });
        let both = [Event::TriggerEntered(collider), Event::TriggerLeft(collider)];
        assert_eq!(trigger_events(&sim), if fires { &both[..] } else { &[] });
    });
}

#[rstest]
fn one_that_goes_or_is_teleported_from_is_left(#[values(false, true)] teleports: bool) {
    let mut sim = Sim::new(USUAL);
    let plate = plate(&mut sim, -1.0, [0.0, 0.1]);
    sim.run(0.5);
    if teleports {
        sim.place(Vec3::X * 20.0);
    } else {
        sim.scene.remove(plate);
    }
    sim.run(0.1);
    let collider = collider_id(plate);
    assert_eq!(
        trigger_events(&sim),
        [Event::TriggerEntered(collider), Event::TriggerLeft(collider)]
    );
}

#[test]
fn more_than_a_tick_has_events_for_are_all_told_in_pairs() {
    let mut sim = Sim::new(USUAL);
    let plates: Vec<_> = (0..30).map(|_| collider_id(plate(&mut sim, -1.0, [0.0, 0.1]))).collect();
    sim.run(0.2);
    sim.place(Vec3::X * 20.0);
    sim.run(0.2);
    for collider in plates {
        assert_eq!(
            [Event::TriggerEntered(collider), Event::TriggerLeft(collider)].map(|it| sim.count(it)),
            [1, 1]
        );
    }
}
