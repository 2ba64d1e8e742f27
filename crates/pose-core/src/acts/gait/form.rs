//! How people walk and run at each speed. The figures are for an adult with a leg of 0.85 m.

use crate::acts::stepping::Rhythm;
use crate::figure::Build;
use crate::manner::Manner;
use crate::math::{linear, mix, polyline, ramp};

const ADULT_LEG: f32 = 0.85;
/// The shortest and the longest time of two steps, in seconds.
const CYCLE_SECONDS: [f32; 2] = [0.3, 4.0];
/// That of a step on the spot, and the speed from which a step is no longer one.
const SETTLING_SECONDS: f32 = 0.72;
const SETTLING_SPEED: f32 = 0.35;
/// A body that is slower than this stands still.
const STILL_SPEED: f32 = 0.08;
/// The furthest that the body goes over a planted foot, in legs.
const LONGEST_STANCE: f32 = 1.1;
const LEAST_DUTY: f32 = 0.1;

linear! {
    /// A way of stepping. Lengths are in legs, and angles in degrees.
    pub(super) struct Form {
        /// Steps a minute.
        cadence: f32,
        /// The share of a cycle that a foot is planted.
        duty: f32,
        /// The share of the way over a planted foot for which that is ahead.
        lead: f32,
        /// How much a swing keeps its speed at both ends.
        glide: f32,
        /// How far the toes are up as a foot lands, and the heel as it leaves.
        heel_strike: f32,
        push_off: f32,
        /// The deepest bend of a swinging knee, and the share of the swing at which that comes.
        knee: f32,
        knee_peak: f32,
        /// How high the heel is kicked, and how far the toes then point.
        kick: f32,
        point: f32,
        /// How far apart the feet are, in widths of the hips.
        track: f32,
        /// How far the hips are lowered on average, how far they bob either way, and the phase at which they are lowest.
        dip: f32,
        bob: f32,
        lowest: f32,
        /// How far they go toward the planted foot, drop on the other side, and turn with the legs.
        sway: f32,
        hip_drop: f32,
        hip_twist: f32,
        /// How far the chest turns against them, and leans forward.
        chest_twist: f32,
        lean: f32,
        /// How far an upper arm is forward on average, swings either way, and is spread.
        arm: f32,
        arm_swing: f32,
        arm_spread: f32,
        /// How far an elbow is bent on average, and how much more in front.
        elbow: f32,
        elbow_swing: f32,
        /// The share of a cycle by which an arm turns back before the other side's foot lands.
        arm_lead: f32,
    }
}

#[rustfmt::skip]
mod forms {
    use super::Form;

    pub(super) const STAND: Form = Form {
        cadence: 90.0, duty: 0.62, lead: 0.42, glide: 0.0, heel_strike: 0.0, push_off: 0.0,
        knee: 42.0, knee_peak: 0.45, kick: 0.0, point: 0.0, track: 1.2,
        dip: -0.006, bob: 0.0, lowest: 0.04, sway: 0.0, hip_drop: 0.0, hip_twist: 0.0, chest_twist: 0.0, lean: 0.0,
        arm: -4.0, arm_swing: 0.0, arm_spread: 10.0, elbow: 16.0, elbow_swing: 0.0, arm_lead: 0.05,
    };
    pub(super) const STROLL: Form = Form {
        cadence: 94.0, duty: 0.61, lead: 0.4, heel_strike: 11.0, push_off: 42.0,
        knee: 62.0, knee_peak: 0.36, track: 0.85,
        dip: 0.014, bob: 0.014, sway: 0.028, hip_drop: 3.0, hip_twist: 5.0, chest_twist: 3.0, lean: 1.5,
        arm_swing: 10.0, elbow: 19.0, elbow_swing: 5.0, ..STAND
    };
    pub(super) const WALK: Form = Form {
        cadence: 111.0, duty: 0.58, lead: 0.38, heel_strike: 17.0, push_off: 56.0,
        knee: 68.0, knee_peak: 0.34, kick: 0.04, track: 0.78,
        dip: 0.028, bob: 0.024, sway: 0.022, hip_drop: 4.0, hip_twist: 7.0, chest_twist: 5.0, lean: 3.0,
        arm: -5.0, arm_swing: 16.0, elbow: 24.0, elbow_swing: 10.0, ..STROLL
    };
    pub(super) const BRISK: Form = Form {
        cadence: 131.0, duty: 0.54, heel_strike: 19.0, push_off: 60.0, knee: 71.0, knee_peak: 0.36,
        dip: 0.046, bob: 0.032, sway: 0.016, hip_twist: 9.0, chest_twist: 7.0, lean: 5.0,
        arm: -6.0, arm_swing: 22.0, elbow: 33.0, elbow_swing: 15.0, ..WALK
    };
    pub(super) const JOG: Form = Form {
        cadence: 158.0, duty: 0.36, lead: 0.35, glide: 0.15, heel_strike: 7.0, push_off: 44.0,
        knee: 96.0, knee_peak: 0.47, kick: 0.25, point: 14.0, track: 0.6,
        dip: 0.066, bob: 0.048, lowest: 0.17, sway: 0.01, hip_drop: 4.0, hip_twist: 6.0, chest_twist: 13.0, lean: 8.0,
        arm: -19.0, arm_swing: 25.0, arm_spread: 13.0, elbow: 98.0, elbow_swing: 12.0, arm_lead: 0.13,
    };
    pub(super) const RUN: Form = Form {
        cadence: 184.0, duty: 0.265, lead: 0.31, glide: 0.2, heel_strike: 3.0, push_off: 46.0,
        knee: 118.0, knee_peak: 0.49, kick: 0.36, point: 20.0, track: 0.5,
        dip: 0.072, bob: 0.042, lowest: 0.13, sway: 0.006, hip_twist: 8.0, chest_twist: 17.0, lean: 12.0,
        arm: -15.0, arm_swing: 42.0, arm_spread: 14.0, elbow: 97.0, elbow_swing: 17.0, arm_lead: 0.16, ..JOG
    };
    pub(super) const SPRINT: Form = Form {
        cadence: 232.0, duty: 0.21, glide: 0.26, heel_strike: -6.0, knee: 132.0, kick: 0.45,
        dip: 0.08, bob: 0.03, lowest: 0.1, chest_twist: 19.0, lean: 19.0,
        arm: -8.0, arm_swing: 60.0, elbow: 88.0, elbow_swing: 24.0, ..RUN
    };
    /// Long, level steps on one line, with the arms held ready.
    pub(super) const PROWL: Form = Form {
        cadence: 104.0, duty: 0.56, lead: 0.5, heel_strike: 8.0, push_off: 48.0, knee_peak: 0.42, kick: 0.0, track: 0.95,
        dip: 0.0, bob: 0.012, sway: 0.008, hip_drop: 1.0, hip_twist: 7.0, chest_twist: 4.0, lean: 0.0,
        arm: 14.0, arm_swing: 15.0, arm_spread: 16.0, elbow: 72.0, elbow_swing: 6.0, ..WALK
    };
    pub(super) const SQUAT: Form = Form { track: 1.5, arm: 22.0, arm_spread: 16.0, elbow: 66.0, ..STAND };
    pub(super) const SCURRY: Form = Form { cadence: 178.0, duty: 0.44, glide: 0.12, lowest: 0.15, arm_swing: 22.0, arm_lead: 0.1, ..PROWL };
}

/// The forms by speed, in metres per second.
const UPRIGHT: [(f32, Form); 7] = [
    (0.0, forms::STAND),
    (0.8, forms::STROLL),
    (1.3, forms::WALK),
    (2.0, forms::BRISK),
    (2.6, forms::JOG),
    (4.7, forms::RUN),
    (8.0, forms::SPRINT),
];
const CROUCHED: [(f32, Form); 3] = [(0.0, forms::SQUAT), (1.0, forms::PROWL), (2.8, forms::SCURRY)];

impl Form {
    pub(super) fn at(speed: f32, crouch: f32, manner: &Manner) -> Self {
        let mut form = polyline(&UPRIGHT, speed);
        if *manner != Manner::default() {
            form.take_on(manner);
        }
        if crouch > 1e-3 { mix(form, polyline(&CROUCHED, speed), crouch) } else { form }
    }

    fn take_on(&mut self, &Manner { weight, energy, stealth }: &Manner) {
        // Each factor and each term is for a field of the manner that is at 1.
        self.cadence *= 1.0 - 0.08 * weight + 0.05 * energy - 0.1 * stealth;
        self.track *= 1.0 + 0.6 * weight.max(-0.3);
        self.sway *= 1.0 + 0.9 * weight;
        self.bob *= 1.0 + 0.25 * energy - 0.6 * stealth;
        self.dip += 0.03 * weight.max(0.0) + 0.12 * stealth;
        self.knee += 7.0 * energy - 6.0 * weight + 22.0 * stealth;
        self.heel_strike = mix(self.heel_strike, -0.3 * self.push_off, stealth);
        self.chest_twist *= 1.0 + 0.7 * weight + 0.3 * energy;
        self.lean += 4.0 * weight.max(0.0) + 11.0 * (-energy).max(0.0) - 3.0 * energy.max(0.0)
            + 20.0 * stealth;
        self.arm += 16.0 * stealth + 9.0 * (-energy).max(0.0);
        self.arm_swing *= (1.0 + 0.6 * energy) * (1.0 - 0.55 * stealth);
        self.arm_spread += 7.0 * weight.max(0.0) + 10.0 * stealth;
        self.elbow = mix(self.elbow * (1.0 + 0.2 * energy), 85.0, stealth);
    }

    /// The timing at `speed`. A `stride` that a clip asks for counts by its weight, and a `slope` shortens the steps.
    pub(super) fn rhythm(
        &self,
        build: &Build,
        speed: f32,
        slope: f32,
        (stride, weight): (f32, f32),
    ) -> Rhythm {
        let (longest, moving) = (LONGEST_STANCE * build.leg, speed.max(f32::EPSILON));
        // A pendulum's time goes as the root of its length.
        let own = 120.0 / self.cadence * (build.leg / ADULT_LEG).sqrt();
        let own = mix(SETTLING_SECONDS, own, ramp(0.0, SETTLING_SPEED, speed));
        let own = own.min(longest / (moving * self.duty));
        let seconds = mix(own, stride / moving, weight) / (1.0 + slope);
        let seconds = seconds.clamp(CYCLE_SECONDS[0], CYCLE_SECONDS[1]);
        let duty = self.duty.min(longest / (moving * seconds)).max(LEAST_DUTY);
        Rhythm { seconds, duty, glide: self.glide, is_moving: speed > STILL_SPEED }
    }
}
