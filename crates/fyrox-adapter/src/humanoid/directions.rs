//! What a game tells a humanoid to do: clips to play, points to attend to, and going limp.

use player_fsm::GameButton;
use pose_core::{ActionEvent, Side, Targets};
use serde::{Deserialize, Serialize};

use super::puppeteer::Puppeteer;
use super::study::Study;
use super::{ClipAction, Humanoid};
use crate::prelude::*;
use crate::{Character, report};

/// All that it has been told and has yet to finish. This is saved.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Directions {
    /// What has been asked for since the last update.
    orders: Vec<Order>,
    /// The actions that are playing, each with the seconds into its clip, and the one that waits for them.
    playing: Vec<(String, f32)>,
    next: Option<String>,
    /// The model's own clips that the game has enabled in Fyrox.
    pub enabled: Vec<String>,
    is_limp: bool,
    look: Option<Vec3>,
    aim: Option<Vec3>,
    hands: [Option<Vec3>; 2],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Order {
    Play(String),
    PlayNext(String),
    Stop(Option<String>),
}

impl Humanoid {
    /// Plays the action with this `name` from [`actions`](Self::actions), or else the clip of that name as
    /// [`ClipAction::new`] does. It takes the place of any that it would hide, and plays over the others.
    pub fn play(&mut self, name: &str) {
        self.directions.orders.push(Order::Play(name.to_owned()));
    }

    /// The same, once the actions on its part of the body come to their end. Only one can wait for that.
    pub fn play_next(&mut self, name: &str) {
        self.directions.orders.push(Order::PlayNext(name.to_owned()));
    }

    /// Fades out the action with this `name`. It reports no more events, and its root motion ends.
    pub fn stop(&mut self, name: &str) {
        self.directions.orders.push(Order::Stop(Some(name.to_owned())));
    }

    /// The same for every action.
    pub fn stop_all(&mut self) {
        self.directions.orders.push(Order::Stop(None));
    }

    /// Whether the action or the move's clip with this `name` is playing, or has just been told to.
    pub fn is_playing(&self, name: &str) -> bool {
        let told = self.directions.orders.iter().rev().find_map(|order| match order {
            Order::Play(own) => (own == name).then_some(true),
            Order::Stop(own) => own.as_ref().is_none_or(|own| own == name).then_some(false),
            Order::PlayNext(_) => None,
        });
        let mut shown = self.live.poser().into_iter().flat_map(|it| it.actions().playing());
        told.unwrap_or_else(|| {
            self.directions.playing.iter().any(|it| it.0 == name)
                || shown.any(|it| !it.is_over && *it.action.name == *name)
        })
    }

    /// The events that the actions came to in the latest update. Any number of scripts can read these on each update, and each
    /// sees every one once.
    pub fn events(&self) -> &[ActionEvent] {
        self.live.poser().filter(|_| self.live.has_posed).map_or(&[], |it| it.actions().events())
    }

    /// Whether one of those has this `name`.
    pub fn has_fired(&self, name: &str) -> bool {
        self.events().iter().any(|event| *event.name == *name)
    }

    /// Turns the eyes and the head to a `point` in the world, with a little of the chest, until it is given `None`.
    pub fn look_at(&mut self, point: Option<Vec3>) {
        self.directions.look = point.filter(|it| it.is_finite());
    }

    /// Turns the whole chest to a `point`, so that a clip that aims straight ahead aims there.
    pub fn aim_at(&mut self, point: Option<Vec3>) {
        self.directions.aim = point.filter(|it| it.is_finite());
    }

    /// Sends the wrist on one `side` to a `point`, as to a lever or a second grip.
    pub fn reach_for(&mut self, side: Side, point: Option<Vec3>) {
        self.directions.hands[side as usize] = point.filter(|it| it.is_finite());
    }

    /// Makes the figure a ragdoll, with the momentum that it has, and stops its actions. The character takes no input until it
    /// has [got up](Self::get_up).
    pub fn go_limp(&mut self) {
        self.directions.is_limp = true;
    }

    /// Has a figure that is limp get up from where it lies, once it has come to rest.
    pub fn get_up(&mut self) {
        self.directions.is_limp = false;
    }

    /// Whether it has gone limp, and has yet to be on its feet again.
    pub fn is_limp(&self) -> bool {
        self.directions.is_limp || self.live.poser().is_some_and(|it| it.is_limp())
    }
}

/// A model that is being directed.
pub(super) struct Cast<'a> {
    pub graph: &'a Graph,
    pub study: &'a Study,
    pub puppeteer: &'a mut Puppeteer,
    pub actions: &'a [ClipAction],
}

impl<'a> Cast<'a> {
    /// The name of the listed action, or else of the clip, that a move means by `name`.
    pub(super) fn name_like(&self, name: &str) -> Option<&'a str> {
        let mut names = self
            .actions
            .iter()
            .map(ClipAction::name)
            .chain(self.study.clips.iter().map(|it| it.name.as_str()));
        names
            .clone()
            .find(|&it| it == name)
            .or_else(|| names.nth(pose_core::clip_like(name, names.clone())?))
    }
    /// The action with this `name`, if there is a clip for it.
    pub(super) fn action(&mut self, name: &str) -> Option<pose_core::Action> {
        let listed = self.actions.iter().find(|it| it.name() == name);
        let clip =
            self.puppeteer.clip(self.graph, self.study, listed.map_or(name, |it| &it.clip))?;
        Some(listed.unwrap_or(&ClipAction::new(name)).with_clip(clip))
    }
}

impl Directions {
    /// Takes up what was playing when the scene was saved, and has the clips of the inspector's actions ready.
    pub(super) fn resume(&self, cast: &mut Cast, was_playing: bool) {
        for listed in cast.actions {
            cast.action(listed.name());
        }
        for (name, seconds) in self.playing.iter().filter(|_| was_playing) {
            if let Some(it) = cast.action(name) {
                cast.puppeteer.poser.actions_mut().resume(it, *seconds);
            }
        }
        let next = self.next.as_ref().filter(|_| was_playing).and_then(|name| cast.action(name));
        if let Some(it) = next {
            cast.puppeteer.poser.actions_mut().play_next(it);
        }
    }

    /// Passes on what has been asked for since the last update, by the game or by the buttons of a `character`.
    pub(super) fn give(&mut self, cast: &mut Cast, character: &Character) {
        self.obey_buttons(cast.actions, character);
        for order in self.orders.drain(..) {
            let action = match &order {
                Order::Play(name) | Order::PlayNext(name) if !self.is_limp => cast.action(name),
                _ => None,
            };
            let actions = cast.puppeteer.poser.actions_mut();
            match (order, action) {
                (Order::Play(_), Some(action)) => actions.play(action),
                (Order::PlayNext(_), Some(action)) => actions.play_next(action),
                (Order::Stop(name), _) => {
                    actions.stop(|own| name.as_ref().is_none_or(|it| it == own))
                }
                _ => {}
            }
        }
        let poser = &mut cast.puppeteer.poser;
        if self.is_limp {
            poser.go_limp()
        } else {
            poser.get_up()
        }
        let Targets { look, aim, hands, .. } = poser.targets_mut();
        (*look, *aim, *hands) = (self.look, self.aim, self.hands);
    }

    /// Says that the model with this `name`, which is no humanoid, cannot do what has been asked for.
    pub(super) fn refuse(&mut self, name: &str) -> Option<()> {
        let is_asked =
            std::mem::take(&mut self.is_limp) | !std::mem::take(&mut self.orders).is_empty();
        is_asked.then(|| {
            report::warning(format_args!(
                "\"{name}\" is no humanoid, so it cannot play an action or go limp."
            ))
        })
    }

    /// A press plays the first action that has its button. During one of those, it chains the next.
    fn obey_buttons(&mut self, actions: &[ClipAction], character: &Character) {
        for button in (0..GameButton::COUNT).filter(|&it| character.was_pressed(GameButton(it))) {
            let combo = Vec::from_iter(
                actions
                    .iter()
                    .filter(|it| it.on_button && it.button == button)
                    .map(ClipAction::name),
            );
            let Some(&first) = combo.first() else { continue };
            let playing =
                combo.iter().position(|&name| self.playing.iter().any(|own| own.0 == name));
            self.orders.push(match playing {
                Some(index) => Order::PlayNext(combo[(index + 1) % combo.len()].to_owned()),
                None => Order::Play(first.to_owned()),
            });
        }
    }

    /// Notes how far the actions have got. Those of a move or of Fyrox are taken up again from there.
    pub(super) fn note(&mut self, actions: &pose_core::Actions) {
        let is_told = |it: &pose_core::Progress| {
            it.action.stays_in_place && (it.action.follows.is_none() || it.action.root_motion)
        };
        let playing = actions.playing().filter(|it| !it.is_over).filter(is_told);
        let mut count = 0;
        for progress in playing {
            self.playing.resize_with(self.playing.len().max(count + 1), Default::default);
            progress.action.name.as_ref().clone_into(&mut self.playing[count].0);
            (self.playing[count].1, count) = (progress.seconds, count + 1);
        }
        self.playing.truncate(count);
        if self.next.as_deref() != actions.next().map(|it| &*it.name) {
            self.next = actions.next().map(|it| it.name.to_string());
        }
    }
}
