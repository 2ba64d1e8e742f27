//! Ladders as people build them: of rungs between side rails, and leaning.

use crate::harness::*;

const ROOF: f32 = 4.0;

impl Sim {
    /// A ladder whose foot is at `foot`, and that leans toward +Z by `lean` degrees. Without a `width` between
    /// side rails it is one plank. Returns the Z of its top.
    pub fn ladder(
        &mut self,
        foot: Vec3,
        top: f32,
        lean: f32,
        width: Option<f32>,
        over: f32,
    ) -> f32 {
        let turn = Quat::from_rotation_x(lean.to_radians());
        let length = top / lean.to_radians().cos();
        let mut part = |min: Vec3, max: Vec3| {
            let shape =
                cuboid(self.conditions.stuff, (max - min) / 2.0).rotation(turn.to_scaled_axis());
            self.add(shape.translation(foot + turn * min.midpoint(max)).user_data(LADDER));
        };
        let Some(half) = width.map(|it| it / 2.0) else {
            part(vec3(-0.3, 0.0, 0.0), vec3(0.3, length, 0.08));
            return foot.z + (turn * Vec3::Y * length).z;
        };
        for x in [-half - 0.05, half] {
            part(vec3(x, 0.0, 0.0), vec3(x + 0.05, length + over, 0.08));
        }
        for y in (0..(length / 0.3) as u8).map(|rung| length - 0.3 * f32::from(rung)) {
            part(vec3(-half, y - 0.04, 0.02), vec3(half, y, 0.06));
        }
        foot.z + (turn * Vec3::Y * length).z
    }
}

#[rstest]
#[case::narrow_rails(0.0, Some(0.4), 1.1, 0.2)]
#[case::wide_rails(0.0, Some(0.55), 0.6, 0.2)]
#[case::rails_at_the_wall(0.0, Some(0.45), 1.0, 0.08)]
#[case::rails_that_it_fits_between(0.0, Some(0.7), 1.0, 0.2)]
#[case::a_little_lean(15.0, Some(0.45), 0.9, 0.08)]
#[case::leaning_rails(30.0, Some(0.45), 0.9, 0.08)]
#[case::leaning_rungs_alone(25.0, Some(0.5), 0.0, 0.08)]
#[case::rails_that_lean_over_the_roof(35.0, Some(0.5), 1.1, 0.08)]
#[case::a_leaning_plank(28.0, None, 0.0, 0.0)]
#[case::a_plank_that_is_nearly_a_ramp(43.0, None, 0.0, 0.0)]
fn it_goes_up_to_the_roof_and_down_again(
    #[case] lean: f32,
    #[case] width: Option<f32>,
    #[case] over: f32,
    #[case] to_wall: f32,
) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        let wall = sim.ladder(Vec3::Z, ROOF, lean, width, over) + to_wall;
        sim.block([-5.0, 0.0, wall], [5.0, ROOF, 30.0]);
        (sim.input.movement, sim.input.climb) = (Vec3::Z, true);
        sim.until(State::Ladder);
        sim.until(State::Walk);
        sim.run(0.5);
        near(sim.feet().y, ROOF, 0.01);
        assert!(sim.feet().z > wall + 2.0, "{}", sim.feet());

        sim.input = Input::moving(Vec3::NEG_Z);
        sim.until(State::Lower);
        sim.input = Input::default();
        sim.until(State::Ladder);
        sim.input.ascend = -1.0;
        sim.stay(State::Ladder, 0.5);
        sim.until(State::Idle);
        sim.run(0.3);
        near(sim.feet().y, 0.0, 0.01);
        assert_eq!(
            sim.told(&["mounted", "climbed", "lowering"]),
            ["mounted", "climbed", "lowering", "mounted"]
        );
    });
}

#[test]
fn a_stored_climb_goes_on_over_the_side_rails() {
    let mut sim = Sim::new(USUAL);
    sim.ladder(Vec3::Z, ROOF, 0.0, Some(0.4), 1.1);
    sim.block([-5.0, 0.0, 1.2], [5.0, ROOF, 30.0]);
    let stored = include_str!("../fixtures/over-rails.0.3.json");
    let (feet, velocity, snapshot) = serde_json::from_str(stored).unwrap();
    sim.place(feet);
    sim.scene.bodies[sim.body].set_linvel(velocity, true);
    sim.character = Character::restore(&snapshot).unwrap();
    sim.stay(State::Climb, 0.5);
    sim.run(0.5);
    assert!(sim.feet().z > 1.2 && sim.count(Event::Climbed) == 1);
    near(sim.feet().y, ROOF, 0.01);
}
