//! The pawn that shows a character until it has a model.

use fyrox::core::color::Color;
use fyrox::core::math::TriangleDefinition;
use fyrox::material::{Material, MaterialResource};
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::mesh::vertex::StaticVertex;
use fyrox::utils::raw_mesh::RawMesh;
use glam::Mat4;
use ledge_core::collision::parry3d::shape::Capsule;
use player_fsm::Tuning;

use crate::prelude::*;

const NAME: &str = "Stand-in";
const PLAYER_COAT: Color = Color::opaque(240, 120, 50);
const NPC_COAT: Color = Color::opaque(70, 160, 220);
const VISOR: Color = Color::opaque(30, 35, 50);
const SLICES: u32 = 24;

/// A plain material of one colour, stored in the scene.
pub fn painted(color: Color) -> MaterialResource {
    let mut material = Material::standard();
    material.set_property("diffuseColor", color);
    MaterialResource::new_embedded(material)
}

/// A pawn of the body's size, whose visor shows where it faces.
pub(crate) fn build(graph: &mut Graph, tuning: &Tuning, is_npc: bool) -> Handle<Node> {
    let (height, radius) = (tuning.body().crown, tuning.body().radius);
    let visor = Mat4::from_translation(Vec3::new(0.0, height - radius, 0.7 * radius))
        * Mat4::from_scale(Vec3::new(1.3, 0.45, 0.8) * radius);
    let parts = [
        (capsule(height, radius), painted(if is_npc { NPC_COAT } else { PLAYER_COAT })),
        (SurfaceData::make_cube(visor.into()), painted(VISOR)),
    ];
    let surfaces = parts.map(|(data, material)| {
        SurfaceBuilder::new(SurfaceResource::new_embedded(data)).with_material(material).build()
    });
    MeshBuilder::new(BaseBuilder::new().with_name(NAME))
        .with_surfaces(surfaces.into())
        .build(graph)
        .to_base()
}

/// A smooth capsule that stands on the origin.
fn capsule(height: f32, radius: f32) -> SurfaceData {
    let half_spine = (height / 2.0 - radius).max(0.0);
    let (points, triangles) = Capsule::new_y(half_spine, radius).to_trimesh(SLICES, SLICES);
    let vertex = |point: &Vec3| {
        let on_spine = Vec3::Y * point.y.clamp(-half_spine, half_spine);
        let normal = (point - on_spine).normalize_or(Vec3::Y);
        StaticVertex {
            position: (point + Vec3::Y * height / 2.0).into(),
            tex_coord: Default::default(),
            normal: normal.into(),
            tangent: normal.any_orthonormal_vector().extend(1.0).into(),
        }
    };
    SurfaceData::from_raw_mesh(RawMesh {
        vertices: points.iter().map(vertex).collect(),
        triangles: triangles.into_iter().map(TriangleDefinition).collect(),
    })
}

/// Stretches the stand-in under `body`, if it has one, to the size that `tuning` has in the world.
pub fn fit_stand_in(graph: &mut Graph, body: Handle<Node>, tuning: &Tuning) {
    let skins = graph[body].children().iter();
    let mut models = skins.flat_map(|&skin| graph[skin].children());
    let Some(&pawn) = models.find(|&&model| graph[model].name() == NAME) else { return };
    let made = graph[pawn].local_bounding_box().max;
    let (across, tall) = (tuning.body().radius / made.x, tuning.body().crown / made.y);
    let above = crate::engine::world_scale(graph, graph[pawn].parent());
    let scale = Vec3::new(across, tall, across) / above.abs();
    let before = Vec3::from(**graph[pawn].local_transform().scale());
    if scale.is_finite() && !scale.abs_diff_eq(before, 1e-3) {
        graph[pawn].set_scale(scale.into());
    }
}
