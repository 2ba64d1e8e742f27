//! Mashing the controls in random yards, aboard a vehicle or not, and under any gravity.

use std::collections::BTreeSet;

use parkour_moves::*;
use player_fsm::ledge_core::Probes;
use player_fsm::{Controller, Effect, GameButton, Profile, State};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::stage::*;

const SIDE: f32 = 9.0;
const SECONDS: f32 = 20.0;
/// The top of the highest rope, which nothing can climb past by more than a few wall runs.
const HIGHEST: f32 = 8.0 + 7.0;

struct Yard {
    stage: Stage,
    rng: TestRng,
    /// From the yard's own space, in which +Y is up, and the velocity of all of it.
    turn: Quat,
    voyage: Vec3,
    seconds: f32,
}

impl Yard {
    fn new(seed: u32) -> Self {
        let mut rng = TestRng::from_seed(
            RngAlgorithm::ChaCha,
            &std::array::from_fn::<_, 32, _>(|it| seed.to_le_bytes()[it % 4]),
        );
        let turn = if seed % 4 == 3 { Quat::from_rotation_z(1.1) } else { Quat::IDENTITY };
        let voyage = vec3(3.0, 0.0, -2.0) * f32::from(seed % 4 == 2);
        let mut stage = Stage::new([30.0, 60.0, 120.0][seed as usize % 3], Vec3::ZERO, &[]);
        let mut settings = settings();
        (settings.vault.enabled, settings.wall_jump.enabled, settings.carry.enabled) =
            (rng.gen_bool(0.5), false, rng.gen_bool(0.5));
        stage.hero.controller.set_profile(Profile::new(settings));
        stage.hero.controller.set_up(turn * Vec3::Y);
        let mut yard = Self { stage, rng, turn, voyage, seconds: 0.0 };
        yard.furnish();
        yard
    }

    fn body(&self) -> RigidBodyBuilder {
        let body = if self.voyage == Vec3::ZERO {
            RigidBodyBuilder::fixed()
        } else {
            RigidBodyBuilder::kinematic_velocity_based()
        };
        body.linvel(self.voyage)
    }

    fn put(&mut self, body: RigidBodyBuilder, middle: Vec3, size: Vec3, yaw: f32, tag: &str) {
        let (middle, turn) = (self.turn * middle, self.turn * Quat::from_rotation_y(yaw));
        self.stage.add(
            body.rotation(turn.to_scaled_axis()),
            [middle - size / 2.0, middle + size / 2.0].map(Into::into),
            tag,
        );
    }

    fn furnish(&mut self) {
        self.put(self.body(), Vec3::NEG_Y, vec3(4.0 * SIDE, 2.0, 4.0 * SIDE), 0.0, "");
        for way in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
            self.put(
                self.body(),
                way * (SIDE + 0.5) + Vec3::Y * 20.0,
                vec3(2.0 * SIDE + 2.0, 40.0, 2.0 * SIDE + 2.0) - way.abs() * (2.0 * SIDE + 1.0),
                0.0,
                "",
            );
        }
        for part in 0..16 {
            let [angle, far, yaw, a, b] = [(); 5].map(|()| self.rng.gen_range(0.0..1.0f32));
            let place = Quat::from_rotation_y(6.3 * angle) * Vec3::Z * (3.6 + 4.5 * far);
            let (height, size, tag) = match part % 5 {
                0 => (2.0 + 2.0 * a, vec3(0.1 + b, 4.0 + 4.0 * a, 4.0), ""),
                1 => (2.4 + 0.8 * a, vec3(2.0 + 3.0 * b, 0.2, 4.0), Ceiling::TAG),
                2 => (0.2 + 1.5 * a, vec3(2.0, 0.4, 0.3 + 2.0 * b), ""),
                3 if self.turn == Quat::IDENTITY => {
                    self.put(
                        RigidBodyBuilder::dynamic().linvel(self.voyage),
                        place + Vec3::Y * 3.0,
                        vec3(1.0 + a, 1.0 + b, 1.2),
                        6.3 * yaw,
                        Push::TAG,
                    );
                    continue;
                }
                _ => {
                    let body = self
                        .body()
                        .translation(self.turn * (place + Vec3::Y * (5.0 + 3.0 * a)))
                        .rotation(self.turn.to_scaled_axis());
                    self.stage.add_rope(body, 3.0 + 4.0 * b);
                    continue;
                }
            };
            self.put(self.body(), place + Vec3::Y * height, size, 6.3 * yaw, tag);
        }
    }

    fn mash(&mut self) {
        let (rng, input, dt) = (&mut self.rng, &mut self.stage.input, f64::from(self.stage.dt));
        if rng.gen_bool(1.5 * dt) {
            input.movement = self.turn
                * Quat::from_rotation_y(rng.gen_range(0.0..6.3))
                * Vec3::Z
                * f32::from(rng.gen_bool(0.9));
            (input.run, input.ascend) = (rng.gen_bool(0.8), rng.gen_range(-1..2i8).into());
        }
        let mut rolls = input.is_down(GameButton(15));
        for (button, rate) in [
            (&mut input.jump, 1.2),
            (&mut input.crouch, 0.4),
            (&mut input.carry, 1.5),
            (&mut input.release, 0.3),
            (&mut input.climb, 0.4),
            (&mut rolls, 0.25),
        ] {
            *button ^= rng.gen_bool(if *button { 3.0 } else { rate } * dt);
        }
        input.set(GameButton(15), rolls);
        if rng.gen_bool(0.05 * dt) {
            self.stage.hero.controller.queue(Effect::Knockback(self.turn * vec3(4.0, 3.0, 0.0)));
        }
    }

    /// Takes a tick, which a controller that is restored from a snapshot must take in just the same way.
    fn tick(&mut self) -> Result<(), String> {
        let stage = &mut self.stage;
        let (before, was) = (stage.feet(), stage.name().to_owned());
        if matches!(stage.hero.controller.state(), State::Custom(_) | State::Fall)
            && self.rng.gen_bool(0.1)
        {
            let mut twins = [
                stage.hero.controller.clone(),
                Controller::new(Vec3::ZERO, Vec3::X, stage.hero.controller.profile().clone()),
            ];
            let saved = serde_json::to_string(&twins[0].snapshot()).unwrap();
            twins[1].restore(&serde_json::from_str(&saved).unwrap()).unwrap();
            twins[1].confirm_placement();
            let [a, b] = twins.map(|mut it| {
                it.step(
                    &stage.input,
                    &mut stage.hero.world(&stage.scene.queries(), &stage.marks),
                    stage.dt,
                )
                .clone()
            });
            assert_eq!(a, b);
        }
        stage.tick();
        self.seconds += stage.dt;
        let (hero, world) =
            (&stage.hero.controller, stage.hero.world(&stage.scene.queries(), &stage.marks));
        let mut body = *hero.tuning().body();
        body.crown = hero.capsule().crown();
        let contacts = Probes::new(&world, &body, hero.body_up()).contacts(stage.feet(), 0.0);
        let deepest = contacts
            .iter()
            .filter(|it| it.surface.tag != player_fsm::ledge_core::Tag::named(Push::TAG))
            .fold(0.0f32, |deepest, it| deepest.max(-it.distance));
        let (place, speed) = (
            self.turn.conjugate() * (stage.feet() - self.voyage * self.seconds),
            stage.feet().distance(before) / stage.dt,
        );
        let faults = [
            ("overlap", deepest > 0.03),
            ("pop", speed > 32.0),
            (
                "escape",
                !(place.abs().with_y(0.0).max_element() < SIDE
                    && (-0.5..HIGHEST).contains(&place.y)),
            ),
        ];
        faults.iter().find(|it| it.1).map_or(Ok(()), |it| {
            Err(format!(
                "{} at {:.2} s from {was} to {}: {place}, {deepest} m, {speed} m/s",
                it.0,
                self.seconds,
                stage.name()
            ))
        })
    }

    /// Whatever move it is in, it is out of that once it lets go.
    fn play(&mut self) -> Result<(), String> {
        while self.seconds < SECONDS {
            self.mash();
            self.tick()?;
        }
        self.stage.input = Input::default();
        while matches!(self.stage.hero.controller.state(), State::Custom(_)) {
            self.stage.input.release ^= true;
            self.tick()?;
            (self.seconds < SECONDS + 3.0)
                .then_some(())
                .ok_or_else(|| format!("it cannot leave {}", self.stage.name()))?;
        }
        Ok(())
    }
}

#[test]
fn nothing_goes_wrong_however_the_controls_are_mashed() {
    let yards = std::env::var("CLAMBER_MASH_YARDS").map_or(48, |it| it.parse().unwrap());
    let (mut made, mut faults) = (BTreeSet::new(), Vec::new());
    for seed in 0..yards {
        let mut yard = Yard::new(seed);
        faults.extend(yard.play().err().map(|it| format!("yard {seed}: {it}")));
        made.extend(yard.stage.moves);
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(ALL.iter().all(|it| made.contains(it.name)), "{made:?}");
}
