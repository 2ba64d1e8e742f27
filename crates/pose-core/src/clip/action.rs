//! A clip that a game plays on top of whatever the figure is doing.

use std::sync::Arc;

use player_fsm::CustomState;

use super::baked::Clip;
use crate::figure::Region;

/// The part of the body that an [`Action`] is played on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyPart {
    /// The upper body over a walk, a jump or a crouch, and the whole body while the character stands. A clip that rolls or falls, or
    /// that was exported with root motion, always takes the whole body.
    #[default]
    Automatic,
    /// All of it, wherever the character goes.
    WholeBody,
    /// The back, the head and the arms.
    UpperBody,
    /// Both arms.
    Arms,
    /// The left arm, which lets go of whatever it holds on to.
    LeftArm,
    /// The right arm, likewise.
    RightArm,
    /// The neck and the head.
    Head,
}

impl BodyPart {
    pub(super) fn has(self, region: Region) -> bool {
        match self {
            Self::Automatic | Self::WholeBody => true,
            Self::UpperBody => region != Region::Legs,
            Self::Arms => matches!(region, Region::LeftArm | Region::RightArm),
            Self::LeftArm => region == Region::LeftArm,
            Self::RightArm => region == Region::RightArm,
            Self::Head => region == Region::Head,
        }
    }

    /// Whether an action on this part hides one on the `other`.
    pub(super) fn covers(self, other: Self) -> bool {
        Region::ALL.into_iter().all(|region| self.has(region) || !other.has(region))
    }

    pub(super) fn meets(self, other: Self) -> bool {
        Region::ALL.into_iter().any(|region| self.has(region) && other.has(region))
    }
}

/// A clip that is played on top of whatever the figure is doing, such as an attack, a wave or a roll.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Action {
    /// What it is stopped and reported by. It is also the name of its move, if it has root motion.
    pub name: Arc<str>,
    /// The clip, which must have been sampled for the same figure.
    pub clip: Arc<Clip>,
    /// The part of the body that shows it.
    pub part: BodyPart,
    /// The seconds of the clip that are played in each second.
    pub speed: f32,
    /// The seconds that it takes to come in.
    pub fade_in: f32,
    /// The seconds that it takes to go, which begin that long before its end.
    pub fade_out: f32,
    /// It goes round until it is stopped.
    pub is_looping: bool,
    /// The character goes where the clip [travels](Clip::travels), if the clip is played once, on the whole body, and from the ground.
    pub root_motion: bool,
    /// Its travel is taken out of what is drawn. Without this, the figure leaves its character behind.
    pub stays_in_place: bool,
    /// The move that it belongs to. It then keeps in step with that move's progress, and ends with it.
    pub follows: Option<CustomState>,
    /// Names to report as the clip passes these seconds, as for a hit or a footstep.
    pub events: Vec<(Arc<str>, f32)>,
}

impl Action {
    /// The usual `fade_in`.
    pub const FADE_IN_SECONDS: f32 = 0.12;
    /// The usual `fade_out`.
    pub const FADE_OUT_SECONDS: f32 = 0.25;

    /// One that plays `clip` once, at its own speed, with short fades and with any root motion.
    pub fn new(name: &str, clip: impl Into<Arc<Clip>>) -> Self {
        Self {
            name: name.into(),
            clip: clip.into(),
            part: BodyPart::Automatic,
            speed: 1.0,
            fade_in: Self::FADE_IN_SECONDS,
            fade_out: Self::FADE_OUT_SECONDS,
            is_looping: false,
            root_motion: true,
            stays_in_place: true,
            follows: None,
            events: Vec::new(),
        }
    }

    /// With numbers that can be played.
    pub(super) fn checked(mut self) -> Self {
        for (number, usual) in [
            (&mut self.speed, 1.0),
            (&mut self.fade_in, Self::FADE_IN_SECONDS),
            (&mut self.fade_out, Self::FADE_OUT_SECONDS),
        ] {
            *number = if number.is_finite() { number.max(0.0) } else { usual };
        }
        if self.part == BodyPart::Automatic && self.clip.tumbles {
            self.part = BodyPart::WholeBody;
        }
        self.root_motion &= self.clip.travels()
            && self.part.has(Region::Legs)
            && self.speed > 0.0
            && self.stays_in_place
            && !self.is_looping
            && self.follows.is_none();
        self
    }
}

/// One of an [`Action`]'s events, whose time has just come.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActionEvent {
    /// The name of the action.
    pub action: Arc<str>,
    /// The name of the event.
    pub name: Arc<str>,
}
