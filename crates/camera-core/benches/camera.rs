//! Microseconds for a step of the third-person camera, beside its character's tick on rapier.
//!
//! The arguments are levels as `.obj` files. With none, it uses a town of boxes. The last line is `worst N`: the camera's time
//! over the tick's, for the level where that is greatest.

#[path = "../tests/cameras/town.rs"]
mod town;

use std::time::{Duration, Instant};

use camera_core::{Lens, Orbit, OrbitSettings, Subject};
use glam::Vec3;
use ledge_core::rapier::Sandbox;
use ledge_core::rapier::rapier3d::prelude::{ColliderBuilder, RigidBodyBuilder};
use player_fsm::rapier::{ProxyKind, RapierCharacter};
use player_fsm::{Controller, Input, Profile};
use proptest::prelude::Rng;

const DT: f32 = 1.0 / 60.0;
const TICKS: u16 = 600;

fn load(path: &str) -> ColliderBuilder {
    let (models, _) = tobj::load_obj(path, &tobj::GPU_LOAD_OPTIONS).expect("it is an OBJ file");
    let (mut points, mut triangles) = (Vec::new(), Vec::new());
    for mesh in models.into_iter().map(|it| it.mesh) {
        triangles.extend(
            mesh.indices
                .chunks(3)
                .map(|it| [0, 1, 2].map(|corner| it[corner] + points.len() as u32)),
        );
        points.extend(mesh.positions.chunks(3).map(Vec3::from_slice));
    }
    ColliderBuilder::trimesh(points, triangles).expect("it has triangles")
}

/// The mean times of a tick and of a camera's step, over so many `walks` from random places on the floors of a `level`.
fn measure(level: ColliderBuilder, walks: u16) -> [f64; 2] {
    let (mut rng, mut sums, mut ticks) = (town::seeded(0), [Duration::ZERO; 2], 0.0);
    let faces = level.shape.as_trimesh().expect("it is a mesh").triangles();
    let floors = Vec::from_iter(
        faces
            .filter(|it| it.normal().is_some_and(|it| it.y > 0.9) && it.area() > 0.2)
            .map(|it| it.center()),
    );
    for _ in 0..walks {
        let (mut scene, start) = (Sandbox::default(), floors[rng.gen_range(0..floors.len())]);
        scene.add_body(RigidBodyBuilder::fixed(), level.clone());
        let controller = Controller::new(start, Vec3::Z, Profile::default());
        let mut hero = RapierCharacter::new(
            controller,
            ProxyKind::Kinematic,
            &mut scene.bodies,
            &mut scene.colliders,
        );
        let (mut input, mut orbit) = (Input::moving(Vec3::Z), Orbit::default());
        // One that has left the level is timed no further.
        for _ in 0..TICKS {
            if hero.controller.feet().y < start.y - 15.0 {
                break;
            }
            scene.step(DT);
            town::wander(&mut input, &mut rng, DT);
            let began = Instant::now();
            hero.step(&input, &scene.queries(), &(), DT);
            let ticked = Instant::now();
            let (subject, world) =
                (Subject::of(&hero.controller, 1.0), hero.world(&scene.queries(), &()));
            orbit
                .update(&OrbitSettings::default(), &Lens::default(), &subject, &world, DT)
                .expect("it has a picture");
            (sums, ticks) = ([sums[0] + (ticked - began), sums[1] + ticked.elapsed()], ticks + 1.0);
            drop(world);
            hero.apply(&mut scene.bodies, &mut scene.colliders);
        }
    }
    sums.map(|it| 1e6 * it.as_secs_f64() / ticks)
}

fn main() {
    // `cargo test --benches` runs this too, and only wants to know that it works.
    let walks = if std::env::args().any(|it| it == "--bench") { 200 } else { 1 };
    let mut levels = Vec::from_iter(
        std::env::args().skip(1).filter(|it| !it.starts_with('-')).map(|it| (load(&it), it)),
    );
    if levels.is_empty() {
        levels.push((town::town(&mut town::seeded(0)), "a town of boxes".to_owned()));
    }
    println!(
        "microseconds at 60 Hz: a tick without its physics step, a camera's step, and that over the tick"
    );
    let mut worst = 0.0f64;
    for (level, name) in levels {
        let [tick, camera] = measure(level, walks);
        println!("{tick:7.2} {camera:7.2} {:6.1}  {name}", camera / tick);
        worst = worst.max(camera / tick);
    }
    println!("worst {worst:.1}");
}
