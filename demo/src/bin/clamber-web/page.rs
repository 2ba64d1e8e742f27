//! The plugin that keeps the page in step with the game.

use demo::game::Outcome;
use demo::prelude::*;

use fyrox::asset::untyped::UntypedResource;
use fyrox::event::{Event, WindowEvent};
use fyrox::plugin::{Plugin, PluginContext};
use fyrox_adapter::PlayerInput;

use crate::browser;

/// It sizes the canvas, and writes what the player is doing into the body's `data-` attributes.
#[derive(Reflect, Visit)]
#[reflect(non_cloneable)]
pub struct Page {
    #[reflect(hidden)]
    #[visit(skip)]
    outcome: Outcome,
    /// Fyrox would unload those that the present level does not use.
    #[reflect(hidden)]
    #[visit(skip)]
    resources: Vec<UntypedResource>,
}

impl Page {
    pub fn new(outcome: Outcome, resources: Vec<UntypedResource>) -> Self {
        Self { outcome, resources }
    }
}

impl Plugin for Page {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let Some((scene, page)) = context.scenes.iter().next().zip(browser::element("body")) else {
            return Ok(());
        };
        let graph = &scene.graph;
        browser::set(&page, "data-paused", &(!*graph.physics.enabled).to_string());
        if let Some((body, player)) = PlayerInput::find_player(graph) {
            let feet = graph[body].global_position();
            browser::set(&page, "data-state", &player.state().to_string());
            browser::set(&page, "data-feet", &format!("{:.2} {:.2} {:.2}", feet.x, feet.y, feet.z));
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, _: PluginContext) -> GameResult {
        // Neither winit nor Fyrox gives a canvas the pixels of its size on the page.
        if let Event::WindowEvent { event: WindowEvent::Resized(size), .. } = event
            && let Some(canvas) = browser::element("canvas")
        {
            browser::set(&canvas, "width", &size.width.to_string());
            browser::set(&canvas, "height", &size.height.to_string());
        }
        Ok(())
    }
}

/// However the game ends, the executor drops its plugins.
impl Drop for Page {
    fn drop(&mut self) {
        if let Some(failure) = self.outcome.take() {
            browser::fail(&failure.to_string());
        }
    }
}

impl std::fmt::Debug for Page {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter
            .debug_struct("Page")
            .field("resources", &self.resources.len())
            .finish_non_exhaustive()
    }
}
