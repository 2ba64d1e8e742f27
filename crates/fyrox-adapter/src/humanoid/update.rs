//! One update of the humanoid script: the character's last tick in, the model's nodes out.

use fyrox::script::{ScriptMessageContext, ScriptMessagePayload};
use ledge_core::Pose;
use pose_core::{Cue, Poser, Transform};

use super::study::Study;
use super::{Fit, Humanoid, clips, other};
use crate::engine::{self, AfterUpdates};
use crate::prelude::*;
use crate::report::{self, Once};
use crate::{Character, FyroxWorld, collider_of};

/// What is not saved.
#[derive(Clone, Debug, Default)]
pub(super) struct Live {
    pub study: Option<Study>,
    poser: Option<Poser>,
    pub has_posed: bool,
    /// The character after its latest tick, and that tick's length. It is drawn one update later.
    ticked: Option<(player_fsm::Character, f32)>,
    /// The clip that a model with no poser is playing.
    clip: Option<usize>,
    fault: Once,
}

impl Live {
    pub(super) fn poser(&self) -> Option<&Poser> {
        self.poser.as_ref()
    }
}

impl ScriptTrait for Humanoid {
    /// A copy still has the original's study, whose handles name the original's nodes.
    fn on_init(&mut self, _: &mut ScriptContext) -> GameResult {
        self.live = Live::default();
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        AfterUpdates::request::<Self>(context);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        context: &mut ScriptMessageContext,
    ) -> GameResult {
        if !AfterUpdates::is_for::<Self>(message) {
            return Ok(());
        }
        let (graph, own) = (&mut context.scene.graph, context.handle);
        self.live.has_posed = false;
        let found = self.find_model(graph, own);
        let Some(model) = self.live.fault.check(found) else { return Ok(()) };
        if self.live.study.as_ref().is_none_or(|study| study.model.root != model) {
            self.start(graph, own, model);
        }
        let dt = engine::step_seconds(graph, context.dt);
        if dt > 0.0 {
            self.show(graph, own, dt);
        }
        Ok(())
    }
}

impl Humanoid {
    fn start(&mut self, graph: &mut Graph, own: Handle<Node>, model: Handle<Node>) {
        if self.live.study.is_some() {
            self.authored = Default::default();
        }
        let study = Study::new(self, graph, own, model);
        study.faults.iter().for_each(report::warning);
        (self.found, self.authored) = (study.summary(), study.model.authored.clone());
        (self.live.poser, self.live.clip) = (study.poser(graph), None);
        clips::play_only(graph, &study.clips, None);
        // The character sits out the first ticks of a scene, which would show the model in a T.
        self.live.poser().inspect(|poser| set_bones(graph, &study, poser));
        if let Some((body, character)) = Character::find(graph, own) {
            let crown = character.tuning(graph, body).body().crown;
            let own_height = own_height(graph, &study).filter(|_| *self.fit != Fit::ModelToBody);
            let above = engine::world_scale(graph, graph[model].parent()).y.abs();
            if study.height().is_some() {
                engine::set_plain_transform(
                    &mut graph[model],
                    &study.standing(own_height.unwrap_or(crown) / above),
                );
            }
            if let Some(height) = own_height.filter(|_| *self.fit == Fit::BodyToModel) {
                resize(graph, body, height / crown);
            }
        }
        self.live.study = Some(study);
    }

    fn show(&mut self, graph: &mut Graph, own: Handle<Node>, dt: f32) {
        let live = &mut self.live;
        let (Some(study), Some((body, character))) = (&live.study, Character::find(graph, own))
        else {
            return;
        };
        let Some(poser) = &mut live.poser else {
            let clip = other::clip_for(study, character.state());
            if std::mem::replace(&mut live.clip, clip) != clip {
                clips::play_only(graph, &study.clips, clip);
            }
            return;
        };
        let ticked = std::mem::replace(&mut live.ticked, character.core().map(|core| (*core, dt)));
        let Some(((core, dt), command)) = ticked.zip(character.shown()) else {
            return poser.reset();
        };
        let mut cue = Cue::new(&core, command, character.live_tuning(), dt);
        cue.height =
            own_height(graph, study).filter(|_| *self.fit == Fit::Neither).unwrap_or(cue.height);
        poser.pose(&cue, &mut FyroxWorld::new(graph, body));
        live.has_posed = true;

        let Some(mut placed) = poser.model_transform() else { return };
        // Physics has the last word on where the body is. And a platform that is moved by its
        // transform is drawn a step ahead of physics, so what holds on to it is too.
        let held = command.anchor.filter(|anchor| graph.is_valid_handle(collider_of(anchor.frame)));
        let (from, to) = match held {
            Some(anchor) => (anchor.pose, engine::collider_pose(graph, collider_of(anchor.frame))),
            None => [command.feet, engine::world_pose(graph, body).position]
                .map(|position| Pose { position, ..Pose::default() })
                .into(),
        };
        (placed.translation, placed.rotation) =
            (from.carry_to(&to, placed.translation), from.turn_to(&to) * placed.rotation);
        place(graph, study.model.root, &placed);
        set_bones(graph, study, poser);
    }
}

fn set_bones(graph: &mut Graph, study: &Study, poser: &Poser) {
    for (&node, transform) in study.model.nodes.iter().zip(poser.transforms()) {
        if let Ok(node) = graph.try_get_node_mut(node) {
            engine::set_plain_transform(node, transform);
        }
    }
}

/// How tall the model is in the world at the scale that it was given.
fn own_height(graph: &Graph, study: &Study) -> Option<f32> {
    let above = engine::world_scale(graph, graph[study.model.root].parent());
    Some(study.height()? * (study.model.own_transform().scale.y * above.y).abs())
}

fn resize(graph: &mut Graph, body: Handle<Node>, factor: f32) {
    let name = graph[body].name_owned();
    let Ok(character) = graph.try_get_script_of_mut::<Character>(body) else { return };
    if character.preset.is_some() {
        return report::warning(format_args!(
            "\"{name}\" takes its height from a preset, so its body cannot be fitted to its model. Set the height in the preset, or clear Preset."
        ));
    }
    *character.settings.body.height *= factor;
    *character.settings.body.radius *= factor;
}

/// Gives `model` a transform in the world.
fn place(graph: &mut Graph, model: Handle<Node>, placed: &Transform) {
    let scale = placed.scale / engine::world_scale(graph, graph[model].parent());
    if scale.is_finite() && **graph[model].local_transform().scale() != scale.into() {
        graph[model].set_scale(scale.into());
    }
    engine::set_world_pose(
        graph,
        model,
        &Pose { position: placed.translation, rotation: placed.rotation },
    );
}
