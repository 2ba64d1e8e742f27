//! Mashes the controls in random yards with every move, and prints a hash of each run. `./dev same-bits` compares those of three processors.

use std::collections::BTreeSet;
use std::process::ExitCode;

use player_fsm::glam::{Quat, Vec3, vec3};
use player_fsm::ledge_core::rapier::rapier3d::prelude::{
    Collider, ColliderBuilder, ColliderHandle, RigidBodyBuilder,
};
use player_fsm::ledge_core::rapier::{Labels, Sandbox};
use player_fsm::ledge_core::{Gravity, Handholds, Name, Polyline, Rail, Surface, Tag, Volume};
use player_fsm::rapier::{ProxyKind, RapierCharacter};
use player_fsm::{Controller, Effect, GameButton, Input, Profile, Settings, State};

const RUNS: u64 = 200;
const SECONDS: u16 = 30;
const LINE: [Vec3; 2] = [vec3(-3.0, 0.3, 0.0), vec3(3.0, -0.3, 0.0)];
const ROPE: [Vec3; 2] = [vec3(0.0, 2.5, 0.0), vec3(0.0, -2.5, 0.0)];

/// What a collider is, by its user data. The sensors come last.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Part {
    Plain,
    Ladder,
    Ivy,
    Pole,
    Bars,
    Block,
    Crate,
    Platform,
    Water,
    Wind,
    Slant,
    Rail,
    ZipLine,
    Rope,
}

const PARTS: [Part; 14] = [
    Part::Plain,
    Part::Ladder,
    Part::Ivy,
    Part::Pole,
    Part::Bars,
    Part::Block,
    Part::Crate,
    Part::Platform,
    Part::Water,
    Part::Wind,
    Part::Slant,
    Part::Rail,
    Part::ZipLine,
    Part::Rope,
];

struct Marks;

impl Labels for Marks {
    fn surface(&self, _: ColliderHandle, collider: &Collider, surface: &mut Surface) {
        match PARTS[collider.user_data as usize] {
            Part::Ladder => surface.marks.handholds = Some(Handholds::Ladder),
            Part::Ivy => surface.marks.handholds = Some(Handholds::Wall),
            Part::Pole => surface.marks.handholds = Some(Handholds::Pole),
            Part::Bars => surface.tag = Tag::named(parkour_moves::Ceiling::TAG),
            Part::Block => surface.tag = Tag::named(parkour_moves::Push::TAG),
            _ => {}
        }
    }

    fn volume(&self, _: ColliderHandle, sensor: &Collider) -> Option<Volume> {
        match PARTS[sensor.user_data as usize] {
            Part::Water => Some(Volume::water()),
            Part::Wind => Some(Volume::wind(vec3(3.0, 6.0, 0.0))),
            Part::Slant => Some(Volume::with_gravity(Gravity::Along(vec3(0.3, -1.0, 0.1)))),
            _ => None,
        }
    }

    fn rail(&self, _: ColliderHandle, sensor: &Collider) -> Option<Rail<'_>> {
        match PARTS[sensor.user_data as usize] {
            Part::Rope => Some(Rail::rope(&ROPE)),
            part => (part >= Part::Rail)
                .then(|| Rail::new(Polyline::new(&LINE, false), part == Part::ZipLine)),
        }
    }
}

/// It gives the same numbers whatever the size of a pointer.
struct Dice(Name);

impl Dice {
    fn between(&mut self, least: f32, most: f32) -> f32 {
        self.0 = self.0.and(1);
        least + (most - least) * f32::from((self.0.0 >> 48) as u16) / f32::from(u16::MAX)
    }

    fn chance(&mut self, share: f32) -> bool {
        self.between(0.0, 1.0) < share
    }
}

fn yard(dice: &mut Dice) -> Sandbox {
    let mut scene = Sandbox::default();
    scene.add_block([-10.0, -1.0, -10.0], [10.0, 0.0, 10.0]);
    for way in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
        scene.add_block(
            way * 9.0 + way.abs() * 10.0 - 10.0,
            way * 10.0 - way.abs() * 10.0 + vec3(10.0, 60.0, 10.0),
        );
    }
    for part in PARTS.into_iter().chain([Part::Plain; 8]) {
        let half = vec3(dice.between(0.3, 1.6), dice.between(0.2, 1.6), dice.between(0.3, 1.6));
        let (block, fixed) =
            (|it: Vec3| ColliderBuilder::cuboid(it.x, it.y, it.z), RigidBodyBuilder::fixed());
        let (body, shape, height) = match part {
            Part::Pole => (fixed, ColliderBuilder::cylinder(3.0, 0.1), 3.0),
            Part::Bars => (fixed, block(vec3(1.5, 0.1, 1.5)), 2.9),
            Part::Block => (RigidBodyBuilder::dynamic(), block(Vec3::splat(0.7)).mass(60.0), 4.0),
            Part::Crate => (RigidBodyBuilder::dynamic(), block(Vec3::splat(0.25)).mass(8.0), 4.0),
            Part::Platform => (
                RigidBodyBuilder::kinematic_velocity_based().angvel(Vec3::Y * 0.5),
                block(half),
                1.0,
            ),
            Part::Water | Part::Wind | Part::Slant => (fixed, block(Vec3::splat(2.0)), 1.0),
            Part::Rail | Part::ZipLine | Part::Rope => {
                (fixed, block(Vec3::splat(5.0)), if part == Part::Rail { 0.7 } else { 3.3 })
            }
            Part::Plain if dice.chance(0.2) => {
                (fixed, ColliderBuilder::cylinder(half.y, half.x), half.y)
            }
            Part::Plain if dice.chance(0.4) => {
                let (vertices, triangles) =
                    player_fsm::ledge_core::collision::parry3d::shape::Cuboid::new(half)
                        .to_trimesh();
                (fixed, ColliderBuilder::trimesh(vertices, triangles).unwrap_or_default(), half.y)
            }
            _ => (fixed, block(half), half.y),
        };
        let tilt =
            if part == Part::Plain && dice.chance(0.3) { dice.between(-0.9, 0.9) } else { 0.0 };
        let turn = Quat::from_rotation_y(dice.between(0.0, 6.3)) * Quat::from_rotation_x(tilt);
        let body = body
            .translation(vec3(dice.between(-7.0, 7.0), height, dice.between(-7.0, 7.0)))
            .rotation(turn.to_scaled_axis());
        scene.add_body(body, shape.sensor(part >= Part::Water).user_data(part as u128));
    }
    scene
}

fn settings(dice: &mut Dice) -> Settings {
    let mut settings = Settings::default();
    let Settings {
        hops,
        vault,
        air_jump,
        spin,
        dash,
        wall_slide,
        wall_jump,
        glide,
        stomp,
        carry,
        crawl,
        lift,
        ..
    } = &mut settings;
    let switches = [
        &mut hops.enabled,
        &mut vault.enabled,
        &mut air_jump.enabled,
        &mut spin.enabled,
        &mut dash.enabled,
        &mut wall_slide.enabled,
        &mut wall_jump.enabled,
        &mut glide.enabled,
        &mut stomp.enabled,
        &mut carry.enabled,
        &mut crawl.enabled,
        &mut lift.use_spring,
    ];
    for it in switches {
        *it = dice.chance(0.7);
    }
    // The first setting of each is its switch.
    for &kind in parkour_moves::ALL {
        settings.moves.insert_values(kind, [1.0]);
    }
    settings
}

fn mash(input: &mut Input, dice: &mut Dice, dt: f32) {
    if dice.chance(1.2 * dt) {
        input.movement =
            Quat::from_rotation_y(dice.between(0.0, 6.3)) * Vec3::Z * dice.between(0.0, 3.0);
        (input.shimmy, input.ascend) = (dice.between(-2.0, 2.0), dice.between(-1.0, 2.0));
    }
    let mut rolls = input.is_down(GameButton(15));
    let Input { jump, run, crouch, glide, climb, release, spin, dash, stomp, carry, throw, .. } =
        input;
    let held = [
        (jump, 1.5, 2.0),
        (run, 0.5, 0.6),
        (crouch, 0.15, 1.0),
        (glide, 0.2, 1.0),
        (carry, 1.5, 9.0),
    ];
    let tapped = [climb, release, spin, dash, stomp, throw, &mut rolls].map(|it| (it, 0.25, 9.0));
    for (down, presses, releases) in held.into_iter().chain(tapped) {
        *down ^= dice.chance(if *down { releases } else { presses } * dt);
    }
    input.set(GameButton(15), rolls);
}

/// The hash of every bit of where the character and each body has been, and of how fast.
fn run(seed: u64, moves: &mut BTreeSet<String>) -> Name {
    let (mut dice, hz) = (Dice(Name(seed)), [60, 30, 60, 120][seed as usize % 4]);
    let (mut scene, controller) = (
        yard(&mut dice),
        Controller::new(Vec3::Y * 7.0, Vec3::Z, Profile::new(settings(&mut dice))),
    );
    let kind = if seed.is_multiple_of(3) { ProxyKind::Kinematic } else { ProxyKind::Dynamic };
    let mut hero = RapierCharacter::new(controller, kind, &mut scene.bodies, &mut scene.colliders);
    let (mut input, mut hash, dt) = (Input::default(), Name::default(), f32::from(hz).recip());
    scene.step(0.0);
    for _ in 0..SECONDS * hz {
        mash(&mut input, &mut dice, dt);
        if dice.chance(0.05 * dt) {
            hero.controller.queue(Effect::Knockback(vec3(4.0, 3.0, 0.0)));
        }
        let heading = hero.step(&input, &scene.queries(), &Marks, dt).heading;
        hero.apply(&mut scene.bodies, &mut scene.colliders);
        scene.step(dt);
        let vectors =
            scene.bodies.iter().flat_map(|it| [it.1.translation(), it.1.linvel()]).chain([heading]);
        hash = vectors
            .flat_map(|it| it.to_array())
            .fold(hash, |hash, it| hash.and(it.to_bits().into()));
        if !moves.contains(hero.controller.move_name()) {
            moves.insert(hero.controller.move_name().to_owned());
        }
    }
    hash
}

fn main() -> ExitCode {
    let mut moves = BTreeSet::new();
    (0..RUNS).for_each(|seed| println!("{seed} {:016x}", run(seed, &mut moves).0));
    let wanted = State::NAMES
        .iter()
        .copied()
        .filter(|&it| it != "custom")
        .chain(parkour_moves::ALL.iter().map(|it| it.name));
    let missed = Vec::from_iter(wanted.filter(|&it| !moves.contains(it)));
    if missed.is_empty() {
        return ExitCode::SUCCESS;
    }
    eprintln!("no run had these moves: {}", missed.join(", "));
    ExitCode::FAILURE
}
