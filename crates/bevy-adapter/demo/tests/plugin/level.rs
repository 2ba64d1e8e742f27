//! Colliders, markers, volumes and lines.

use bevy_adapter::parkour_moves::Ceiling;

use crate::stage::*;

#[rstest]
#[case::half_space(Collider::half_space(Vec3::Y), 0.0)]
#[case::compound(Collider::compound(vec![(Vec3::Y * 0.3, Quat::IDENTITY, Collider::cuboid(4.0, 1.0, 4.0))]), 0.8)]
#[case::triangle(Collider::triangle(vec3(-4.0, 0.2, -4.0), vec3(4.0, 0.2, -4.0), vec3(0.0, 0.2, 4.0)), 0.2)]
#[case::voxels(Collider::voxels(Vec3::ONE, &[ivec3(0, 0, 0), ivec3(-1, 0, 0), ivec3(0, 0, -1), ivec3(-1, 0, -1)]), 1.0)]
fn it_stands_on_any_shape(
    #[case] collider: Collider,
    #[case] top: f32,
    #[values(1.0, 2.0)] scale: f32,
) {
    let mut stage = Stage::bare(Transform::from_xyz(0.0, 3.0, 0.0));
    stage.spawn((RigidBody::Static, collider, Transform::from_scale(Vec3::splat(scale))));
    stage.run(1.5);
    at(stage.feet(), Vec3::Y * top * scale, 0.005);
}

#[test]
fn a_rounded_box_is_as_large_as_its_border() {
    let mut stage = Stage::bare(Transform::from_xyz(0.0, 1.0, 0.0));
    stage.spawn((RigidBody::Static, Collider::round_cuboid(4.0, 1.0, 4.0, 0.1)));
    stage.run(1.0);
    near(stage.feet().y, 0.6, 0.005);
}

#[rstest]
#[case::disabled(|it: &mut EntityWorldMut| _ = it.insert(ColliderDisabled))]
#[case::sensor(|it: &mut EntityWorldMut| _ = it.insert(Sensor))]
#[case::other_layers(|it: &mut EntityWorldMut| _ = it.insert(CollisionLayers::new(2, 2)))]
#[case::shrunk(|it: &mut EntityWorldMut| _ = it.insert(Collider::cuboid(4.0, 0.1, 4.0)))]
#[case::removed(|it: &mut EntityWorldMut| _ = it.remove::<Collider>())]
fn it_drops_when_its_ground_goes(#[case] change: fn(&mut EntityWorldMut)) {
    let mut stage = Stage::on_floor(Transform::from_xyz(0.0, 2.0, 0.0));
    let ground = stage.wall([-2.0, -2.0, -2.0], [2.0, 2.0, 2.0]);
    stage.run(0.5);
    near(stage.feet().y, 2.0, 0.005);
    change(&mut stage.app.world_mut().entity_mut(ground));
    stage.run(1.5);
    near(stage.feet().y, 0.0, 0.06);
}

#[test]
fn a_belt_runs_along_its_own_axes() {
    let mut stage = Stage::bare(());
    let belt = stage.wall([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]);
    stage.edit::<Transform>(belt).rotate_y(std::f32::consts::FRAC_PI_2);
    stage.add(belt, SurfaceMarker { belt_velocity: Vec3::Z * 2.0, ..default() });
    stage.run(1.0);
    at(stage.get::<LinearVelocity>(stage.hero).0, Vec3::X * 2.0, 0.01);
}

#[test]
fn a_marker_on_a_body_is_on_its_colliders() {
    let mut stage = Stage::on_floor(());
    let ladder = SurfaceMarker { climbing: Some(Climbing::Ladder), ..default() };
    stage.spawn((RigidBody::Static, ladder, children![block([-0.4, 0.0, -4.0], [0.4, 4.0, -1.0])]));
    stage.walk(Vec3::NEG_Z);
    stage.until_state(1.0, State::Ladder);
    stage.input().ascend = 1.0;
    stage.until(5.0, |it| it.character().state() == State::Walk && it.feet().y > 3.99);
}

/// A tick turns it by less than the tenth of a degree that Avian ignores.
#[test]
fn a_slow_turn_of_a_transform_carries_a_rider_evenly() {
    let (mut stage, step) =
        (Stage::bare(Transform::from_xyz(10.0, 0.0, 0.0)), 0.02f32.to_radians());
    let disc = stage.spawn((RigidBody::Kinematic, block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0])));
    let places = [(); 60].map(|()| {
        stage.edit::<Transform>(disc).rotate_y(step);
        stage.app.update();
        stage.feet()
    });
    places[30..].windows(2).for_each(|it| near(it[0].distance(it[1]), 10.0 * step, 5e-4));
}

#[test]
fn water_bears_a_swimmer_and_half_of_a_crate_of_half_its_density() {
    let mut stage = Stage::on_floor(Transform::from_xyz(0.0, 5.0, 0.0));
    stage.spawn((Volume::WATER, block([-9.0, 0.0, -9.0], [9.0, 4.0, 9.0])));
    let load = stage.spawn((
        RigidBody::Dynamic,
        ColliderDensity(500.0),
        block([3.0, 4.0, 3.0], [5.0, 4.5, 5.0]),
    ));
    stage.run(10.0);
    assert_eq!(stage.character().state(), State::Swim);
    near(stage.place(load).y, 4.0, 0.05);
}

#[test]
fn it_walks_round_a_planet() {
    let mut stage = Stage::bare(Transform::from_xyz(0.0, 6.0, 0.0));
    stage.spawn((RigidBody::Static, Collider::sphere(6.0)));
    stage
        .spawn((Volume { gravity: Some(Pull::TowardCentre), ..default() }, Collider::sphere(20.0)));
    for _ in 0..225 {
        let way = stage.feet().normalize_or_zero().cross(Vec3::Z);
        stage.walk(way);
        stage.app.update();
    }
    assert!(stage.feet().y < -5.5, "{}", stage.feet());
    near(stage.feet().length(), 6.0, 0.05);
    at(*stage.get::<Transform>(stage.hero).up(), stage.feet().normalize(), 0.2);
}

#[rstest]
fn it_drops_onto_a_rail_and_rides_to_the_end(#[values(1.0, 0.1)] scale: f32) {
    let mut stage = Stage::on_floor(Transform::from_xyz(0.0, 6.0, -1.0));
    stage.spawn((
        Rail { points: vec![vec3(0.0, 5.0, 0.0), vec3(0.0, 1.0, -16.0)], ..default() },
        Transform::from_scale(Vec3::splat(scale)),
    ));
    stage.until(1.0, |it| it.count(Event::Mounted) == 1);
    stage.until(6.0, |it| it.count(Event::Dismounted) == 1);
    near(stage.feet().z, -16.0, 0.3);
}

#[rstest]
fn the_marked_parkour_moves_need_no_set_up(#[values(false, true)] is_rope: bool) {
    let mut stage = Stage::on_floor(());
    let name = if is_rope {
        stage.spawn((Rope(5.0), Transform::from_xyz(0.0, 7.0, -2.0)));
        stage.walk(Vec3::NEG_Z);
        "swing"
    } else {
        let bars = stage.wall([-2.0, 2.8, -2.0], [2.0, 3.0, 2.0]);
        stage.add(bars, SurfaceMarker { tag: Ceiling::TAG.into(), ..default() });
        "ceiling"
    };
    stage.run(0.2);
    stage.input().jump = true;
    stage.until(1.5, |it| it.character().move_name() == name);
}

#[test]
fn it_carries_a_crate_along() {
    let mut settings = Settings::default();
    settings.carry.enabled = true;
    let mut stage = Stage::on_floor(Character::new(settings));
    let load = stage.spawn((
        RigidBody::Dynamic,
        ColliderDensity(60.0),
        block([-0.25, 0.0, -1.0], [0.25, 0.5, -0.5]),
    ));
    stage.run(0.5);
    stage.input().carry = true;
    stage.run(1.5);
    stage.walk(Vec3::X);
    stage.run(2.0);
    assert_eq!(stage.count(Event::PickedUp(collider_id(load))), 1);
    assert!(stage.feet().x > 4.0 && stage.place(load).y > 0.8);
    near(stage.place(load).xz().distance(stage.feet().xz()), 0.0, 1.0);
}

/// Where in a tick it arrives decides what the solver does, so it starts from several places.
#[test]
fn a_dynamic_body_does_not_rebound_from_a_wall_of_a_fast_vehicle() {
    for start in (0..8u8).map(|it| 0.02 * f32::from(it)) {
        let body = (RigidBody::Dynamic, Transform::from_xyz(start, 0.0, 0.0));
        let mut stage = Stage::in_app(headless::app(30.0), body);
        let parts = [
            block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]),
            block([-5.0, 0.0, -3.0], [-3.0, 9.0, 3.0]),
        ];
        let [deck, cabin] = parts.map(|it| stage.spawn((RigidBody::Kinematic, it)));
        for tick in 0..90u8 {
            let speed = LinearVelocity(Vec3::X * f32::from(tick.saturating_sub(10).min(25)));
            for part in [deck, cabin] {
                stage.add(part, speed);
            }
            stage.walk(Vec3::NEG_X * f32::from(tick > 40));
            let before = stage.feet().x - stage.place(deck).x;
            stage.app.update();
            let back = stage.feet().x - stage.place(deck).x - before;
            assert!(tick <= 40 || back < 0.005, "from {start}, it is thrown {back} m back");
        }
        near(stage.feet().x - stage.place(deck).x, -3.0 + 0.31, 0.005);
    }
}
