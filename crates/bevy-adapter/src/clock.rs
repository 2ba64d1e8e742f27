//! How long the coming physics step is.

use bevy::ecs::system::SystemParam;

use crate::prelude::*;

#[derive(SystemParam)]
pub(crate) struct Clock<'w> {
    pub fixed: Res<'w, Time<Fixed>>,
    physics: Res<'w, Time<Physics>>,
}

impl Clock<'_> {
    /// In seconds. It follows the speed of physics, and is zero while that is paused. But Avian takes one
    /// more step after a pause, and a game may advance it by hand.
    pub(crate) fn dt(&self) -> f32 {
        if self.physics.is_paused() {
            self.physics.delta_secs()
        } else {
            self.fixed.delta_secs() * self.physics.relative_speed()
        }
    }
}

pub(crate) fn is_running(clock: Clock) -> bool {
    clock.dt() > 0.0
}
