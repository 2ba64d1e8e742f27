//! The lift alone, under a game's own movement code.

use crate::stage::*;

fn floating<T>(build: impl FnOnce(&mut Graph) -> T) -> Stage {
    let (mut stage, _) = Stage::new(npc().at(Vec3::Y), build);
    let body = stage.player.body;
    stage.graph()[body].remove_all_scripts();
    stage.graph()[body].add_script(FloatingBody::default());
    stage.graph()[body].as_rigid_body_mut().set_gravity_scale(1.0);
    stage.run(1.0);
    stage
}

fn body(stage: &mut Stage) -> &mut RigidBody {
    let body = stage.player.body;
    stage.graph()[body].as_rigid_body_mut()
}

#[test]
fn it_rests_without_sag_and_glides_over_a_step() {
    let mut stage = floating(|graph| {
        (floor(graph), block(graph, Stuff::Box, [1.0, 0.0, -2.0], [20.0, 0.4, 2.0]))
    });
    near_point(stage.feet(), Vec3::ZERO, 0.001);
    body(&mut stage).set_lin_vel_x(3.0);
    stage.run(1.0);
    near_point(stage.feet(), vec3(3.0, 0.4, 0.0), 0.002);
}

#[test]
fn it_lets_go_for_a_jump() {
    let mut stage = floating(floor);
    body(&mut stage).set_lin_vel_y(5.0);
    near(stage.peak(2.0), 5.0 * 5.0 / (2.0 * 9.81), 0.02);
    near(stage.feet().y, 0.0, 0.001);
}

#[test]
fn it_rises_with_a_lift() {
    let mut stage = floating(|graph| {
        let deck = floor(graph).body;
        graph[deck].add_script(PlatformMover::through([Vec3::Y * 8.0], 4.0));
    });
    stage.watch(6.0, |stage| {
        near(stage.script::<FloatingBody>(stage.player.body).ground().unwrap().gap, 0.0, 0.02)
    });
}

#[test]
fn the_body_gets_its_gravity_back_when_the_script_goes() {
    let mut stage = floating(floor);
    let own = stage.player.body;
    stage.graph()[own].remove_all_scripts();
    stage.run(0.1);
    assert_eq!(body(&mut stage).gravity_scale(), 1.0);
}
