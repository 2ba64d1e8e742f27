//! Something that hurts.

use glam::Vec3;
use player_fsm::Controller;
use serde::{Deserialize, Serialize};

/// How a hazard strikes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blow {
    /// How fast it throws a character aside, in metres per second.
    pub knockback_speed: f32,
    /// How fast it throws it up.
    pub lift_speed: f32,
    /// The least time between two blows to one character.
    pub interval_seconds: f32,
}

impl Default for Blow {
    fn default() -> Self {
        Self { knockback_speed: 8.0, lift_speed: 5.0, interval_seconds: 0.5 }
    }
}

impl Blow {
    /// The velocity that knocks a `character` away from a hazard at `origin`.
    pub fn knockback(&self, character: &Controller, origin: Vec3) -> Vec3 {
        let up = character.body_up();
        let away = (character.feet() - origin).reject_from_normalized(up);
        away.normalize_or(-character.character().heading()) * self.knockback_speed
            + up * self.lift_speed
    }
}

/// The characters that a hazard is to strike, each with the seconds until it may. `C` names a character.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Strikes<C>(Vec<(C, f32)>);

impl<C> Default for Strikes<C> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<C: Copy + PartialEq> Strikes<C> {
    /// Notes that a `character` has arrived. One that left and came back is struck no sooner for that.
    pub fn add(&mut self, character: C) {
        if self.0.iter().all(|due| due.0 != character) {
            self.0.push((character, 0.0));
        }
    }

    /// Lets `dt` seconds pass, and returns those to strike now, at most once in each `interval` of their own time. `find`
    /// gives a character that still exists, and whether it is at the hazard. That is `None` while the character is paused.
    pub fn advance<'a>(
        &mut self,
        dt: f32,
        interval: f32,
        find: impl Fn(C) -> Option<(&'a Controller, Option<bool>)>,
    ) -> Vec<C> {
        let mut struck = Vec::new();
        self.0.retain_mut(|(character, seconds)| {
            let Some((controller, is_here)) = find(*character) else { return false };
            let Some(is_here) = is_here.filter(|_| !controller.is_suspended()) else { return true };
            let dt = dt * controller.time_scale();
            *seconds -= dt;
            let is_time = *seconds < 0.0;
            if is_time && is_here {
                struck.push(*character);
                *seconds = interval.max(2.0 * dt);
            }
            is_here || !is_time
        });
        struck
    }
}
