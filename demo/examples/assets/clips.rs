//! The figure's pose in each state, as a function of time from 0 to 1. Angles are in degrees.

use std::f32::consts::TAU;

use demo::prelude::*;

pub const KEYS: u8 = 24;

#[derive(Clone, Copy, Default)]
pub struct Pose {
    /// Of the hips.
    pub shift: Vec3,
    /// Of the whole body, about the vertical.
    twirl: f32,
    /// Of the chest, forward and about the vertical.
    lean: f32,
    twist: f32,
    /// Of each arm, left first: forward, outward, at the elbow and at the wrist.
    arms: [[f32; 4]; 2],
    /// Of each leg: forward, and at the knee.
    legs: [[f32; 2]; 2],
}

impl Pose {
    fn even(drop: f32, lean: f32, arm: [f32; 4], legs: [[f32; 2]; 2]) -> Self {
        Self { shift: Vec3::NEG_Y * drop, lean, arms: [arm; 2], legs, ..Self::default() }
    }

    fn lerp(self, other: Self, share: f32) -> Self {
        let mix = |a: f32, b: f32| a + (b - a) * share;
        Self {
            shift: self.shift.lerp(other.shift, share),
            twirl: mix(self.twirl, other.twirl),
            lean: mix(self.lean, other.lean),
            twist: mix(self.twist, other.twist),
            arms: [0, 1].map(|side| {
                [0, 1, 2, 3].map(|joint| mix(self.arms[side][joint], other.arms[side][joint]))
            }),
            legs: [0, 1].map(|side| {
                [0, 1].map(|joint| mix(self.legs[side][joint], other.legs[side][joint]))
            }),
        }
    }

    /// Each bone's rotation, in the order of the skeleton.
    pub fn turns(&self) -> Vec<Quat> {
        let forward = |degrees: f32| Quat::from_rotation_x(-degrees.to_radians());
        let about_up = |degrees: f32| Quat::from_rotation_y(degrees.to_radians());
        let mut turns = vec![
            about_up(self.twirl),
            about_up(self.twist) * forward(-self.lean),
            about_up(-self.twist) * forward(0.7 * self.lean),
        ];
        for ([swing, spread, elbow, wrist], side) in self.arms.into_iter().zip([1.0, -1.0]) {
            turns.extend([
                forward(swing) * Quat::from_rotation_z(side * spread.to_radians()),
                forward(elbow),
                forward(wrist),
            ]);
        }
        for [swing, knee] in self.legs {
            turns.extend([
                forward(swing),
                forward(-knee),
                forward(((knee - swing) * 0.8).clamp(-20.0, 40.0)),
            ]);
        }
        turns
    }
}

/// Legs and arms that swing in opposition.
fn gait(time: f32, swing: f32, drop: f32, lean: f32, bend: [f32; 2]) -> Pose {
    let phases = [TAU * time, TAU * (time + 0.5)];
    Pose {
        shift: Vec3::NEG_Y * (drop + 0.0012 * swing * phases[0].sin().powi(2)),
        lean,
        twist: 0.25 * swing * phases[0].sin(),
        arms: phases
            .map(|phase| [-1.1 * swing * phase.sin() + 0.4 * lean, 10.0, 30.0 + swing, 0.0]),
        // The knee folds while its leg comes forward.
        legs: phases.map(|phase| {
            [bend[0] + swing * phase.sin(), bend[1] + 1.9 * swing * (phase + 0.5).cos().max(0.0)]
        }),
        ..Pose::default()
    }
}

/// Eases through poses that are evenly spaced in time.
fn through(poses: &[Pose], time: f32) -> Pose {
    let place = time * (poses.len() - 1) as f32;
    let index = (place as usize).min(poses.len() - 2);
    let share = place - index as f32;
    poses[index].lerp(poses[index + 1], share * share * (3.0 - 2.0 * share))
}

pub fn pose(state: &str, time: f32) -> Pose {
    let wave = (TAU * time).sin();
    let stand =
        Pose::even(0.012 + 0.004 * wave, 2.0, [2.0, 8.0 + wave, 14.0, 0.0], [[8.0, 16.0]; 2]);
    let hang = Pose::even(
        0.0,
        0.0,
        [150.0, 5.0, 15.0, -75.0],
        [[10.0 + 3.0 * wave, 22.0], [4.0 - 3.0 * wave, 30.0]],
    );
    let pull = Pose::even(0.0, 12.0, [30.0, 25.0, 90.0, -20.0], [[45.0, 90.0], [5.0, 40.0]]);
    let press = Pose::even(0.42, 50.0, [60.0, 12.0, 10.0, 60.0], [[95.0, 135.0], [5.0, 50.0]]);
    let rise = Pose::even(0.25, 30.0, [25.0, 20.0, 40.0, 0.0], [[65.0, 90.0], [15.0, 70.0]]);
    let fall = Pose::even(
        0.0,
        4.0,
        [20.0 + 8.0 * wave, 75.0, 35.0, 0.0],
        [[28.0 + 6.0 * wave, 40.0], [-4.0 - 6.0 * wave, 35.0]],
    );
    match state {
        "walk" => gait(time, 36.0, 0.03, 9.0, [12.0, 18.0]),
        "run" => gait(time, 50.0, 0.04, 20.0, [14.0, 22.0]),
        "crouch" => gait(time, 13.0, 0.5, 62.0, [72.0, 128.0]),
        "slide" => Pose::even(
            0.16,
            -5.0,
            [10.0, 60.0 + 8.0 * wave, 25.0, 0.0],
            [[50.0, 50.0], [20.0, 75.0]],
        ),
        "jump" => Pose {
            arms: [[-35.0, 20.0, 45.0, 0.0], [125.0, 12.0, 40.0, 0.0]],
            ..Pose::even(0.0, 6.0, [0.0; 4], [[65.0, 95.0], [-12.0, 25.0]])
        },
        "fall" => fall,
        "hang" => hang,
        "climb" => through(&[hang, pull, press, rise, stand], time),
        "lower" => through(&[stand, rise, press, pull, hang], time),
        "hop" => through(&[pull, Pose { legs: [[60.0, 100.0]; 2], ..hang }, hang], time),
        "vault" => through(&[rise, press, Pose { legs: [[85.0, 110.0]; 2], ..press }, rise], time),
        "spin" => Pose {
            twirl: 720.0 * time,
            ..Pose::even(0.0, 0.0, [0.0, 88.0, 5.0, 0.0], [[25.0, 60.0], [0.0, 10.0]])
        },
        "dash" => Pose::even(0.08, 42.0, [-45.0, 15.0, 10.0, 0.0], [[35.0, 80.0], [-40.0, 35.0]]),
        "wall_slide" => {
            Pose::even(0.05, -6.0, [115.0, 15.0, 55.0, 0.0], [[45.0, 85.0], [20.0, 50.0]])
        }
        "custom" => Pose {
            arms: [wave, -wave].map(|wave| [115.0 + 25.0 * wave, 5.0, 50.0 - 25.0 * wave, 0.0]),
            ..Pose::even(
                0.0,
                0.0,
                [0.0; 4],
                [-wave, wave].map(|wave| [38.0 + 22.0 * wave, 70.0 + 30.0 * wave]),
            )
        },
        _ => stand,
    }
}
