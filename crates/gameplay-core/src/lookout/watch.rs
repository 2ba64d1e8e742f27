//! Noticing that a collider is not as a map has it.

use nav_core::{Map, Mark};

use super::Sight;

/// A smaller move is none, in metres: between two looks, and since it was mapped.
const STILL: f32 = 0.005;
const UNMOVED: f32 = 0.1;
/// What the game has moved bears no route for this many seconds, since it may be about to move again.
const CALM_SECONDS: f64 = 10.0;

/// What is known of the collider in one slot.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Watch {
    mapped: Option<Look>,
    latest: Option<Look>,
    /// The time until which it is not trusted.
    restless_until: f64,
}

/// A sight, and whether its body keeps a timetable, so that its moves are no news.
type Look = (Sight, bool);

fn is_within((own, is_scheduled): Look, (other, was_scheduled): Look, slack: f32) -> bool {
    let (size, [a, b]) = (own.bounds.max() - own.bounds.min(), [own.bounds, other.bounds]);
    let turned = (own.rotation * other.rotation.conjugate()).xyz().length() * size.length();
    let is_near =
        turned < slack && a.inflated(slack).contains(&b) && b.inflated(slack).contains(&a);
    own.collider == other.collider && is_scheduled == was_scheduled && (is_near || is_scheduled)
}

fn agree(a: Option<Look>, b: Option<Look>, slack: f32) -> bool {
    a.zip(b).map_or(a.is_none() && b.is_none(), |(a, b)| is_within(a, b, slack))
}

impl Watch {
    /// Takes what it last saw for what the map has.
    pub(super) fn accept(&mut self) {
        self.mapped = self.latest;
    }

    /// Takes a `look` at its slot at the time `now`, and tells `map` of any change.
    pub(super) fn look(&mut self, mut look: Option<Look>, now: f64, map: &mut Map) {
        let is_still = agree(look, self.latest, STILL);
        if let Some(((sight, is_scheduled), (_, was_scheduled))) =
            look.as_mut().zip(self.latest).filter(|(a, b)| a.0.collider == b.0.collider)
        {
            let was_driven = !is_still && !*is_scheduled && !was_scheduled && sight.is_placed;
            self.restless_until = if was_driven { now + CALM_SECONDS } else { self.restless_until };
            sight.mark = sight
                .mark
                .or((now < self.restless_until && !*is_scheduled).then_some(Mark::Hazard));
        }
        let [before, after] =
            [self.latest, look].map(|it| it.and_then(|(it, _)| Some((it.collider, it.mark?))));
        if before != after {
            if let Some((collider, _)) = before {
                map.mark(collider, None);
            }
            if let Some((collider, mark)) = after {
                map.mark(collider, Some(mark));
            }
        }
        self.latest = look;
        // Queries see a new collider a little late, so it too must be seen twice.
        let is_remarked = before.is_some() != after.is_some();
        if is_remarked || (is_still && !agree(look, self.mapped, UNMOVED)) {
            for it in self.mapped.iter().chain(&look) {
                map.forget(&it.0.bounds);
            }
            self.mapped = if is_still { look } else { self.mapped };
        }
    }
}
