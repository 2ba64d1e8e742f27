//! The humanoid script: its fields, and what game code can ask of it.

mod action;
mod authored;

mod clips;
mod detail;
mod directions;
mod effects;
mod fields;
mod flesh;
mod followed;
mod library;
mod measure;
mod model;
mod other;
mod puppeteer;
mod recent;
mod study;
mod update;

pub use action::{BodyPart, ClipAction, ClipEvent};
use authored::Authored;
use directions::Directions;
pub use fields::{Bones, ClipChoice, ClipStyle, Clips, Fit, Manner};
use fyrox::resource::model::ModelResource;
use pose_core::{Joint, Motion, Plant, Poser, Side};
use study::Study;
use update::Live;

use crate::prelude::*;
use crate::saved::Saved;
use crate::{Character, Missing, SetupError, engine};

/// Makes any humanoid model walk, jump, hang and climb as its character does.
///
/// It finds the model's bones and clips, and poses whatever has no clip. Put it on or under a
/// character. It places the model itself, so the character's offsets for the skin do nothing.
///
/// It writes only the bones that it poses. Whatever is put on them stays the game's, and is not measured.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3c7f1e58-92ad-4b06-8e41-d5a0c6b9f730")]
#[visit(optional)]
pub struct Humanoid {
    /// The root of the model. If unset, it is what is in the character's skin.
    pub model: InheritableVariable<Handle<Node>>,
    /// What is resized, so that the model and the body are of one height.
    pub fit: InheritableVariable<Fit>,
    /// What was found in the model, and what it lacks.
    #[reflect(read_only)]
    pub found: String,
    /// The bone of each joint. One that is unset is guessed.
    pub bones: Bones,
    /// Files whose clips it plays too, whatever humanoid those were made for. They come before the model's own.
    pub clip_files: InheritableVariable<Vec<Option<ModelResource>>>,
    /// The clip for each motion, and how it is played.
    pub clips: Clips,
    /// Clips to play on top, such as attacks, by [`play`](Self::play) or by a button.
    pub actions: InheritableVariable<Vec<ClipAction>>,
    /// How it carries itself wherever it is posed.
    pub manner: Manner,
    /// It is posed on every tick even while it is far away or out of sight, as when its bones are hit boxes.
    pub always_detailed: InheritableVariable<bool>,
    #[reflect(hidden)]
    directions: Saved<Directions>,
    #[reflect(hidden)]
    authored: Authored,
    /// The motion whose clip is playing, by its place among all, and that clip's clock.
    #[reflect(hidden)]
    playing: Saved<Option<(usize, f32)>>,
    #[reflect(hidden)]
    #[visit(skip)]
    live: Live,
}

impl Humanoid {
    /// The script for `model`, with everything else left to be guessed.
    pub fn new(model: Handle<Node>) -> Self {
        Self { model: model.into(), ..Self::default() }
    }

    /// The hands and feet that were put down in the latest update. Any number of scripts can read
    /// these on each update, and each sees every one once. [`collider_of`](crate::collider_of)
    /// names what they are on.
    pub fn plants(&self) -> &[Plant] {
        self.live.poser().filter(|_| self.live.has_posed).map_or(&[], Poser::plants)
    }

    pub(crate) fn is_posing(&self) -> bool {
        self.live.poser().is_some()
    }

    /// The bone of `joint`, once the script has started.
    pub fn bone(&self, joint: Joint) -> Option<Handle<Node>> {
        self.live.study.as_ref()?.bone(joint)
    }

    /// Links `item` under the hand on one `side` of the humanoid on `node`, whatever the axes and the units of its rig. The item's
    /// origin goes in the fist, with its +Y toward the thumb, as a blade goes, and its +Z toward the knuckles. It grows with the figure
    /// from a height of 1.8 m. Returns `false` until the script has started, or if the model is no humanoid.
    pub fn put_in_hand(
        graph: &mut Graph,
        node: Handle<Node>,
        side: Side,
        item: Handle<Node>,
    ) -> bool {
        let grip = graph.try_get_script_of::<Self>(node).ok().and_then(|script| {
            let study = script.live.study.as_ref()?;
            let (bone, transform) = study.measure.figure.as_ref().ok()?.grip(side);
            Some((study.model.nodes[bone], transform))
        });
        let is_usable = |hand| {
            graph.is_valid_handle(item)
                && !engine::ancestry(graph, hand).any(|it| it.handle() == item)
        };
        let Some((hand, transform)) =
            grip.filter(|it| graph.is_valid_handle(it.0) && is_usable(it.0))
        else {
            return false;
        };
        graph.link_nodes(item, hand);
        engine::set_plain_transform(&mut graph[item], &transform);
        true
    }

    /// The names of the clips that it can play, once the script has started.
    pub fn clip_names(&self) -> impl Iterator<Item = &str> {
        self.live.study.iter().flat_map(|study| &study.clips).map(|clip| clip.name.as_str())
    }

    /// The motion whose clip is playing. With none, the model is posed.
    pub fn clip(&self) -> Option<Motion> {
        self.live.poser()?.clip()
    }

    /// Has the model studied again, after a change to its own clips, or to `fit`, `bones` or `clips`.
    pub fn refresh(&mut self) {
        self.live.is_stale = true;
    }

    /// The model that the script on `own` poses.
    ///
    /// # Errors
    /// If there is no character above it, or no model.
    pub(crate) fn find_model(
        &self,
        graph: &Graph,
        own: Handle<Node>,
    ) -> Result<Handle<Node>, SetupError> {
        let (body, character) = Character::served(graph, Handle::NONE, own)?;
        let in_skin = || {
            let skin = character.find_skin(graph, body).ok()?;
            // What has been put beside a model that was posed is no part of it.
            let children = graph[skin].children();
            let is_posed = |it: &&Handle<Node>| {
                self.authored.nodes.first().is_some_and(|root| root.name == graph[**it].name())
            };
            Some(if let &[only] = children {
                only
            } else {
                children.iter().find(is_posed).copied().unwrap_or(skin)
            })
        };
        let model = if self.model.is_some() { Some(*self.model) } else { in_skin() };
        // The script moves its model, which must not take the body with it.
        let is_usable = |&model: &Handle<Node>| {
            graph.is_valid_handle(model)
                && !engine::ancestry(graph, body).any(|it| it.handle() == model)
        };
        model.filter(is_usable).ok_or_else(|| SetupError::new(graph, own, Missing::Model))
    }

    /// The script with its guesses written into the fields that were unset, for all to see.
    ///
    /// # Errors
    /// If there is no character above it, or no model.
    pub fn with_guesses(&self, graph: &Graph, own: Handle<Node>) -> Result<Self, SetupError> {
        let study = Study::new(self, graph, own, self.find_model(graph, own)?);
        let mut guessed = self.clone();
        study.write_guesses(&mut guessed);
        Ok(guessed)
    }

    /// What is wrong with the model or the fields, a sentence for each fault.
    pub fn faults(&self, graph: &Graph, own: Handle<Node>) -> Vec<String> {
        match self.find_model(graph, own) {
            Ok(model) => Study::new(self, graph, own, model).faults,
            Err(fault) => vec![fault.to_string()],
        }
    }

    /// Adds the script to `body` with its guesses, and stands `model` in the skin as it will be
    /// when the game starts.
    pub(crate) fn dress(graph: &mut Graph, body: Handle<Node>, model: Handle<Node>, height: f32) {
        let mut script = Self::new(model);
        let study = Study::new(&script, graph, body, model);
        study.write_guesses(&mut script);
        engine::set_plain_transform(&mut graph[model], &study.standing(height));
        graph[body].add_script(script);
    }
}
