//! What runs out: timers, and counts of air moves.

use std::ops::{Index, IndexMut};

/// How long after a ladder, a pole or a rail is left nothing is got onto, in seconds.
pub(crate) const REMOUNT_SECONDS: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Timer {
    /// A press of jump is kept until it can be used.
    JumpBuffer,
    /// So is one of climb.
    ClimbBuffer,
    /// A jump still counts, though the ground or the ledge has gone.
    Coyote,
    /// The last wall still counts as touched.
    WallContact,
    /// The input does not steer.
    NoSteering,
    /// The input does nothing at all.
    Stunned,
    /// No dash can begin.
    DashCooldown,
    /// No ladder, pole or rail is got onto, so that one which was just left is not taken again.
    NoMounting,
    /// A shimmy that is still blocked does not look for a corner again.
    NoCornerSearch,
}

/// The seconds left on each [`Timer`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Timers([f32; 9]);

impl Timers {
    #[inline]
    pub(crate) fn count_down(&mut self, dt: f32) {
        self.0 = self.0.map(|seconds| (seconds - dt).max(0.0));
    }
}

impl Index<Timer> for Timers {
    type Output = f32;

    #[inline]
    fn index(&self, timer: Timer) -> &f32 {
        &self.0[timer as usize]
    }
}

impl IndexMut<Timer> for Timers {
    #[inline]
    fn index_mut(&mut self, timer: Timer) -> &mut f32 {
        &mut self.0[timer as usize]
    }
}

/// A move that can be made only so often in the air.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Count {
    AirJumps,
    Spins,
    Dashes,
}

/// How much of each [`Count`] has been used since the last refill.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Counts([u8; 3]);

impl Index<Count> for Counts {
    type Output = u8;

    fn index(&self, count: Count) -> &u8 {
        &self.0[count as usize]
    }
}

impl IndexMut<Count> for Counts {
    fn index_mut(&mut self, count: Count) -> &mut u8 {
        &mut self.0[count as usize]
    }
}
