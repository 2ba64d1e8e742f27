//! The Humanoid leaves alone all of a model that it does not pose.

use fyrox::generic_animation::container::{TrackDataContainer, TrackValueKind};
use fyrox::generic_animation::value::{ValueBinding, ValueType};
use fyrox::graph::SceneGraphNode;
use fyrox::scene::animation::prelude::Track;
use fyrox::scene::light::BaseLight;
use fyrox::scene::mesh::surface::BlendShape;
use fyrox::scene::mesh::{Mesh, MeshBuilder};

use crate::puppet::*;
use crate::saving::reloaded;
use crate::stage::*;

/// The height of the head joint of a puppet that is 1.8 m tall.
const HEAD: f32 = 1.8 * 78.0 / PUPPET_HEIGHT;

/// Puts a long box on a `bone`, as far out as it is long.
fn equip(graph: &mut Graph, bone: &str, name: &str) -> Handle<Node> {
    let thing = cube(graph, vec3(4.0, 50.0, 4.0));
    graph[thing].set_name(name);
    graph[thing].set_position_xyz(0.0, 37.0, 0.0);
    graph.link_nodes(thing, graph.find_by_name_from_root(bone).unwrap().0);
    thing
}

fn armed(graph: &mut Graph) -> Handle<Node> {
    let model = puppet(graph);
    equip(graph, "hand.r", "Thing");
    model
}

impl Stage {
    fn height_of_head(&self) -> f32 {
        self.place(self.named("head")).y - self.feet().y
    }

    fn offset_of(&self, name: &str) -> Vec3 {
        (**self.game.graph()[self.named(name)].local_transform().position()).into()
    }
}

#[rstest]
fn equipment_is_no_part_of_the_body(
    #[values("head", "chest", "foot.l")] bone: &str,
    #[values("Mesh", "Hat")] name: &str,
    #[values(false, true)] from_the_start: bool,
) {
    let mut stage = Stage::wearing(|graph| {
        let model = puppet(graph);
        if from_the_start {
            equip(graph, bone, name);
        }
        model
    });
    if !from_the_start {
        equip(stage.graph(), bone, name);
    }
    for _ in 0..3 {
        stage.run(0.5);
        near(stage.height_of_head(), HEAD, 0.02);
        stage = reloaded(stage);
    }
}

#[rstest]
fn a_sword_stays_where_the_game_puts_it(#[values("hand.r", "chest", "Block")] holder: &str) {
    let mut stage = Stage::wearing(armed);
    let (sword, holder, place) = (stage.named("Thing"), stage.named(holder), vec3(1.0, 40.0, 3.0));
    stage.graph().link_nodes(sword, holder);
    stage.graph()[sword].set_position(place.into());
    stage.input().movement = Vec3::X;
    for _ in 0..2 {
        stage.run(0.3);
        assert_eq!(stage.offset_of("Thing"), place);
        stage = reloaded(stage);
    }
    stage.input().movement = Vec3::ZERO;
    stage.run(1.5);
    near(stage.height_of_head(), HEAD, 0.02);
}

#[test]
fn a_bone_keeps_the_scale_that_the_game_gives_it() {
    let mut stage = Stage::wearing(puppet);
    let head = stage.named("head");
    stage.graph()[head].set_uniform_scale(2.0);
    stage = reloaded(stage);
    stage.run(0.5);
    assert_eq!(stage.graph()[head].local_transform().scale().y, 2.0);
    near(stage.height_of_head(), HEAD, 0.02);
}

#[rstest]
fn a_scale_track_and_a_morph_track_play_and_fade_with_their_clip(
    #[values(false, true)] is_morph: bool,
) {
    let mut stage = Stage::wearing(|graph| {
        let shapes = vec![BlendShape { weight: 1.0, name: "Smile".into() }];
        let face = MeshBuilder::new(BaseBuilder::new().with_name("Face"))
            .with_blend_shapes(shapes)
            .build(graph);
        let model = puppet(graph);
        graph.link_nodes(face, graph.find_by_name(model, "head").unwrap().0);
        let weight = ValueBinding::Property {
            name: "blend_shapes[0].weight".into(),
            value_type: ValueType::F32,
        };
        let track = if is_morph {
            Track::new(TrackDataContainer::new(TrackValueKind::Real), weight)
        } else {
            Track::new_scale()
        };
        add_clip(graph, model, "Idle", (face.to_base(), track), &[[2.0, 4.0]; 3]);
        model
    });
    let value = |stage: &Stage| {
        let face = stage.game.graph()[stage.named("Face")].cast::<Mesh>().unwrap();
        if is_morph { face.blend_shapes()[0].weight } else { face.local_transform().scale().y }
    };
    stage.run(0.3);
    let before = value(&stage);
    stage.run(0.25);
    near(value(&stage) - before, 0.5, 1e-3);
    stage = reloaded(stage);
    stage.input().movement = Vec3::Z;
    stage.run(1.0);
    assert_eq!(value(&stage), 1.0);
}

#[rstest]
fn what_is_no_humanoid_stands_as_it_was_turned(#[values(0.0, 70.0)] yaw: f32) {
    let turn = Quat::from_rotation_y(yaw.to_radians()) * Quat::from_rotation_x(-90f32.to_radians());
    let stage = Stage::wearing(|graph| {
        let barrel = cube(graph, vec3(1.0, 1.0, 3.0));
        let model = PivotBuilder::new(BaseBuilder::new().with_name("Barrel").with_child(barrel))
            .build(graph);
        graph[model].set_rotation(turn.into());
        model.to_base()
    });
    let pose = world_pose(stage.game.graph(), stage.named("Barrel"));
    near(pose.rotation.angle_between(turn), 0.0, 1e-3);
    near(pose.position.y, 0.9, 1e-3);
}

#[test]
fn a_modifier_never_reaches_the_saved_height() {
    let mut stage = Stage::wearing(puppet);
    *stage.script::<Humanoid>(stage.player.body).fit = Fit::BodyToModel;
    stage.character().add_modifier(Modifier::scale(|it| &mut it.body.height, 0.5));
    stage.run(0.2);
    stage = reloaded(stage);
    stage.run(0.2);
    near(*stage.character().settings.body.height, 1.8, 1e-4);
}

#[test]
fn a_model_that_is_taken_off_in_a_crouch_stands_when_it_is_put_on_again() {
    let mut stage = Stage::wearing(puppet);
    let (first, second, Player { body, skin, .. }) =
        (stage.named("Puppet"), puppet(stage.graph()), stage.player);
    stage.graph().link_nodes(second, skin);
    stage.character().settings.crouch.enabled = true.into();
    for (model, crouches) in [(first, true), (second, false), (first, false)] {
        *stage.script::<Humanoid>(body).model = model;
        stage.input().crouch = crouches;
        assert_eq!(logged(|| stage.run(1.0)), [""; 0]);
    }
    near(stage.height_of_head(), HEAD, 0.02);
}

#[test]
fn the_rider_of_a_platform_that_goes_home_is_drawn_where_it_is() {
    let mut stage = Stage::wearing(puppet);
    stage.prop(false, [-1.0, 29.5, -1.0], [1.0, 30.0, 1.0], FallingPlatform::default());
    stage.run(0.1);
    stage.character().teleport(Vec3::Y * 30.0, Vec3::Z);
    stage.run(0.3);
    stage.watch(3.0, |stage| assert!(stage.height_of_head() < 2.0, "{}", stage.height_of_head()));
}

#[rstest]
fn a_first_player_has_a_sun_until_the_game_brings_a_light(
    #[values(&[][..], &["Spot"])] spots: &[&str],
) {
    let mut game = Headless::new(Scene::new());
    for name in spots {
        let spot = fyrox::scene::light::BaseLightBuilder::new(BaseBuilder::new().with_name(name));
        fyrox::scene::light::spot::SpotLightBuilder::new(spot).build(game.graph_mut());
    }
    let model = puppet(game.graph_mut());
    make_playable(game.graph_mut(), model);
    let lights = |game: &mut Headless| {
        game.step(DT);
        Vec::from_iter(
            game.graph()
                .linear_iter()
                .filter(|it| it.component_ref::<BaseLight>().is_some())
                .map(|it| it.name_owned()),
        )
    };
    assert_eq!(lights(&mut game), [spots, &["Sun"]].concat());
    let lamp = fyrox::scene::light::BaseLightBuilder::new(BaseBuilder::new().with_name("Lamp"));
    fyrox::scene::light::point::PointLightBuilder::new(lamp).build(game.graph_mut());
    assert_eq!(lights(&mut game), [spots, &["Lamp"]].concat());
}
