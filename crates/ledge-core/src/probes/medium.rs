//! What the volumes round the body come to.

use glam::Vec3;

use super::Probes;
use crate::{Gravity, Medium, Volume};

/// The fastest flow, in metres per second, and the greatest share of anything.
const FASTEST_FLOW: f32 = 1000.0;
const GREATEST_FACTOR: f32 = 100.0;
/// Waters are joined across a gap of this share of the height of the body's centre.
const SEAM_SHARE: f32 = 0.05;

/// The volumes that have been seen so far.
struct Mixture {
    medium: Medium,
    /// How many bodies of water there are, and the heights spanned by those that begin above the centre.
    waters: f32,
    overhead: [f32; 2],
    /// The priority of the gravity that is winning, and how near its centre is.
    rank: (i32, f32),
    speed_factors: [f32; 2],
}

impl Probes<'_> {
    /// The water, wind and gravity round a body at `feet`, or `None` outside every volume. They are felt along its axis.
    #[inline]
    pub fn medium(&self, feet: Vec3) -> Option<Medium> {
        let mut mixture: Option<Mixture> = None;
        if feet.element_sum().is_finite() {
            self.world.volumes(feet, self.up, self.body.crown, &mut |volume, span| {
                mixture.get_or_insert(Mixture::EMPTY).add(self, feet, volume, span);
            });
        }
        mixture.as_ref().map(|mixture| mixture.finish(self.centre_height()))
    }

    /// A body that turns over keeps this point still, so turning takes it out of no volume.
    fn centre_height(&self) -> f32 {
        self.body.underside.midpoint(self.body.crown)
    }
}

impl Mixture {
    const EMPTY: Self = Self {
        medium: Medium::STILL_AIR,
        waters: 0.0,
        overhead: [f32::MAX, 0.0],
        rank: (i32::MIN, f32::NEG_INFINITY),
        speed_factors: [1.0; 2],
    };

    fn add(&mut self, probes: &Probes, feet: Vec3, volume: &Volume, [low, high]: [f32; 2]) {
        if !(low.is_finite() && high >= low) {
            return;
        }
        let (medium, height) = (&mut self.medium, probes.centre_height());
        let holds_centre = (low..=high).contains(&height);
        if volume.is_water {
            let top = high.min(probes.body.crown);
            if low < height {
                medium.depth = medium.depth.max(top);
            } else {
                self.overhead = [self.overhead[0].min(low), self.overhead[1].max(top)];
            }
            medium.current += flow(volume.flow);
            medium.water_velocity += flow(volume.velocity);
            medium.water_spin += flow(volume.angular_velocity);
            self.waters += 1.0;
        } else if holds_centre {
            medium.wind += flow(volume.flow);
        }
        let ([slow, fast], speed) = (self.speed_factors, factor(volume.speed_factor));
        self.speed_factors = [slow.min(speed), fast.max(speed)];

        let centre = feet + probes.up * height;
        let Some(gravity) = volume.gravity.filter(|it| holds_centre && it.up_at(centre).is_some())
        else {
            return;
        };
        let nearness = match gravity {
            Gravity::Along(_) => f32::MIN,
            Gravity::Toward(point) => -point.distance(centre),
        };
        if (volume.priority, nearness) > self.rank {
            self.rank = (volume.priority, nearness);
            (medium.gravity, medium.gravity_factor) =
                (Some(gravity), factor(volume.gravity_factor));
        }
    }

    fn finish(&self, centre_height: f32) -> Medium {
        // Water that hangs overhead holds nothing up, unless it rests on the water below.
        let ([floor, top], below) = (self.overhead, self.medium.depth);
        let depth =
            if floor <= below + SEAM_SHARE * centre_height { below.max(top) } else { below };
        Medium {
            depth,
            current: self.medium.current / self.waters.max(1.0),
            water_velocity: self.medium.water_velocity / self.waters.max(1.0),
            water_spin: self.medium.water_spin / self.waters.max(1.0),
            wind: if depth > centre_height { Vec3::ZERO } else { self.medium.wind },
            speed_factor: self.speed_factors[0] * self.speed_factors[1],
            ..self.medium
        }
    }
}

fn flow(velocity: Vec3) -> Vec3 {
    Some(velocity.clamp_length_max(FASTEST_FLOW)).filter(|it| it.is_finite()).unwrap_or_default()
}

fn factor(share: f32) -> f32 {
    if share.is_nan() { 1.0 } else { share.clamp(0.0, GREATEST_FACTOR) }
}
