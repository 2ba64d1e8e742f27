//! The player prefab.

use demo::prelude::*;
use demo::scripts::{Dust, LandingMark, Referee, Sounds, Stride};
use fyrox::asset::manager::ResourceManager;
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::animation::AnimationPlayer;
use fyrox::scene::animation::absm::prelude as absm;
use fyrox::scene::decal::DecalBuilder;
use fyrox_adapter::{Animator, DebugOverlay, LimbIk, OrbitCamera, PlayerBuilder};

use crate::{Outcome, load};

/// An instance of the figure, with what animates it.
pub fn figure(scene: &mut Scene, resources: &ResourceManager) -> Outcome<Handle<Node>> {
    let model = load::<Model>(resources, "data/figure.glb")?.instantiate(scene);
    let graph = &mut scene.graph;
    let named = |name: &str| {
        graph
            .find_by_name(model, name)
            .map(|(node, _)| node)
            .ok_or(format!("the figure has no {name}"))
    };
    let mut limbs = LimbIk::default();
    (*limbs.left_wrist, *limbs.right_wrist) = (named("LeftWrist")?, named("RightWrist")?);
    (*limbs.left_ankle, *limbs.right_ankle, *limbs.hips) =
        (named("LeftAnkle")?, named("RightAnkle")?, named("Hips")?);
    let player = named("AnimationPlayer")?;

    let machine = machine(graph.try_get_of_type(player)?)?;
    let base = BaseBuilder::new()
        .with_name("Animation")
        .with_script(Animator::default())
        .with_script(Stride { player })
        .with_script(limbs);
    let machine = absm::AnimationBlendingStateMachineBuilder::new(base)
        .with_machine(machine)
        .with_animation_player(player.transmute())
        .build(graph);
    graph.link_nodes(machine, model);

    Ok(model)
}

/// One blend, with an input for each state in the order of their indices.
fn machine(player: &AnimationPlayer) -> Outcome<absm::Machine> {
    let mut machine = absm::Machine::new();
    let layer = &mut machine.layers_mut()[0];
    let mut inputs = Vec::new();
    for state in State::NAMES {
        let (clip, _) = player
            .animations()
            .find_by_name_ref(state)
            .ok_or(format!("the figure has no clip {state}"))?;
        inputs.push(absm::IndexedBlendInput {
            blend_time: 0.12,
            pose_source: layer.add_node(absm::PoseNode::make_play_animation(clip)),
        });
    }
    let blend =
        layer.add_node(absm::PoseNode::make_blend_animations_by_index("state".to_owned(), inputs));
    let state = layer.add_state(absm::State::new("By state", blend));
    layer.nodes_mut().iter_mut().for_each(|node| node.parent_state = state);
    layer.set_entry_state(state);
    Ok(machine)
}

pub fn player(resources: &ResourceManager) -> Outcome<Scene> {
    let mut scene = Scene::new();
    let figure = figure(&mut scene, resources)?;
    let graph = &mut scene.graph;
    let player = PlayerBuilder::new().with_model(figure).build(graph);
    let character = graph.try_get_script_of_mut::<Character>(player.body)?;
    *character.preset = Some(load(resources, "data/explorer.clamber")?);
    *character.hang_offset = Vector3::new(0.0, 0.09, 0.07);
    let camera = graph.try_get_script_of_mut::<OrbitCamera>(player.camera)?;
    (*camera.distance, *camera.follow_speed) = (5.5, 35.0);

    let body = &mut graph[player.body];
    body.add_script(Referee::default());
    body.add_script(Dust::default());
    body.add_script(Sounds::default());
    body.add_script(DebugOverlay::default());
    let mark =
        DecalBuilder::new(BaseBuilder::new().with_name("Landing Mark").with_script(LandingMark));
    let mark = mark
        .with_diffuse_texture(load(resources, "data/landing_mark.tga")?)
        .with_layer(1)
        .build(graph);
    graph[mark].set_scale_xyz(0.85, 0.1, 0.85);
    graph.link_nodes(mark, player.body);
    Ok(scene)
}
