//! A model that is made playable on a solid level, with a companion. It hangs from a wall until
//! the last build of this library runs. Then it shimmies and climbs, and its companion comes after it.

use fyrox::core::algebra::Matrix4;
use fyrox::core::futures::executor::block_on;
use fyrox::core::pool::Handle;
use fyrox::core::reflect::prelude::*;
use fyrox::core::visitor::prelude::*;
use fyrox::plugin::error::GameResult;
use fyrox::plugin::{Plugin, PluginContext, PluginRegistrationContext};
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::node::Node;
use fyrox_adapter::engine::world_pose;
use fyrox_adapter::glam::{Vec3, vec3};
use fyrox_adapter::{Character, Follower, Input, PlayerBuilder, PlayerInput, Preset, State};

/// The test rewrites this line, to count down.
const BUILDS_TO_COME: u32 = 0;
const TOP: f32 = 2.4;

#[unsafe(no_mangle)]
pub fn fyrox_plugin() -> Box<dyn Plugin> {
    Box::new(Game::default())
}

#[derive(Debug, Default, Reflect, Visit)]
#[reflect(non_cloneable)]
pub struct Game {
    scene: Handle<Scene>,
    player: Handle<Node>,
    companion: Handle<Node>,
    has_hung: bool,
    #[visit(skip)]
    ticks_in_this_build: u32,
}

fn add_block(scene: &mut Scene, centre: Vec3, size: Vec3) {
    let cube = SurfaceData::make_cube(Matrix4::new_nonuniform_scaling(&size.into()));
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(cube)).build();
    let mesh =
        MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]).build(&mut scene.graph);
    scene.graph[mesh].set_position(centre.into());
    fyrox_adapter::make_solid(&mut scene.graph, mesh.to_base()).unwrap();
}

impl Plugin for Game {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        fyrox_adapter::register(&context);
        Ok(())
    }

    fn init(&mut self, _: Option<&str>, context: PluginContext) -> GameResult {
        let (mut scene, resources) = (Scene::new(), context.resource_manager);
        add_block(&mut scene, vec3(0.0, -0.5, 0.0), vec3(20.0, 1.0, 20.0));
        add_block(&mut scene, vec3(0.0, TOP / 2.0, 4.4), vec3(10.0, TOP, 8.0));
        let model = block_on(resources.request::<Model>("data/model.glb")).unwrap();
        let [figure, twin] = [(); 2].map(|()| model.instantiate(&mut scene));
        let graph = &mut scene.graph;
        self.player = fyrox_adapter::make_playable(graph, figure).body;
        *graph.try_get_script_of_mut::<PlayerInput>(self.player)?.enabled = false;
        *graph.try_get_script_of_mut::<Character>(self.player)?.preset =
            Some(block_on(resources.request::<Preset>("data/classic.clamber")).unwrap());
        let mut follower = Follower::companion();
        *follower.target = self.player;
        let companion = PlayerBuilder::new().at(Vec3::NEG_Z * 4.0).with_humanoid(twin);
        self.companion = companion.with_follower(follower).build(graph).body;
        self.scene = context.scenes.add(scene);
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        fyrox_adapter::update(context);
        self.ticks_in_this_build += 1;
        let graph = &mut context.scenes[self.scene].graph;
        let [feet, companion] =
            [self.player, self.companion].map(|it| world_pose(graph, it).position);
        let character = graph.try_get_script_of_mut::<Character>(self.player).unwrap();
        assert!(!character.effective_settings().run.enabled, "the preset is not in force");
        let (state, mut input) = (character.state(), Input::default());
        self.has_hung |= state == State::Hang;
        if !self.has_hung {
            input.jump = self.ticks_in_this_build > 30;
        } else if BUILDS_TO_COME > 0 || self.ticks_in_this_build < 120 {
            assert_eq!(state, State::Hang);
            if self.ticks_in_this_build % 60 == 0 {
                println!("hanging at {feet:.2}, with {BUILDS_TO_COME} builds to come");
            }
        } else if state == State::Hang {
            (input.shimmy, input.climb) = (1.0, feet.x < -1.0);
        } else if feet.z < 6.0 {
            input.movement = Vec3::Z;
        } else if companion.y > TOP - 0.05 {
            println!("both are on top, at {feet:.2} and {companion:.2}");
            context.loop_controller.exit();
        }
        *character.input_mut() = input;
        Ok(())
    }
}
