//! Sampling a track of rotations. Fyrox blends each number of two keys alone, so a bone whirls
//! between keys whose quaternions differ in sign, or whose angles wrap round. Exporters write both.

use fyrox::generic_animation::container::{TrackDataContainer, TrackValueKind};
use fyrox::generic_animation::value::TrackValue;

use crate::prelude::*;

/// Angles whose keys are further apart than this, in seconds, may really go the long way round.
const BAKED_KEYS: f32 = 0.1;

pub(crate) struct Turns<'a> {
    track: &'a TrackDataContainer,
    /// The times of the keys of all its curves.
    times: Vec<f32>,
}

impl<'a> Turns<'a> {
    pub(crate) fn new(track: &'a TrackDataContainer) -> Self {
        let keys = track.curves_ref().iter().flat_map(|curve| curve.keys());
        let mut times: Vec<_> = keys.map(|key| key.location).collect();
        times.sort_by(f32::total_cmp);
        times.dedup();
        Self { track, times }
    }

    /// The time of its first key.
    pub(crate) fn start(&self) -> Option<f32> {
        self.times.first().copied()
    }

    pub(crate) fn at(&self, time: f32) -> Option<Quat> {
        let fetch = |time| match self.track.fetch(time)? {
            TrackValue::UnitQuaternion(turn) => Some(Quat::from(turn)),
            _ => None,
        };
        let next = self.times.partition_point(|&key| key <= time);
        let is_angles = self.track.value_kind() == TrackValueKind::UnitQuaternionEuler;
        match self.times.get(next.wrapping_sub(1)).zip(self.times.get(next)) {
            Some((&from, &to)) if !is_angles || to - from <= BAKED_KEYS => {
                Some(fetch(from)?.slerp(fetch(to)?, (time - from) / (to - from)))
            }
            _ => fetch(time),
        }
    }
}

#[cfg(test)]
mod tests {
    use fyrox::core::math::curve::{CurveKey, CurveKeyKind};

    use super::*;

    #[test]
    fn a_change_of_sign_between_keys_is_no_turn() {
        let mut track = TrackDataContainer::new(TrackValueKind::UnitQuaternion);
        for (time, turn) in [(0.0, Quat::from_rotation_x(0.2)), (1.0, -Quat::from_rotation_x(0.4))]
        {
            for (curve, value) in track.curves_mut().iter_mut().zip(turn.to_array()) {
                curve.add_key(CurveKey::new(time, value, CurveKeyKind::Linear));
            }
        }
        let Some(TrackValue::UnitQuaternion(own)) = track.fetch(0.5) else { unreachable!() };
        assert!(Quat::from(own).angle_between(Quat::from_rotation_x(0.3)) > 1.0, "Fyrox is mended");
        assert!(
            Turns::new(&track).at(0.5).unwrap().angle_between(Quat::from_rotation_x(0.3)) < 0.01
        );
    }
}
