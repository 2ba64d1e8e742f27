//! Sharing the time for searches among followers.

use crate::follower::{Account, Follower};

/// A search counts half as much once it has taken this many ticks, and never less than this share. So a short
/// errand hardly waits for one that has no way, and that one still ends.
const LONG_SEARCH: f32 = 1000.0;
const LEAST_WEIGHT: f32 = 1.0 / 32.0;

/// The ticks that some followers may rehearse in each update, shared whatever their order.
///
/// In each update, call [`Budget::enter`] and then [`Budget::spend`] for each follower.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    update: u64,
    /// The largest limit, and the weight of all searches, in the last update and so far in this one.
    limits: [u32; 2],
    weights: [f32; 2],
    /// What this update has spent, and what earlier ones ran over by.
    spent: u32,
}

impl Budget {
    /// Counts a `follower` in, that allows all of them `limit` ticks in an update. The largest limit counts.
    /// Returns the number of the update, which goes up when a follower comes for the second time.
    pub fn enter(&mut self, follower: &mut Follower, limit: u32) -> u64 {
        if follower.account.update == Some(self.update) {
            (self.limits, self.weights) = ([self.limits[1], 0], [self.weights[1], 0.0]);
            (self.update, self.spent) =
                (self.update + 1, self.spent.saturating_sub(self.limits[0]));
        }
        self.limits[1] = self.limits[1].max(limit);
        *follower.account.update.insert(self.update)
    }

    /// Has `follower` call [`Follower::plan`] with its share, in `plan`.
    pub fn spend(&mut self, follower: &mut Follower, plan: impl FnOnce(&mut Follower, u32) -> u32) {
        if !(follower.is_planning() || follower.awaits_search()) {
            follower.account = Account { update: follower.account.update, ..Account::default() };
            // It may still need to look before it leaps.
            plan(follower, 1);
            return;
        }
        let (account, limit) = (&mut follower.account, self.limits[0].max(self.limits[1]));
        let weight = (1.0 + account.taken / LONG_SEARCH).recip().max(LEAST_WEIGHT);
        self.weights[0] += weight - std::mem::replace(&mut account.weight, weight);
        self.weights[1] += weight;
        account.credit = (account.credit + limit as f32 * weight / self.weights[0].max(weight))
            .min(limit as f32);
        let share = (account.credit.ceil() as u32).min(limit.saturating_sub(self.spent));
        let ticks = plan(follower, share);
        self.spent = self.spent.saturating_add(ticks);
        follower.account.credit -= ticks as f32;
        follower.account.taken += ticks as f32;
    }
}
