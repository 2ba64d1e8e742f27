//! The way out from under a cornice, for a body that rises toward it.

use glam::Vec3;

use super::{Probes, Reach};

/// How far back the body is tried, in radii.
const STEPS_BACK: [f32; 8] = [0.15, 0.3, 0.5, 0.75, 1.0, 1.4, 1.8, 2.2];
/// The most heights at which the cornice's lip is sought.
const MOST_LOOKS: f32 = 12.0;

/// What juts from a wall above the head, and has a lip to catch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cornice {
    /// How far the body can rise before it meets it.
    pub headroom: f32,
    /// The level move that clears it.
    pub way_out: Vec3,
}

impl Probes<'_> {
    /// The cornice of the wall ahead, if it stops a `rise` that would otherwise bring the hands
    /// to its lip. With no wall under it, it is a ceiling, and the body is going on beneath it.
    #[inline]
    pub fn cornice(&self, feet: Vec3, facing: Vec3, rise: f32, reach: &Reach) -> Option<Cornice> {
        let depth = STEPS_BACK[STEPS_BACK.len() - 1] * self.body.radius;
        let wall = self.sweep(feet, facing, depth)?;
        let ceiling = self.sweep(feet, self.up, rise)?;
        let outward = self.horizontal(wall.normal).try_normalize()?;
        let past = rise.min(ceiling.distance + 2.0 * self.body.radius);
        let way_out = STEPS_BACK
            .into_iter()
            .map(|radii| outward * radii * self.body.radius)
            .take_while(|&way_out| self.clearance(feet, feet + way_out).is_ok())
            .find(|&way_out| self.sweep(feet + way_out, self.up, past).is_none())?;

        let top = self.sweep(feet + way_out, self.up, rise).map_or(rise, |above| above.distance);
        let span = top - ceiling.distance;
        let looks = (span / (reach.depth / 2.0 + reach.assist)).ceil().clamp(1.0, MOST_LOOKS);
        let height = |look: u8| ceiling.distance + span * f32::from(look) / looks;
        (0..=looks as u8)
            .any(|look| self.grab(feet + way_out + self.up * height(look), facing, reach).is_ok())
            .then_some(Cornice { headroom: ceiling.distance, way_out })
    }
}
