//! Dynamic bodies in volumes and lanes.

use fyrox::scene::collider::{BitMask, InteractionGroups};
use fyrox::scene::joint::{BallJoint, JointBuilder, JointParams};

use crate::stage::*;

/// A dynamic cube whose origin is its middle.
pub fn cargo(graph: &mut Graph, middle: Vec3, side: f32, density: f32) -> Block {
    let cargo = block(graph, Stuff::Box, [-side / 2.0; 3], [side / 2.0; 3]);
    graph[cargo.collider].set_density(Some(density));
    graph[cargo.body].set_position(middle.into());
    graph[cargo.body].as_rigid_body_mut().set_body_type(RigidBodyType::Dynamic);
    graph[cargo.body].as_rigid_body_mut().set_mass(0.0);
    cargo
}

#[rstest]
#[case::it_meets_the_water(u32::MAX, 3.0 + 0.5 - 0.15, 1.0)]
#[case::its_groups_do_not(!2, 0.5, 0.0)]
fn a_crate_floats_down_a_river(#[case] filter: u32, #[case] height: f32, #[case] speed: f32) {
    let (mut stage, mut river) = (Stage::on_floor(npc()), Volume::water());
    *river.flow = Vec3::Z.into();
    let water = stage.prop(true, [2.0, 0.0, -20.0], [8.0, 3.0, 20.0], river).collider;
    stage.graph()[water]
        .set_collision_groups(InteractionGroups::new(BitMask(2), BitMask(u32::MAX)));
    let cargo = cargo(stage.graph(), vec3(5.0, 2.0, -10.0), 1.0, 150.0);
    stage.graph()[cargo.collider]
        .set_collision_groups(InteractionGroups::new(BitMask(1), BitMask(filter)));
    stage.run(8.0);
    let before = stage.place(cargo.body);
    stage.run(1.0);
    near_point(stage.place(cargo.body), (before + Vec3::Z * speed).with_y(height), 0.02);
}

#[test]
fn a_sleeping_crate_falls_up_when_gravity_turns() {
    let mut stage = Stage::on_floor(npc());
    block(stage.graph(), Stuff::Box, [2.0, 5.0, -3.0], [8.0, 6.0, 3.0]);
    let cargo = block(stage.graph(), Stuff::Box, [4.0, 0.0, 0.0], [5.0, 1.0, 1.0]).body;
    stage.graph()[cargo].as_rigid_body_mut().set_body_type(RigidBodyType::Dynamic);
    stage.run(4.0);
    assert!(stage.graph()[cargo].as_rigid_body().is_sleeping());
    let well =
        stage.prop(true, [2.0, -6.0, -3.0], [8.0, 6.0, 3.0], Volume::with_gravity(Pull::Down));
    stage.graph()[well.collider].set_rotation(Quat::from_rotation_x(std::f32::consts::PI).into());
    stage.run(3.0);
    near_point(stage.place(cargo), Vec3::Y * 4.0, 0.02);
}

/// What ties a crate to a beam far above it.
#[derive(Clone, Copy, PartialEq)]
enum Tie {
    Nothing,
    Joint,
    DeletedJoint,
}

#[rstest]
#[case::in_the_lane(0.2, Tie::Nothing, true)]
#[case::behind_it(2.0, Tie::Nothing, false)]
#[case::on_a_joint(0.2, Tie::Joint, false)]
#[case::cut_loose(0.2, Tie::DeletedJoint, true)]
fn a_lane_holds_the_free_bodies_that_are_in_it(
    #[case] x: f32,
    #[case] tie: Tie,
    #[case] is_held: bool,
) {
    let (mut stage, mut lane) = (Stage::on_floor(npc()), SideScroller::default());
    *lane.along = Vec3::Z.into();
    let (body, cargo) =
        (stage.player.body, cargo(stage.graph(), vec3(x, 0.5, 4.0), 1.0, 20.0).body);
    stage.graph()[body].add_script(lane);
    if tie != Tie::Nothing {
        let beam = block(stage.graph(), Stuff::Box, [-1.0, 30.0, 3.0], [1.0, 31.0, 5.0]).body;
        let joint = JointBuilder::new(BaseBuilder::new())
            .with_params(JointParams::BallJoint(BallJoint::default()));
        let joint =
            joint.with_body1(beam.transmute()).with_body2(cargo.transmute()).build(stage.graph());
        stage.graph()[joint].set_position(vec3(x, 30.0, 4.0).into());
        if tie == Tie::DeletedJoint {
            stage.run(0.5);
            stage.graph().remove_node(joint);
        }
    }
    stage.run(0.5);
    stage.graph()[cargo].as_rigid_body_mut().apply_impulse(vec3(60.0, 0.0, 0.0).into());
    stage.run(1.0);
    assert_eq!((stage.place(cargo).x - x).abs() < 0.01, is_held, "{}", stage.place(cargo));
}
