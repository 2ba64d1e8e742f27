//! A roll along the ground.

use std::f32::consts::TAU;

use player_fsm::glam::{FloatExt, Vec3, vec3};
use player_fsm::*;

/// A follower presses the button this near to its aim, as a share of the distance.
const FOLLOWER_LEAD: f32 = 1.1;

move_settings! {
    /// A roll along the ground. Pressed just before a landing, it keeps the speed.
    pub struct Roll as "roll" {
        /// Whether the character rolls. The dash button rolls too, while the dash is off.
        enabled: bool = false;
        /// The number of the game's own button that rolls.
        button: u8 = 15, 0.0, 15.0, "number";
        /// How far it goes, over any ground. One that comes faster goes further.
        distance: f32 = 3.5, 0.0, 100.0, "m";
        /// How long it takes.
        seconds: f32 = 0.6, 0.05, 10.0, "s";
        /// How long before a landing a press still counts.
        buffer_seconds: f32 = 0.14, 0.0, 1.0, "s";
    }
}

impl Move for Roll {
    /// The velocity of the roll.
    type Memory = Vec3;

    fn check(&self, now: &Situation) -> Option<Start<Vec3>> {
        let presses = now.recent_presses(self.buffer_seconds);
        let is_wanted =
            presses.is_down(GameButton(self.button)) || (presses.dash && !now.tuning.dashes());
        if !(is_wanted && now.is_grounded) {
            return None;
        }
        if now.has_full_hands() {
            now.refuse(ledge_core::Refusal::HandsFull);
            return None;
        }
        let way = now.input.movement.normalize_or(now.heading);
        Some(Start::new(way * now.velocity.dot(way).max(self.distance / self.seconds)))
    }

    fn step(&self, velocity: &mut Vec3, motor: &mut Motor) -> Outcome {
        let Situation { dt, input, tuning, .. } = motor.now();
        if motor.seconds() + dt / 2.0 > self.seconds {
            // It comes up at the pace that the stick asks for.
            let pace = if input.run { tuning.run_speed() } else { tuning.walk_speed() };
            motor.set_velocity(velocity.clamp_length_max(pace * input.movement.length()));
            return Outcome::Finished;
        }
        motor.face(*velocity);
        motor.crouch(true);
        motor.walk(*velocity)
    }

    fn yields_to(&self, name: &str) -> bool {
        matches!(name, "jump" | "swim")
    }

    fn end_event(&self, _: Option<ReleaseCause>) -> Option<Event> {
        Some(Event::Custom("rolled"))
    }

    /// It tucks, goes over once about its hips, and comes up on its feet.
    fn pose(&self, _: &Vec3, now: &Situation) -> MovePose {
        let progress = (now.seconds() + now.dt) / self.seconds;
        let eased = progress.remap(0.05, 0.95, 0.0, 1.0).clamp(0.0, 1.0);
        let angle = TAU * eased * eased * (3.0 - 2.0 * eased);
        // The middle of the ball is ahead of the hips and above them, and stays over the soles.
        let (sine, cosine) = (math::sin(angle), math::cos(angle));
        let hips = vec3(0.0, 0.4, -0.14 * sine - 0.2 * cosine);
        let pair = |it: Vec3| [it, it.with_x(-it.x)].map(|it| Some(now.at(hips + it)));
        MovePose {
            like: Some(State::Fall),
            hips: Some(now.at(hips)),
            spine: Some(now.at(vec3(0.0, 0.75, 0.65)) - now.feet),
            bow: 0.8,
            hands: pair(vec3(0.2, 0.02, 0.42)),
            feet: pair(vec3(0.12, -0.27, 0.16)),
            turn: now.probes.up().cross(now.heading) * angle,
            progress: Some(progress),
            ..MovePose::default()
        }
    }

    fn clip(&self) -> Option<&str> {
        Some("Roll")
    }

    fn buttons(&self, _: bool, buttons: &mut Input) {
        buttons.dash = true;
    }

    fn routing(&self) -> Option<&dyn Routing> {
        Some(self)
    }
}

/// It gets nowhere that a walk does not, so it suggests nothing. On a link that is placed by hand, it rolls the last of the way.
impl Routing for Roll {
    fn steer(&self, passage: &Passage) -> Option<Input> {
        let ((way, far), rising) = (passage.ahead(), passage.velocity.dot(passage.up));
        let is_due = match passage.is_grounded {
            true => {
                far < FOLLOWER_LEAD * self.distance
                    && (passage.feet - passage.aim).dot(passage.up)
                        < passage.tuning.body().step_height
            }
            false => {
                passage.flight_seconds(rising).is_some_and(|it| it < self.buffer_seconds * 0.7)
            }
        };
        let mut input = Input::moving(way * f32::from(!passage.has_begun));
        input.set(GameButton(self.button), is_due && !passage.has_begun);
        Some(input)
    }
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    fn roll(input: &mut Input) {
        input.set(player_fsm::GameButton(15), true);
    }

    #[rstest]
    fn it_goes_its_distance_over_stairs_and_under_a_beam(#[values(30.0, 60.0, 120.0)] hz: f32) {
        let mut stage = Stage::new(
            hz,
            Vec3::ZERO,
            &[FLOOR, [[-2.0, 0.0, 2.6], [2.0, 0.15, 9.0]], [[-2.0, 1.3, 1.0], [2.0, 3.0, 1.5]]],
        );
        stage.run(0.2);
        stage.press(roll);
        stage.run(1.0);
        assert!(stage.feet().distance(vec3(0.0, 0.15, 3.5)) < 0.01, "{}", stage.feet());
        assert_eq!((stage.name(), stage.events.contains(&Event::Custom("rolled"))), ("idle", true));
    }

    #[rstest]
    #[case(0.1, RUN * 0.6)]
    #[case(0.25, 0.0)]
    fn a_press_just_before_a_landing_keeps_the_speed(
        #[case] early: f32,
        #[case] far: f32,
        #[values(30.0, 60.0, 120.0)] hz: f32,
    ) {
        let mut stage = Stage::new(hz, Vec3::Y * 8.0, &[FLOOR]);
        stage.input = running(0.0);
        stage.run((2.0 * 8.0 / GRAVITY).sqrt() - early);
        stage.press(roll);
        stage.until(Stage::is_grounded);
        let landing = stage.feet().z;
        stage.input = Input::default();
        stage.run(1.0);
        // A run that is let go of skids by about half a metre.
        near(stage.feet().z - landing, far, if far > 0.0 { 0.02 } else { 0.7 });
    }

    #[rstest]
    fn the_dash_button_rolls_only_while_the_dash_is_off(#[values(false, true)] dashes: bool) {
        let (mut stage, mut settings) = (Stage::new(60.0, Vec3::ZERO, &[FLOOR]), settings());
        settings.dash.enabled = dashes;
        stage.hero.controller.set_profile(player_fsm::Profile::new(settings));
        stage.run(0.2);
        stage.press(|it| it.dash = true);
        assert_eq!(stage.name(), if dashes { "dash" } else { "roll" });
    }

    #[test]
    fn it_stays_on_the_ground_under_a_slanted_up() {
        let turn = Quat::from_rotation_z(1.1);
        for heading in (0..36u8).map(|it| running(10.0 * f32::from(it)).movement) {
            let mut stage = Stage::new(60.0, Vec3::ZERO, &[]);
            let floor = RigidBodyBuilder::fixed().translation(turn * Vec3::NEG_Y);
            stage.scene.add_body(
                floor.rotation(turn.to_scaled_axis()),
                ColliderBuilder::cuboid(20.0, 1.0, 20.0),
            );
            stage.hero.controller.set_up(turn * Vec3::Y);
            stage.run(1.0);
            stage.input.movement = turn * heading;
            stage.events.clear();
            stage.press(roll);
            stage.run(1.0);
            let has_landed = stage.events.iter().any(|it| matches!(it, Event::Landed { .. }));
            assert_eq!((stage.count("roll"), has_landed), (1, false), "toward {heading}");
        }
    }
}
