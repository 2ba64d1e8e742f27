//! Snapshots that releases took, in every state that each had.

use player_fsm::ledge_core::Pose;
use player_fsm::ledge_core::rapier::rapier3d::prelude::{Pose as PartPose, SharedShape};
use player_fsm::{CustomState, Motor, Move, Outcome, Situation, Start};
use serde_json::Value;

use crate::harness::*;

/// The ground that the snapshots were taken on, which must never change.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Deck {
    Still,
    Moving,
}

impl Deck {
    fn pose_at(self, time: f32) -> Pose {
        match self {
            Self::Still => Pose::default(),
            Self::Moving => Pose { position: vec3(0.8, 0.3, -0.5) * time, rotation: yawed(30.0) },
        }
    }

    /// A floor, the usual wall, a second one to hop to, a block to vault and a steep slope.
    fn build(self, time: f32) -> Sim {
        let block = |min: [f32; 3], max: [f32; 3]| {
            let (min, max) = (Vec3::from(min), Vec3::from(max));
            let half = (max - min) / 2.0;
            (PartPose::from_translation(min + half), SharedShape::cuboid(half.x, half.y, half.z))
        };
        let slope = prism(Stuff::Hulls, &[[0.0, 0.0], [4.0, 7.0], [4.0, 0.0]], 3.0).shape;
        let parts = ColliderBuilder::compound(vec![
            block([-40.0, -1.0, -40.0], [40.0, 0.0, 40.0]),
            block([-3.0, 0.0, FACE], [3.0, TOP, FACE + 4.0]),
            block([3.8, 0.0, FACE], [8.0, TOP, FACE + 4.0]),
            block([14.0, 0.0, FACE], [18.0, 1.0, FACE + 4.0]),
            (PartPose::from_translation(Vec3::NEG_X * 20.0), slope),
        ]);
        let mut sim = Sim::empty(USUAL);
        sim.time = time;
        match self {
            Self::Still => sim.add(parts),
            Self::Moving => sim.platform(Drive::Velocity, parts, move |time| self.pose_at(time)),
        };
        sim.tune(|it| {
            (it.hops.enabled, it.vault.enabled, it.spin.enabled) = (true, true, true);
            (it.dash.enabled, it.wall_slide.enabled) = (true, true);
        });
        sim.moves.add("balloon", Balloon);
        sim
    }
}

/// A game's own move, which rises at 1 m/s. It has the number that the snapshots know it by.
struct Balloon;

impl Move for Balloon {
    type Memory = ();

    fn check(&self, now: &Situation) -> Option<Start<()>> {
        now.input.holding.then(|| Start::new(()))
    }

    fn step(&self, _: &mut (), motor: &mut Motor) -> Outcome {
        motor.fly(Vec3::Y)
    }

    fn number(&self) -> Option<CustomState> {
        Some(CustomState(7))
    }
}

/// The character of a stored snapshot, with its body where that left it.
fn restore(deck: Deck, name: &str) -> Sim {
    let text = match deck {
        Deck::Still => include_str!("../fixtures/still-ground.format-1.json"),
        Deck::Moving => include_str!("../fixtures/moving-ground.format-1.json"),
    };
    let stored = &serde_json::from_str::<Value>(text).unwrap()[name];
    let vector = |name: &str| serde_json::from_value(stored[name].clone()).unwrap();
    let mut sim = deck.build(stored["time"].as_f64().unwrap() as f32);
    sim.place(vector("feet"));
    sim.scene.bodies[sim.body].set_linvel(vector("velocity"), true);
    let snapshot = serde_json::from_value(stored["snapshot"].clone()).unwrap();
    sim.character = Character::restore(&snapshot).unwrap();
    sim
}

fn rests(_: &mut Input) {}

fn walks_back(input: &mut Input) {
    input.movement = Vec3::NEG_Z;
}

/// `end` gives the place on the deck after two seconds from the place at the start. NaN is any.
#[rstest]
#[case("idle", State::Idle, rests, State::Idle, |start| start)]
#[case("walk", State::Walk, walks_back, State::Walk, |start| start - Vec3::Z * 10.0)]
#[case("run", State::Run, |it: &mut Input| (it.movement, it.run) = (Vec3::NEG_Z, true), State::Run, |start| start - Vec3::Z * 16.0)]
#[case("crouch", State::Crouch, |it: &mut Input| (it.movement, it.crouch) = (Vec3::NEG_Z, true), State::Crouch, |start| start - Vec3::Z * 4.5)]
#[case("slide", State::Slide, rests, State::Idle, |_| vec3(f32::NAN, 0.0, f32::NAN))]
#[case("jump", State::Jump, |it: &mut Input| it.jump = true, State::Idle, |start: Vec3| start.with_y(0.0))]
#[case("fall", State::Fall, rests, State::Idle, |start: Vec3| start.with_y(0.0))]
#[case("hang", State::Hang, rests, State::Hang, |start: Vec3| HANGING.with_x(start.x))]
#[case("shimmy", State::Hang, |it: &mut Input| it.shimmy = 0.5, State::Hang, |start: Vec3| HANGING.with_x(start.x - 1.5))]
#[case("corner", State::Hang, rests, State::Hang, |_| vec3(-3.32, HANGING.y, FACE + 0.23))]
#[case("climb", State::Climb, rests, State::Idle, |start: Vec3| vec3(start.x, TOP, FACE + RADIUS))]
#[case("lower", State::Lower, rests, State::Hang, |start: Vec3| HANGING.with_x(start.x))]
#[case("hop", State::Hop, rests, State::Hang, |_| HANGING.with_x(f32::NAN))]
#[case("vault", State::Vault, rests, State::Idle, |start: Vec3| vec3(start.x, 1.0, FACE + RADIUS))]
#[case("spin", State::Spin, rests, State::Idle, |start: Vec3| start.with_y(0.0))]
#[case("dash", State::Dash, rests, State::Idle, |start: Vec3| vec3(start.x, 0.0, f32::NAN))]
#[case("air_dash", State::Dash, rests, State::Idle, |start: Vec3| vec3(start.x, 0.0, f32::NAN))]
#[case("wall_slide", State::WallSlide, |it: &mut Input| it.movement = Vec3::Z, State::Idle, |start: Vec3| start.with_y(0.0))]
#[case("custom", State::Custom(CustomState(7)), rests, State::Custom(CustomState(7)), |_| Vec3::NAN)]
fn a_released_snapshot_carries_on(
    #[case] name: &str,
    #[case] stored: State,
    #[case] press: fn(&mut Input),
    #[case] ends: State,
    #[case] end: fn(Vec3) -> Vec3,
    #[values(Deck::Still, Deck::Moving)] deck: Deck,
) {
    let mut sim = restore(deck, name);
    assert_eq!(sim.state(), stored);
    let on_deck = |sim: &Sim| deck.pose_at(sim.time).to_local(sim.feet());
    let (start, in_world) = (on_deck(&sim), sim.feet());
    press(&mut sim.input);
    sim.input.movement = deck.pose_at(0.0).rotation * sim.input.movement;
    sim.tick();
    assert_eq!(sim.state(), stored, "it did not go on with its move");
    sim.run(2.0 - 1.0 / 60.0);

    assert_eq!(sim.state(), ends, "{:?}", sim.character.refusal());
    let (got, want) = (on_deck(&sim), end(start));
    near_point(got, Vec3::select(want.is_nan_mask(), got, want), 0.02);
    match name {
        "custom" => near_point(sim.feet(), in_world + Vec3::Y * 2.0, 0.02),
        "hop" => assert!(got.x > 3.8, "it did not reach the second wall: {got}"),
        _ => {}
    }
}

/// Whether all that is `stored` is still `kept`. Later releases may add fields.
fn is_kept(stored: &Value, kept: &Value) -> bool {
    match stored.as_object() {
        Some(fields) => fields.iter().all(|(name, value)| is_kept(value, &kept[name])),
        None => stored == kept,
    }
}

/// These are of what 0.2.0 added, each beside the name of its state.
#[test]
fn a_snapshot_of_the_second_release_opens_whole() {
    let all: Vec<(String, Value)> =
        serde_json::from_str(include_str!("../fixtures/new-moves.0.2.json")).unwrap();
    assert!(all.len() >= 10);
    for (state, stored) in all {
        let character =
            Character::restore(&serde_json::from_value(stored.clone()).unwrap()).unwrap();
        let kept =
            serde_json::from_str(&serde_json::to_string(&character.snapshot()).unwrap()).unwrap();
        assert_eq!(character.state().to_string(), state);
        assert!(is_kept(&stored, &kept), "{stored} became {kept}");
    }
}
