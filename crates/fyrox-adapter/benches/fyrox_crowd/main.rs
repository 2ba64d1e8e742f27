//! Whole Fyrox ticks: characters with each kind of body against idle scripts, and on meshes and terrain against on boxes.
//!
//! An argument picks the lines that hold it, such as `Hanging` or `Terrain`.

mod crowd;
mod scenery;

use crowd::{Crowd, Kind, Work};
use scenery::Scenery;

/// The median of each crowd's rounds. They take turns, so that noise falls on all alike.
fn medians<const N: usize>(mut crowds: [Crowd; N], rounds: usize) -> [f64; N] {
    let times: Vec<_> = (0..=rounds).map(|_| crowds.each_mut().map(Crowd::round)).skip(1).collect();
    std::array::from_fn(|crowd| {
        let mut own: Vec<_> = times.iter().map(|round| round[crowd]).collect();
        own.sort_by(f64::total_cmp);
        own[rounds / 2]
    })
}

fn main() {
    fyrox::core::log::Log::set_log_info(false);
    // `cargo test --benches` runs this too, and only wants to know that the crowds do their work.
    let is_real = std::env::args().any(|argument| argument == "--bench");
    let (most, rounds) = if is_real { (1000, 11) } else { (4, 1) };
    let only =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    println!("microseconds per body per Fyrox tick at 60 Hz");

    println!("dynamic kinematic idle script  bare  each over idle");
    for work in [Work::Stairs, Work::Falling, Work::Hanging, Work::Shimmying] {
        let name = format!("{most} {work:?} on Boxes");
        if name.contains(&only) {
            let crowds = [Kind::Characters, Kind::Kinematic, Kind::Idle, Kind::Bare]
                .map(|kind| Crowd::new(work, Scenery::Boxes, most, kind));
            let [dynamic, kinematic, idle, bare] = medians(crowds, rounds);
            let ratios = [dynamic / idle, kinematic / idle];
            println!("{dynamic:7.2} {kinematic:9.2} {idle:11.2} {bare:5.2}  {ratios:.2?}  {name}");
        }
    }

    println!("dynamic on a box kinematic on a box  each over the box");
    for (work, scenery, size) in [
        (Work::Walking, Scenery::Terrain, 100),
        (Work::Walking, Scenery::Mesh(0.25), 100),
        (Work::Shimmying, Scenery::Mesh(0.25), 100),
        (Work::Walking, Scenery::Mesh(0.02), 1),
        (Work::Shimmying, Scenery::Mesh(0.02), 1),
    ] {
        let size = most.min(size);
        let name = format!("{size} {work:?} on {scenery:?}");
        if name.contains(&only) {
            let pairs = [Kind::Characters, Kind::Kinematic]
                .map(|kind| [(scenery, kind), (Scenery::Boxes, kind)]);
            let crowds: [_; 4] = std::array::from_fn(|at| pairs[at / 2][at % 2]);
            let [a, b, c, d] =
                medians(crowds.map(|(on, kind)| Crowd::new(work, on, size, kind)), rounds);
            println!("{a:7.2} {b:8.2} {c:9.2} {d:8.2}  {:.2?}  {name}", [a / b, c / d]);
        }
    }
}
