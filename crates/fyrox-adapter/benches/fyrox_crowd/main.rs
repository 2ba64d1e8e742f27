//! Whole Fyrox ticks: characters against bare bodies, and on meshes and terrain against on boxes.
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

    println!("characters idle script  bare  ratio");
    for work in [Work::Stairs, Work::Falling, Work::Hanging, Work::Shimmying] {
        let name = format!("{most} {work:?} on Boxes");
        if name.contains(&only) {
            let crowds = [Kind::Characters, Kind::Idle, Kind::Bare]
                .map(|kind| Crowd::new(work, Scenery::Boxes, most, kind));
            let [ours, idle, bare] = medians(crowds, rounds);
            println!("{ours:10.2} {idle:11.2} {bare:5.2} {:6.2}  {name}", ours / bare);
        }
    }

    println!("characters    on a box  ratio");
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
            let crowds =
                [scenery, Scenery::Boxes].map(|it| Crowd::new(work, it, size, Kind::Characters));
            let [ours, on_a_box] = medians(crowds, rounds);
            println!("{ours:10.2} {on_a_box:11.2} {:6.2}  {name}", ours / on_a_box);
        }
    }
}
