//! The first-person camera.

use glam::Vec2;
use ledge_core::Pose;
use serde::{Deserialize, Serialize};

use crate::easing::{eased_share, usable_seconds, within};
use crate::subject::Subject;
use crate::view::View;

/// The time constant of the eyes' rise from a crouch. They drop at once, to stay in the capsule.
const RISE_SECONDS: f32 = 0.08;

/// A camera in a subject's head.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FirstPerson {
    /// Where it looks. Give this the player's turns.
    pub view: View,
    eyes: Option<f32>,
}

impl FirstPerson {
    /// Its pose after `dt` more seconds, or `None` if the `subject` is not finite. `eye_height` is a share of the
    /// subject's height.
    pub fn update(&mut self, eye_height: f32, subject: &Subject, dt: f32) -> Option<Pose> {
        let dt = usable_seconds(dt);
        subject.is_sound().then(|| {
            self.view.follow_teleport(subject, true);
            let carried = subject.carried_spin * dt * f32::from(!subject.is_paused);
            self.view.turn(Vec2::NEG_X * carried.to_degrees());
            self.view.update(subject.heading, 0.0, subject.up);
            let eyes = *self.eyes.insert(eye_level(
                self.eyes,
                subject.height * within(eye_height, 0.0, 1.0),
                dt,
            ));
            Pose {
                position: subject.feet + subject.up * eyes,
                rotation: self.view.rotation(subject.up),
            }
        })
    }

    /// Whether it has had a pose yet.
    pub fn is_placed(&self) -> bool {
        self.eyes.is_some()
    }
}

/// The height of eyes that were at the `last` one, `dt` seconds on toward the `wanted` one.
pub(crate) fn eye_level(last: Option<f32>, wanted: f32, dt: f32) -> f32 {
    last.map_or(wanted, |last| last + (wanted - last) * eased_share(RISE_SECONDS, dt)).min(wanted)
}
