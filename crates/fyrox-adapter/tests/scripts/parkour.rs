//! The parkour moves in Fyrox, and the settings of a game's own moves.

use fyrox::core::reflect::{Reflect, ResolvePath};
use fyrox::core::variable::try_inherit_properties;
use fyrox::scene::rigidbody::RigidBodyType;
use fyrox_adapter::nav_core::News;
use fyrox_adapter::parkour_moves::{Ceiling, Roll, Swing};

use crate::saving::{load, reloaded, saved};
use crate::stage::*;

move_settings! {
    /// A steady rise, for as long as the jump button is held.
    pub struct Hover as "hover" {
        /// Whether the character hovers.
        enabled: bool = false;
        /// How fast it rises.
        speed: f32 = 2.0, 0.0, 50.0, "m/s";
    }
}

impl Move for Hover {
    type Memory = ();

    fn check(&self, now: &Situation) -> Option<Start<()>> {
        now.input.jump.then(|| Start::new(()))
    }

    fn step(&self, _: &mut (), motor: &mut Motor) -> Outcome {
        if motor.now().input.jump { motor.fly(Vec3::Y * self.speed) } else { Outcome::Finished }
    }
}

/// Hangs a rope of this `length` from an `anchor`.
pub fn rope(graph: &mut Graph, anchor: Vec3, length: f32) -> Block {
    let line = block(graph, Stuff::Box, [-0.1; 3], [0.1; 3]);
    graph[line.body].set_position(anchor.into());
    graph[line.collider].add_script(Rope::new(length));
    line
}

/// Places a link between two points, by the move with this `name`.
pub fn link(graph: &mut Graph, ends: [Vec3; 2], name: &str) -> Handle<Node> {
    let [from, to] = ends.map(|place| {
        let node: Handle<Node> = PivotBuilder::new(BaseBuilder::new()).build(graph).to_base();
        graph[node].set_position(place.into());
        node
    });
    graph[from].add_script(RouteLink::new(to, name));
    from
}

fn roll_of(character: &Character) -> Roll {
    character.effective_settings().moves.get().unwrap()
}

#[test]
fn a_registered_move_is_set_from_the_inspector_and_from_a_preset() {
    register_move(MoveKind::of::<Hover>());
    let mut stage = Stage::on_floor(npc());
    let set = |character: &mut Character, path: &str, value: Box<dyn Reflect>| {
        let mut value = Some(value);
        character
            .resolve_path_mut(path, &mut |it| _ = it.unwrap().set(value.take().unwrap()).unwrap());
    };
    set(stage.character(), "moves.hover.enabled", Box::new(true));
    set(stage.character(), "moves.hover.speed", Box::new(3f32));
    let mut stage = reloaded(stage);
    stage.input().jump = true;
    stage.run(0.5);
    near_point(stage.character().velocity(), Vec3::Y * 3.0, 0.001);
    let preset = Preset::parse(b"format = 1\n[moves.hover]\nenabled = true\nspeed = 5").unwrap();
    *stage.character().preset = Some(PresetResource::new_embedded(preset));
    stage.run(0.5);
    near_point(stage.character().velocity(), Vec3::Y * 5.0, 0.001);
    assert!(stage.character().effective_settings().moves.get::<Swing>().unwrap().enabled);
}

#[test]
fn a_move_that_is_registered_again_is_listed_once() {
    register_move(MoveKind::of::<Roll>());
    assert_eq!(registered_moves().iter().filter(|it| it.name == "roll").count(), 1);
}

#[test]
fn a_scene_keeps_the_settings_of_a_move_that_this_build_lacks() {
    let mut stage = Stage::on_floor(npc());
    stage.character().moves.edit(|it: &mut Roll| it.distance = 7.125);
    let text = saved(&mut stage.game).replace("roll.distance", "somersault.distance");
    load(&mut stage.game, &text);
    assert_eq!(roll_of(stage.character()), Roll::default());
    let text =
        saved(&mut stage.game).replace("roll.distance", "gone").replace("somersault.", "roll.");
    load(&mut stage.game, &text);
    assert_eq!(roll_of(stage.character()).distance, 7.125);
}

#[test]
fn an_instance_inherits_each_setting_that_it_has_not_changed() {
    let (mut prefab, mut instance) = (Character::default(), Character::default());
    prefab.moves.edit(|it: &mut Roll| (it.seconds, it.distance) = (2.0, 9.0));
    instance.moves.edit(|it: &mut Roll| it.seconds = 0.25);
    try_inherit_properties(&mut instance, &prefab, &[]).unwrap();
    let roll = roll_of(&instance);
    assert_eq!((roll.seconds, roll.distance), (0.25, 9.0));
}

#[rstest]
#[case("[moves.rol]", "line 2: `moves.rol`: there is no such move; those known are [roll, ")]
#[case(
    "[moves.roll]\nfar = 1",
    "line 3: `moves.roll.far`: there is no such setting; those known are [enabled, "
)]
#[case(
    "[moves.roll]\nenabled = 1",
    "line 3: `moves.roll.enabled`: it is 1, but must be true or false"
)]
#[case(
    "[moves.roll]\nbutton = 1.5",
    "line 3: `moves.roll.button`: it is 1.5, but must be a whole number from 0 to 15"
)]
#[case(
    "[moves.roll]\ndistance = nan",
    "line 3: `moves.roll.distance`: it is nan, but must be a number from 0 to 100"
)]
fn a_bad_table_of_a_move_is_refused_with_its_line(#[case] table: &str, #[case] message: &str) {
    let error = Preset::parse(format!("format = 1\n{table}").as_bytes()).unwrap_err().to_string();
    assert!(error.starts_with(message), "{error}");
}

#[rstest]
fn a_rope_is_caught_and_is_drawn_through_the_hands(#[values(false, true)] is_kinematic: bool) {
    let (anchor, player) =
        (vec3(0.0, 7.0, 2.5), if is_kinematic { npc().kinematic() } else { npc() });
    let mut stage = Stage::on_floor(player);
    let line = rope(stage.graph(), anchor, 5.0);
    *stage.input() = Input::moving(Vec3::Z);
    stage.run(0.25);
    stage.input().jump = true;
    stage.until(State::Custom(CustomState::named("swing")));
    stage.run(0.4);
    let reach = |stage: &Stage| (stage.feet() + Vec3::Y * 1.8).distance(anchor);
    let length = reach(&stage);
    stage.watch(1.0, |stage| {
        near(reach(stage), length, 0.1);
        let (graph, crown) = (stage.game.graph(), stage.feet() + Vec3::Y * 1.8);
        let pieces = graph.traverse_iter(line.body).map(|it| world_pose(graph, it.0).position);
        assert!(pieces.map(|it| it.distance(crown)).fold(f32::MAX, f32::min) < 0.35);
    });
    assert!(stage.feet().z > 2.5 - length && stage.character().move_name() == "swing");
}

/// Beside a fast train the body is put in its next place at once, and the picture is held back.
#[test]
fn a_train_that_passes_does_not_pull_a_rope_from_the_hands() {
    let [near_by, far_off] = [0.35, 9.0].map(|side| {
        let mut stage = Stage::on_floor(npc());
        let train = block(stage.graph(), Stuff::Box, [side, 0.0, -9.0], [side + 2.0, 9.0, 0.0]);
        let body = stage.graph()[train.body].as_rigid_body_mut();
        body.set_body_type(RigidBodyType::KinematicPositionBased);
        body.set_position_xyz(0.0, 0.0, -20.0);
        let line = rope(stage.graph(), vec3(0.0, 7.0, 2.5), 5.0);
        *stage.input() = Input::moving(Vec3::Z);
        stage.run(0.25);
        stage.input().jump = true;
        stage.until(State::Custom(CustomState::named("swing")));
        let (mut drawn, mut was_put, mut time) = (Vec::new(), false, 0.0);
        stage.watch(2.0, |stage| {
            time += DT;
            stage.graph()[train.body].set_position_xyz(0.0, 0.0, 20.0 * (time - 1.0));
            was_put |= stage.character().command().is_some_and(|it| it.relocate);
            let graph = stage.game.graph();
            drawn.extend(graph.traverse_iter(line.body).map(|it| world_pose(graph, it.0).position));
        });
        (drawn, was_put)
    });
    assert_eq!([near_by.1, far_off.1], [true, false]);
    near_by.0.into_iter().zip(far_off.0).for_each(|(a, b)| near_point(a, b, 0.005));
}

#[rstest]
#[case("bars", "ceiling")]
#[case(" Bars ", "ceiling")]
#[case("", "fall")]
fn only_a_tagged_ceiling_is_hung_from(#[case] tag: &str, #[case] name: &str) {
    let mut stage = Stage::on_floor(npc());
    stage.character().moves.edit(|it: &mut Ceiling| it.speed = 1.0);
    stage.prop(false, [-2.0, 2.8, -2.0], [2.0, 3.0, 2.0], SurfaceMarker::with_tag(tag));
    stage.input().jump = true;
    stage.run(0.4);
    assert_eq!(stage.character().move_name(), name);
}

#[rstest]
fn a_follower_rolls_where_an_enabled_link_says_so(#[values(false, true)] is_enabled: bool) {
    let mut follower = Follower::default();
    follower.go_to(Vec3::Z * 12.0);
    let (mut stage, _) = Stage::new(npc().with_follower(follower), |graph| {
        floor(graph);
        let link = link(graph, [Vec3::Z * 2.0, Vec3::Z * 8.0], "Roll");
        graph[link].set_enabled(is_enabled);
    });
    stage.character().moves.edit(|it: &mut Roll| it.enabled = true);
    let (body, mut has_rolled, mut news) = (stage.player.body, false, None);
    stage.watch(6.0, |stage| {
        has_rolled |= stage.character().move_name() == "roll";
        news = news.or(stage.script::<Follower>(body).latest_news());
    });
    assert_eq!((news, has_rolled), (Some(News::Arrived), is_enabled));
}
