//! How long the coming physics step really is, and when queries can be trusted.

use crate::prelude::*;

/// A correction over a shorter step would take a speed that physics cannot bear.
const SHORTEST_STEP: f32 = 1e-6;

/// The length of the coming physics step, given the script's `dt`.
///
/// A scene can override the step without telling its scripts, and the step is zero while physics
/// is switched off. Scripts that go by this follow pause and slow motion.
pub fn step_seconds(graph: &Graph, dt: f32) -> f32 {
    if !*graph.physics.enabled {
        return 0.0;
    }
    let seconds = graph.physics.integration_parameters.dt.filter(|&own| own != 0.0).unwrap_or(dt);
    if seconds.is_finite() && seconds >= SHORTEST_STEP { seconds } else { 0.0 }
}

/// Counts the steps that pass before queries see a new scene: one makes the bodies, and the next
/// their colliders. A character that ticked sooner would see no floor and no ledge.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct WarmUp(u8);

impl WarmUp {
    const STEPS: u8 = 2;

    pub(crate) fn is_over(self) -> bool {
        self.0 == Self::STEPS
    }

    /// Counts one step, and returns whether it is still one to sit out.
    pub(crate) fn sit_out(&mut self) -> bool {
        let waiting = !self.is_over();
        self.0 += u8::from(waiting);
        waiting
    }
}
