//! Zero, negative, huge, infinite and NaN values in every setting, moment, input and query result.

use std::cell::RefCell;

use player_fsm::ledge_core::{Bounds, Capsule, ColliderId, ColliderState, Filter, Hit, World};
use proptest::prelude::Rng;
use proptest::test_runner::TestRng;
use serde::Deserialize;
use serde::de::value::{Error, MapDeserializer};
use serde::de::{Deserializer, IntoDeserializer, Visitor};

use player_fsm::settings::SettingRange;

use crate::harness::*;
use crate::mash::{mash, random_world, switches};
use player_fsm::ledge_core::{Bulk, Rail, Surface, Volume};

const HOSTILE: [f32; 10] =
    [0.0, -0.0, -1.0, 1e-30, 1e9, -1e30, f32::MAX, f32::INFINITY, f32::NEG_INFINITY, f32::NAN];

fn spoil(rng: &mut TestRng, value: &mut f32) {
    if rng.gen_bool(0.02) {
        *value = HOSTILE[rng.gen_range(0..HOSTILE.len())];
    }
}

fn spoil_all(rng: &mut TestRng, vector: &mut Vec3) {
    for value in vector.as_mut().iter_mut() {
        spoil(rng, value);
    }
}

#[track_caller]
fn assert_finite(command: &Command, character: &Character) {
    let text = format!(
        "{command:?} {:?}",
        (character.velocity(), character.own_velocity(), character.heading(), character.refusal())
    );
    assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
    // A tick that went wrong would hide it, by putting the character back as new.
    let mut as_new = *character;
    as_new.teleport(Vec3::Z);
    assert_ne!(*character, as_new, "the tick was not finite, and reset the character");
}

/// Any number for any numeric field, which no text format can give.
struct Number(f32);

impl<'de> Deserializer<'de> for Number {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_f32(self.0)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_u8<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_u8(self.0 as u8)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl IntoDeserializer<'_> for Number {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

#[test]
fn any_value_of_any_setting_is_named_and_harmless() {
    let ranged = Settings::REFERENCE.iter().filter_map(|info| Some((info, info.range?)));
    for (seed, (info, SettingRange { least, most, unit, .. })) in (0..).zip(ranged) {
        for value in HOSTILE.into_iter().chain([least, most]) {
            let group = MapDeserializer::<_, Error>::new([(info.name, Number(value))].into_iter());
            let mut settings =
                Settings::deserialize(MapDeserializer::new([(info.group, group)].into_iter()))
                    .unwrap();
            let stored = if unit == "times" { f32::from(value as u8) } else { value };
            let named: Vec<_> =
                settings.errors().iter().map(|error| (error.group, error.name)).collect();
            assert_eq!(
                named,
                Vec::from_iter(
                    (!(least..=most).contains(&stored)).then_some((info.group, info.name))
                )
            );

            for switch in switches(&mut settings) {
                *switch = true;
            }
            settings.lift.use_spring = matches!(info.name, "frequency" | "damping_ratio");
            let (mut furnished, mut rng) = random_world(2 * seed + 1);
            furnished.conditions.hz = 20.0;
            for mut sim in [Sim::hanging(Conditions { hz: 20.0, ..USUAL }, [-1.0, 1.0]), furnished]
            {
                sim.tuning = Tuning::scaled(&settings, sim.conditions.scale);
                sim.allowed_overlap = f32::INFINITY;
                sim.watch(3.0, |sim| {
                    assert_finite(sim.command.as_ref().unwrap(), &sim.character);
                    mash(sim, &mut rng);
                });
            }
        }
    }
}

/// A world that now and then answers nonsense.
struct Liar<'a>(&'a mut dyn World, RefCell<&'a mut TestRng>);

impl Liar<'_> {
    fn spoiled(&self, mut hit: Hit) -> Hit {
        let rng = &mut self.1.borrow_mut();
        spoil(rng, &mut hit.distance);
        spoil_all(rng, &mut hit.point);
        spoil_all(rng, &mut hit.normal);
        hit
    }
}

impl World for Liar<'_> {
    fn cast_ray(&self, origin: Vec3, direction: Vec3, reach: f32, filter: &Filter) -> Option<Hit> {
        assert!((origin + direction + reach).is_finite());
        self.0.cast_ray(origin, direction, reach, filter).map(|hit| self.spoiled(hit))
    }

    fn cast_capsule(
        &self,
        capsule: Capsule,
        direction: Vec3,
        reach: f32,
        filter: &Filter,
    ) -> Option<Hit> {
        assert!((capsule.spine[0] + direction + reach).is_finite());
        self.0.cast_capsule(capsule, direction, reach, filter).map(|hit| self.spoiled(hit))
    }

    fn contacts(&self, capsule: Capsule, margin: f32, filter: &Filter, visit: &mut dyn FnMut(Hit)) {
        self.0.contacts(capsule, margin, filter, &mut |hit| visit(self.spoiled(hit)));
    }

    fn collider_state(&self, id: ColliderId) -> Option<ColliderState> {
        let (mut state, rng) = (self.0.collider_state(id)?, &mut self.1.borrow_mut());
        for vector in [
            &mut state.pose.position,
            &mut state.velocity,
            &mut state.angular_velocity,
            &mut state.belt,
            &mut state.launch,
        ] {
            spoil_all(rng, vector);
        }
        spoil(rng, &mut state.pose.rotation.w);
        spoil(rng, &mut state.mass);
        Some(state)
    }

    fn sensors(&self, capsule: Capsule, margin: f32, visit: &mut dyn FnMut(Hit)) {
        self.0.sensors(capsule, margin, &mut |hit| visit(self.spoiled(hit)));
    }

    fn volumes(
        &self,
        origin: Vec3,
        direction: Vec3,
        length: f32,
        visit: &mut dyn FnMut(&Volume, [f32; 2]),
    ) {
        self.0.volumes(origin, direction, length, &mut |&(mut volume), [mut low, mut high]| {
            let mut rng = self.1.borrow_mut();
            for number in
                [&mut low, &mut high, &mut volume.speed_factor, &mut volume.gravity_factor]
            {
                spoil(&mut rng, number);
            }
            spoil_all(&mut rng, &mut volume.flow);
            spoil_all(&mut rng, &mut volume.velocity);
            drop(rng);
            visit(&volume, [low, high]);
        });
    }

    fn rails(&self, bounds: Bounds, visit: &mut dyn FnMut(&Rail, &Surface)) {
        self.0.rails(bounds, visit);
    }

    fn bulk(&self, id: ColliderId) -> Option<Bulk> {
        let (mut bulk, rng) = (self.0.bulk(id)?, &mut self.1.borrow_mut());
        spoil_all(rng, &mut bulk.pose.position);
        spoil_all(rng, &mut bulk.half_extents);
        Some(bulk)
    }

    fn focus(&mut self, bounds: Bounds) {
        self.0.focus(bounds);
    }

    fn open_space(&self, core: Bounds) -> Option<Bounds> {
        assert!((core.min() + core.max()).is_finite());
        let open = self.0.open_space(core)?;
        let mut corners = [open.min(), open.max()];
        for corner in &mut corners {
            spoil_all(&mut self.1.borrow_mut(), corner);
        }
        Some(Bounds::between(corners[0], corners[1]))
    }
}

#[test]
fn any_moment_input_and_query_result_is_harmless() {
    for seed in 0..16 {
        let (mut sim, mut rng) = random_world(seed);
        sim.watch(8.0, |sim| {
            mash(sim, &mut rng);
            let (mut character, body) = (sim.character, &sim.scene.bodies[sim.body]);
            let mut moment =
                Moment::new(body.translation(), body.linvel(), Vec3::Y, 1.0 / sim.conditions.hz);
            for _ in 0..3 {
                let (mut input, mut face, mut blow) = (sim.input, Vec3::Z, Vec3::ZERO);
                for vector in [
                    &mut moment.feet,
                    &mut moment.velocity,
                    &mut moment.up,
                    &mut input.movement,
                    &mut face,
                    &mut blow,
                ] {
                    spoil_all(&mut rng, vector);
                }
                spoil(&mut rng, &mut moment.dt);
                spoil(&mut rng, &mut input.shimmy);
                spoil(&mut rng, &mut input.ascend);
                spoil(&mut rng, &mut moment.time_scale);
                spoil_all(&mut rng, &mut moment.push);
                let mut lane = Lane::new(Vec3::ZERO, Vec3::ONE);
                spoil_all(&mut rng, &mut lane.point);
                spoil_all(&mut rng, &mut lane.along);
                moment.lane = (seed % 4 == 0).then_some(lane);
                input.face = (face != Vec3::Z).then_some(face);
                if blow != Vec3::ZERO {
                    character.knock_back(blow);
                }
                let mut world = sim.scene.world(Some(sim.body), &sim.notes);
                let command = character.tick(
                    &moment,
                    &input,
                    &sim.tuning,
                    &mut Liar(&mut world, RefCell::new(&mut rng)),
                );
                assert_finite(&command, &character);
                (moment.feet, moment.velocity) = (command.feet, command.velocity);
            }
        });
    }
}
