//! Asks three walls whether they can be caught and climbed, and prints why not.

use ledge_core::glam::Vec3;
use ledge_core::rapier::Sandbox;
use ledge_core::{Body, Probes, Reach};

fn main() {
    let mut scene = Sandbox::default();
    scene.add_block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]);
    let walls = [(0.0, 3.0), (4.0, 1.87), (8.0, 3.0)];
    for (x, top) in walls {
        scene.add_block([x - 1.0, 0.0, 0.4], [x + 1.0, top, 3.0]);
    }
    scene.add_block([7.0, 4.2, 0.4], [9.0, 4.4, 3.0]); // A low roof over the last one.
    scene.step(0.0);

    let (world, body) = (scene.world(None, &()), Body::default());
    let probes = Probes::new(&world, &body, Vec3::Y);
    for (x, top) in walls {
        let feet = Vec3::new(x, top - body.crown, 0.0);
        let route = probes.grab(feet, Vec3::Z, &Reach::of(&body)).and_then(|ledge| {
            probes.climb(probes.hanging_feet(&ledge.hold), &ledge.hold, &ledge.surface)
        });
        match route {
            Ok(route) => println!("x = {x}: climbs to {:.2}", route.end),
            Err(refusal) => println!("x = {x}: {refusal}"),
        }
    }
}
