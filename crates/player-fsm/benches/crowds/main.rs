//! Microseconds for each character in each tick, with the physics step included.
//!
//! The last line is `ratio N overhead M`: rapier's controller's time over ours, and our time over
//! that of the least that a floating capsule can do.

mod controllers;
mod lanes;

use std::time::Instant;

use controllers::{Clamber, Controller, Kinematic, Limit};
use lanes::{Crowd, Work};

const CROWD: usize = 1000;
const ROUNDS: usize = 15;
/// A round is one trip up the stairs and down again.
const TICKS: usize = 160;

fn crowd<C: Controller + 'static>(work: Work, size: usize) -> Box<dyn FnMut() -> f64> {
    let mut crowd = Crowd::<C>::new(work, size);
    Box::new(move || {
        let start = Instant::now();
        (0..TICKS).for_each(|_| crowd.tick());
        let spent = start.elapsed().as_secs_f64();
        crowd.check_and_restart();
        1e6 * spent / (TICKS * size) as f64
    })
}

/// The median of each crowd's rounds. They take turns, so that noise falls on all alike.
fn medians<const N: usize>(mut crowds: [Box<dyn FnMut() -> f64>; N], rounds: usize) -> [f64; N] {
    let times: Vec<_> =
        (0..=rounds).map(|_| crowds.each_mut().map(|round| round())).skip(1).collect();
    std::array::from_fn(|crowd| {
        let mut own: Vec<_> = times.iter().map(|round| round[crowd]).collect();
        own.sort_by(f64::total_cmp);
        own[rounds / 2]
    })
}

fn main() {
    // `cargo test --benches` runs this too, and only wants to know that the crowds do their work.
    let (size, rounds) = if std::env::args().any(|argument| argument == "--bench") {
        (CROWD, ROUNDS)
    } else {
        (10, 1)
    };
    println!("microseconds per character per tick, at 60 Hz");
    let ledges = [Work::Falling, Work::Hanging, Work::Shimmying];
    for (work, time) in
        ledges.iter().zip(medians(ledges.map(|work| crowd::<Clamber>(work, size)), rounds))
    {
        println!("{time:7.3}  Clamber, {size} {work:?}");
    }
    for size in [size / 10, size * 10] {
        let [ours, limit] = medians(
            [crowd::<Clamber>(Work::Stairs, size), crowd::<Limit>(Work::Stairs, size)],
            rounds.min(5),
        );
        println!("{ours:7.3}  Clamber, {size} on stairs (the limit takes {limit:.3})");
    }
    let rivals = [
        crowd::<Clamber>(Work::Stairs, size),
        crowd::<Kinematic>(Work::Stairs, size),
        crowd::<Limit>(Work::Stairs, size),
    ];
    let [ours, rapier, limit] = medians(rivals, rounds);
    for (name, time) in [("Clamber", ours), ("rapier's controller", rapier), ("the limit", limit)] {
        println!("{time:7.3}  {name}, {size} on stairs");
    }
    println!("ratio {:.2} overhead {:.2}", rapier / ours, ours / limit);
}
