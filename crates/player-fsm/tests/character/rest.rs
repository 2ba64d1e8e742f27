//! A character at rest stops dead, so that physics can pass over it, and still notices everything.

use player_fsm::ledge_core::rapier::rapier3d::prelude::RigidBody;

use crate::harness::*;

fn is_asleep(sim: &Sim) -> bool {
    sim.scene.bodies[sim.body].is_sleeping()
}

fn asleep_on_the_floor() -> Sim {
    let mut sim = Sim::new(USUAL);
    sim.run(1.0);
    assert!(is_asleep(&sim));
    sim
}

#[rstest]
fn a_hanging_body_comes_to_a_dead_stop(#[values(0.0, 30.0, 900.0)] far: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::empty(conditions);
        sim.block([-3.0, 0.0, far + FACE], [3.0, TOP, far + FACE + 4.0]);
        sim.place(vec3(0.0, HANGING.y + 0.5, far));
        sim.hang();
        sim.run(1.0);
        assert_eq!(sim.command.as_ref().map(|command| command.velocity), Some(Vec3::ZERO));
        assert!(is_asleep(&sim));
        near_point(sim.feet(), HANGING + Vec3::Z * far, 0.002);
    });
}

#[test]
fn a_body_that_creeps_never_sleeps() {
    let mut sim = asleep_on_the_floor();
    sim.input.movement = Vec3::Z * 0.01;
    sim.run(5.0);
    near(sim.feet().z, 5.0 * 0.01 * sim.tuning.walk_speed(), 2e-4);
}

/// Each gives 70 kg a speed of 3 m/s within a step, and does not ask for the body to be woken.
#[rstest]
#[case::a_velocity(|body: &mut RigidBody| body.set_linvel(Vec3::X * 3.0, false))]
#[case::an_impulse(|body: &mut RigidBody| body.apply_impulse(Vec3::X * 210.0, false))]
#[case::a_force(|body: &mut RigidBody| body.add_force(Vec3::X * 210.0 * USUAL.hz, false))]
fn a_sleeping_body_is_moved_by(#[case] push: fn(&mut RigidBody)) {
    let mut sim = asleep_on_the_floor();
    push(&mut sim.scene.bodies[sim.body]);
    sim.scene.step(1.0 / USUAL.hz);
    near(sim.scene.bodies[sim.body].linvel().x, 3.0, 1e-3);
    assert!(sim.feet().x > 0.02, "{}", sim.feet());
}

#[test]
fn a_thrown_crate_shares_its_momentum_with_a_sleeping_body() {
    let mut sim = asleep_on_the_floor();
    let thrown = sim.loose(vec3(-0.6, 1.1, 0.0), ColliderBuilder::ball(0.2).mass(70.0));
    sim.scene.bodies[thrown].set_linvel(Vec3::X * 6.0, true);
    (0..3).for_each(|_| sim.scene.step(1.0 / USUAL.hz));
    near(sim.scene.bodies[sim.body].linvel().x, 3.0, 0.05);
}

#[test]
fn a_sleeping_body_falls_when_its_ledge_goes() {
    let mut sim = Sim::dropped(USUAL);
    let wall = sim.wall([-3.0, 3.0]);
    sim.hang();
    sim.run(1.0);
    assert!(is_asleep(&sim));
    sim.scene.remove(wall);
    sim.run(1.0);
    assert_eq!(sim.state(), State::Idle);
    near(sim.feet().y, 0.0, 0.002);
}
