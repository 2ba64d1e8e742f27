//! Random towns, saved games and absurd numbers.

use ledge_core::rapier::rapier3d::prelude::Cuboid;
use proptest::prelude::Rng;

use crate::stage::*;
use crate::town::{seeded, town, wander};

fn in_town(seed: u64) -> (Stage, proptest::test_runner::TestRng) {
    let mut rng = seeded(seed);
    let mut stage =
        Stage::among(&[], Vec3::ZERO, [1.0 / 30.0, DT, 1.0 / 120.0][rng.gen_range(0..3)]);
    stage.scene.add_body(RigidBodyBuilder::fixed(), town(&mut rng));
    (stage, rng)
}

#[test]
fn it_is_good_to_watch_in_any_town() {
    let films = Vec::from_iter((0..40).map(|seed| {
        let (mut stage, mut rng) = in_town(seed);
        stage.watch(15.0, |stage| wander(&mut stage.input, &mut rng, stage.film.dt));
        (seed, stage.film)
    }));
    assert_eq!(
        Vec::from_iter(films.iter().map(|it| (it.0, it.1.faults())).filter(|it| !it.1.is_empty())),
        []
    );
    let cuts: usize = films.iter().map(|it| it.1.cuts()).sum();
    assert!(cuts <= 2, "{cuts} cuts in ten minutes");
}

/// In these towns the eye comes fast upon a wall, or upon one wall along another.
#[rstest]
fn it_brakes_for_walls_in_time(#[values(0, 20, 42, 333, 525)] seed: u64) {
    let (mut stage, mut rng) = (Stage::among(&[], Vec3::ZERO, 1.0 / 30.0), seeded(seed));
    stage.scene.colliders.insert(town(&mut rng));
    for _ in 0..900 {
        wander(&mut stage.input, &mut rng, stage.film.dt);
        stage.tick();
    }
    assert_eq!(stage.film.faults(), []);
}

#[rstest]
fn whatever_the_player_and_the_game_do_it_keeps_out_of_solids(
    #[values(0, 1, 2, 3, 4, 5, 6, 7)] seed: u64,
) {
    let (mut stage, mut rng) = in_town(seed);
    let mut look = Vec2::ZERO;
    stage.watch(40.0, |stage| {
        let dt = stage.film.dt;
        wander(&mut stage.input, &mut rng, dt);
        if rng.gen_bool(f64::from(dt)) {
            look = Vec2::new(rng.gen_range(-400.0..400.0), rng.gen_range(-90.0..90.0))
                * f32::from(rng.gen_bool(0.5));
        }
        if rng.gen_bool(f64::from(dt) / 2.0) {
            stage.orbit.shot = [
                Shot::Follow,
                Shot::Follow,
                Shot::Shoulder,
                Shot::LockOn(Vec3::Y),
                Shot::Distance(9.0),
            ][rng.gen_range(0..5)];
        }
        stage.orbit.view.turn(look * dt);
    });
    let is_grave = |it: &(f32, &str)| it.1.contains("solid") || it.1.contains("horizon");
    assert_eq!(Vec::from_iter(stage.film.faults().into_iter().filter(is_grave)), []);
}

/// With no room on any side, the eye is at the very point that it should look at.
#[rstest]
fn it_has_a_picture_of_one_who_is_walled_in(#[values(0.05, 0.2, 0.25, 0.3)] gap: f32) {
    let mut stage = Stage::new(&[]);
    let (points, triangles) = Cuboid::new(vec3(gap, 0.9 + gap, gap)).to_trimesh();
    stage
        .scene
        .colliders
        .insert(ColliderBuilder::trimesh(points, triangles).unwrap().translation(Vec3::Y * 0.9));
    stage.run(0.5);
    assert!(
        stage
            .film
            .frames
            .iter()
            .all(|it| it.eye.position.is_finite() && it.eye.rotation.is_normalized())
    );
}

#[test]
fn an_update_allocates_nothing_and_a_saved_camera_goes_on_alike() {
    let (mut stage, mut rng) = in_town(1);
    stage.run(0.1);
    for _ in 0..900 {
        wander(&mut stage.input, &mut rng, stage.film.dt);
        let mut saved: Orbit =
            serde_json::from_str(&serde_json::to_string(&stage.orbit).unwrap()).unwrap();
        stage.tick();
        let (subject, world) = (
            Subject::of(&stage.hero.controller, 1.0),
            stage.hero.world(&stage.scene.queries(), &stage.marks),
        );
        let counted = allocation_counter::measure(|| {
            _ = saved.update(&stage.settings, &Lens::default(), &subject, &world, stage.film.dt)
        });
        assert_eq!(counted.count_total, 0);
        near_point(saved.picture().unwrap().pose.position, stage.eye(), 1e-4);
    }
}

#[rstest]
fn nonsense_never_reaches_a_picture(
    #[values(f32::NAN, f32::INFINITY, -1.0, 0.0, 1e-30, 1e30)] bad: f32,
) {
    let mut stage = in_town(2).0;
    stage.run(0.1);
    let mut odd = OrbitSettings::default();
    (odd.distance, odd.start_pitch, odd.smoothing_seconds, odd.wall_margin, odd.thin_width) =
        (bad, bad, bad, bad, bad);
    (
        odd.follow_speed,
        odd.blend_seconds,
        odd.shoulder_distance,
        odd.shoulder_offset,
        odd.focus_height,
    ) = (bad, bad, bad, bad, bad);
    let (world, wild) = (
        stage.scene.world(None, &()),
        Pose { position: Vec3::splat(bad), rotation: Quat::IDENTITY },
    );
    let shots = [
        Shot::Follow,
        Shot::Shoulder,
        Shot::LockOn(wild.position),
        Shot::Distance(bad),
        Shot::Angle { forward: wild.position, distance: bad },
        Shot::Fixed { pose: wild, tracks: true },
    ];
    for (shot, settings) in
        shots.into_iter().flat_map(|shot| [(shot, odd), (shot, OrbitSettings::default())])
    {
        for (place, dt, fov) in [
            (wild, DT, 60.0),
            (Pose::default(), bad, 60.0),
            (Pose::default(), DT, bad),
            (Pose::default(), DT, 60.0),
        ] {
            stage.orbit.shot = shot;
            stage.orbit.shake(bad);
            stage.orbit.view.turn(Vec2::splat(bad) * f32::from(fov != 60.0));
            let picture = stage.orbit.update(
                &settings,
                &Lens { fov, aspect: fov, near: fov / 600.0 },
                &Subject::at(&place),
                &world,
                dt,
            );
            assert_eq!(picture.is_some(), place.position.length() < 9.0, "{shot:?}, {dt}, {fov}");
            assert!(
                picture.is_none_or(|it| it.pose.position.is_finite()
                    && it.pose.rotation.is_normalized()
                    && (it.fov + it.opacity).is_finite()),
                "{picture:?}"
            );
        }
    }
}
