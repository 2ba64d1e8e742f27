//! Microseconds for each character in each tick of one app, with Avian's step included.

mod controllers;
mod stairs;

use std::time::Instant;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use controllers::{Rival, Runner};
use stairs::{FLIGHT_HEIGHT, RISER, Stairs};

const ROUNDS: usize = 5;
/// A round is one trip up the stairs and down again, after all have settled.
const TICKS: usize = 180;
const SETTLING_TICKS: usize = 10;

/// Times one round of a `rival`, which has a character in each of the `lanes`.
fn round(app: &mut App, rival: Rival, lanes: &[Vec3]) -> f64 {
    let crowd = Vec::from_iter(lanes.iter().map(|&it| rival.spawn(app.world_mut(), it)));
    (0..SETTLING_TICKS).for_each(|_| app.update());
    let start = Instant::now();
    (0..TICKS).for_each(|_| app.update());
    let time = start.elapsed();
    for entity in crowd {
        let runner =
            app.world_mut().entity_mut(entity).take::<Runner>().expect("it was spawned with one");
        assert!(
            runner.turns > 1 && runner.highest > FLIGHT_HEIGHT - RISER,
            "{rival:?} did not make the trip: {runner:?}"
        );
        app.world_mut().despawn(entity);
    }
    1e6 * time.as_secs_f64() / (TICKS * lanes.len()) as f64
}

fn main() {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        PhysicsPlugins::default(),
        AssetPlugin::default(),
        controllers::plugin,
    ))
    .insert_resource(Time::<Fixed>::from_hz(60.0))
    .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.finish();
    app.cleanup();
    println!("microseconds per character per tick at 60 Hz, and the share of the cheaper Tnua's");
    for (stairs, size) in
        [Stairs::Boxes, Stairs::Mesh].into_iter().flat_map(|it| [(it, 100), (it, 1000)])
    {
        let lanes = stairs::lanes(size);
        let solids = stairs.spawn(app.world_mut(), &lanes);
        // They take turns, so that noise falls on all alike.
        let rounds = [(); ROUNDS].map(|()| Rival::ALL.map(|it| round(&mut app, it, &lanes)));
        let median = |rival: Rival| {
            let mut times = rounds.map(|it| it[rival as usize]);
            times.sort_by(f64::total_cmp);
            times[ROUNDS / 2]
        };
        let tnua = median(Rival::TnuaWithRay).min(median(Rival::TnuaWithShape));
        for rival in Rival::ALL {
            println!(
                "{:7.2} {:5.2}  {rival:?}, {size} on {stairs:?}",
                median(rival),
                median(rival) / tnua
            );
        }
        for it in solids {
            app.world_mut().despawn(it);
        }
    }
}
