//! Showing the clip that a move of the game's own names.

use std::sync::Arc;

use player_fsm::{Controller, State};

use super::{Action, Actions, BodyPart};

/// A move whose progress falls by this much has begun again. A smaller fall is a clip played backward, and a larger one is a loop.
const STEP_BACK: std::ops::Range<f32> = 0.1..0.9;

/// Follows one character's moves. On each tick, ask it whether a clip [is due](Self::is_due), and then [play](Self::play) that.
#[derive(Clone, Copy, Debug, Default)]
pub struct MoveClip {
    /// How far the move had got on the last tick, and has on this one.
    progress: [Option<f32>; 2],
}

impl MoveClip {
    /// Stops the clip of a move that has named another. Returns whether the clip that it now wants has yet to be played. That has this
    /// `name` among the model's, and [`Controller::move_clip`] in the move's own words.
    pub fn is_due(
        &mut self,
        actions: &mut Actions,
        controller: &Controller,
        name: Option<&str>,
    ) -> bool {
        self.progress = [self.progress[1], controller.command().and_then(|it| it.pose?.progress)];
        let State::Custom(state) = controller.state() else { return false };
        let is_stale =
            |it: &Action| it.follows == Some(state) && !it.root_motion && name != Some(&*it.name);
        let stale = actions
            .playing()
            .find(|it| !it.is_over && is_stale(it.action))
            .map(|it| Arc::clone(&it.action.name));
        actions.stop(|own| stale.as_deref() == Some(own));
        let has_begun_again = matches!(self.progress, [Some(before), Some(now)] if STEP_BACK.contains(&(before - now)));
        // An action's own root motion may outlast it by a tick.
        name.is_some_and(|name| {
            !actions.playing().any(|it| {
                *it.action.name == *name
                    && (it.action.root_motion || !(it.is_over || has_begun_again))
            })
        })
    }

    /// Plays the `action` that is due.
    pub fn play(&self, actions: &mut Actions, controller: &Controller, mut action: Action) {
        let State::Custom(state) = controller.state() else { return };
        (action.follows, action.part, action.is_looping) = (Some(state), BodyPart::WholeBody, true);
        // A move that is found under way has been loaded.
        let is_loaded = self.progress[0].is_none()
            && controller.command().is_some_and(|it| it.events().is_empty());
        let seconds = self.progress[1].filter(|_| is_loaded).unwrap_or(0.0) * action.clip.seconds();
        actions.resume(action, seconds);
    }
}
