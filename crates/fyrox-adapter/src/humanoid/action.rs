//! The clips that a game plays on top, as the inspector has them.

use std::sync::Arc;

use player_fsm::GameButton;
use pose_core::{Action, Clip};
use strum_macros::{AsRefStr, EnumString, VariantNames};

use crate::prelude::*;

/// The part of the body that a clip is played on.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Reflect,
    Visit,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "6b0f3d92-71c8-4e55-9a1d-c48e27b5f603")]
#[non_exhaustive]
pub enum BodyPart {
    /// The upper body over a walk, a jump or a crouch, and the whole body while the character stands. A clip that rolls or
    /// falls, or that was exported with root motion, always takes the whole body.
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

impl From<BodyPart> for pose_core::BodyPart {
    fn from(part: BodyPart) -> Self {
        match part {
            BodyPart::Automatic => Self::Automatic,
            BodyPart::WholeBody => Self::WholeBody,
            BodyPart::UpperBody => Self::UpperBody,
            BodyPart::Arms => Self::Arms,
            BodyPart::LeftArm => Self::LeftArm,
            BodyPart::RightArm => Self::RightArm,
            BodyPart::Head => Self::Head,
        }
    }
}

/// A moment of a clip, such as a hit or a footstep.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "d27a94e1-0b6c-4f38-85d3-9e1c7a40b6f2")]
#[visit(optional)]
#[non_exhaustive]
pub struct ClipEvent {
    /// What it is reported as.
    pub name: String,
    /// When it comes, in the clip's own seconds.
    #[reflect(min_value = 0.0, step = 0.01)]
    pub seconds: f32,
}

/// A clip that is played on top of whatever the character is doing, such as an attack, a wave or a roll.
#[derive(Clone, Debug, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "41e8c5b7-a93f-4d06-b27e-5f0d8c3a91e4")]
#[visit(optional)]
#[non_exhaustive]
pub struct ClipAction {
    /// The name of a clip of the model, or of one in the Clip Files.
    pub clip: String,
    /// What the action is played by. If empty, that is the name of its clip.
    pub name: String,
    /// The part of the body that shows it.
    pub part: BodyPart,
    /// 2 plays it twice as fast.
    #[reflect(min_value = 0.0, step = 0.05)]
    pub speed: f32,
    /// The seconds that it takes to come in.
    #[reflect(min_value = 0.0, step = 0.01)]
    pub fade_in: f32,
    /// The seconds that it takes to go.
    #[reflect(min_value = 0.0, step = 0.01)]
    pub fade_out: f32,
    /// It goes round until it is stopped.
    pub looping: bool,
    /// The character goes where the clip travels, when the clip has the whole body.
    pub root_motion: bool,
    /// What is reported as the clip plays.
    pub events: Vec<ClipEvent>,
    /// A button of the game's own plays it. Actions that have one button are a combo, in the order of the list.
    pub on_button: bool,
    /// The number of that button, which is its place under Player Input's Bindings > Game.
    #[reflect(max_value = 15.0)]
    pub button: u8,
}

impl Default for ClipAction {
    fn default() -> Self {
        Self::new("")
    }
}

impl ClipAction {
    /// One that plays `clip` once, at its own speed, with short fades and with any root motion.
    pub fn new(clip: &str) -> Self {
        Self {
            clip: clip.to_owned(),
            name: String::new(),
            part: BodyPart::Automatic,
            speed: 1.0,
            fade_in: Action::FADE_IN_SECONDS,
            fade_out: Action::FADE_OUT_SECONDS,
            looping: false,
            root_motion: true,
            events: Vec::new(),
            on_button: false,
            button: 0,
        }
    }

    /// The same, on one `part` of the body.
    #[must_use]
    pub fn on(self, part: BodyPart) -> Self {
        Self { part, ..self }
    }

    /// The same, with one more event at so many `seconds` into the clip.
    #[must_use]
    pub fn with_event(mut self, name: &str, seconds: f32) -> Self {
        self.events.push(ClipEvent { name: name.to_owned(), seconds });
        self
    }

    /// The same, played by a `button` of the game's own.
    #[must_use]
    pub fn with_button(self, button: GameButton) -> Self {
        Self { on_button: true, button: button.0, ..self }
    }

    pub(super) fn name(&self) -> &str {
        if self.name.is_empty() { &self.clip } else { &self.name }
    }

    pub(super) fn with_clip(&self, clip: Arc<Clip>) -> Action {
        let mut action = Action::new(self.name(), clip);
        (action.part, action.speed) = (self.part.into(), self.speed);
        (action.fade_in, action.fade_out) = (self.fade_in, self.fade_out);
        (action.is_looping, action.root_motion) = (self.looping, self.root_motion);
        action.events =
            self.events.iter().map(|it| (it.name.as_str().into(), it.seconds)).collect();
        action
    }
}
