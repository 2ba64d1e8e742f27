//! Why a probe said no.

use float_core::math;
/// The reason for a refusal. Lengths are in metres and angles in degrees.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the measured and the allowed value throughout")]
pub enum Refusal {
    /// There is no wall or edge ahead.
    #[error("nothing is within the reach of {allowed:.2} m")]
    OutOfReach { allowed: f32 },
    /// The body is turned too far from the wall.
    #[error("the wall is {measured:.0}° off the heading; at most {allowed:.0}° is allowed")]
    FacingAway { measured: f32, allowed: f32 },
    /// The top has no room for fingers: the wall goes on upward, or something stands on its edge.
    #[error("the top is {measured:.2} m deep; fingers need {allowed:.2} m")]
    TopTooShallow { measured: f32, allowed: f32 },
    /// There is no top within the heights searched.
    #[error("no top lies within the {allowed:.2} m searched")]
    NoTop { allowed: f32 },
    /// The top slopes too much to hold or to stand on.
    #[error("the top slopes by {measured:.0}°; at most {allowed:.0}° is allowed")]
    TooSteep { measured: f32, allowed: f32 },
    /// Spheres and capsules have no lip.
    #[error("a sphere or a capsule has no lip")]
    Round,
    /// Layers, a mark or a marked volume rule out hanging.
    #[error("its layers or a marker rule out hanging")]
    NotHangable,
    /// Characters and loose bodies are no ledges unless marked.
    #[error("a loose body or a character is no ledge unless marked")]
    Loose,
    /// Layers, a mark or a marked volume rule out climbing.
    #[error("its layers or a marker rule out climbing")]
    NotClimbable,
    /// The lip is too short, or too cramped, for two hands.
    #[error("the lip has {measured:.2} m free for the hands; they need {allowed:.2} m")]
    NoRoomForHands { measured: f32, allowed: f32 },
    /// The wall keeps the body too far from the lip.
    #[error("the wall holds the body {measured:.2} m from the lip; arms reach {allowed:.2} m")]
    TooFarFromLip { measured: f32, allowed: f32 },
    /// Something is where the body would be.
    #[error("the body would be {measured:.2} m inside something; {allowed:.2} m is allowed")]
    NoRoomForBody { measured: f32, allowed: f32 },
    /// The ledge is too low to hang from.
    #[error("the lip is {measured:.2} m above the floor; a hang needs {allowed:.2} m")]
    FeetOnFloor { measured: f32, allowed: f32 },
    /// Something is in the way of a climb, a hop or a turn.
    #[error("the way is clear for {measured:.2} m of {allowed:.2} m")]
    PathBlocked { measured: f32, allowed: f32 },
    /// The top has nowhere to put the feet.
    #[error("the top has nowhere to stand")]
    NoFooting,
    /// The ledge bends more than a shimmy can follow.
    #[error("the ledge turns by {measured:.0}°; at most {allowed:.0}° is allowed")]
    TurnTooSharp { measured: f32, allowed: f32 },
    /// The game said no.
    #[error("the game vetoed it")]
    Vetoed,
    /// A ceiling or a cornice stops the head before the hands get to a lip.
    #[error("something is {measured:.2} m over the head; hands reach up {allowed:.2} m")]
    HeadBlocked { measured: f32, allowed: f32 },
    /// A mantle is only for a lip that cannot be hung from.
    #[error("the lip can be hung from, so it is not mantled")]
    Hangable,
    /// A vault is only for what cannot be walked up.
    #[error("the lip is one step above what lies before it, so it is not vaulted")]
    Stair,
    /// Only what is marked as a ladder, a wall or a pole is climbed by its side.
    #[error("the face is not marked as a ladder, a climbable wall or a pole")]
    NoHandholds,
    /// The move needs both hands.
    #[error("the hands are full")]
    HandsFull,
    /// A stomp needs room to fall.
    #[error("the ground is {measured:.2} m below; a stomp needs {allowed:.2} m")]
    TooLow { measured: f32, allowed: f32 },
    /// Only a loose body that no mark rules out is picked up.
    #[error("it is no loose body, or a marker rules out picking it up")]
    NotPortable,
    /// The body is too heavy to pick up. The values are in kilograms.
    #[error("it weighs {measured:.0} kg; at most {allowed:.0} kg can be carried")]
    TooHeavy { measured: f32, allowed: f32 },
    /// The body is too large to pick up.
    #[error("it is {measured:.2} m long; at most {allowed:.2} m can be carried")]
    TooLarge { measured: f32, allowed: f32 },
    /// Nobody lifts what they stand on.
    #[error("the character stands on it")]
    Underfoot,
    /// A move of the game's own has an [`Objection`] with this code.
    #[error("a move of the game's own measured {measured:.2}, and allows {allowed:.2}")]
    Custom { code: u16, measured: f32, allowed: f32 },
}

/// A reason for which a move of the game's own may refuse. In its words, `{measured}` and `{allowed}` stand for those values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Objection(pub &'static str);

impl Objection {
    /// Makes it, over a `measured` and an `allowed` value.
    pub const fn raise(self, measured: f32, allowed: f32) -> Refusal {
        /// A snapshot holds the refusal, and JSON has no infinity.
        const fn finite(it: f32) -> f32 {
            if it.is_nan() { 0.0 } else { it.clamp(-1e8, 1e8) }
        }
        Refusal::Custom { code: self.code(), measured: finite(measured), allowed: finite(allowed) }
    }

    /// Its words for a `refusal`, if that is this one.
    pub fn explain(self, refusal: Refusal) -> Option<String> {
        let Refusal::Custom { measured, allowed, .. } = refusal else { return None };
        let number = |it: f32| ((it * 100.0).round() / 100.0).to_string();
        self.is(refusal).then(|| {
            self.0.replace("{measured}", &number(measured)).replace("{allowed}", &number(allowed))
        })
    }

    /// Whether a `refusal` is this one.
    pub fn is(self, refusal: Refusal) -> bool {
        matches!(refusal, Refusal::Custom { code, .. } if code == self.code())
    }

    const fn code(self) -> u16 {
        crate::MaterialId::named(self.0).0 as u16
    }
}

/// The angle in degrees whose cosine is `cosine`, which rounding may have pushed past 1.
pub(crate) fn degrees(cosine: f32) -> f32 {
    math::acos(cosine.clamp(-1.0, 1.0)).to_degrees()
}
