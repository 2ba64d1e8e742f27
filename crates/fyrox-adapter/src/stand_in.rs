//! The pawn that shows a character until it has a model.

use fyrox::core::algebra::Matrix4;
use fyrox::core::color::Color;
use fyrox::material::{Material, MaterialResource};
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use glam::Mat4;
use player_fsm::Tuning;

use crate::prelude::*;

const NAME: &str = "Stand-in";
const PLAYER_COAT: Color = Color::opaque(240, 120, 50);
const NPC_COAT: Color = Color::opaque(70, 160, 220);
const VISOR: Color = Color::opaque(30, 35, 50);
const SLICES: usize = 16;

/// A plain material of one colour, stored in the scene.
pub fn painted(color: Color) -> MaterialResource {
    let mut material = Material::standard();
    material.set_property("diffuseColor", color);
    MaterialResource::new_embedded(material)
}

/// A pawn of the body's size, whose visor shows where it faces.
pub(crate) fn build(graph: &mut Graph, tuning: &Tuning, is_npc: bool) -> Handle<Node> {
    let (height, radius) = (tuning.body().crown, tuning.body().radius);
    let [hips, head] = [radius, height - radius].map(|y| Mat4::from_translation(Vec3::Y * y));
    let visor = head
        * Mat4::from_translation(Vec3::Z * 0.7 * radius)
        * Mat4::from_scale(Vec3::new(1.3, 0.45, 0.8) * radius);
    let [hips, head, visor] = [hips, head, visor].map(Matrix4::from);
    let coat = painted(if is_npc { NPC_COAT } else { PLAYER_COAT });
    let trunk = SurfaceData::make_cylinder(SLICES, radius, height - 2.0 * radius, false, &hips);
    let parts = [
        (trunk, coat.clone()),
        (SurfaceData::make_sphere(SLICES, SLICES, radius, &hips), coat.clone()),
        (SurfaceData::make_sphere(SLICES, SLICES, radius, &head), coat),
        (SurfaceData::make_cube(visor), painted(VISOR)),
    ];
    let surfaces = parts.map(|(data, material)| {
        SurfaceBuilder::new(SurfaceResource::new_embedded(data)).with_material(material).build()
    });
    MeshBuilder::new(BaseBuilder::new().with_name(NAME))
        .with_surfaces(surfaces.into())
        .build(graph)
        .to_base()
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
