//! Characters that game code drives: each runs at a wall of its own, and gets over it if it can.

use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::{ColliderBuilder, ColliderShape};
use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};
use fyrox_adapter::engine::{Headless, world_pose};
use fyrox_adapter::glam::{Vec3, vec3};
use fyrox_adapter::{Character, Input, PlayerBuilder, State};

fn add_block(scene: &mut Scene, centre: Vec3, half: Vec3) {
    let collider = ColliderBuilder::new(BaseBuilder::new())
        .with_shape(ColliderShape::cuboid(half.x, half.y, half.z));
    let body =
        RigidBodyBuilder::new(BaseBuilder::new().with_child(collider.build(&mut scene.graph)));
    let body = body.with_body_type(RigidBodyType::Static).build(&mut scene.graph);
    scene.graph[body].set_position(centre.into());
}

fn main() {
    fyrox::core::log::Log::set_log_info(false);
    let mut scene = Scene::new();
    add_block(&mut scene, vec3(0.0, -0.5, 0.0), vec3(40.0, 0.5, 40.0));
    let npcs = [0.4, 1.2, 2.4, 3.6].map(|height| {
        add_block(
            &mut scene,
            vec3(5.0 * height, height / 2.0, 22.0),
            vec3(1.5, height / 2.0, 20.0),
        );
        (height, PlayerBuilder::new().npc().at(Vec3::X * 5.0 * height).build(&mut scene.graph).body)
    });

    let mut game = Headless::new(scene);
    for _ in 0..240 {
        for (_, body) in npcs {
            let character =
                game.graph_mut()[body].try_get_script_mut::<Character>().expect("an NPC has one");
            let mut input = Input::moving(Vec3::Z);
            input.jump = matches!(character.state(), State::Idle | State::Jump);
            input.climb = true;
            *character.input_mut() = input;
        }
        game.step(1.0 / 60.0);
    }
    for (height, body) in npcs {
        println!(
            "At a wall of {height} m, the NPC got to {:.1}.",
            world_pose(game.graph(), body).position
        );
    }
}
