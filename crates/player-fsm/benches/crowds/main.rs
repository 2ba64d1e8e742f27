//! Microseconds for each character in each tick, with the physics step included.
//!
//! The last line is `ratio N overhead M`: rapier's controller's time over ours, and our time over
//! that of the least that a floating capsule can do. The argument `overhead` measures that alone.
//!
//! Given levels as `.obj` files, it times a crowd that wanders over each instead.

mod controllers;
mod lanes;
mod scenery;
mod timing;
mod wander;

use controllers::{BareTick, Clamber, Controller, Kinematic, Limit};
use lanes::{Crowd, Work};
use scenery::Scenery;
use timing::{Cost, Timed, median, medians};
use wander::Wanderers;

const CROWD: usize = 1000;
const WANDERERS: usize = 30;
const ROUNDS: usize = 21;
const STAIRS: Work = Work::Walking(Scenery::Stairs);

fn crowd<C: Controller + 'static>(work: Work, size: usize) -> Box<dyn Timed> {
    Box::new(Crowd::<C>::new(work, size))
}

/// A rival's name, and how its crowd is made.
type Rival = (&'static str, fn(Work, usize) -> Box<dyn Timed>);

const DYNAMIC: Rival = ("Clamber", crowd::<Clamber<false>>);
const KINEMATIC: Rival = ("Clamber, kinematic", crowd::<Clamber<true>>);
const TICK: Rival = ("Clamber's bare tick", crowd::<BareTick>);
const RAPIER: Rival = ("rapier's controller", crowd::<Kinematic>);
const LIMIT: Rival = ("the limit", crowd::<Limit>);

/// Prints and returns the costs of `rivals`.
fn compare<const N: usize>(
    rivals: [Rival; N],
    work: Work,
    size: usize,
    rounds: usize,
) -> [Cost; N] {
    let costs = medians(rivals.map(|(_, crowd)| crowd(work, size)), rounds);
    for (cost, (who, _)) in costs.into_iter().zip(rivals) {
        println!("{:7.2} {:7.2}  {who}, {size} {work:?}", cost.whole, cost.own);
    }
    costs
}

/// Prints the costs on each of `levels`, and then each body's time over the limit's: its median, and its worst.
fn compare_on(levels: &[String]) {
    let overheads = Vec::from_iter(levels.iter().map(|path| {
        let level = wander::level(path);
        let crowds: [Box<dyn Timed>; 3] = [
            Box::new(Wanderers::<Clamber<false>>::new(&level, WANDERERS)),
            Box::new(Wanderers::<Clamber<true>>::new(&level, WANDERERS)),
            Box::new(Wanderers::<Limit>::new(&level, WANDERERS)),
        ];
        let costs = medians(crowds, 5 * ROUNDS);
        for (cost, (who, _)) in costs.into_iter().zip([DYNAMIC, KINEMATIC, LIMIT]) {
            println!("{:7.2} {:7.2}  {who}, {path}", cost.whole, cost.own);
        }
        costs.map(|it| it.whole / costs[2].whole)
    }));
    for (at, (who, _)) in [DYNAMIC, KINEMATIC].into_iter().enumerate() {
        let all = overheads.iter().map(|it| it[at]);
        println!("median {:.2} worst {:.2}  {who}", median(all.clone()), all.fold(0.0, f64::max));
    }
}

fn main() {
    // `cargo test --benches` runs this too, and only wants to know that the crowds do their work.
    let is_real = std::env::args().any(|argument| argument == "--bench");
    let (size, rounds) = if is_real { (CROWD, ROUNDS) } else { (10, 1) };
    println!("microseconds per character per tick at 60 Hz, with and without the physics step");

    let levels = Vec::from_iter(std::env::args().filter(|it| it.ends_with(".obj")));
    if !levels.is_empty() {
        return compare_on(&levels);
    }
    if std::env::args().any(|argument| argument == "overhead") {
        let [ours, .., limit] = compare([DYNAMIC, KINEMATIC, TICK, LIMIT], STAIRS, size, rounds);
        return println!("overhead {:.2}", ours.whole / limit.whole);
    }

    for work in [Work::Falling, Work::Hanging, Work::Shimmying] {
        compare([DYNAMIC, KINEMATIC], work, size, rounds);
    }
    for (size, rounds) in [(size / 10, rounds), (size * 10, rounds.min(5))] {
        compare([DYNAMIC, KINEMATIC, LIMIT], STAIRS, size, rounds);
    }
    for scenery in [Scenery::MeshStairs, Scenery::Terrain] {
        for work in [Work::Walking(scenery), Work::Standing(scenery)] {
            compare([DYNAMIC, KINEMATIC, RAPIER, LIMIT], work, size.div_ceil(40), rounds.min(5));
        }
    }
    let [ours, .., rapier, limit] =
        compare([DYNAMIC, KINEMATIC, TICK, RAPIER, LIMIT], STAIRS, size, rounds);
    println!("ratio {:.2} overhead {:.2}", rapier.whole / ours.whole, ours.whole / limit.whole);
}
