//! One update of the humanoid script: the character's last tick in, the model's nodes out.

use fyrox::script::{ScriptMessageContext, ScriptMessagePayload};
use ledge_core::Pose;
use player_fsm::{State, Tuning};
use pose_core::{Cue, Motion, Poser, Transform};

use super::puppeteer::Puppeteer;
use super::study::Study;
use super::{Fit, Humanoid, clips, other};
use crate::engine::{self, AfterUpdates};
use crate::prelude::*;
use crate::report::{self, Once};
use crate::{Character, collider_of, world_of};

/// What is not saved.
#[derive(Clone, Debug, Default)]
pub(super) struct Live {
    pub study: Option<Study>,
    pub is_stale: bool,
    puppeteer: Option<Puppeteer>,
    pub has_posed: bool,
    /// The character after its latest tick, and that tick's length in its own time. It is drawn one update later.
    ticked: Option<(player_fsm::Character, f32)>,
    /// The clip that a model with no poser is playing.
    clip: Option<usize>,
    /// The clip that the latest move of the game's own named, if it named one.
    pub move_clip: Option<String>,
    fault: Once,
}

impl Live {
    pub(super) fn poser(&self) -> Option<&Poser> {
        self.puppeteer.as_ref().map(|it| &it.poser)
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
        if let Some(old) = self.live.study.take_if(|study| study.model.root != model) {
            self.take_off(graph, &old);
        }
        self.follow_move(graph, own);
        if std::mem::take(&mut self.live.is_stale) || self.live.study.is_none() {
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
    /// Notes the clip of a move of the game's own as that begins. It is kept after the move, so that it can fade out.
    fn follow_move(&mut self, graph: &Graph, own: Handle<Node>) {
        if let Some((_, character)) = Character::find(graph, own)
            && matches!(character.state(), State::Custom(_))
            && let clip = character.controller().move_clip()
            && clip != self.live.move_clip.as_deref()
        {
            (self.live.move_clip, self.live.is_stale) = (clip.map(str::to_owned), true);
        }
    }

    /// Leaves a model that is swapped for another as it was authored.
    fn take_off(&mut self, graph: &mut Graph, old: &Study) {
        self.live.puppeteer.take().into_iter().for_each(|it| it.let_go(graph, &old.model));
        if let Ok(root) = graph.try_get_node_mut(old.model.root) {
            engine::set_plain_transform(root, &old.model.own_transform());
        }
        old.clear_guesses(self);
        (self.authored, self.playing) = Default::default();
    }

    fn start(&mut self, graph: &mut Graph, own: Handle<Node>, model: Handle<Node>) {
        let study = Study::new(self, graph, own, model);
        let was_posed = !self.authored.nodes.is_empty()
            && self.authored.file.is_none_or(|it| Some(it) == study.model.authored.file);
        study.faults.iter().for_each(report::warning);
        (self.found, self.authored) = (study.summary(), study.model.authored.clone());
        let is_same =
            self.live.study.as_ref().is_some_and(|old| old.measure.key == study.measure.key);
        let earlier = self.live.puppeteer.take().filter(|_| is_same);
        let goes_on = earlier.is_some();
        (self.live.puppeteer, self.live.clip) = (Puppeteer::new(graph, &study, earlier), None);

        let state = Character::find(graph, own).map(|it| it.1.state()).unwrap_or_default();
        match &mut self.live.puppeteer {
            Some(_) if goes_on => {}
            Some(puppeteer) => {
                let playing = self
                    .playing
                    .and_then(|(motion, clock)| Some((*Motion::ALL.get(motion)?, clock)));
                playing
                    .into_iter()
                    .for_each(|(motion, clock)| puppeteer.poser.resume_clip(motion, clock));
                // The character sits out the first ticks of a scene, which would show the model in a T.
                if !was_posed {
                    puppeteer.show(graph, &study.model);
                }
            }
            None => self.live.clip = other::clip_for(&study, state),
        }
        clips::play_only(graph, &study.clips, self.live.clip);
        self.fit_to(graph, own, &study, was_posed && self.live.puppeteer.is_some());
        self.live.study = Some(study);
    }

    /// Gives the model and the body one height, as it is without modifiers. A model that `is_placed` stays as it is.
    fn fit_to(
        &self,
        graph: &mut Graph,
        own: Handle<Node>,
        study: &Study,
        is_placed: bool,
    ) -> Option<()> {
        let ((body, character), model) = (Character::find(graph, own)?, study.model.root);
        let scale = engine::world_scale(graph, body).y.abs();
        let crown = Tuning::scaled(&character.unmodified_settings(), scale).body().crown;
        let own_height = own_height(graph, study).filter(|_| *self.fit != Fit::ModelToBody);
        let above = engine::world_scale(graph, graph[model].parent()).y.abs();
        if study.height().is_some() && !is_placed {
            let standing = study.standing(own_height.unwrap_or(crown) / above);
            engine::set_plain_transform(&mut graph[model], &standing);
        }
        own_height
            .filter(|_| *self.fit == Fit::BodyToModel)
            .map(|height| resize(graph, body, height / crown))
    }

    fn show(&mut self, graph: &mut Graph, own: Handle<Node>, dt: f32) {
        let live = &mut self.live;
        let (Some(study), Some((body, character))) = (&live.study, Character::find(graph, own))
        else {
            return;
        };
        let Some(puppeteer) = &mut live.puppeteer else {
            let clip = other::clip_for(study, character.state());
            if std::mem::replace(&mut live.clip, clip) != clip {
                clips::play_only(graph, &study.clips, clip);
            }
            return;
        };
        if character.is_suspended() {
            puppeteer.lend();
        }
        let (poser, own_dt) = (&mut puppeteer.poser, dt * character.time_scale());
        let ticked =
            std::mem::replace(&mut live.ticked, character.core().map(|core| (*core, own_dt)));
        let Some(((core, own_dt), command)) = ticked.zip(character.shown()) else {
            return poser.reset();
        };
        if own_dt == 0.0 {
            return;
        }
        let mut cue = Cue::new(&core, command, character.live_tuning(), own_dt);
        cue.height =
            own_height(graph, study).filter(|_| *self.fit == Fit::Neither).unwrap_or(cue.height);
        poser.pose(&cue, &mut world_of(graph, body));
        live.has_posed = true;
        *self.playing = poser.playback().map(|it| (it.motion as usize, it.clock));

        let Some(mut placed) = poser.model_transform() else { return };
        // Physics has the last word on where the body is. And a platform that is moved by its
        // transform is drawn a step ahead of physics, so what holds on to it is too.
        let feet = engine::world_pose(graph, body).position;
        let held =
            command.anchor.filter(|anchor| graph.is_valid_handle(collider_of(anchor.collider)));
        let carried =
            held.map(|it| [it.pose, engine::collider_pose(graph, collider_of(it.collider))]);
        // One that has been put somewhere else has left the body behind.
        let furthest = cue.height / 2.0 + 2.0 * command.velocity.length() * dt;
        let [from, to] = carried
            .filter(|[from, to]| from.carry_to(to, command.feet).distance(feet) < furthest)
            .unwrap_or([command.feet, feet].map(|position| Pose { position, ..Pose::default() }));
        (placed.translation, placed.rotation) =
            (from.carry_to(&to, placed.translation), from.turn_to(&to) * placed.rotation);
        puppeteer.take_back(graph, &study.model);
        place(graph, study.model.root, &placed);
        puppeteer.show(graph, &study.model);
        puppeteer.fade_in(graph, own_dt);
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
