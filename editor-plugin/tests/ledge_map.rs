//! The ledge map, against geometry and against what a character really does.

use editor_plugin::ledge_map::{Approach, LedgeMap, Piece, Subject, Verdict};
use fyrox::core::algebra::Vector2;
use fyrox::core::pool::Handle;
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::{ColliderBuilder, ColliderShape, GeometrySource};
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::node::Node;
use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};
use fyrox::scene::terrain::TerrainBuilder;
use fyrox_adapter::engine::Headless;
use fyrox_adapter::ledge_core::{Handholds, Refusal};
use fyrox_adapter::{
    Character, Climbing, Event, Input, LedgeRule, PlayerBuilder, SurfaceMarker, Volume,
};
use glam::{Mat4, Quat, Vec3, vec3};
use rstest::rstest;

const DT: f32 = 1.0 / 60.0;

fn solid(graph: &mut Graph, shape: ColliderShape, centre: Vec3, turn: Quat) -> Handle<Node> {
    let collider = ColliderBuilder::new(BaseBuilder::new()).with_shape(shape).build(graph);
    graph[collider].local_transform_mut().set_position(centre.into()).set_rotation(turn.into());
    RigidBodyBuilder::new(BaseBuilder::new().with_child(collider))
        .with_body_type(RigidBodyType::Static)
        .build(graph)
        .transmute()
}

fn block(graph: &mut Graph, as_mesh: bool, centre: Vec3, size: Vec3, turn: Quat) -> Handle<Node> {
    if !as_mesh {
        return solid(
            graph,
            ColliderShape::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0),
            centre,
            turn,
        );
    }
    let cube =
        SurfaceData::make_cube(Mat4::from_scale_rotation_translation(size, turn, centre).into());
    let mesh = MeshBuilder::new(BaseBuilder::new())
        .with_surfaces(vec![SurfaceBuilder::new(SurfaceResource::new_embedded(cube)).build()])
        .build(graph);
    solid(
        graph,
        ColliderShape::trimesh(vec![GeometrySource(mesh.transmute())]),
        Vec3::ZERO,
        Quat::IDENTITY,
    )
}

/// Towers 2 m square, 10 m apart along X: plain, low, marked, roofed, tilted, and a flush pair.
fn yard(as_mesh: bool) -> Headless {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    let mut tower = |x: f32, y: [f32; 2], tilt: f32| {
        block(
            graph,
            as_mesh,
            vec3(x, (y[0] + y[1]) / 2.0, 0.0),
            vec3(2.0, y[1] - y[0], 2.0),
            Quat::from_rotation_x(tilt),
        )
    };
    let marked =
        [tower(0.0, [0.0, 3.0], 0.0), tower(10.0, [0.0, 1.0], 0.0), tower(20.0, [0.0, 3.0], 0.0)]
            [2];
    for (x, y, tilt) in [
        (30.0, [0.0, 3.0], 0.0),
        (30.0, [4.2, 9.0], 0.0),
        (40.0, [4.0, 4.4], 0.9),
        (50.0, [0.0, 3.0], 0.0),
        (52.0, [0.0, 3.0], 0.0),
    ] {
        tower(x, y, tilt);
    }
    graph[marked].add_script(SurfaceMarker::with_ledges(LedgeRule::NoHold));
    solid(graph, ColliderShape::cylinder(1.5, 1.2), vec3(60.0, 1.5, 0.0), Quat::IDENTITY);
    block(graph, as_mesh, vec3(30.0, -0.5, 0.0), vec3(80.0, 1.0, 12.0), Quat::IDENTITY);
    let mut game = Headless::new(scene);
    game.warm_up(DT);
    game
}

fn map(game: &Headless, character: Handle<Node>) -> Vec<Piece> {
    whole_map(game, character).pieces().to_vec()
}

fn whole_map(game: &Headless, character: Handle<Node>) -> LedgeMap {
    let graph = game.graph();
    let (mut map, mut progress) =
        (LedgeMap::new(graph, graph.get_root(), Subject::of(graph, character)), 0.0);
    while !map.is_done() {
        map.work(graph, || false);
        assert!(map.progress() >= std::mem::replace(&mut progress, map.progress()));
    }
    assert_eq!(progress, 1.0);
    map
}

fn middle(piece: &Piece) -> Vec3 {
    piece.ends[0].midpoint(piece.ends[1])
}

#[rstest]
#[case::plain(0.0, 3.0, 8.0, "Climbable.")]
#[case::low(10.0, 1.0, 8.0, "Refused: the lip is 1.00 m above the floor; a hang needs 1.90 m.")]
#[case::marked(20.0, 3.0, 8.0, "Refused: its layers or a marker rule out hanging.")]
#[case::roofed(30.0, 3.0, 8.0, "Hang only: the way is clear for")]
#[case::a_flush_pair_has_no_edge_between(51.0, 3.0, 12.0, "Climbable.")]
#[case::round_as_32_chords(60.0, 3.0, 32.0 * 2.4 * (std::f32::consts::PI / 32.0).sin(), "Climbable.")]
fn each_top_gets_its_verdict(
    #[case] x: f32,
    #[case] top: f32,
    #[case] length: f32,
    #[case] verdict: &str,
    #[values(false, true)] as_mesh: bool,
) {
    let pieces = map(&yard(as_mesh), Handle::NONE);
    let own: Vec<_> = pieces
        .iter()
        .filter(|piece| (middle(piece).x - x).abs() < 4.0 && (middle(piece).y - top).abs() < 0.01)
        .collect();
    let total: f32 = own.iter().map(|piece| piece.ends[0].distance(piece.ends[1])).sum();
    assert!((total - length).abs() < 0.01, "{total}");
    for piece in &own {
        assert!(piece.verdict.to_string().starts_with(verdict), "{piece:?}");
    }
}

#[rstest]
fn the_map_agrees_with_what_a_character_does(#[values(false, true)] as_mesh: bool) {
    let mut game = yard(as_mesh);
    let body = PlayerBuilder::new().npc().build(game.graph_mut()).body;
    game.warm_up(DT);
    let pieces = map(&game, body);
    let mut agreed = [0; 3];
    for piece in pieces.iter().filter(|piece| middle(piece).y > 0.5).step_by(3) {
        let feet = (middle(piece) + piece.outward * 0.35 - Vec3::Y * 1.5).max(vec3(
            f32::MIN,
            0.0,
            f32::MIN,
        ));
        let character = game.graph_mut().try_get_script_of_mut::<Character>(body).unwrap();
        character.teleport(feet, -piece.outward);
        *character.input_mut() = Input::default();
        character.input_mut().climb = true;
        character.take_events().for_each(drop);
        (0..20).for_each(|_| game.step(DT));
        let events: Vec<_> = game
            .graph_mut()
            .try_get_script_of_mut::<Character>(body)
            .unwrap()
            .take_events()
            .collect();
        let did = usize::from(events.contains(&Event::Grabbed))
            + usize::from(events.contains(&Event::Climbing));
        let told = usize::from(piece.verdict.hold().is_some())
            + usize::from(matches!(piece.verdict, Verdict::Climbable(_)));
        assert_eq!(did, told, "{piece:?}");
        agreed[did] += 1;
    }
    assert!(agreed.iter().all(|&count| count > 3), "{agreed:?}");
}

#[test]
fn the_map_follows_the_characters_settings() {
    let mut game = yard(false);
    let mut settings = fyrox_adapter::Settings::default();
    (settings.body.height, settings.body.radius) = (0.6, 0.1);
    let small = PlayerBuilder::new()
        .npc()
        .with_settings(settings)
        .at(Vec3::Z * 5.0)
        .build(game.graph_mut())
        .body;
    let is_on_the_low_tower = |piece: &Piece| middle(piece).distance(vec3(10.0, 1.0, 1.0)) < 0.3;
    assert!(matches!(
        map(&game, small).into_iter().find(is_on_the_low_tower).unwrap().verdict,
        Verdict::Climbable(_)
    ));
    let usual = map(&game, Handle::NONE).into_iter().find(is_on_the_low_tower).unwrap().verdict;
    assert!(matches!(usual, Verdict::Refused(Some(Refusal::FeetOnFloor { .. }))));
}

#[test]
fn the_rim_of_an_upturned_cone_is_mapped() {
    let mut scene = Scene::new();
    let over = Quat::from_rotation_x(180f32.to_radians());
    solid(&mut scene.graph, ColliderShape::cone(2.0, 3.0), Vec3::ZERO, over);
    let mut game = Headless::new(scene);
    game.warm_up(DT);
    let pieces = map(&game, Handle::NONE);
    let rim = pieces.iter().filter(|piece| matches!(piece.verdict, Verdict::Climbable(_)));
    let length: f32 = rim.map(|piece| piece.ends[0].distance(piece.ends[1])).sum();
    assert!((length - std::f32::consts::TAU * 3.0).abs() < 0.1, "{length}");
}

/// The terrain is drawn with its middle at 8, 0, 8.
#[rstest]
fn a_cliff_of_terrain_is_mapped_where_physics_has_it(
    #[values(vec3(8.0, 0.0, 8.0), Vec3::ZERO)] collider: Vec3,
) {
    let mut scene = Scene::new();
    let terrain = TerrainBuilder::new(BaseBuilder::new())
        .with_width_chunks(0..1)
        .with_length_chunks(0..1)
        .with_chunk_size(Vector2::new(16.0, 16.0));
    let terrain = terrain
        .with_height_map_size(Vector2::new(67, 67))
        .with_block_size(Vector2::new(33, 33))
        .build(&mut scene.graph);
    scene.graph[terrain]
        .for_each_height_map_pixel(|height, place| *height = if place.y > 8.0 { 2.6 } else { 0.0 });

    solid(
        &mut scene.graph,
        ColliderShape::heightfield(GeometrySource(terrain.transmute())),
        collider,
        Quat::IDENTITY,
    );
    let mut game = Headless::new(scene);
    game.warm_up(DT);
    let pieces = map(&game, Handle::NONE);
    let cliff = pieces.iter().filter(|piece| {
        piece.outward.z < -0.9
            && middle(piece).y > 2.5
            && matches!(piece.verdict, Verdict::Climbable(_))
    });
    assert!(
        (cliff.map(|piece| piece.ends[0].distance(piece.ends[1])).sum::<f32>() - 16.0).abs() < 0.6
    );
}

/// Two towers side by side, whose faces toward -Z have a gap at x = 0.
#[rstest]
#[case::a_crack(0.05, false)]
#[case::a_gap(0.6, true)]
fn the_map_shows_where_a_character_stops(
    #[case] gap: f32,
    #[case] stops: bool,
    #[values(false, true)] as_mesh: bool,
) {
    let mut scene = Scene::new();
    for side in [-1.0, 1.0] {
        let centre = vec3(side * (1.5 + gap / 2.0), 2.0, 1.5);
        block(&mut scene.graph, as_mesh, centre, vec3(3.0, 4.0, 3.0), Quat::IDENTITY);
    }
    let body = PlayerBuilder::new().npc().at(vec3(1.5, 2.4, -0.35)).build(&mut scene.graph).body;
    let mut game = Headless::new(scene);
    game.graph_mut().try_get_script_of_mut::<Character>(body).unwrap().input_mut().shimmy = 1.0;
    (0..120).for_each(|_| game.step(DT));
    let feet = fyrox_adapter::engine::world_pose(game.graph(), body).position;
    assert_eq!(feet.x > 0.0, stops, "{feet}");

    let map = whole_map(&game, body);
    let on_the_faces = map.stops().iter().filter(|stop| stop.hold.normal.z < -0.9);
    let mut places: Vec<_> = on_the_faces.map(|stop| stop.point.x).collect();
    places.sort_by(f32::total_cmp);
    assert_eq!(places.len(), if stops { 2 } else { 0 }, "{:?}", map.stops());
    for (place, end) in places.into_iter().zip([-gap / 2.0, gap / 2.0]) {
        assert!((place - end).abs() < 0.1, "{place}");
    }
}

#[test]
fn flipped_and_doubled_faces_change_no_edge() {
    let mut cube = SurfaceData::make_cube(Mat4::from_scale(vec3(2.0, 6.0, 2.0)).into());
    let mut triangles = cube.geometry_buffer.triangles_ref().to_vec();
    triangles.iter_mut().step_by(5).for_each(|triangle| triangle.0.reverse());
    triangles.extend_from_within(3..);
    cube.geometry_buffer.set_triangles(triangles);
    let mut scene = Scene::new();
    let surfaces = vec![SurfaceBuilder::new(SurfaceResource::new_embedded(cube)).build()];
    let mesh = MeshBuilder::new(BaseBuilder::new()).with_surfaces(surfaces).build(&mut scene.graph);
    fyrox_adapter::make_solid(&mut scene.graph, mesh.to_base()).unwrap();
    let mut game = Headless::new(scene);
    game.warm_up(DT);
    let pieces = map(&game, Handle::NONE);
    let climbable =
        pieces.iter().filter(|piece| middle(piece).y > 0.0 && piece.verdict.hold().is_some());
    assert_eq!(climbable.map(|piece| piece.ends[0].distance(piece.ends[1])).sum::<f32>(), 8.0);
}

#[rstest]
#[case::a_kerb(0.3, LedgeRule::default(), false)]
#[case::a_barrier(1.78, LedgeRule::default(), true)]
#[case::a_marked_barrier(1.78, LedgeRule::NoHold, false)]
#[case::a_wall(2.5, LedgeRule::default(), false)]
fn the_map_shows_what_is_mantled(#[case] top: f32, #[case] rule: LedgeRule, #[case] mantles: bool) {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    block(graph, false, Vec3::Y * -0.5, vec3(9.0, 1.0, 9.0), Quat::IDENTITY);
    let barrier = block(graph, false, Vec3::Y * top / 2.0, vec3(2.0, top, 2.0), Quat::IDENTITY);
    graph[barrier].add_script(SurfaceMarker::with_ledges(rule));
    let mut game = Headless::new(scene);
    game.warm_up(DT);
    let pieces = map(&game, Handle::NONE);
    let told = pieces.iter().filter(|piece| piece.to_string().starts_with("Mantle only"));
    let length: f32 = told.map(|piece| piece.ends[0].distance(piece.ends[1])).sum();
    assert_eq!(length, if mantles { 8.0 } else { 0.0 });
}

/// What leads to the near edge of a tower that is 4 m high, once `furnish` has had its turn.
fn approaches(furnish: impl FnOnce(&mut Graph, Handle<Node>)) -> Vec<Option<Approach>> {
    let mut scene = Scene::new();
    let tower =
        block(&mut scene.graph, false, vec3(0.0, 2.0, 1.0), vec3(2.0, 4.0, 2.0), Quat::IDENTITY);
    furnish(&mut scene.graph, tower);
    let mut game = Headless::new(scene);
    game.warm_up(DT);
    let near: Vec<_> = map(&game, Handle::NONE)
        .into_iter()
        .filter(|it| it.outward.z < -0.9)
        .map(|it| it.approach)
        .collect();
    assert_eq!(near.len(), 4);
    near
}

#[test]
fn the_map_shows_handholds_and_how_far_down_they_go() {
    for approach in approaches(|graph, tower| {
        graph[tower].add_script(SurfaceMarker::with_climbing(Climbing::Ladder))
    }) {
        assert!(
            matches!(approach, Some(Approach::Handholds(Handholds::Ladder, 3.75..=4.25, None))),
            "{approach:?}"
        );
    }
}

#[rstest]
#[case::low(0.3, true)]
#[case::at_the_limit(0.8, true)]
#[case::too_high(1.0, false)]
fn the_map_shows_banks(#[case] height: f32, #[case] is_bank: bool) {
    let flood = |graph: &mut Graph, _| {
        let water =
            block(graph, false, Vec3::Y * (-1.0 - height), Vec3::splat(10.0), Quat::IDENTITY);
        let sensor = graph[water].children()[0];
        graph[sensor].as_collider_mut().set_is_sensor(true);
        graph[water].add_script(Volume::water());
    };
    for approach in approaches(flood) {
        assert_eq!(
            matches!(approach, Some(Approach::Bank(found)) if (found - height).abs() < 0.01),
            is_bank,
            "{approach:?}"
        );
    }
}
