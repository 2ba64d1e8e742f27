//! Putting the options into effect.

use fyrox::engine::GraphicsContext;
use fyrox::renderer::{CsmSettings, QualitySettings, ShadowMapPrecision};
use fyrox_adapter::{FirstPersonCamera, Look, OrbitCamera};

use crate::options::{Options, Quality};
use crate::prelude::*;

/// Sets the volume, and the cameras' answer to the player. They do not answer in a menu, and hold
/// the cursor only while a person plays.
pub(super) fn to_scene(graph: &mut Graph, options: &Options, is_playing: bool, is_live: bool) {
    graph
        .sound_context
        .state()
        .bus_graph_mut()
        .primary_bus_mut()
        .set_gain(options.volume * options.volume);
    let usual = Look::default();
    let set = |look: &mut Look| {
        (*look.enabled, *look.capture_cursor) = (is_playing, is_live);
        *look.mouse_sensitivity = *usual.mouse_sensitivity * options.sensitivity;
        *look.stick_speed = *usual.stick_speed * options.sensitivity;
        *look.invert_y = options.invert_look;
    };
    for node in graph.linear_iter_mut() {
        if let Some(camera) = node.try_get_script_mut::<FirstPersonCamera>() {
            set(&mut camera.look);
        }
        if let Some(camera) = node.try_get_script_mut::<OrbitCamera>() {
            set(&mut camera.look);
            *camera.reduce_motion = options.reduce_motion;
        }
    }
}

pub(super) fn to_renderer(graphics: &mut GraphicsContext, quality: Quality) {
    let GraphicsContext::Initialized(graphics) = graphics else { return };
    let size = [1024, 2048, 4096][quality as usize];
    let settings = QualitySettings {
        csm_settings: CsmSettings {
            enabled: true,
            size,
            precision: ShadowMapPrecision::Full,
            pcf: quality != Quality::Low,
        },
        fxaa: quality != Quality::Low,
        use_ssao: quality == Quality::High,
        ..QualitySettings::low()
    };
    if graphics.renderer.get_quality_settings() != settings
        && let Err(error) = graphics.renderer.set_quality_settings(&settings)
    {
        tracing::warn!("the quality could not be set to {quality:?}: {error}");
    }
}
