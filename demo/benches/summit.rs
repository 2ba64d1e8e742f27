//! What it costs to map all that the summit's player can reach.

use std::time::Instant;

use demo::level::{self, Level};
use demo::scripts::nodes_with;
use fyrox::graph::SceneGraph;
use fyrox_adapter::engine::world_position;
use fyrox_adapter::nav_core::Reach;
use fyrox_adapter::{Character, PlatformMover, SceneMap, scenery_of};

fn main() {
    fyrox::core::log::Log::set_log_info(false);
    let mut game = level::headless();
    level::start(&mut game, Level::Summit.path()).expect("the summit is built in");
    game.warm_up(1.0 / 60.0);
    // A lift waits for the ember, and the top is beyond it.
    for node in game.graph_mut().linear_iter_mut() {
        if let Some(it) = node.try_get_script_mut::<PlatformMover>() {
            *it.running = true;
        }
    }
    (0..60).for_each(|_| game.step(1.0 / 60.0));
    let graph = game.graph();
    let (body, _) = nodes_with::<Character>(graph).next().expect("it has a player");
    let start = Instant::now();
    let map = SceneMap::new(graph, body).expect("the player is a character").map;
    let mut reach = Reach::new(map, world_position(graph, body), f32::INFINITY);
    reach.work(&mut scenery_of(graph, body), u32::MAX);
    assert!(reach.is_done());
    let top = reach.places().map(|place| place.feet.y).fold(f32::MIN, f32::max);
    println!(
        "{} places, up to a height of {top:.0} m, in {:.1?}",
        reach.places().count(),
        start.elapsed()
    );
}
