//! The ledge map of one mesh of over 100,000 triangles, in slices as the editor takes them.

use std::time::{Duration, Instant};

use editor_plugin::ledge_map::{LedgeMap, Subject};
use fyrox::core::pool::Handle;
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::{ColliderBuilder, ColliderShape, GeometrySource};
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};
use fyrox_adapter::engine::Headless;
use glam::{Mat4, Quat, vec3};

fn main() {
    fyrox::core::log::Log::set_log_info(false);
    let across: u16 = if std::env::args().any(|argument| argument == "--bench") { 92 } else { 4 };
    let towers = (0..across * across).map(|index| {
        let (size, place) = (
            vec3(1.5, 4.0 + f32::from(index % 5), 1.5),
            vec3(f32::from(index % across), 0.0, f32::from(index / across)) * 3.0,
        );
        let cube = SurfaceData::make_cube(
            Mat4::from_scale_rotation_translation(
                size,
                Quat::from_rotation_y(f32::from(index)),
                place,
            )
            .into(),
        );
        SurfaceBuilder::new(SurfaceResource::new_embedded(cube)).build()
    });
    let mut scene = Scene::new();
    let mesh = MeshBuilder::new(BaseBuilder::new())
        .with_surfaces(towers.collect())
        .build(&mut scene.graph);
    let collider = ColliderBuilder::new(BaseBuilder::new())
        .with_shape(ColliderShape::trimesh(vec![GeometrySource(mesh.transmute())]))
        .build(&mut scene.graph);
    RigidBodyBuilder::new(BaseBuilder::new().with_child(collider))
        .with_body_type(RigidBodyType::Static)
        .build(&mut scene.graph);
    let mut game = Headless::new(scene);
    game.warm_up(1.0 / 60.0);

    let (graph, start, mut longest) = (game.graph(), Instant::now(), Duration::ZERO);
    let mut map = LedgeMap::new(graph, graph.get_root(), Subject::of(graph, Handle::NONE));
    while !map.is_done() {
        let slice = Instant::now();
        map.work(graph, || slice.elapsed() < LedgeMap::SLICE);
        longest = longest.max(slice.elapsed());
    }
    let (triangles, pieces) = (12 * u32::from(across * across), map.pieces().len());
    println!(
        "{triangles} triangles, {pieces} pieces: {:.1?} in all, and the longest slice took {longest:.1?}",
        start.elapsed()
    );
}
