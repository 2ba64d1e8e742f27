//! Timing crowds in turn.

use std::time::{Duration, Instant};

/// A round is one trip up the stairs and down again.
const TICKS: usize = 160;

/// A crowd in a scene of its own.
pub trait Timed {
    fn size(&self) -> usize;

    /// Gives every character its velocity for the coming step.
    fn drive(&mut self);

    fn step(&mut self);

    fn end_round(&mut self) {}
}

/// Microseconds for each character in each tick.
#[derive(Clone, Copy)]
pub struct Cost {
    pub whole: f64,
    /// The part before the physics step.
    pub own: f64,
}

fn round(crowd: &mut dyn Timed) -> Cost {
    let (mut whole, mut own) = (Duration::ZERO, Duration::ZERO);
    for _ in 0..TICKS {
        let start = Instant::now();
        crowd.drive();
        own += start.elapsed();
        crowd.step();
        whole += start.elapsed();
    }
    crowd.end_round();
    let each = |time: Duration| 1e6 * time.as_secs_f64() / (TICKS * crowd.size()) as f64;
    Cost { whole: each(whole), own: each(own) }
}

/// The median of each crowd's rounds. They take turns, so that noise falls on all alike.
pub fn medians<const N: usize>(mut crowds: [Box<dyn Timed>; N], rounds: usize) -> [Cost; N] {
    let costs: Vec<_> =
        (0..=rounds).map(|_| crowds.each_mut().map(|it| round(&mut **it))).skip(1).collect();
    std::array::from_fn(|crowd| Cost {
        whole: median(costs.iter().map(|round| round[crowd].whole)),
        own: median(costs.iter().map(|round| round[crowd].own)),
    })
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}
