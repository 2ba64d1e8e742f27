//! Any humanoid model on a character.

mod dress;
mod pose;
mod study;

use std::sync::Arc;

use pose_core::{Action, ActionEvent, Joint, MoveClip, Plant, Poser, Side};
use study::Study;

use crate::prelude::*;
use crate::{Character, ClamberSystems};

/// Shows a glTF model of any size on its character, and poses it for each move. It needs no clips, but plays those of any humanoid.
///
/// A model that is no humanoid is carried as it is.
#[derive(Component, Reflect, Debug, Default)]
#[reflect(Component, Default)]
#[require(Character)]
pub struct Humanoid {
    /// The model.
    pub model: Handle<Gltf>,
    /// Files of clips, whatever humanoid they were made for. They come before the model's own.
    pub clip_files: Vec<Handle<Gltf>>,
    /// It is posed on every tick, even when no camera sees it well.
    pub is_always_detailed: bool,
    #[reflect(ignore)]
    worn: Option<Worn>,
}

#[derive(Debug)]
struct Worn {
    /// The files that it was made from, and the child that holds the model's scene.
    files: Vec<AssetId<Gltf>>,
    root: Entity,
    figure: Option<Figure>,
}

#[derive(Debug)]
struct Figure {
    study: Arc<Study>,
    poser: Poser,
    move_clip: MoveClip,
    /// The entity of each bone, once the scene has been spawned.
    bones: Vec<Entity>,
    /// The transforms of those and then of the root: after each of the last two ticks, and as they were last shown.
    poses: [Vec<Transform>; 2],
    shown: Vec<Transform>,
}

/// An action has come to one of its events.
#[derive(EntityEvent, Clone, Debug)]
pub struct ClipEvent {
    /// The character.
    pub entity: Entity,
    /// Which.
    pub event: ActionEvent,
}

/// A foot or a hand has been put down.
#[derive(EntityEvent, Clone, Copy, Debug)]
pub struct Footstep {
    /// The character.
    pub entity: Entity,
    /// Where, and on what.
    pub plant: Plant,
}

impl Humanoid {
    /// One that wears a `model`.
    pub fn new(model: Handle<Gltf>) -> Self {
        Self { model, ..default() }
    }

    /// The same, with one more file of `clips`.
    #[must_use]
    pub fn with_clips(mut self, clips: Handle<Gltf>) -> Self {
        self.clip_files.push(clips);
        self
    }

    fn figure(&self) -> Option<&Figure> {
        self.worn.as_ref()?.figure.as_ref().filter(|it| !it.bones.is_empty())
    }

    /// The core's poser, once the model is on.
    pub fn poser(&self) -> Option<&Poser> {
        self.figure().map(|it| &it.poser)
    }

    /// The same, to play and stop actions, to look and to reach, to set a manner or to go limp.
    pub fn poser_mut(&mut self) -> Option<&mut Poser> {
        self.worn.as_mut()?.figure.as_mut().map(|it| &mut it.poser)
    }

    /// An action of the clip with this `name`. Set its part of the body, its speed or its events, and [play](Self::play) it.
    pub fn action(&self, name: &str) -> Option<Action> {
        let clips = &self.figure()?.study.clips;
        let found = clips.iter().find(|it| it.0 == name);
        if found.is_none() {
            warn!(
                "There is no clip \"{name}\" to play, but only {:?}.",
                Vec::from_iter(clips.iter().map(|it| &it.0))
            );
        }
        found.map(|it| Action::new(name, Arc::clone(&it.1)))
    }

    /// Plays an `action` over whatever the character is doing.
    pub fn play(&mut self, action: Action) {
        if let Some(poser) = self.poser_mut() {
            poser.actions_mut().play(action);
        }
    }

    /// The entity of a `joint`.
    pub fn bone(&self, joint: Joint) -> Option<Entity> {
        self.figure().and_then(|it| {
            it.bones.get(it.poser.repertoire().figure().joints().get(joint)?).copied()
        })
    }

    /// The components that put an entity in the hand on one `side`, with its grip at its origin and its length along +Y.
    pub fn in_hand(&self, side: Side) -> Option<(ChildOf, Transform)> {
        let figure = self.figure()?;
        let (bone, grip) = figure.poser.repertoire().figure().grip(side);
        Some((ChildOf(*figure.bones.get(bone)?), to_bevy(&grip)))
    }
}

fn to_bevy(it: &pose_core::Transform) -> Transform {
    Transform {
        translation: it.translation.to_bevy(),
        rotation: it.rotation.to_bevy(),
        scale: it.scale.to_bevy(),
    }
}

pub(crate) fn add(app: &mut App) {
    app.add_systems(Update, dress::dress)
        .add_systems(
            FixedPostUpdate,
            (pose::pose, pose::direct)
                .chain()
                .in_set(ClamberSystems::Present)
                .run_if(crate::clock::is_running),
        )
        .add_systems(
            PostUpdate,
            pose::show.in_set(ClamberSystems::Draw).after(bevy::app::AnimationSystems),
        )
        .add_observer(dress::undress);
}
