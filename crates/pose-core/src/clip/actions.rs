//! The actions that are playing: their clocks, their fades, their events and their root motion.

use std::sync::Arc;

use player_fsm::{CustomState, MoveSet, State};

use super::action::{Action, ActionEvent, BodyPart};
use super::lock::Locks;
use crate::math::ramp;
use crate::root_move::RootMove;

/// No more than this many are shown at once, those that are fading out included. The oldest makes way.
const MOST_ACTIONS: usize = 8;
/// An action waits this many seconds for its move to begin.
const PATIENCE: f32 = 0.15;
/// No fade takes longer than this share of its clip.
const LONGEST_FADE: f32 = 0.4;

/// The [`Action`]s that a figure is playing. Each is shown over those that began before it.
#[derive(Clone, Debug, Default)]
pub struct Actions {
    pub(super) slots: Vec<Slot>,
    next: Option<Action>,
    events: Vec<ActionEvent>,
    /// The name of the move that has been put among the character's.
    given: Option<Arc<str>>,
}

/// What one action has of the body.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Overlay {
    /// How far it has the legs and the back, from 0 to 1, once it has been shown.
    pub shares: Option<[f32; 2]>,
    pub locks: Locks,
}

#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub action: Action,
    /// The seconds into its clip.
    clock: f32,
    presence: f32,
    stage: Stage,
    /// Whether it has played for any time, and whether its move has been put among the character's as it is now.
    has_begun: bool,
    is_given: bool,
    pub overlay: Overlay,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    /// It has waited this long for its move to begin.
    Waiting(f32),
    Playing,
    /// It stays until the action that takes its place has come in.
    Replaced,
    FadingOut,
}

/// How far an action has got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The action.
    pub action: &'a Action,
    /// The seconds into its clip.
    pub seconds: f32,
    /// How much of it shows, from 0 to 1.
    pub weight: f32,
    /// It has ended or been stopped, and is only fading out.
    pub is_over: bool,
}

impl Actions {
    /// Plays `action` from its start. It takes the place of any action that it would hide, and plays over the others.
    pub fn play(&mut self, action: Action) {
        let mut action = action.checked();
        if action.root_motion {
            action.follows = Some(CustomState::named(&action.name));
        }
        self.next.take_if(|next| action.part.meets(next.part));
        self.make_room_for_events(&action);
        self.slots.reserve(MOST_ACTIONS.saturating_sub(self.slots.len()));
        self.begin(action);
    }

    /// Plays `action` as those that are playing on its part of the body come to their end, or at once if there are none. It
    /// takes the place of any other that waits for that.
    pub fn play_next(&mut self, action: Action) {
        if self.is_in_use(&action) {
            self.make_room_for_events(&action);
            self.next = Some(action);
        } else {
            self.play(action);
        }
    }

    /// So that no pose allocates while `action` plays.
    fn make_room_for_events(&mut self, action: &Action) {
        self.events.reserve((action.events.len() * MOST_ACTIONS).saturating_sub(self.events.len()));
    }

    /// Takes `action` up at so many `seconds` into its clip and with no fade, as after a load.
    pub fn resume(&mut self, action: Action, seconds: f32) {
        self.play(action);
        if let Some(slot) = self.slots.last_mut().filter(|_| seconds > 0.0) {
            (slot.clock, slot.presence) = (seconds.min(slot.action.clip.seconds), 1.0);
            (slot.stage, slot.has_begun) = (Stage::Playing, true);
        }
    }

    /// Fades out each action whose name `is_chosen`, and forgets such a one that waits. It reports no more events.
    pub fn stop(&mut self, is_chosen: impl Fn(&str) -> bool) {
        self.next.take_if(|next| is_chosen(&next.name));
        for slot in self.slots.iter_mut().filter(|slot| is_chosen(&slot.action.name)) {
            slot.stage = Stage::FadingOut;
        }
    }

    /// Shows the action with this `name` at so many `seconds` into its clip.
    pub fn seek(&mut self, name: &str, seconds: f32) {
        let is_it = |slot: &&mut Slot| {
            *slot.action.name == *name && slot.is_current() && seconds.is_finite()
        };
        for slot in self.slots.iter_mut().filter(is_it) {
            slot.clock = seconds.clamp(0.0, slot.action.clip.seconds);
        }
    }

    /// Each action that shows or is about to, oldest first.
    pub fn playing(&self) -> impl Iterator<Item = Progress<'_>> {
        self.slots.iter().map(|slot| Progress {
            action: &slot.action,
            seconds: slot.clock,
            weight: slot.weight(),
            is_over: !slot.is_current(),
        })
    }

    /// The action that waits for others to end.
    pub fn next(&self) -> Option<&Action> {
        self.next.as_ref()
    }

    /// The events of the latest pose. Each is reported once, however long a tick is.
    pub fn events(&self) -> &[ActionEvent] {
        &self.events
    }

    fn is_in_use(&self, by: &Action) -> bool {
        self.slots.iter().any(|slot| slot.is_current() && slot.action.part.meets(by.part))
    }

    fn begin(&mut self, action: Action) {
        for slot in self.slots.iter_mut().filter(|slot| slot.is_current()) {
            if action.part.covers(slot.action.part) {
                slot.stage = Stage::Replaced;
            } else if slot.action.name == action.name {
                slot.stage = Stage::FadingOut;
            }
        }
        if self.slots.len() == MOST_ACTIONS {
            self.slots.remove(0);
        }
        let stage = if action.follows.is_some() { Stage::Waiting(0.0) } else { Stage::Playing };
        let overlay = Overlay::default();
        self.slots.push(Slot {
            action,
            clock: 0.0,
            presence: 0.0,
            stage,
            has_begun: false,
            is_given: false,
            overlay,
        });
    }

    pub(crate) fn forget_events(&mut self) {
        self.events.clear();
    }

    /// Moves on by `dt`, for a character in `state` whose own move has made this `progress`.
    pub(crate) fn advance(&mut self, state: State, progress: Option<f32>, dt: f32) {
        for index in 0..self.slots.len() {
            let (slot, later) = self.slots[index..].split_at_mut(1);
            let covering = later.iter().filter(|it| it.action.part.covers(slot[0].action.part));
            match slot[0].stage {
                Stage::Replaced if covering.clone().any(|it| it.presence >= 1.0) => {
                    slot[0].presence = -1.0
                }
                Stage::Replaced if !covering.clone().any(Slot::is_current) => {
                    slot[0].stage = Stage::FadingOut
                }
                _ => {}
            }
            slot[0].advance(state, progress, dt, &mut self.events);
        }
        self.slots.retain(|slot| slot.presence > 0.0 || slot.is_current());
        let is_clear = |next: &mut Action| {
            let mut ahead =
                self.slots.iter().filter(|it| it.is_current() && it.action.part.meets(next.part));
            ahead.all(|slot| slot.is_ending(dt))
        };
        if let Some(next) = self.next.take_if(is_clear) {
            self.play(next);
        }
    }

    /// Keeps the move for any root motion among the `moves` of a character that is in `state`. The figure is `scale` times as
    /// large in the world as in its own space.
    pub(crate) fn drive(&mut self, moves: &mut MoveSet, state: State, scale: f32) {
        let slot = self.slots.iter_mut().rfind(|slot| slot.action.root_motion && slot.is_current());
        let is_kept = slot.as_ref().is_some_and(|slot| slot.is_given);
        if let Some(name) = self.given.take_if(|_| !is_kept) {
            moves.remove(&name);
        }
        let Some(slot) = slot else { return };
        let is_in_it = slot.action.follows.map(State::Custom) == Some(state);
        let is_wanted = match (slot.stage, slot.is_given) {
            // An earlier play of the same action must end first.
            (Stage::Waiting(_), false) if is_in_it => return,
            (Stage::Waiting(_), false)
                if !slot.can_carry(state) || moves.contains(&slot.action.name) =>
            {
                return slot.go_on_alone();
            }
            (Stage::Waiting(_), false) => true,
            (Stage::Waiting(_), true) if is_in_it => false,
            (_, false) => false,
            (_, true) => return,
        };
        let Action { name, clip, speed, .. } = &slot.action;
        let (places, seconds) =
            (clip.path.iter().map(|place| place * scale).collect(), clip.seconds / speed);
        let clip = Arc::clone(name);
        moves.add(
            name,
            RootMove { clip, places, seconds, number: None, keeps_to_ground: true, is_wanted },
        );
        (self.given, slot.is_given) = (Some(Arc::clone(name)), true);
    }
}

impl Slot {
    fn is_current(&self) -> bool {
        matches!(self.stage, Stage::Waiting(_) | Stage::Playing)
    }

    /// Whether the body goes as the clip does, so that the clip has its legs.
    pub(super) fn is_carried(&self) -> bool {
        self.action.follows.is_some()
    }

    /// Whether it is on its way out.
    pub(super) fn is_leaving(&self) -> bool {
        self.stage == Stage::FadingOut || self.is_ending(0.0)
    }

    pub(super) fn share(&self) -> f32 {
        self.clock / self.action.clip.seconds
    }

    pub(super) fn weight(&self) -> f32 {
        ramp(0.0, 1.0, self.presence)
    }

    fn fade_seconds(&self, wanted: f32) -> f32 {
        let Action { clip, speed, is_looping, .. } = &self.action;
        let longest = if *is_looping { f32::MAX } else { LONGEST_FADE * clip.seconds / speed };
        wanted.min(longest).max(f32::EPSILON)
    }

    /// Whether it will be within a fade of its end in `dt` seconds.
    fn is_ending(&self, dt: f32) -> bool {
        let Action { clip, speed, fade_out, is_looping, .. } = &self.action;
        self.has_begun
            && !is_looping
            && clip.seconds - self.clock <= (self.fade_seconds(*fade_out) + dt) * speed
    }

    /// Whether its root motion can take over from a character in `state`.
    fn can_carry(&self, state: State) -> bool {
        let is_optional =
            self.action.part == BodyPart::Automatic && self.action.clip.is_path_implied;
        match state {
            State::Idle | State::Custom(_) => true,
            State::Walk | State::Run | State::Crouch => !is_optional,
            _ => false,
        }
    }

    /// Plays in place, since its move could not begin.
    fn go_on_alone(&mut self) {
        (self.action.follows, self.action.root_motion, self.stage) = (None, false, Stage::Playing);
    }

    fn advance(
        &mut self,
        state: State,
        progress: Option<f32>,
        dt: f32,
        events: &mut Vec<ActionEvent>,
    ) {
        let is_in_move = self.action.follows.map(State::Custom) == Some(state);
        match self.stage {
            Stage::Waiting(_) if is_in_move && (self.is_given || !self.action.root_motion) => {
                self.stage = Stage::Playing
            }
            Stage::Waiting(seconds) if seconds < PATIENCE => {
                return self.stage = Stage::Waiting(seconds + dt);
            }
            Stage::Waiting(_) => self.stage = Stage::FadingOut,
            Stage::Playing if self.is_carried() && !is_in_move => self.stage = Stage::FadingOut,
            _ => {}
        }
        let (is_playing, length) = (self.stage == Stage::Playing, self.action.clip.seconds);
        let (before, followed) = (self.clock, progress.filter(|_| is_playing && is_in_move));
        let after = followed.map_or(before + self.action.speed * dt, |share| share * length);
        let goes_round = self.action.is_looping && followed.is_none();
        self.clock = if goes_round && after > length { after % length } else { after.min(length) };
        for (name, time) in self.action.events.iter().filter(|_| is_playing) {
            let time = time.clamp(0.0, length);
            let has_come = |time: f32| (before < time || !self.has_begun) && time <= after;
            if has_come(time) || (goes_round && has_come(time + length)) {
                events.push(ActionEvent {
                    action: Arc::clone(&self.action.name),
                    name: Arc::clone(name),
                });
            }
        }
        self.has_begun = true;

        // A clip that carries the body must be seen to its end, or the feet would slide for the last of the way.
        let is_fading = self.stage == Stage::FadingOut
            || (is_playing && !self.is_carried() && self.is_ending(0.0));
        if is_fading {
            self.presence -= dt / self.fade_seconds(self.action.fade_out);
        } else if is_playing {
            self.presence = (self.presence + dt / self.fade_seconds(self.action.fade_in)).min(1.0);
        }
        if is_playing && !self.is_carried() && !self.action.is_looping && after >= length {
            self.stage = Stage::FadingOut;
        }
    }
}
