//! A slide out of a run.

use player_fsm::glam::{Vec3, vec3};
use player_fsm::ledge_core::{Ground, Objection};
use player_fsm::*;

move_settings! {
    /// A slide out of a run, on the crouch button. It passes under what a crouch does.
    pub struct PowerSlide as "power_slide" {
        /// Whether the character slides.
        enabled: bool = false;
        /// The share of the running speed that it needs to begin.
        least_pace: f32 = 0.8, 0.0, 1.0, "ratio";
        /// How fast it slows on level ground. Ice slows it less.
        braking: f32 = 5.0, 0.0, 1000.0, "m/s²";
        /// The share of a slope's pull that it feels.
        slope_factor: f32 = 1.0, 0.0, 10.0, "ratio";
        /// The most speed that a slope gives it.
        top_speed: f32 = 20.0, 0.0, 200.0, "m/s";
        /// How fast the stick bends its way.
        turn_speed: f32 = 60.0, 0.0, 10000.0, "°/s";
    }
}

impl PowerSlide {
    /// Crouch and run are held, but the character is not up to speed.
    pub const TOO_SLOW: Objection =
        Objection("it goes at {measured} m/s; a slide needs {allowed} m/s");

    /// The level velocity after one more step on this `ground`.
    fn next_velocity(&self, now: &Situation, ground: &Ground) -> Vec3 {
        let grip = now.probes.collider_state(ground.surface.collider).map_or(1.0, |it| it.grip);
        let pull = now.probes.horizontal(ground.normal) * now.gravity() * self.slope_factor;
        let (way, speed) = (now.velocity + pull * now.dt).normalize_and_length();
        let turn = self.turn_speed.to_radians() * now.dt;
        let way = way.rotate_towards(
            now.input.movement.try_normalize().filter(|it| it.dot(way) > -0.7).unwrap_or(way),
            turn,
        );
        let fastest = self.top_speed.max(now.velocity.length());
        way * (speed - self.braking * grip * now.dt).clamp(0.0, fastest)
    }
}

fn ground(now: &Situation) -> Option<Ground> {
    now.probes.ground(now.feet, now.probes.body().step_height).walkable()
}

impl Move for PowerSlide {
    /// The character's own velocity is all that it needs.
    type Memory = ();

    fn check(&self, now: &Situation) -> Option<Start<()>> {
        let is_walking = matches!(now.state, State::Walk | State::Run | State::Crouch);
        if !(is_walking && now.input.crouch && now.input.run) || now.has_full_hands() {
            return None;
        }
        // It must begin faster than it ends, or it would begin again at once.
        let least = (self.least_pace * now.tuning.run_speed()).max(1.2 * now.tuning.crouch_speed());
        let speed = now.velocity.length();
        now.accept(if speed > least {
            Ok(Start::new(()))
        } else {
            Err(Self::TOO_SLOW.raise(speed, least))
        })
    }

    fn step(&self, (): &mut (), motor: &mut Motor) -> Outcome {
        if motor.seconds() == 0.0 {
            let Situation { velocity, tuning, .. } = motor.now();
            motor.set_velocity(velocity.normalize_or_zero() * tuning.run_speed());
        }
        let now = motor.now();
        let (has_room, height) = (now.has_room_to_stand(), now.tuning.jump_height());
        if now.jump_pressed && has_room {
            let outcome = motor.jump(height);
            motor.keep_speed();
            return outcome;
        }
        let velocity = ground(&now).map_or(now.velocity, |it| self.next_velocity(&now, &it));
        if velocity.length() <= now.tuning.crouch_speed() || (!now.input.crouch && has_room) {
            motor.set_velocity(velocity);
            return Outcome::Finished;
        }
        motor.face(velocity);
        motor.crouch(true);
        let outcome = motor.walk(velocity);
        // Off an edge, it flies on.
        motor.keep_speed();
        outcome
    }

    fn yields_to(&self, name: &str) -> bool {
        matches!(name, "swim" | "roll")
    }

    fn end_event(&self, _: Option<ReleaseCause>) -> Option<Event> {
        Some(Event::Custom("slide_ended"))
    }

    /// It lies back on one hip, with the left leg out ahead and the right hand trailing on the ground.
    fn pose(&self, (): &(), now: &Situation) -> MovePose {
        let (up, normal) = (now.probes.up(), ground(now).map_or(now.probes.up(), |it| it.normal));
        let on_ground = |offset: Vec3| {
            let place = now.at(offset);
            Some(place - up * now.probes.horizontal(place - now.feet).dot(normal) / normal.dot(up))
        };
        MovePose {
            like: Some(State::Fall),
            hips: on_ground(vec3(0.0, 0.22, 0.0)),
            spine: on_ground(vec3(-0.2, 0.7, -0.7)).map(|it| it - now.feet),
            bow: 0.45,
            hands: [on_ground(vec3(0.38, 0.72, 0.1)), on_ground(vec3(-0.45, 0.07, -0.42))],
            feet: [on_ground(vec3(0.1, 0.11, 0.8)), on_ground(vec3(0.0, 0.1, 0.3))],
            ..MovePose::default()
        }
    }

    fn clip(&self) -> Option<&str> {
        Some("Power Slide")
    }

    fn objections(&self) -> &[Objection] {
        &[Self::TOO_SLOW]
    }

    fn buttons(&self, _: bool, buttons: &mut Input) {
        buttons.crouch = true;
    }

    fn routing(&self) -> Option<&dyn Routing> {
        Some(self)
    }
}

/// A crouch gets wherever it does, so it suggests nothing. On a link that is placed by hand, it slides as soon as it can.
impl Routing for PowerSlide {
    fn steer(&self, passage: &Passage) -> Option<Input> {
        let (way, far) = passage.ahead();
        let is_fast =
            passage.velocity.length() > self.least_pace.midpoint(1.0) * passage.tuning.run_speed();
        let mut input = Input::moving(way);
        input.run = !passage.has_begun;
        input.crouch =
            if passage.has_begun { far > passage.tuning.body().crown / 2.0 } else { is_fast };
        Some(input)
    }
}

#[cfg(test)]
mod tests {
    use crate::PowerSlide;
    use crate::stage::*;

    fn sliding(hz: f32, blocks: &[Block]) -> Stage {
        let mut stage = Stage::new(hz, Vec3::NEG_Z * 5.0, blocks);
        stage.input = running(0.0);
        stage.until(|it| it.feet().z > 0.0);
        stage.input.crouch = true;
        stage.tick();
        stage.input.movement = Vec3::ZERO;
        stage
    }

    #[rstest]
    fn it_slows_evenly_to_a_crouch(#[values(30.0, 60.0, 120.0)] hz: f32) {
        let mut stage = sliding(hz, &[FLOOR]);
        let last = stage.hero.controller.tuning().crouch_speed();
        near(stage.until(|it| it.name() != "power_slide"), (RUN - last) / 5.0, 2.0 / hz);
        assert_eq!(stage.name(), "crouch");
    }

    #[rstest]
    #[case::with_no_help_from_slopes(0.0, 5.0)]
    #[case::with_brakes_that_stop_it_in_a_tick(20.0, 1000.0)]
    fn it_slows_from_a_run_and_ends_once(#[case] top_speed: f32, #[case] braking: f32) {
        let (mut stage, mut settings) = (Stage::new(60.0, Vec3::ZERO, &[FLOOR]), settings());
        settings.moves.insert(PowerSlide {
            enabled: true,
            top_speed,
            braking,
            ..Default::default()
        });
        stage.hero.controller.set_profile(player_fsm::Profile::new(settings));
        stage.input = running(0.0);
        stage.run(1.0);
        stage.input.crouch = true;
        let last = stage.hero.controller.tuning().crouch_speed();
        near(stage.until(|it| it.velocity().z < last + 0.01), (RUN - last) / braking, 0.04);
        stage.run(0.5);
        let ends = stage.events.iter().filter(|&&it| it == Event::Custom("slide_ended"));
        assert_eq!(ends.count(), 1);
    }

    #[test]
    fn it_goes_on_under_a_beam_though_the_button_is_let_go() {
        let mut stage = sliding(60.0, &[FLOOR, [[-2.0, 1.2, 1.0], [2.0, 3.0, 4.0]]]);
        stage.run(0.2);
        stage.input.crouch = false;
        stage.until(|it| it.name() != "power_slide");
        near(stage.feet().z, 4.3, 0.2);
    }

    #[rstest]
    fn a_slope_pulls_as_gravity_does(#[values(-25.0f32, 15.0)] degrees: f32) {
        let mut stage = sliding(60.0, &[[[-9.0, -1.0, -9.0], [9.0, 0.0, 0.5]]]);
        let turn = Quat::from_rotation_x(-degrees.to_radians());
        let slope = RigidBodyBuilder::fixed()
            .translation(Vec3::Z * 0.5 + turn * vec3(0.0, -1.0, 20.0))
            .rotation(turn.to_scaled_axis());
        stage.scene.add_body(slope, ColliderBuilder::cuboid(9.0, 1.0, 20.0));
        stage.run(0.15);
        let speed = |it: &Stage| it.hero.controller.character().own_velocity().length();
        let before = speed(&stage);
        stage.run(0.2);
        near((speed(&stage) - before) / 0.2, -GRAVITY * degrees.to_radians().sin() - 5.0, 0.01);
    }

    #[rstest]
    fn a_jump_keeps_its_speed_and_gains_none(#[values(Vec3::ZERO, Vec3::Z)] stick: Vec3) {
        let mut stage = sliding(60.0, &[FLOOR]);
        stage.input.movement = stick;
        stage.run(0.1);
        let speed = stage.velocity().z;
        stage.input.jump = true;
        stage.watch(0.5, |it| near(it.velocity().z, speed, 0.01));
    }

    #[test]
    fn it_says_when_it_is_too_slow() {
        let mut stage = Stage::new(60.0, Vec3::ZERO, &[FLOOR]);
        stage.input = running(0.0);
        stage.input.crouch = true;
        stage.run(1.0);
        assert!(
            stage.refusal().ends_with("a slide needs 6.4 m/s") && stage.count("power_slide") == 0,
            "{}",
            stage.refusal()
        );
    }
}
