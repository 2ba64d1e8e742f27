//! Microseconds for each character in each tick, with the physics step included.
//!
//! The last line is `ratio N overhead M`: rapier's controller's time over ours, and our time over
//! that of the least that a floating capsule can do. The argument `overhead` measures that alone.

mod controllers;
mod lanes;
mod scenery;

use std::time::{Duration, Instant};

use controllers::{Clamber, Controller, Kinematic, Limit};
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

fn print(cost: Cost, who: &str, size: usize, work: Work) {
    println!("{:7.2} {:7.2}  {who}, {size} {work:?}", cost.whole, cost.own);
}

/// Prints and returns the costs of Clamber, rapier's controller and the limit.
fn compare(work: Work, size: usize, rounds: usize) -> [Cost; 3] {
    let rivals = [crowd::<Clamber>, crowd::<Kinematic>, crowd::<Limit>];
    let costs = medians(rivals.map(|rival| rival(work, size)), rounds);
    for (cost, who) in costs.into_iter().zip(["Clamber", "rapier's controller", "the limit"]) {
        print(cost, who, size, work);
    }
    costs
}

fn main() {
    // `cargo test --benches` runs this too, and only wants to know that the crowds do their work.
    let is_real = std::env::args().any(|argument| argument == "--bench");
    let (size, rounds) = if is_real { (CROWD, ROUNDS) } else { (10, 1) };
    println!("microseconds per character per tick at 60 Hz, with and without the physics step");

    if std::env::args().any(|argument| argument == "overhead") {
        let rivals = [crowd::<Clamber>, crowd::<Limit>];
        let [ours, limit] = medians(rivals.map(|rival| rival(STAIRS, size)), rounds);
        print(ours, "Clamber", size, STAIRS);
        print(limit, "the limit", size, STAIRS);
        return println!("overhead {:.2}", ours.whole / limit.whole);
    }

    let ledges = [Work::Falling, Work::Hanging, Work::Shimmying];
    let costs = medians(ledges.map(|work| crowd::<Clamber>(work, size)), rounds);
    for (work, cost) in ledges.into_iter().zip(costs) {
        print(cost, "Clamber", size, work);
    }

    for (size, rounds) in [(size / 10, rounds), (size * 10, rounds.min(5))] {
        let [ours, limit] =
            medians([crowd::<Clamber>(STAIRS, size), crowd::<Limit>(STAIRS, size)], rounds);
        print(ours, "Clamber", size, STAIRS);
        print(limit, "the limit", size, STAIRS);
    }

    for scenery in [Scenery::MeshStairs, Scenery::Terrain] {
        for work in [Work::Walking(scenery), Work::Standing(scenery)] {
            compare(work, size.div_ceil(40), rounds.min(5));
        }
    }
    let [ours, rapier, limit] = compare(STAIRS, size, rounds);
    println!("ratio {:.2} overhead {:.2}", rapier.whole / ours.whole, ours.whole / limit.whole);
}
