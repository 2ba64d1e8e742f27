//! Long falls that clip an edge.

use crate::harness::*;

#[rstest]
fn a_fall_that_clips_a_rim_ends_beside_it(
    #[values(0.16, 0.2, 0.28)] off: f32,
    #[values(3.0, 25.0)] height: f32,
    #[values(0.0, 0.15)] chamfer: f32,
) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.prism(&[
            [off, 0.0],
            [off, 4.0 - 2.0 * chamfer],
            [off + chamfer + 1e-3, 4.0],
            [9.0, 4.0],
            [9.0, 0.0],
        ]);
        sim.place(Vec3::Y * (4.0 + height));
        sim.character.teleport(Vec3::X);
        let mut speed = 0.0;
        sim.watch(3.0, |sim| {
            assert!(off - sim.feet().z < 2.5 * RADIUS, "{}", sim.feet());
            let before = std::mem::replace(&mut speed, sim.velocity().length());
            assert!(speed < 20.0 || speed < before + 5.0, "from {before} to {speed} m/s");
        });
        assert!(sim.character.is_grounded());
    });
}

#[test]
fn a_clipped_rim_does_not_break_a_fall() {
    let mut sim = Sim::new(USUAL);
    sim.block([-5.0, 0.0, 0.22], [5.0, 4.0, 9.0]);
    sim.place(Vec3::Y * 14.0);
    sim.character.teleport(Vec3::X);
    sim.until(State::Idle);
    let landing = sim
        .events
        .iter()
        .find_map(|it| if let Event::Landed { speed, .. } = it { Some(*speed) } else { None });
    near(landing.unwrap(), (2.0 * GRAVITY * 14.0).sqrt(), 1.5);
}
