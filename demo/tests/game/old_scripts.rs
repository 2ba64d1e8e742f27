//! The scripts of release 0.1.0, which become today's props.

use demo::level::Level;
use demo::scripts::{Crumble, Ladder, Planet, Puncher, Referee};
use fyrox::scene::collider::{ColliderBuilder, ColliderShape};
use fyrox::scene::pivot::PivotBuilder;
use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};

use crate::stage::*;

/// High over the playground, and clear of it.
const CENTRE: Vec3 = vec3(0.0, 200.0, 0.0);

fn body(stage: &mut Stage, shape: ColliderShape, offset: Vec3) -> Handle<Node> {
    let graph = stage.game.graph_mut();
    let collider = ColliderBuilder::new(BaseBuilder::new()).with_shape(shape).build(graph);
    let body = RigidBodyBuilder::new(BaseBuilder::new().with_child(collider));
    let body = body.with_body_type(RigidBodyType::Static).build(graph);
    graph[body].set_position((CENTRE + offset).into());
    body.to_base()
}

/// Has a new referee start, as when a scene is loaded, with the player at an `offset` from the centre.
fn start(stage: &mut Stage, offset: Vec3) {
    stage.game.graph_mut()[stage.player].add_script(Referee::default());
    stage.run(0.1);
    stage.put(CENTRE + offset, Vec3::Z, 0.1);
}

fn on_a_slab() -> (Stage, Handle<Node>) {
    let mut stage = Stage::new(Level::Playground);
    let slab = body(&mut stage, ColliderShape::cuboid(20.0, 0.5, 20.0), Vec3::NEG_Y * 0.5);
    (stage, slab)
}

#[test]
fn a_crumbling_slab_gives_way() {
    let (mut stage, slab) = on_a_slab();
    stage.game.graph_mut()[slab].add_script(Crumble::default());
    start(&mut stage, Vec3::ZERO);
    stage.run(0.6);
    assert_eq!(stage.character().state(), State::Idle);
    stage.run(0.8);
    assert_eq!(stage.character().state(), State::Fall);
    assert!(!stage.game.graph()[slab].has_script::<Crumble>());
}

#[test]
fn a_ladder_leads_to_its_top() {
    let (mut stage, _) = on_a_slab();
    body(&mut stage, ColliderShape::cuboid(2.0, 2.5, 9.0), vec3(0.0, 2.5, 10.0));
    let foot = PivotBuilder::new(BaseBuilder::new().with_script(Ladder { height: 5.0 }))
        .build(stage.game.graph_mut());
    stage.game.graph_mut()[foot].set_position((CENTRE + Vec3::Z * 0.9).into());
    start(&mut stage, Vec3::ZERO);
    (stage.character().input_mut().movement, stage.character().input_mut().ascend) = (Vec3::Z, 1.0);
    stage.run(4.0);
    assert!((stage.feet().y - CENTRE.y - 5.0).abs() < 0.01, "{}", stage.feet());
}

#[test]
fn a_planet_is_stood_on_from_the_side() {
    let mut stage = Stage::new(Level::Playground);
    let planet = body(&mut stage, ColliderShape::ball(3.0), Vec3::ZERO);
    stage.game.graph_mut()[planet].add_script(Planet { radius: 5.6 });
    start(&mut stage, Vec3::X * 4.0);
    stage.run(2.0);
    assert!(stage.character().is_grounded() && stage.feet().x > 2.5, "{}", stage.feet());
}

#[test]
fn a_puncher_knocks_back() {
    let (mut stage, _) = on_a_slab();
    let puncher = body(&mut stage, ColliderShape::ball(0.6), vec3(0.0, 0.8, 3.0));
    stage.game.graph_mut()[puncher].add_script(Puncher { radius: 1.05, speed: 9.0 });
    start(&mut stage, Vec3::ZERO);
    stage.character().input_mut().movement = Vec3::Z;
    let mut fastest_back = 0.0f32;
    stage.watch(1.0, |stage| fastest_back = fastest_back.max(-stage.character().velocity().z));
    assert!((fastest_back - 9.0).abs() < 0.01, "{fastest_back}");
}
