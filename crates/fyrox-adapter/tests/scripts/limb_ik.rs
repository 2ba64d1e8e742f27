//! Limb IK on a model that has no Humanoid.

use crate::stage::*;

/// Hangs a character whose one arm is bent at its side, and returns the wrist.
fn one_armed(blend_seconds: f32) -> (Stage, Handle<Node>) {
    let (mut stage, _) = Stage::hanging(npc());
    let bones = [vec3(0.2, 1.5, 0.0), vec3(0.0, -0.35, 0.0), vec3(0.0, -0.2, 0.25)];
    let wrist = bones.into_iter().fold(stage.player.skin, |parent, offset| {
        let bone: Handle<Node> =
            PivotBuilder::new(BaseBuilder::new()).build(stage.graph()).to_base();
        stage.graph().link_nodes(bone, parent);
        stage.graph()[bone].set_position(offset.into());
        bone
    });
    let (mut limbs, skin) = (LimbIk::default(), stage.player.skin);
    (*limbs.left_wrist, *limbs.blend_seconds) = (wrist, blend_seconds);
    stage.graph()[skin].add_script(limbs);
    stage.run(1.0);
    (stage, wrist)
}

#[test]
fn a_wrist_lies_on_the_lip_and_goes_back_to_its_clip() {
    let (mut stage, wrist) = one_armed(0.1);
    let skin = stage.player.skin;
    let target = stage.script::<LimbIk>(skin).wrist_targets()[0].unwrap();
    near(target.y, TOP + 0.02, 0.002);
    near(target.z, FACE, 0.08);
    near_point(stage.place(wrist), target, 0.002);
    stage.input().release = true;
    stage.until(State::Idle);
    let on_skin = world_pose(stage.game.graph(), skin).to_local(stage.place(wrist));
    near_point(on_skin, vec3(0.2, 0.95, 0.25), 0.002);
}

/// Beside a fast train the body is put in its next place at once, and the picture is held back.
#[test]
fn a_train_that_passes_does_not_move_a_wrist_that_lets_go() {
    let [near_by, far_off] = [0.3, 9.0].map(|behind| {
        let (mut stage, wrist) = one_armed(0.5);
        let train =
            block(stage.graph(), Stuff::Box, [-30.0, 0.0, -behind - 2.0], [0.0, 9.0, -behind]);
        let body = stage.graph()[train.body].as_rigid_body_mut();
        body.set_body_type(RigidBodyType::KinematicPositionBased);
        body.set_position_xyz(-10.0, 0.0, 0.0);
        let (mut drawn, mut was_put, mut time) = (Vec::new(), false, 0.0);
        stage.watch(1.1, |stage| {
            time += DT;
            stage.graph()[train.body].set_position_xyz(20.0 * time - 10.0, 0.0, 0.0);
            stage.input().release = time > 0.7;
            was_put |= stage.character().command().is_some_and(|it| it.relocate);
            drawn.push(Vec3::from(stage.graph()[wrist].global_position()));
        });
        (drawn, was_put)
    });
    assert_eq!([near_by.1, far_off.1], [true, false]);
    near_by.0.into_iter().zip(far_off.0).for_each(|(a, b)| near_point(a, b, 0.005));
}
