//! A swing on a rope.

use player_fsm::glam::{Vec3, vec3};
use player_fsm::ledge_core::{Bounds, Refusal, Rope};
use player_fsm::*;
use serde::{Deserialize, Serialize};

/// The height of the grip, as a share of the body's.
const GRIP_HEIGHT: f32 = 1.08;
/// How fast, per second, a rope that is caught by its very end comes into the hands.
const SETTLE_RATE: f32 = 8.0;
/// A body that something holds this many of its heights beyond the rope's length loses that.
const TORN_OFF: f32 = 0.5;
/// It turns to face the stick at this many radians a second.
const TURN_SPEED: f32 = 4.0;
/// A hand passes the other once in this length of rope, for a body 1.8 m tall.
const HAND_STRIDE: f32 = 0.4;

/// The figure is this much nearer to upright than the rope, which keeps it near its capsule.
const UPRIGHT: f32 = 0.6;

move_settings! {
    /// A swing on a rope, which is caught by passing it in the air.
    pub struct Swing as "swing" {
        /// Whether the character catches ropes.
        enabled: bool = true;
        /// How far from the body's axis a rope is caught.
        reach: f32 = 0.45, 0.0, 10.0, "m";
        /// How hard the stick pumps.
        pump: f32 = 2.5, 0.0, 100.0, "m/s²";
        /// How fast a swing dies away.
        damping: f32 = 0.08, 0.0, 10.0, "1/s";
        /// How fast it climbs. The climb and carry buttons go up, and the crouch button goes down.
        climb_speed: f32 = 1.8, 0.0, 100.0, "m/s";
        /// How near to the anchor it climbs.
        shortest: f32 = 1.0, 0.1, 100.0, "m";
        /// The upward speed that a jump adds.
        jump_speed: f32 = 6.0, 0.0, 100.0, "m/s";
        /// How long until the same rope is caught again, with no landing between.
        again_seconds: f32 = 1.0, 0.0, 10.0, "s";
    }
}

/// What a swing remembers.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Pendulum {
    rope: ledge_core::ColliderId,
    /// In the rope's own space.
    anchor: Vec3,
    /// From there to the grip, and to the rope's end.
    length: f32,
    longest: f32,
    /// Its velocity in the world. So an anchor that speeds up leaves it behind.
    velocity: Vec3,
}

impl Swing {
    /// Catches a rope that the grip passes in this step, unless that is `barred`.
    fn catch(
        &self,
        now: &Situation,
        barred: Option<ledge_core::ColliderId>,
    ) -> Option<Start<Pendulum>> {
        if !matches!(
            now.state,
            State::Jump | State::Fall | State::Spin | State::Glide | State::Dash
        ) || now.is_grounded
        {
            return None;
        }
        let (up, grip, mut caught) = (now.probes.up(), grip(now), None);
        now.probes.ropes(Bounds::at(grip), |rope: Rope| {
            let (depth, travel) =
                ((rope.anchor - grip).dot(up), now.velocity_against(&rope.surface) * now.dt);
            let (offset, travel) =
                (now.probes.horizontal(rope.anchor - grip), now.probes.horizontal(travel));
            let nearest = travel
                * (offset.dot(travel) / travel.length_squared().max(f32::EPSILON)).clamp(0.0, 1.0);
            let is_in_reach = nearest.distance(offset) < self.reach
                && depth > self.shortest / 2.0
                && depth < rope.length + self.reach / 2.0;
            caught =
                caught.or((is_in_reach && barred != Some(rope.surface.collider)).then_some(rope));
        });
        let Rope { anchor, length, surface, .. } = caught?;
        now.accept(if now.has_full_hands() { Err(Refusal::HandsFull) } else { Ok(()) })?;
        let pendulum = Pendulum {
            rope: surface.collider,
            anchor: now.local_to(&surface, anchor),
            length: anchor.distance(grip),
            longest: length,
            velocity: now.world_velocity(),
        };
        Some(Start::new(pendulum).holding(&surface))
    }

    /// The length of the rope above the hands, after this step's climbing.
    fn climbed(&self, now: &Situation, pendulum: &Pendulum) -> f32 {
        let ascent = if now.input.carry { 1.0 } else { now.input.ascent() };
        // Unlike `clamp`, this takes the NaN of a damaged snapshot.
        let length = (pendulum.length - ascent * self.climb_speed * now.dt)
            .max(self.shortest.min(pendulum.length))
            .min(pendulum.longest.max(pendulum.length));
        length - (length - pendulum.longest).max(0.0) * (SETTLE_RATE * now.dt).min(1.0)
    }
}

fn grip(now: &Situation) -> Vec3 {
    now.feet + now.probes.up() * now.tuning.body().crown * GRIP_HEIGHT
}

impl Move for Swing {
    type Memory = Pendulum;

    fn check(&self, now: &Situation) -> Option<Start<Pendulum>> {
        self.catch(now, None)
    }

    fn is_remembered(&self) -> bool {
        true
    }

    fn check_again(
        &self,
        last: &Pendulum,
        seconds: f32,
        now: &Situation,
    ) -> Option<Start<Pendulum>> {
        self.catch(now, (seconds < self.again_seconds).then_some(last.rope))
    }

    fn step(&self, pendulum: &mut Pendulum, motor: &mut Motor) -> Outcome {
        let now = motor.now();
        let Situation { dt, input: &input, tuning, .. } = now;
        let (up, carried, arm) =
            (now.probes.up(), now.carried_velocity(), grip(&now) - now.to_world(pendulum.anchor));
        let velocity = pendulum.velocity - carried;
        // The press that has jumped at a rope does not also leave it.
        let is_jumping = now.jump_pressed && motor.seconds() > 0.0;
        if is_jumping
            || now.presses().release
            || now.has_full_hands()
            || arm.length() > pendulum.length + TORN_OFF * tuning.body().crown
        {
            let rising = (velocity.dot(up) + self.jump_speed).max(self.jump_speed / 2.0);
            let height = rising * rising / (2.0 * tuning.gravity());
            motor.set_velocity(velocity);
            let outcome = if is_jumping { motor.jump(height) } else { Outcome::Finished };
            motor.let_go();
            motor.keep_speed();
            return outcome;
        }

        // Half of the pull comes before the step and half after it, which keeps the energy.
        let kick =
            (input.movement * self.pump - up * now.gravity() - velocity * self.damping) * dt / 2.0;
        let free = arm + (velocity + kick) * dt;
        pendulum.length = self.climbed(&now, pendulum);
        let is_taut = free.length() > pendulum.length;
        // The rope pulls along itself, and so takes nothing from the swing across it.
        let (along, across) =
            (arm.normalize_or_zero(), free.reject_from_normalized(arm.normalize_or_zero()));
        let held = if is_taut {
            across + along * (pendulum.length.powi(2) - across.length_squared()).max(0.0).sqrt()
        } else {
            free
        };
        motor.turn_toward(
            input.face.unwrap_or(
                input.movement * f32::from(input.movement.dot(motor.now().heading) > -0.5),
            ),
            TURN_SPEED * dt,
        );
        let outcome = motor.follow((held - arm) / dt);
        let velocity = motor.now().velocity + kick;
        pendulum.velocity = carried
            + if is_taut {
                velocity.reject_from_normalized(held.normalize_or_zero())
            } else {
                velocity
            };
        outcome
    }

    fn yields_to(&self, name: &str) -> bool {
        name == "swim"
    }

    fn end_event(&self, _: Option<ReleaseCause>) -> Option<Event> {
        Some(Event::Custom("left_rope"))
    }

    /// It hangs in line with the rope, and throws its legs the way that it pumps.
    fn pose(&self, pendulum: &Pendulum, now: &Situation) -> MovePose {
        let (up, scale, grip) = (now.probes.up(), now.probes.body().scale, grip(now));
        let rope = (now.to_world(pendulum.anchor) - grip).normalize_or(up);
        // Each hand keeps to its place on the rope for half of a stride, and then passes the other.
        let hand = |phase: f32| {
            let share = (phase - pendulum.length / (2.0 * HAND_STRIDE * scale)).rem_euclid(1.0);
            Some(grip + rope * ((2.0 * share - 1.0).abs() - 0.6) * HAND_STRIDE * scale)
        };
        let body = (rope + up * UPRIGHT).normalize_or(up);
        let along = |down: f32, ahead: f32, left: f32| {
            grip - body * down * scale + now.at(vec3(left, 0.0, ahead)) - now.feet
        };
        let kick = 0.3 * now.input.movement.dot(now.heading)
            + 0.03 * now.velocity.dot(now.heading) / scale;
        MovePose {
            like: Some(State::Fall),
            grip: Grip::Round(rope),
            hands: [hand(0.0), hand(0.5)],
            hips: Some(along(1.02, -0.2 + 0.2 * kick, 0.0)),
            spine: Some(body - now.heading * (0.05 + 0.3 * kick)),
            feet: [
                Some(along(1.66 - 0.3 * kick.abs(), 0.08 + kick, 0.05)),
                Some(along(1.74 - 0.3 * kick.abs(), kick, -0.05)),
            ],
            camera: CameraHint {
                facing: Some(now.heading),
                offset: up.cross(now.heading) * -0.5 * scale,
            },
            ..MovePose::default()
        }
    }

    fn clip(&self) -> Option<&str> {
        Some("Rope Swing")
    }

    fn buttons(&self, is_under_way: bool, buttons: &mut Input) {
        (buttons.carry, buttons.crouch) =
            (buttons.carry || is_under_way, buttons.crouch || is_under_way);
    }

    fn routing(&self) -> Option<&dyn Routing> {
        Some(self)
    }
}

impl Routing for Swing {
    /// It is worth trying where a rope hangs within a jump of a drop.
    fn suggest(&self, edge: &Edge) -> Option<Suggestion> {
        let (probes, jump, mut suggestion) =
            (&edge.probes, edge.tuning.run_speed() * edge.tuning.jump_seconds(), None);
        probes.ropes(
            Bounds::at(edge.feet + probes.up() * probes.body().crown).swept(edge.way * jump),
            |rope| {
                let (way, far) = probes.horizontal(rope.anchor - edge.feet).normalize_and_length();
                let under = edge.feet + way * far;
                if !edge.is_at_wall && edge.faces(way) && far < 1.2 * jump {
                    suggestion = Some(Suggestion {
                        way,
                        landing: [under, under + way * (rope.length + 2.0 * jump)],
                        rise: edge.tuning.highest_lip(),
                    });
                }
            },
        );
        suggestion
    }

    /// It pumps, and jumps on the way up once that will carry it to the aim.
    fn steer(&self, passage: &Passage) -> Option<Input> {
        let (seconds, (way, far)) = (passage.seconds?, passage.ahead());
        let (onward, rising) = (passage.velocity.dot(way), passage.velocity.dot(passage.up));
        let flight = passage.flight_seconds(rising + self.jump_speed).unwrap_or(0.0);
        let mut input = Input::moving(way * onward.signum());
        input.jump = seconds > 0.1
            && onward > 0.0
            && rising > 0.0
            && flight * onward.midpoint(passage.tuning.walk_speed()).max(onward) > 1.1 * far;
        Some(input)
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use crate::stage::*;

    /// The hands are this far above the soles.
    const GRIP: f32 = 1.8 * super::GRIP_HEIGHT;

    /// It hangs at the origin, 5 m under an `anchor`, and sets off at this `speed`.
    fn hanging(hz: f32, anchor: RigidBodyBuilder, speed: f32, blocks: &[Block]) -> Stage {
        let mut stage = Stage::new(hz, Vec3::ZERO, blocks);
        stage.add_rope(anchor.translation(Vec3::Y * (GRIP + 5.0)), 6.0);
        stage.hero.controller.queue(player_fsm::Effect::Push(Vec3::Z * speed));
        stage.until(|it| it.name() == "swing");
        stage
    }

    #[rstest]
    fn it_swings_as_a_pendulum_does(#[values(30.0, 60.0, 120.0)] hz: f32) {
        let (mut stage, mut highest) = (hanging(hz, RigidBodyBuilder::fixed(), 4.0, &[]), 0.0f32);
        stage.watch(1.0, |it| highest = highest.max(it.feet().y));
        near(highest, 4.0 * 4.0 / (2.0 * GRAVITY), 0.03);
        stage.until(|it| it.feet().z < 0.0);
        let period = stage.until(|it| it.feet().z > 0.0) + stage.until(|it| it.feet().z < 0.0);
        near(period, TAU * (5.0 / GRAVITY).sqrt(), 0.06);
    }

    #[test]
    fn a_snapshot_with_any_numbers_in_its_memory_is_harmless() {
        for start in 0..40 {
            let mut stage = hanging(60.0, RigidBodyBuilder::fixed(), 0.0, &[]);
            let mut stored = serde_json::to_value(stage.hero.controller.snapshot()).unwrap();
            let memory = stored["character"]["mode"]["Move"]["memory"].as_array_mut().unwrap();
            // Four bytes of 255 are a NaN.
            for byte in memory.iter_mut().skip(start).take(8) {
                *byte = 255.into();
            }
            stage.hero.controller.restore(&serde_json::from_value(stored).unwrap()).unwrap();
            stage.watch(0.2, |it| assert!(it.feet().is_finite()));
        }
    }

    #[test]
    fn an_anchor_that_sets_off_leaves_it_behind() {
        let mut stage = hanging(60.0, RigidBodyBuilder::kinematic_velocity_based(), 0.0, &[]);
        for it in stage.scene.bodies.iter_mut().filter(|it| it.1.is_kinematic()) {
            it.1.set_linvel(Vec3::X * 3.0, true);
        }
        stage.run(0.1);
        near(stage.feet().x, 0.0, 0.06);
        // After half a swing it is under the anchor again.
        let half = TAU / 2.0 * (5.0 / GRAVITY).sqrt();
        stage.run(half - 0.1);
        near(stage.feet().x, 3.0 * half, 0.15);
    }

    #[rstest]
    #[case(1.0, 4.0)]
    #[case(-1.0, -1.0)]
    fn it_climbs_as_far_as_the_rope_allows(#[case] ascend: f32, #[case] rise: f32) {
        let mut stage = hanging(60.0, RigidBodyBuilder::fixed(), 0.0, &[]);
        stage.input.ascend = ascend;
        stage.run(3.0);
        near(stage.feet().y, rise, 0.01);
    }

    #[rstest]
    fn it_leaves_with_its_velocity_and_is_not_caught_again(#[values(false, true)] jumps: bool) {
        let mut stage = hanging(60.0, RigidBodyBuilder::fixed(), 5.0, &[]);
        stage.run(0.05);
        let before = stage.velocity();
        (stage.input.jump, stage.input.release) = (jumps, !jumps);
        stage.run(0.4);
        let after = before + Vec3::Y * (6.0 * f32::from(jumps) - GRAVITY * 0.4);
        assert!(
            stage.velocity().distance(after) < 0.5 && stage.count("swing") == 1,
            "{} {after}",
            stage.velocity()
        );
    }

    #[test]
    fn a_wall_stops_it() {
        let mut stage =
            hanging(60.0, RigidBodyBuilder::fixed(), 8.0, &[[[-5.0, -5.0, 1.0], [5.0, 9.0, 1.02]]]);
        stage.watch(4.0, |it| {
            assert!((-0.9..0.7).contains(&it.feet().z) && it.name() == "swing", "{}", it.feet())
        });
    }
}
