//! Microseconds for each character in each tick, with the physics step included.
//!
//! The last line is `ratio N overhead M`: rapier's controller's time over ours, and our time over
//! that of the least that a floating capsule can do. The argument `overhead` measures that alone.

mod controllers;
mod lanes;
mod scenery;

use std::time::{Duration, Instant};

use controllers::{BareTick, Clamber, Controller, Kinematic, Limit};
use lanes::{Crowd, Work};
use scenery::Scenery;

const CROWD: usize = 1000;
const ROUNDS: usize = 21;
/// A round is one trip up the stairs and down again.
const TICKS: usize = 160;
const STAIRS: Work = Work::Walking(Scenery::Stairs);

/// Microseconds for each character in each tick.
#[derive(Clone, Copy)]
struct Cost {
    whole: f64,
    /// The part before the physics step.
    own: f64,
}

/// A crowd, as a function that times one round of it.
fn crowd<C: Controller + 'static>(work: Work, size: usize) -> Box<dyn FnMut() -> Cost> {
    let mut crowd = Crowd::<C>::new(work, size);
    Box::new(move || {
        let (mut whole, mut own) = (Duration::ZERO, Duration::ZERO);
        for _ in 0..TICKS {
            let start = Instant::now();
            crowd.drive();
            own += start.elapsed();
            crowd.step();
            whole += start.elapsed();
        }
        crowd.check_and_restart();
        let each = |time: Duration| 1e6 * time.as_secs_f64() / (TICKS * size) as f64;
        Cost { whole: each(whole), own: each(own) }
    })
}

/// The median of each crowd's rounds. They take turns, so that noise falls on all alike.
fn medians<const N: usize>(mut crowds: [Box<dyn FnMut() -> Cost>; N], rounds: usize) -> [Cost; N] {
    let costs: Vec<_> =
        (0..=rounds).map(|_| crowds.each_mut().map(|round| round())).skip(1).collect();
    let median = |of: &dyn Fn(&[Cost; N]) -> f64| {
        let mut times: Vec<_> = costs.iter().map(of).collect();
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    };
    std::array::from_fn(|crowd| Cost {
        whole: median(&|round| round[crowd].whole),
        own: median(&|round| round[crowd].own),
    })
}

/// A rival's name, and how its crowd is made.
type Rival = (&'static str, fn(Work, usize) -> Box<dyn FnMut() -> Cost>);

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

fn main() {
    // `cargo test --benches` runs this too, and only wants to know that the crowds do their work.
    let is_real = std::env::args().any(|argument| argument == "--bench");
    let (size, rounds) = if is_real { (CROWD, ROUNDS) } else { (10, 1) };
    println!("microseconds per character per tick at 60 Hz, with and without the physics step");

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
