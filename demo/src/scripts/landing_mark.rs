//! The mark straight under the feet, for judging a landing.

use fyrox::scene::decal::Decal;
use fyrox_adapter::engine::set_world_pose;
use fyrox_adapter::ledge_core::{Filter, Pose, World};
use fyrox_adapter::world_of;

use crate::prelude::*;

const FURTHEST_DROP: f32 = 15.0;
const OUT_OF_SIGHT: Vec3 = vec3(0.0, -10_000.0, 0.0);

/// Keeps this node, a decal, on whatever is under the character above it in the scene.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4e09a7b2-d8c3-4f51-b6e7-1a35c8f92d2d")]
pub struct LandingMark;

impl ScriptTrait for LandingMark {
    /// Where a decal meets the sky, one pixel spans its picture countless times. Fyrox filters it
    /// anisotropically, so Mesa's software renderer would take minutes over that pixel.
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        let decal = context.scene.graph.try_get_of_type::<Decal>(context.handle)?;
        if let Some(picture) = decal.diffuse_texture()
            && let Some(picture) = picture.state().data()
        {
            picture.set_anisotropy_level(1.0);
        }
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        let Some((body, character)) = Character::find(graph, context.handle) else { return Ok(()) };
        let up = character.command().map_or(Vec3::Y, |command| command.up);
        let below = world_of(graph, body).cast_ray(
            world_position(graph, body) + up * 0.5,
            -up,
            FURTHEST_DROP,
            &Filter::solids(u32::MAX),
        );
        // A decal is drawn even while it is invisible, so with nothing below it goes out of sight.
        let (position, normal) = below.map_or((OUT_OF_SIGHT, up), |hit| (hit.point, hit.normal));
        set_world_pose(
            graph,
            context.handle,
            &Pose { position, rotation: Quat::from_rotation_arc(Vec3::Y, normal) },
        );
        Ok(())
    }
}
