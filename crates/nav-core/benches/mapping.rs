//! What it costs to map a town of blocks whole, at one size and at ten times its area.

use std::time::{Duration, Instant};

use nav_core::glam::Vec3;
use nav_core::ledge_core::Bounds;
use nav_core::ledge_core::rapier::Sandbox;
use nav_core::player_fsm::{Character, Input, Moment, Settings, Tuning};
use nav_core::{Follower, Map, News, NoWay};

/// The side of one plot, in metres.
const PLOT: f32 = 8.0;
/// The Follower script's default.
const BUDGET: u32 = 300;

/// A block on each plot, to step onto, jump onto or climb.
fn town(plots: u8) -> Sandbox {
    let (mut scene, side) = (Sandbox::default(), PLOT * f32::from(plots));
    scene.add_block([-2.0, -1.0, -2.0], [side - 2.0, 0.0, side - 2.0]);
    for (x, z) in (0..plots).flat_map(|x| (0..plots).map(move |z| (x, z))) {
        let corner = Vec3::new(f32::from(x), 0.0, f32::from(z)) * PLOT + Vec3::new(1.0, 0.0, 1.0);
        scene.add_block(
            corner,
            corner + Vec3::new(3.0, [0.3, 1.1, 2.8][usize::from(x + z) % 3], 3.0),
        );
    }
    scene.step(0.0);
    scene
}

fn main() {
    println!(
        "{:>8} {:>8} {:>8} {:>10} {:>24}",
        "m²", "places", "seconds", "µs for m²", "slices: median, 99%, most"
    );
    for plots in [6, 19] {
        let (scene, mut character) = (town(plots), Character::default());
        let mut world = scene.world(None, &());
        character.tick(
            &Moment::new(Vec3::ZERO, Vec3::ZERO, Vec3::Y, 0.02),
            &Input::default(),
            &Tuning::default(),
            &mut world,
        );
        let bounds = Bounds::between(Vec3::splat(-500.0), Vec3::splat(500.0));
        let (mut map, mut follower) =
            (Map::new(&Settings::default(), 1.0, Vec3::Y, bounds), Follower::default());
        // To find no way to the sky, it must look everywhere.
        follower.go_to(Vec3::Y * 100.0);
        let mut slices = Vec::new();
        while slices.is_empty() || follower.is_planning() {
            let start = Instant::now();
            follower.plan(&mut map, &mut world, &character, Vec3::ZERO, BUDGET);
            slices.push(start.elapsed());
        }
        assert_eq!(follower.take_news(), Some(News::NoWay(NoWay::NotFound)));
        slices.sort();
        let (area, seconds) =
            ((PLOT * f32::from(plots)).powi(2), slices.iter().sum::<Duration>().as_secs_f32());
        let shares = [50, 99, 100].map(|share| slices[(slices.len() - 1) * share / 100]);
        println!(
            "{area:8} {:8} {seconds:8.2} {:10.0} {shares:.1?}",
            map.places().len(),
            1e6 * seconds / area
        );
    }
}
