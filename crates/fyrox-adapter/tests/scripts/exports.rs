//! Model files in a game's own project: as exporters write them, and exported again under a saved scene.

use fyrox::core::log::Log;
use fyrox::scene::mesh::Mesh;
use fyrox::scene::mesh::buffer::{VertexAttributeUsage, VertexReadTrait};

use crate::project::*;
use crate::saving::{load, saved};
use crate::stage::*;

/// Checks that just the tiles that `names` has are drawn, each once, and solid.
#[track_caller]
fn has_tiles(game: &mut Headless, names: &[&str]) {
    (0..6).for_each(|_| game.step(DT));
    let meshes = game.graph().linear_iter().filter_map(|it| it.cast::<Mesh>());
    let drawn = Vec::from_iter(
        meshes.filter(|it| !it.surfaces().is_empty()).map(|it| it.global_position().x),
    );
    for (at, x) in (0..5).map(|at| (at, 4.0 * at as f32)) {
        let is_wanted = names.get(at).is_some_and(|&it| it != "-");
        assert_eq!(
            drawn.iter().filter(|&&it| it == x).count(),
            usize::from(is_wanted),
            "drawn at {drawn:?}"
        );
        assert_eq!(
            heights_at(game.graph(), x + 0.2, 0.5).map(|it| it.is_some()),
            [is_wanted; 2],
            "solid at {x}"
        );
    }
}

#[rstest]
#[case::unchanged(&["A", "B"], &["A", "B"])]
#[case::added(&["A"], &["A", "B"])]
#[case::added_first(&["-", "B"], &["A", "B"])]
#[case::removed(&["A", "B", "C"], &["A", "-", "C"])]
#[case::renamed(&["A", "B"], &["A", "C"])]
#[case::all_renamed(&["A", "B"], &["C", "D", "E"])]
#[case::swapped(&["A", "B"], &["B", "A"])]
#[case::of_one_name(&["A", "A", "A"], &["A", "A", "A"])]
#[case::a_namesake_added(&["A", "B"], &["A", "B", "A"])]
#[case::a_namesake_removed(&["A", "A", "B"], &["A", "-", "B"])]
#[case::of_no_name(&["", "", ""], &["", "", "", ""])]
fn a_saved_level_follows_its_file(
    #[case] before: &[&str],
    #[case] after: &[&str],
    #[values(false, true)] has_run: bool,
) {
    let mut first = Export::new("gltf", tiles(before)).made_solid();
    if has_run {
        has_tiles(&mut first, before);
    }
    let mut game = Export::new("gltf", tiles(after)).project();
    load(&mut game, &saved(&mut first));
    has_tiles(&mut game, after);
}

/// Release 0.2.0 saved it with the tiles "A", "B", "B" and one of no name.
#[rstest]
#[case::unchanged(&["A", "B", "B", ""])]
#[case::added(&["A", "B", "B", "", "C"])]
#[case::renamed(&["C", "D", "B", "E"])]
#[case::removed(&["A", "B"])]
fn a_level_that_the_last_release_made_solid_follows_its_file(#[case] names: &[&str]) {
    let mut game = Export::new("gltf", tiles(names)).project();
    load(&mut game, include_str!("../fixtures/level.0.2.rgs"));
    has_tiles(&mut game, names);
}

/// The second fixture is the first, with "A" hidden and tagged, as this release saves it.
#[rstest]
fn a_hidden_mesh_of_the_last_release_stays_solid_and_keeps_its_tag(
    #[values(false, true)] is_saved_again: bool,
) {
    let mut game = Export::new("gltf", tiles(&["A", "B", "B", ""])).project();
    let wall = |game: &Headless| game.graph().find_by_name_from_root("A").unwrap().0;
    if is_saved_again {
        load(&mut game, include_str!("../fixtures/hidden-wall.0.3.rgs"));
    } else {
        load(&mut game, include_str!("../fixtures/level.0.2.rgs"));
        let wall = wall(&game);
        game.graph_mut()[wall].set_visibility(false);
        game.graph_mut()[wall].set_tag("wall".to_owned());
    }
    has_tiles(&mut game, &["A", "B", "B", ""]);
    assert_eq!(game.graph()[wall(&game)].tag(), "wall");
}

/// That release applied no units. One instance was scaled by hand to 0.01, and the other left as it came.
#[test]
fn an_fbx_level_that_the_last_release_saved_keeps_its_size() {
    let mut game = fbx(1, FBX_TILE).project();
    load(&mut game, include_str!("../fixtures/centimetres.0.2.rgs"));
    for _ in 0..2 {
        game.warm_up(DT);
        is_solid_at(game.graph(), vec3(0.9, 1.0, -0.8));
        is_solid_at(game.graph(), vec3(1.1, -10.0, -0.8));
        is_solid_at(game.graph(), vec3(99.0, -10.0, -0.8));
        assert_eq!(game.graph().linear_iter().filter(|it| it.is_mesh()).count(), 2);
        let text = saved(&mut game);
        load(&mut game, &text);
    }
}

#[test]
fn nodes_of_no_name_leave_the_log_quiet() {
    let (sender, messages) = std::sync::mpsc::channel();
    Log::add_listener(sender);
    Export::new("gltf", tiles(&[""; 50])).made_solid();
    assert_eq!(messages.try_iter().filter(|it| it.content.contains("existing name")).count(), 0);
}

fn changed(change: impl FnOnce(&mut Value)) -> Export {
    let mut root = tiles(&["Tile"]);
    change(&mut root);
    Export::new("gltf", root)
}

fn quantized(root: &mut Value) {
    let words = TILE
        .iter()
        .flat_map(|&[x, y, z]| [x, y, z, 0.0])
        .flat_map(|it| ((100.0 * it) as i16).to_le_bytes());
    root["buffers"][0] = buffer(&Vec::from_iter(words));
    root["bufferViews"][0] = json!({"buffer": 0, "byteLength": 48, "byteStride": 8});
    (root["accessors"][0]["componentType"], root["nodes"][0]["scale"]) =
        (5122.into(), json!([0.01, 0.01, 0.01]));
    root["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
}

fn meshopt(root: &mut Value) {
    let mut packed = vec![0; optimesh::vertexcodec::encode_vertex_buffer_bound(6, 12)];
    let length = optimesh::vertexcodec::encode_vertex_buffer(&mut packed, &tile_bytes(), 6, 12);
    let packing = json!({"buffer": 1, "byteLength": length, "byteStride": 12, "count": 6, "mode": "ATTRIBUTES"});
    root["buffers"] = json!([{"byteLength": 72, "extensions": {"EXT_meshopt_compression": {"fallback": true}}}, buffer(&packed)]);
    root["bufferViews"][0]["extensions"] = json!({"EXT_meshopt_compression": packing});
    root["extensionsRequired"] = json!(["EXT_meshopt_compression"]);
}

fn draco(root: &mut Value) {
    use draco_core::*;
    let (mut mesh, mut points) = (Mesh::new(), PointAttribute::new());
    points.init(GeometryAttributeType::Position, 3, DataType::Float32, false, 6);
    points.buffer_mut().write(0, &tile_bytes());
    mesh.set_num_points(6);
    mesh.add_attribute(points);
    mesh.set_num_faces(2);
    mesh.set_faces_from_flat_indices(&[0, 1, 2, 3, 4, 5]);
    let (mut encoder, mut packed) = (MeshEncoder::new(), EncoderBuffer::new());
    encoder.set_mesh(mesh);
    encoder.encode(&EncoderOptions::new(), &mut packed).unwrap();
    (root["buffers"][0], root["bufferViews"][0]["byteLength"]) =
        (buffer(packed.data()), packed.data().len().into());
    root["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    let packing = json!({"bufferView": 0, "attributes": {"POSITION": 0}});
    root["meshes"][0]["primitives"][0]["extensions"] =
        json!({"KHR_draco_mesh_compression": packing});
    root["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
}

#[rstest]
#[case::plain(changed(|_| {}))]
#[case::quantized(changed(quantized))]
#[case::meshopt(changed(meshopt))]
#[case::draco(changed(draco))]
#[case::obj(Export::new(
    "obj",
    "o Tile\r\nv -1 1 1\r\nv 1 1 1\r\nv 1 1 -1\r\nv -1 1 -1\r\nf 1 2 3 4\r\n"
))]
#[case::fbx_with_y_up(fbx(1, FBX_TILE))]
#[case::fbx_with_z_up(fbx(2, "-100,-100,100,100,-100,100,100,100,100,-100,100,100"))]
fn a_tile_is_in_metres_and_can_be_lit(#[case] export: Export) {
    let mut game = export.made_solid();
    game.warm_up(DT);
    is_solid_at(game.graph(), vec3(0.9, 1.0, -0.8));
    assert_eq!(heights_at(game.graph(), 1.1, 0.0), [None; 2]);
    let (node, mesh) = game.graph().find_component::<Mesh>(game.graph().get_root()).unwrap();
    let normal = mesh.surfaces()[0]
        .data()
        .data_ref()
        .vertex_buffer
        .get(0)
        .unwrap()
        .read_3_f32(VertexAttributeUsage::Normal);
    near_point(
        world_pose(game.graph(), node).rotation * Vec3::from(normal.unwrap()),
        Vec3::Y,
        1e-4,
    );
}

#[rstest]
fn a_picture_is_judged_by_its_bytes_and_costs_one_warning_at_most(
    #[values(false, true)] is_damaged: bool,
) {
    let mut webp = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_pixel(4, 4, [200, 0, 0, 255].into())
        .write_to(&mut webp, image::ImageFormat::WebP)
        .unwrap();
    let (bytes, name) = (
        &webp.get_ref()[..if is_damaged { 22 } else { webp.get_ref().len() }],
        format!("paint-{is_damaged}"),
    );
    let (sender, messages) = std::sync::mpsc::channel();
    Log::add_listener(sender);
    let game = changed(|root| {
root["images"] = json!([{"name": name, "uri": data_uri(bytes), "mimeType": "image/png"}]);
root["textures"] = json!([{"source": 0}, {"source": 0}]);
root["materials"] = json!([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "emissiveTexture": {"index": 1}}]);
root["meshes"][0]["primitives"][0]["material"] = 0.into();
})
.made_solid();
    assert_eq!(
        messages.try_iter().filter(|it| it.content.contains(&name)).count(),
        usize::from(is_damaged)
    );
    let (_, mesh) = game.graph().find_component::<Mesh>(game.graph().get_root()).unwrap();
    let picture = mesh.surfaces()[0].material().data_ref().texture("diffuseTexture");
    assert_eq!(
        picture.is_some_and(|it| it.data_ref().data().starts_with(&[200, 0, 0])),
        !is_damaged
    );
}

#[test]
fn a_concave_face_is_not_filled_in() {
    let corners = [[0, 0], [0, 9], [3, 9], [3, 3], [6, 3], [6, 9], [9, 9], [9, 0]]
        .map(|[x, z]| format!("v {x} 1 {z}\n"));
    let mut game = Export::new("obj", corners.concat() + "f 1 2 3 4 5 6 7 8").made_solid();
    game.warm_up(DT);
    for [x, z] in [[1.0, 8.0], [8.0, 8.0], [4.5, 1.0]] {
        is_solid_at(game.graph(), vec3(x, 1.0, z));
    }
    assert_eq!(heights_at(game.graph(), 4.5, 5.0), [None; 2]);
}

#[test]
fn a_primitive_has_only_the_vertices_that_it_uses() {
    let game = changed(|root| {
root["buffers"] = json!([buffer(&tile_bytes().repeat(10)), buffer(&[57, 58, 59])]);
root["bufferViews"] = json!([{"buffer": 0, "byteLength": 720}, {"buffer": 1, "byteLength": 3}]);
root["accessors"][0]["count"] = 60.into();
root["accessors"] = json!([root["accessors"][0], {"bufferView": 1, "type": "SCALAR", "componentType": 5121, "count": 3}]);
root["meshes"][0]["primitives"][0]["indices"] = 1.into();
root["meshes"][0]["primitives"][0]["attributes"]["NORMAL"] = 0.into();
})
.made_solid();
    let data = game.graph().find_component::<Mesh>(game.graph().get_root()).unwrap().1.surfaces()
        [0]
    .data();
    let points = Vec::from_iter(
        data.data_ref()
            .vertex_buffer
            .iter()
            .map(|it| it.read_3_f32(VertexAttributeUsage::Position).unwrap()),
    );
    assert_eq!(
        points,
        TILE[3..].iter().map(|&it| it.into()).collect::<Vec<fyrox::core::algebra::Vector3<f32>>>()
    );
}

#[test]
fn a_slight_change_of_scale_is_played() {
    let mut game = changed(|root| {
let keys = [0.0, 1.0, 1.0, 1.0, 1.0, 1.08, 1.08, 1.08].map(f32::to_le_bytes).concat();
root["buffers"] = json!([root["buffers"][0], buffer(&keys)]);
root["bufferViews"] = json!([root["bufferViews"][0], {"buffer": 1, "byteLength": 32}]);
let list = |kind, offset| json!({"bufferView": 1, "byteOffset": offset, "type": kind, "componentType": 5126, "count": 2});
root["accessors"] = json!([root["accessors"][0], list("SCALAR", 0), list("VEC3", 8)]);
root["animations"] = json!([{"samplers": [{"input": 1, "output": 2}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}]}]);
})
.made_solid();
    // The first step shows the clip's start.
    (0..=30).for_each(|_| game.step(DT));
    near(
        game.graph().find_by_name_from_root("Tile").unwrap().1.local_transform().scale().y,
        1.04,
        1e-3,
    );
}

#[rstest]
fn what_the_game_does_to_a_part_is_left_as_it_is(#[values(0, 5)] ticks: u32) {
    let mut game = Export::new("gltf", tiles(&["A", "B", "C"])).made_solid();
    (0..ticks).for_each(|_| game.step(DT));
    let graph = game.graph_mut();
    let [a, b, c] = ["A", "B", "C"].map(|it| graph.find_by_name_from_root(it).unwrap().0);
    let [beside, under] = [graph[a].parent(), a].map(|parent| {
        let copy = graph.copy_node_inplace(a, &mut |node, _| node == a).0;
        graph.link_nodes(copy, parent);
        copy
    });
    graph[b].set_name("Door");
    graph.remove_node(c);
    (0..5).for_each(|_| game.step(DT));
    let graph = game.graph();
    assert_eq!(
        (graph[b].name(), graph[under].parent(), graph[beside].parent()),
        ("Door", a, graph[a].parent())
    );
    assert!(graph.find_by_name_from_root("C").is_none());
}

#[test]
fn a_running_level_follows_a_file_that_is_reloaded() {
    let mut game = Export::new("gltf", tiles(&["A", "B"])).made_solid();
    has_tiles(&mut game, &["A", "B"]);
    let (resources, (sender, events)) =
        (game.engine().resource_manager.clone(), std::sync::mpsc::channel());
    let model = game.graph().find_by_name_from_root("A").unwrap().1.resource().unwrap();
    let newer =
        fyrox_adapter::engine::ReadOnlyIo(Export::new("gltf", tiles(&["-", "C", "B", "D"])));
    resources.state().set_resource_io(std::sync::Arc::new(newer));
    resources.state().event_broadcaster.add(sender);
    resources.state().reload_resource(model.into_untyped());
    assert!(events.iter().any(|it| matches!(it, fyrox::asset::event::ResourceEvent::Reloaded(_))));
    has_tiles(&mut game, &["-", "C", "B", "D"]);
}

#[test]
fn a_triangle_of_no_area_costs_no_warning_and_the_others_get_their_tangents() {
    let (sender, messages) = std::sync::mpsc::channel();
    Log::add_listener(sender);
    let text = "v 0 0 0\nv 0 0 77.25\nv 1 0 0\nvt 0 0\nvt 1 0\nvt 0 1\nvn 0 1 0\nf 1/1/1 2/2/1 3/3/1\nf 1/1/1 2/2/1 2/3/1";
    let game = Export::new("obj", text.to_owned()).made_solid();
    assert_eq!(messages.try_iter().filter(|it| it.content.contains("38.625")).count(), 0);
    let data = game.graph().find_component::<Mesh>(game.graph().get_root()).unwrap().1.surfaces()
        [0]
    .data();
    let tangent =
        data.data_ref().vertex_buffer.get(0).unwrap().read_3_f32(VertexAttributeUsage::Tangent);
    near_point(tangent.unwrap().into(), Vec3::Z, 1e-5);
}
