//! What moves the body and what stops it: blows, catches and its type.

use super::*;

#[test]
fn blows_that_follow_a_teleport_add_up() {
    let mut stage = Stage::on_floor(npc());
    stage.character().teleport(Vec3::Y * 20.0, Vec3::Z);
    for it in [Vec3::Y * 4.0, Vec3::Y * 6.0] {
        stage.character().push(it);
    }
    near(stage.peak(1.0), 20.0 + 10.0 * 10.0 / (2.0 * GRAVITY), 0.01);
}

#[test]
fn it_tells_how_fast_it_fell_into_a_hang() {
    let mut stage = Stage::dropped(npc(), Stuff::Box).0;
    stage.character().teleport(HANGING + Vec3::Y * 18.0, Vec3::Z);
    stage.until(State::Hang);
    stage.run(0.5);
    near(stage.character().caught_speed(), (2.0 * GRAVITY * 18.0).sqrt(), 1.0);
}

#[rstest]
fn the_body_can_become_kinematic_and_dynamic_again_in_a_stride(
    #[values(false, true)] ends_dynamic: bool,
) {
    let mut stage = Stage::on_floor(npc());
    stage.input().movement = Vec3::Z;
    stage.run(0.5);
    let start = stage.feet();
    for is_kinematic in [true, !ends_dynamic] {
        stage.character().kinematic.set_value_and_mark_modified(is_kinematic);
        stage.run(0.5);
    }
    near_point(stage.feet(), start + Vec3::Z * 5.0, 0.002);
    let body = stage.game.graph()[stage.player.body].as_rigid_body();
    assert_eq!(body.body_type() == RigidBodyType::Dynamic, ends_dynamic);
}

#[test]
fn a_kinematic_character_is_no_platform_to_another() {
    let mut stage = Stage::on_floor(npc());
    let other = npc().kinematic().at(Vec3::Z * -3.0).build(stage.graph()).body;
    stage.script::<Character>(other).input_mut().movement = Vec3::Z;
    stage.run(2.0);
    near_point(stage.feet(), Vec3::ZERO, 0.05);
    assert!(stage.place(other).distance(stage.feet()) > 0.59);
}

#[test]
fn a_mantle_tells_the_speed_of_the_fall_that_it_ends() {
    let mut stage = Stage::on_floor(npc());
    block(stage.graph(), Stuff::Box, [-3.0, 0.0, FACE], [3.0, 1.4, 9.0]);
    stage.character().teleport(Vec3::Y * 19.0, Vec3::Z);
    stage.watch(1.5, |stage| {
        if stage.feet().y < 1.4 {
            (stage.input().movement, stage.input().climb) = (Vec3::Z, true);
        }
    });
    assert_eq!(stage.character().state(), State::Climb);
    near(stage.character().caught_speed(), (2.0 * GRAVITY * 18.0).sqrt(), 1.0);
}

/// Beside such a train the body is put in its next place at once, and is not moved there by physics.
#[rstest]
fn a_walk_is_drawn_evenly_while_a_fast_train_passes(#[values(false, true)] has_figure: bool) {
    let mut stage = if has_figure { Stage::wearing(puppet) } else { Stage::on_floor(npc()) };
    let train = block(stage.graph(), Stuff::Box, [0.35, 0.0, -9.0], [2.0, 2.0, 0.0]).body;
    stage.graph()[train].as_rigid_body_mut().set_body_type(RigidBodyType::KinematicPositionBased);
    let (camera, body) = (cube(stage.graph(), Vec3::ONE), stage.player.body);
    stage.graph()[camera].add_script(FirstPersonCamera::default());
    stage.graph().link_nodes(camera, body);
    stage.input().movement = Vec3::Z;
    let (mut last, mut was_put, mut time) = (None, false, 0.0);
    stage.watch(2.0, |stage| {
        time += DT;
        stage.graph()[train].set_position_xyz(0.0, 0.0, 20.0 * (time - 0.9));
        was_put |= stage.character().command().is_some_and(|it| it.relocate);
        let model = stage.game.graph()[stage.player.skin].children().first().copied();
        let drawn = [model.unwrap_or(stage.player.skin), camera]
            .map(|it| stage.graph()[it].global_position().z);
        if let Some(before) = last.replace(drawn).filter(|_| time > 0.6) {
            (0..2).for_each(|it| near(drawn[it] - before[it], 5.0 * DT, 1e-3));
        }
    });
    assert!(was_put);
}
