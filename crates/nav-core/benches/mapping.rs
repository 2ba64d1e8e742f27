//! What it costs to map a town of blocks whole, at one size and at ten times its area, and to lead a
//! crowd through it.

use std::time::{Duration, Instant};

use nav_core::glam::Vec3;
use nav_core::ledge_core::rapier::rapier3d::prelude::{
    Collider, ColliderHandle, Group, InteractionGroups,
};
use nav_core::ledge_core::rapier::{Labels, Sandbox};
use nav_core::ledge_core::{Bounds, Capsule, Surface};
use nav_core::player_fsm::{Character, Input, Moment, Settings, Tuning};
use nav_core::{Follower, Map, News, NoWay};

/// The side of one plot, in metres.
const PLOT: f32 = 8.0;
/// The Follower script's default.
const BUDGET: u32 = 300;
const TOPS: [f32; 3] = [0.3, 1.1, 2.8];
const CROWD: usize = 100;
const DT: f32 = 1.0 / 60.0;
const TICKS: u32 = 3600;

/// A block on each plot, to step onto, jump onto or climb.
fn town(plots: u8) -> Sandbox {
    let (mut scene, side) = (Sandbox::default(), PLOT * f32::from(plots));
    scene.add_block([-2.0, -1.0, -2.0], [side - 2.0, 0.0, side - 2.0]);
    for (x, z) in (0..plots).flat_map(|x| (0..plots).map(move |z| (x, z))) {
        let corner = Vec3::new(f32::from(x), 0.0, f32::from(z)) * PLOT + Vec3::new(1.0, 0.0, 1.0);
        scene.add_block(corner, corner + Vec3::new(3.0, TOPS[usize::from(x + z) % 3], 3.0));
    }
    scene.step(0.0);
    scene
}

/// A whole map of a `scene`, and the time of each slice.
fn map_whole(scene: &Sandbox) -> (Map, Vec<Duration>) {
    let (mut world, mut character) = (scene.world(None, &()), Character::default());
    let moment = Moment::new(Vec3::ZERO, Vec3::ZERO, Vec3::Y, DT);
    character.tick(&moment, &Input::default(), &Tuning::default(), &mut world);
    let mut map =
        Map::new(&Settings::default(), 1.0, Vec3::Y, Bounds::at(Vec3::ZERO).inflated(500.0));
    let (mut follower, mut slices) = (Follower::default(), Vec::new());
    // To find no way to the sky, it must look everywhere.
    follower.go_to(Vec3::Y * 100.0);
    while slices.is_empty() || follower.is_planning() {
        let start = Instant::now();
        follower.plan(&mut map, &mut world, &character, Vec3::ZERO, BUDGET);
        slices.push(start.elapsed());
    }
    assert_eq!(follower.take_news(), Some(News::NoWay(NoWay::NotFound)));
    (map, slices)
}

fn main() {
    println!(
        "{:>8} {:>8} {:>8} {:>10} {:>24}",
        "m²", "places", "seconds", "µs for m²", "slices: median, 99%, most"
    );
    let [small, _] = [6, 19].map(|plots| {
        // Both runs do the same work in each slice, so what is slow in only one is the machine's doing.
        let [(map, first), (_, second)] = [(); 2].map(|()| map_whole(&town(plots)));
        let mut slices = Vec::from_iter(first.into_iter().zip(second).map(|(a, b)| a.min(b)));
        slices.sort();
        let (area, seconds) =
            ((PLOT * f32::from(plots)).powi(2), slices.iter().sum::<Duration>().as_secs_f32());
        let shares = [50, 99, 100].map(|share| slices[(slices.len() - 1) * share / 100]);
        println!(
            "{area:8} {:8} {seconds:8.2} {:10.0} {shares:.1?}",
            map.places().len(),
            1e6 * seconds / area
        );
        map
    });
    compare_crowds(small);
}

fn compare_crowds(mut map: Map) {
    let mut tape = Vec::new();
    let mut followers = vec![Follower::default(); CROWD];
    let (mut goals, mut arrivals) = (0, 0);
    let led = crowd(|scene, index, character, feet| {
        let follower = &mut followers[index];
        arrivals += usize::from(follower.take_news() == Some(News::Arrived));
        if follower.goal().is_none() {
            goals += 1;
            follower.go_to(
                plot(goals * 7 + index)
                    + Vec3::new(2.5, 0.0, 2.5)
                    + Vec3::Y * top(goals * 7 + index),
            );
        }
        follower.plan(&mut map, &mut scene.world(None, &Hidden), character, feet, BUDGET);
        tape.push(follower.steer(&map, character, feet, DT));
        tape[tape.len() - 1]
    });
    let mut tape = tape.into_iter();
    let scripted = crowd(|_, _, _, _| tape.next().unwrap_or_default());
    println!(
        "\n{CROWD} followers, with {arrivals} arrivals in a minute: {led:.1?} a tick, against {scripted:.1?} for the same input from a tape"
    );
    println!("ratio {:.2}", led.as_secs_f32() / scripted.as_secs_f32());
}

/// The corner of one of the small town's plots, and the height of its block.
fn plot(index: usize) -> Vec3 {
    Vec3::new((index % 6) as f32, 0.0, (index / 6 % 6) as f32) * PLOT
}

fn top(index: usize) -> f32 {
    TOPS[(index % 6 + index / 6 % 6) % 3]
}

/// Hides the characters, which are all that has a body.
struct Hidden;

impl Labels for Hidden {
    fn surface(&self, _: ColliderHandle, collider: &Collider, surface: &mut Surface) {
        surface.layers *= u32::from(collider.parent().is_none());
    }
}

/// The mean time of a tick with its physics step, in a minute of the small town. The characters pass
/// through each other, so that a tape stays true.
fn crowd(mut input: impl FnMut(&Sandbox, usize, &Character, Vec3) -> Input) -> Duration {
    let (mut scene, tuning) = (town(6), Tuning::default());
    let capsule = Capsule {
        spine: tuning.capsule().spine(Vec3::ZERO, Vec3::Y),
        radius: tuning.capsule().radius,
    };
    let mut characters = Vec::from_iter((0..CROWD).map(|index| {
        let (body, collider) =
            scene.add_character(plot(index) + Vec3::X * (index / 36) as f32, capsule);
        scene.colliders[collider].set_collision_groups(
            InteractionGroups::all().with_memberships(Group::GROUP_2).with_filter(Group::GROUP_1),
        );
        (body, Character::default())
    }));
    let start = Instant::now();
    for _ in 0..TICKS {
        scene.step(DT);
        for (index, (body, character)) in characters.iter_mut().enumerate() {
            let moment = Moment::new(
                scene.bodies[*body].translation(),
                scene.bodies[*body].linvel(),
                Vec3::Y,
                DT,
            );
            let input = input(&scene, index, character, moment.feet);
            let command =
                character.tick(&moment, &input, &tuning, &mut scene.world(Some(*body), &()));
            scene.bodies[*body].set_linvel(command.velocity, true);
        }
    }
    start.elapsed() / TICKS
}
