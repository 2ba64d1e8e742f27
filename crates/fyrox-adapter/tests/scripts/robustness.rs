//! Wrong set-ups, bad values, and nodes that go away.

use fyrox::core::algebra::Vector3;
use fyrox::core::reflect::prelude::*;

use crate::stage::*;

#[rstest]
#[case::no_collider(|stage: &mut Stage| { let node = stage.player.collider; stage.graph().remove_node(node) }, "\"NPC\" has no collider. Add a Collider")]
#[case::no_skin(|stage: &mut Stage| *stage.character().skin = Handle::NONE, "\"NPC\" has no skin")]
#[case::no_body(|stage: &mut Stage| on_a_pivot(stage, Character::default()), "\"Stray\" is not a rigid body. Move")]
#[case::a_floater_with_no_body(|stage: &mut Stage| on_a_pivot(stage, FloatingBody::default()), "\"Stray\" is not a rigid body")]
#[case::a_mover_with_no_body(|stage: &mut Stage| on_a_pivot(stage, PlatformMover::default()), "\"Stray\" is not a rigid body")]
#[case::input_with_no_character(|stage: &mut Stage| on_a_pivot(stage, PlayerInput::default()), "\"Stray\" finds no character")]
#[case::a_camera_with_no_target(|stage: &mut Stage| on_a_pivot(stage, OrbitCamera::default()), "\"Stray\" has no target")]
#[case::a_bad_setting(|stage: &mut Stage| *stage.character().settings.air.gravity = f32::NAN, "On \"NPC\", `air.gravity` is NaN")]
fn a_mistake_is_logged_once_and_the_game_goes_on(
    #[case] spoil: fn(&mut Stage),
    #[case] message: &str,
) {
    let mut stage = Stage::on_floor(npc());
    spoil(&mut stage);
    let log = logged(|| stage.run(0.5));
    assert!(log.len() == 1 && log[0].contains(message), "{log:?}");
    near_point(stage.feet(), Vec3::ZERO, 0.001);
}

fn on_a_pivot(stage: &mut Stage, script: impl fyrox::script::ScriptTrait) {
    PivotBuilder::new(BaseBuilder::new().with_name("Stray").with_script(script))
        .build(stage.graph());
}

/// A player that hangs from a moving platform, climbs it and walks on.
fn busy_stage() -> Stage {
    let (mut stage, wall) = Stage::dropped(PlayerBuilder::new(), Stuff::Mesh);
    let (Player { body, skin, camera, collider, .. }, graph) = (stage.player, stage.graph());
    let mut marker = SurfaceMarker::default();
    *marker.adopts_anchor = true;
    graph[wall.body].add_script(marker);
    graph[wall.body].add_script(PlatformMover::through([Vec3::X], 1.0));
    let wrist = (0..3).fold(skin, |parent, _| {
        let bone: Handle<Node> = PivotBuilder::new(BaseBuilder::new()).build(graph).transmute();
        graph.link_nodes(bone, parent);
        graph[bone].set_position(Vector3::y() * 0.6);
        bone
    });
    let (mut limbs, mut overlay, mut orbit) =
        (LimbIk::default(), DebugOverlay::default(), OrbitCamera::default());
    (*limbs.left_wrist, *limbs.left_ankle, *limbs.hips, *overlay.shown, *orbit.target) =
        (wrist, wrist, skin, true, body);
    graph[skin].add_script(limbs);
    graph[collider].add_script(Animator::default());
    graph[camera].add_script(overlay);
    on_a_pivot(&mut stage, orbit);
    on_a_pivot(&mut stage, FirstPersonCamera::default());
    stage.script::<PlayerInput>(body).feed_key(fyrox::gui::message::KeyCode::KeyW, true);
    stage
}

#[track_caller]
fn assert_finite(graph: &Graph) {
    graph.linear_iter().for_each(|node| {
        assert!(node.global_transform().iter().all(|number| number.is_finite()), "{}", node.name())
    });
}

#[rstest]
fn any_node_can_go_at_any_moment(
    #[values(0.0, 0.05, 0.3, 0.8, 1.6)] seconds: f32,
    #[values(true, false)] deletes: bool,
) {
    for index in 1..busy_stage().graph().capacity() + 1 {
        let mut stage = busy_stage();
        stage.run(seconds);
        let node = stage.graph().handle_from_index(index);
        if !stage.graph().is_valid_handle(node) {
            continue;
        }
        if deletes {
            stage.graph().remove_node(node);
        } else {
            stage.graph()[node].set_enabled(false);
            stage.run(0.2);
            stage.graph()[node].set_enabled(true);
        }
        stage.run(0.3);
        assert_finite(stage.graph());
    }
}

#[rstest]
fn any_number_in_any_field_of_any_script_is_harmless(
    #[values(0.0, -1.0, 1e30, f32::INFINITY, f32::NAN)] value: f32,
) {
    spoil_each_script(busy_stage, value);
    for (index, make) in crate::life::plays::ALL.iter().enumerate() {
        println!("play {index}");
        spoil_each_script(|| make().stage, value);
    }
}

/// Makes one pass for each script, since a broken body would hide a broken camera.
fn spoil_each_script(make: impl Fn() -> Stage, value: f32) {
    let started = || {
        let mut stage = make();
        stage.run(0.3);
        stage
    };
    let scripts: Vec<_> = started()
        .graph()
        .pair_iter()
        .flat_map(|(handle, node)| (0..node.script_count()).map(move |index| (handle, index)))
        .collect();
    for (node, index) in scripts {
        let mut stage = started();
        let script: &mut dyn Reflect = stage.graph()[node].script_mut(index).unwrap();
        script.apply_recursively_mut(
            &mut |field| {
                field.downcast_mut::<f32>(&mut |number| {
                    if let Some(number) = number {
                        *number = value;
                    }
                })
            },
            &[],
        );
        script.apply_recursively_mut(
            &mut |field| {
                field.downcast_mut::<Vector3<f32>>(&mut |vector| {
                    if let Some(vector) = vector {
                        vector.fill(value);
                    }
                })
            },
            &[],
        );
        stage.watch(1.0, |stage| assert_finite(stage.graph()));
    }
}
