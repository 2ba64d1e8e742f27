//! How long the coming physics step is.

use bevy::ecs::system::SystemParam;

use crate::prelude::*;

#[derive(SystemParam)]
pub(crate) struct Clock<'w> {
    pub fixed: Res<'w, Time<Fixed>>,
    physics: Res<'w, Time<Physics>>,
}

impl Clock<'_> {
    /// In seconds. It follows the speed of physics, and is zero while that is paused.
    pub(crate) fn dt(&self) -> f32 {
        if self.physics.is_paused() {
            0.0
        } else {
            self.fixed.delta_secs() * self.physics.relative_speed()
        }
    }
}

pub(crate) fn is_running(clock: Clock) -> bool {
    clock.dt() > 0.0
}
