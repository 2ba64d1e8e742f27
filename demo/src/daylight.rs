//! The game's sky and sun.

use fyrox::asset::manager::ResourceManager;
use fyrox::scene::light::BaseLightBuilder;
use fyrox::scene::light::directional::{CsmOptions, DirectionalLightBuilder, FrustumSplitOptions};
use fyrox::scene::skybox::SkyBoxBuilder;
use fyrox::scene::{EnvironmentLightingSource, Scene};

use crate::prelude::*;
use crate::{Failure, assets};

/// Lights `scene`.
///
/// # Errors
/// If the sky's pictures cannot be read.
pub fn add(scene: &mut Scene, resources: &ResourceManager) -> Result<(), Failure> {
    let face = |name: &str| assets::load(resources, &format!("data/sky_{name}.tga"));
    let sky = SkyBoxBuilder::from_texture(&face("side")?)
        .with_top(face("top")?)
        .with_bottom(face("bottom")?);
    scene.set_skybox(Some(sky.build().map_err(|error| Failure::Other(format!("{error:?}")))?));
    scene.rendering_options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
    scene.rendering_options.ambient_lighting_color = Color::opaque(186, 194, 222);

    let mut shadows = CsmOptions::default();
    shadows.split_options = FrustumSplitOptions::Absolute { far_planes: [10.0, 26.0, 70.0] };
    shadows.set_shadow_bias(0.0006);
    let light = BaseLightBuilder::new(BaseBuilder::new().with_name("Sun"))
        .with_color(Color::opaque(255, 238, 208));
    let sun = DirectionalLightBuilder::new(light.with_intensity(2.6).with_scatter_enabled(false))
        .with_csm_options(shadows)
        .build(&mut scene.graph);
    scene.graph[sun].set_position_xyz(-4.0, 9.0, -6.0);
    scene.graph[sun]
        .set_rotation(Quat::from_rotation_arc(Vec3::Y, vec3(-0.35, 0.8, -0.5).normalize()).into());
    Ok(())
}

/// Trades some of the even light for a lamp across from the sun, so that faces of one colour differ
/// in the shade too.
pub(crate) fn shape_the_shade(scene: &mut Scene) {
    scene.rendering_options.ambient_lighting_color = Color::opaque(128, 134, 156);
    let base = BaseBuilder::new().with_name("Fill").with_cast_shadows(false);
    let light = BaseLightBuilder::new(base).with_color(Color::opaque(214, 224, 255));
    let fill = DirectionalLightBuilder::new(light.with_intensity(1.2).with_scatter_enabled(false))
        .build(&mut scene.graph);
    let toward = vec3(0.65, 0.7, 0.3).normalize();
    scene.graph[fill].set_rotation(Quat::from_rotation_arc(Vec3::Y, toward).into());
}
