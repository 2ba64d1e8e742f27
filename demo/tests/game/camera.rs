//! The tours, as the camera films them when nobody turns it.

#[path = "../../../crates/camera-core/tests/cameras/laws.rs"]
mod laws;

use demo::level::{self, Level};
use demo::pilot::{Next, Pilot, Session};
use fyrox_adapter::{OrbitCamera, PlayerInput, scenery_of};

use crate::stage::*;

#[rstest]
fn a_tour_is_good_to_watch(
    #[values(Level::Summit, Level::Harbour, Level::Rooftops)] level: Level,
    #[values(30.0, 60.0)] hz: f32,
) {
    let (mut game, mut session) = (level::headless(), Session::new(Pilot::Bot(None), None));
    level::start(&mut game, level.path()).unwrap();
    session.begin(game.graph_mut(), level).unwrap();
    let mut film = laws::Film::new(hz.recip());
    while matches!(session.steer(game.graph_mut()).unwrap(), Next::Tick) {
        game.step(film.dt);
        let (graph, body) = (game.graph(), session.player);
        let camera = *graph.try_get_script_of::<PlayerInput>(body).unwrap().camera;
        let Some(picture) = graph.try_get_script_of::<OrbitCamera>(camera).unwrap().picture()
        else {
            continue;
        };
        let height =
            graph.try_get_script_of::<Character>(body).unwrap().controller().capsule().crown();
        film.shoot(
            &scenery_of(graph, body),
            (world_pose(graph, body).position, height),
            picture.pose,
            picture.fov,
            picture.is_cut,
        );
    }
    assert!(film.frames.len() as f32 > 30.0 * hz);
    let cuts = Vec::from_iter(
        film.frames
            .iter()
            .enumerate()
            .filter(|it| it.1.is_cut)
            .map(|it| (it.0 as f32 / hz, it.1.feet)),
    );
    assert_eq!((film.faults(), film.cuts()), (Vec::new(), 0), "{cuts:?}");
}
