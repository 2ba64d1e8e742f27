//! Hearing that a file has been reloaded. Fyrox brings the scenes' instances up to date, and tells no script.

use std::sync::mpsc::{Receiver, channel};

use fyrox::asset::event::ResourceEvent;
use fyrox::asset::manager::ResourceManager;
use fyrox::core::parking_lot::Mutex;
use fyrox::resource::model::Model;

/// Hears of each model that is reloaded.
#[derive(Debug)]
pub struct Reloads {
    events: Mutex<Receiver<ResourceEvent>>,
    was_heard: bool,
}

impl Reloads {
    /// One that hears of those in `resources` from now on.
    pub fn new(resources: &ResourceManager) -> Self {
        let (sender, events) = channel();
        resources.state().event_broadcaster.add(sender);
        Self { events: events.into(), was_heard: false }
    }

    /// Whether one was heard of in the last call. Call it on each update, and Fyrox has by then had its turn.
    pub fn take(&mut self) -> bool {
        let is_model = |event: &ResourceEvent| matches!(event, ResourceEvent::Reloaded(it) if it.try_cast::<Model>().is_some());
        std::mem::replace(
            &mut self.was_heard,
            self.events.get_mut().try_iter().filter(is_model).count() > 0,
        )
    }
}
