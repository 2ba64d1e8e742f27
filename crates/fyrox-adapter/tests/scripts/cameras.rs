//! The cameras' scripts. What the third-person one does by itself is tested in its core.

use fyrox::event::TouchPhase;
use fyrox::gui::message::KeyCode;
use fyrox::scene::camera::Projection;
use glam::vec2;

use crate::saving::reloaded;
use crate::stage::*;

#[test]
fn the_orbit_keeps_its_distance_behind_the_target() {
    let mut stage = Stage::on_floor(PlayerBuilder::new().with_yaw(90.0));
    stage.run(1.0);
    let (sine, cosine) = 16f32.to_radians().sin_cos();
    near_point(
        stage.place(stage.player.camera),
        vec3(-5.0 * cosine, 1.8 * 0.85 + 5.0 * sine, 0.0),
        0.01,
    );
}

#[rstest]
fn the_orbit_is_never_inside_a_wall_and_backs_out_smoothly(
    #[values(Stuff::Box, Stuff::Mesh)] stuff: Stuff,
) {
    let mut stage = Stage::on_floor(PlayerBuilder::new());
    block(stage.graph(), stuff, [-30.0, 0.0, -9.0], [30.0, 30.0, -1.0]);
    stage.run(0.1);
    let (camera, mut yaw, mut last_arm) = (stage.player.camera, 0.0f32, f32::MAX);
    stage.watch(6.0, |stage| {
        let place = stage.place(camera);
        assert!(place.z > -1.0 + 0.19 && place.y > 0.19, "{place}");
        let arm = place.distance(Vec3::Y * 1.8 * 0.85);
        assert!(arm < std::mem::replace(&mut last_arm, arm) + 0.3);
        yaw += 0.05;
        stage
            .script::<OrbitCamera>(camera)
            .aim(Quat::from_rotation_y(yaw) * Vec3::Z, 70.0 * (1.7 * yaw).sin());
    });
}

#[test]
fn first_person_eyes_follow_a_crouch() {
    let mut stage = Stage::on_floor(PlayerBuilder::new().first_person());
    *stage.script::<PlayerInput>(stage.player.body).enabled = false;
    stage.run(0.1);
    for (crouch, height) in [(true, 1.1), (false, 1.8)] {
        stage.input().crouch = crouch;
        stage.run(1.0);
        near_point(stage.place(stage.player.camera), Vec3::Y * height * 0.92, 0.002);
    }
}

#[test]
fn the_orbit_does_not_fly_after_a_teleport() {
    let mut stage = Stage::on_floor(PlayerBuilder::new());
    stage.run(0.5);
    let (before, far) = (stage.place(stage.player.camera), Vec3::X * 20.0);
    stage.character().teleport(far, Vec3::Z);
    stage.run(2.0 * DT);
    near_point(stage.place(stage.player.camera), before + far, 0.01);
}

impl Stage {
    fn orbit(&mut self) -> &mut OrbitCamera {
        self.script(self.player.camera)
    }

    fn view(&self) -> Vec3 {
        world_pose(self.game.graph(), self.player.camera).rotation * Vec3::Z
    }

    fn fov(&self) -> f32 {
        let Projection::Perspective(lens) =
            self.game.graph()[self.player.camera].as_camera().projection()
        else {
            panic!()
        };
        lens.fov.to_degrees()
    }
}

#[test]
fn a_held_key_runs_straight_while_the_camera_comes_round_behind() {
    let mut stage = Stage::on_floor(PlayerBuilder::new());
    stage.run(0.2);
    stage.script::<PlayerInput>(stage.player.body).feed_key(KeyCode::KeyD, true);
    stage.run(3.5);
    near_point(stage.feet(), Vec3::NEG_X * 3.5 * 5.0, 0.4);
    near_point(stage.view().with_y(0.0).normalize(), Vec3::NEG_X, 0.05);
}

#[test]
fn a_shoulder_view_turns_the_character_and_leaves_the_games_own_lens_as_it_was() {
    let mut stage = Stage::on_floor(PlayerBuilder::new());
    stage.run(0.2);

    stage.orbit().set_shot(Shot::Shoulder);
    stage.orbit().aim(Vec3::X, 0.0);
    stage.run(1.0);
    near_point(stage.character().heading(), Vec3::X, 1e-3);
    near(stage.fov(), 60.0 - 12.0, 0.01);
    let mut stage = reloaded(stage);
    stage.run(0.5);
    near(stage.fov(), 60.0 - 12.0, 0.01);
    stage.orbit().set_shot(Shot::Follow);
    stage.run(1.0);
    near(stage.fov(), 60.0, 1e-4);
}

#[test]
fn a_lock_on_follows_a_node_until_that_goes() {
    let mut stage = Stage::on_floor(PlayerBuilder::new());
    let enemy = npc().at(vec3(9.0, 0.0, 0.0)).build(stage.graph()).body;
    *stage.orbit().lock_on = enemy;
    stage.run(2.0);
    let Shot::LockOn(chest) = stage.orbit().core().shot else { panic!() };
    near_point(chest, vec3(9.0, 0.7 * 1.8, 0.0), 0.01);
    assert!(stage.view().x > 0.9);
    stage.graph().remove_node(enemy);
    stage.run(0.1);
    assert_eq!(stage.orbit().core().shot, Shot::Follow);
}

/// Makes a zone of the floor from z = 3 to 9, whose viewpoint is at +X and looks back along that.
pub fn add_zone(graph: &mut Graph, view: ZoneView, priority: i32) {
    let zone = block(graph, Stuff::Box, [-9.0, 0.0, 3.0], [9.0, 3.0, 9.0]);
    let viewpoint = PivotBuilder::new(BaseBuilder::new()).build(graph).transmute::<Node>();
    graph[viewpoint].set_position_xyz(7.0, 2.0, 6.0);
    graph[viewpoint].set_rotation(Quat::from_rotation_arc(Vec3::Z, Vec3::NEG_X).into());
    let mut script = CameraZone::new(view, viewpoint);
    (*script.priority, *script.distance) = (priority, 9.0);
    graph[zone.collider].set_is_sensor(true);
    graph[zone.body].add_script(script);
}

#[rstest]
#[case(ZoneView::Fixed, vec3(7.0, 2.0, 6.0))]
#[case(ZoneView::Angle, vec3(9.0, 1.53, 5.0))]
#[case(ZoneView::Distance, vec3(0.0, 1.53 + 9.0 * 0.2756, 5.0 - 9.0 * 0.9613))]
fn the_foremost_zone_has_the_view_while_the_character_is_in_it(
    #[case] view: ZoneView,
    #[case] eye: Vec3,
) {
    let mut stage = Stage::on_floor(PlayerBuilder::new());
    for it in [(ZoneView::Tracking, 0), (view, 1), (ZoneView::Tracking, -1)] {
        add_zone(stage.graph(), it.0, it.1);
    }
    stage.run(0.2);
    stage.character().teleport(Vec3::Z * 5.0, Vec3::Z);
    stage.run(4.0);
    near_point(stage.place(stage.player.camera), eye, 0.05);
    stage.character().teleport(Vec3::Z * 2.0, Vec3::Z);
    stage.run(4.0);
    near(stage.place(stage.player.camera).distance(vec3(0.0, 1.53, 2.0)), 5.0, 0.05);
}

#[test]
fn a_zone_with_no_viewpoint_says_so() {
    let mut stage = Stage::on_floor(PlayerBuilder::new());
    let zone = block(stage.graph(), Stuff::Box, [5.0; 3], [6.0; 3]).body;
    stage.graph()[zone].add_script(CameraZone::default());
    let lines = logged(|| stage.run(0.2));
    assert!(lines.len() == 1 && lines[0].contains("Set its Viewpoint"), "{lines:?}");
}

#[test]
fn a_preset_takes_the_place_of_its_settings_but_cannot_undo_reduced_motion() {
    let (mut camera, preset) =
        (OrbitCamera::default(), |text: &str| Preset::parse(text.as_bytes()));
    (*camera.distance, *camera.reduce_motion) = (7.0, true);
    for (text, distance) in [("format = 1", 7.0), ("format = 1\n[camera]\ndistance = 3", 3.0)] {
        *camera.preset = Some(PresetResource::new_embedded(preset(text).unwrap()));
        assert_eq!(
            (camera.effective_settings().distance, camera.effective_settings().reduce_motion),
            (distance, true)
        );
    }
    let error = preset("format = 1\n[camera]\ndistance = -3").unwrap_err();
    assert_eq!(error.to_string(), "line 3: `camera.distance`: it is -3, but must be from 0 to 100");
}

/// Without a window, the screen is 800 by 400.
#[test]
fn fingers_walk_jump_and_look_until_a_key_is_pressed() {
    let mut stage = Stage::on_floor(PlayerBuilder::new());
    stage.run(0.2);
    let interfaces = |stage: &Stage| stage.game.engine().user_interfaces.iter().count();
    let (body, before) = (stage.player.body, interfaces(&stage));
    for (id, from, to) in [
        (1, vec2(99.0, 300.0), vec2(99.0, 240.0)),
        (2, vec2(730.0, 330.0), vec2(730.0, 330.0)),
        (3, vec2(500.0, 99.0), vec2(700.0, 99.0)),
    ] {
        stage.script::<PlayerInput>(body).feed_touch(id, TouchPhase::Started, from);
        stage.script::<PlayerInput>(body).feed_touch(id, TouchPhase::Moved, to);
    }
    stage.run(0.3);
    near_point(stage.view().with_y(0.0).normalize(), Vec3::NEG_X, 1e-3);
    assert!(stage.feet().y > 1.0 && stage.feet().x < -0.5, "{}", stage.feet());
    assert_eq!(
        (interfaces(&stage), stage.script::<PlayerInput>(body).label(input::Action::Jump).as_str()),
        (before + 1, "Jump")
    );
    stage.script::<PlayerInput>(body).feed_key(KeyCode::KeyZ, true);
    stage.run(0.1);
    assert_eq!((interfaces(&stage), stage.input().movement), (before, Vec3::ZERO));
}

/// A player that sees through its own eyes, by either camera.
fn in_first_person(is_an_orbit: bool, level: impl FnOnce(&mut Graph)) -> (Stage, Handle<Node>) {
    let (mut stage, ()) = Stage::new(PlayerBuilder::new(), level);
    let camera = *stage.controls().camera;
    if is_an_orbit {
        stage.script::<OrbitCamera>(camera).set_shot(Shot::FirstPerson);
    } else {
        let (mut eyes, body) = (FirstPersonCamera::default(), stage.player.body);
        *eyes.target = body;
        stage.graph()[camera].remove_all_scripts();
        stage.graph()[camera].add_script(eyes);
    }
    stage.run(1.5);
    (stage, camera)
}

impl Stage {
    /// The level way that a `camera` looks.
    fn bearing(&self, camera: Handle<Node>) -> Vec3 {
        (world_pose(self.game.graph(), camera).rotation * Vec3::Z).with_y(0.0).normalize()
    }
}

#[rstest]
fn eyes_take_the_heading_of_a_teleport(
    #[values(false, true)] is_an_orbit: bool,
    #[values(1.0, 20.0)] far: f32,
) {
    let (mut stage, camera) = in_first_person(is_an_orbit, |graph| _ = floor(graph));
    stage.character().teleport(Vec3::Z * far, Vec3::X);
    stage.run(0.5);
    near_point(stage.bearing(camera), Vec3::X, 1e-3);
    near_point(stage.character().heading(), Vec3::X, 1e-3);
}

#[rstest]
fn eyes_turn_with_a_turntable(#[values(false, true)] is_an_orbit: bool) {
    let (mut stage, camera) = in_first_person(is_an_orbit, |graph| {
        let (deck, mut mover) = (floor(graph).body, PlatformMover::default());
        *mover.spin = (Vec3::Y * 45.0).into();
        graph[deck].add_script(mover);
    });
    let before = stage.bearing(camera);
    stage.run(2.0);
    near_point(stage.bearing(camera), Vec3::Y.cross(before), 0.01);
}
