//! One update of the humanoid script: the character's last tick in, the model's nodes out.

use fyrox::script::{ScriptDeinitContext, ScriptMessageContext, ScriptMessagePayload};
use ledge_core::Pose;
use player_fsm::Tuning;
use pose_core::{Cue, Motion, Poser, Transform};

use super::directions::Cast;
use super::puppeteer::Puppeteer;
use super::study::Study;
use super::{Fit, Humanoid, clips, detail, followed, other};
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
    move_clip: pose_core::MoveClip,
    /// The clip files that it was studied with, and whether each had loaded.
    clip_files: Vec<(u64, bool)>,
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
            self.release(graph, own);
            self.take_off(graph, &old);
        }
        self.note_clip_files();
        if std::mem::take(&mut self.live.is_stale) || self.live.study.is_none() {
            self.start(graph, own, model);
        }
        let dt = engine::step_seconds(graph, context.dt);
        if dt > 0.0 {
            self.direct(graph, own);
            self.show(graph, own, dt);
            self.drive(graph, own);
        }
        Ok(())
    }

    /// A character must not be left limp by a script that has gone.
    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        self.release(&mut context.scene.graph, context.node_handle);
        Ok(())
    }
}

impl Humanoid {
    fn note_clip_files(&mut self) {
        let files = self.clip_files.iter().flatten().map(|file| (file.key(), file.is_loading()));
        if !files.clone().eq(self.live.clip_files.iter().copied()) {
            (self.live.clip_files, self.live.is_stale) = (files.collect(), true);
        }
    }

    fn direct(&mut self, graph: &Graph, own: Handle<Node>) -> Option<()> {
        let (live, (_, character)) = (&mut self.live, Character::find(graph, own)?);
        let (study, puppeteer) = (live.study.as_ref()?, live.puppeteer.as_mut());
        let Some(puppeteer) = puppeteer else {
            return self.directions.refuse(graph[study.model.root].name());
        };
        puppeteer.poser.set_manner((&self.manner).into());
        let cast = &mut Cast { graph, study, puppeteer, actions: &self.actions };
        self.directions.give(cast, character);
        followed::follow_move(cast, character.controller(), &mut live.move_clip);
        followed::follow_player(cast, &mut self.directions.enabled);
        Some(())
    }

    /// Gives the character the moves that the figure needs.
    fn drive(&mut self, graph: &mut Graph, own: Handle<Node>) -> Option<()> {
        let (poser, (body, character)) =
            (&mut self.live.puppeteer.as_mut()?.poser, Character::find(graph, own)?);
        let state = character.state();
        poser.drive(graph.try_get_script_of_mut::<Character>(body).ok()?.moves_mut(), state);
        self.directions.note(poser.actions());
        Some(())
    }

    /// Takes those moves away again.
    fn release(&mut self, graph: &mut Graph, own: Handle<Node>) -> Option<()> {
        let (poser, (body, _)) =
            (&mut self.live.puppeteer.as_mut()?.poser, Character::find(graph, own)?);
        poser.release(graph.try_get_script_of_mut::<Character>(body).ok()?.moves_mut());
        Some(())
    }

    /// Leaves a model that is swapped for another as it was authored.
    fn take_off(&mut self, graph: &mut Graph, old: &Study) {
        if let Some(it) = self.live.puppeteer.take() {
            it.let_go(graph, &old.model);
        }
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
        if !is_same {
            self.release(graph, own);
        }
        let earlier = self.live.puppeteer.take().filter(|_| is_same);
        let goes_on = earlier.is_some();
        (self.live.puppeteer, self.live.clip) = (Puppeteer::new(graph, &study, earlier), None);

        if let Some(puppeteer) = &mut self.live.puppeteer {
            self.directions.resume(
                &mut Cast { graph, study: &study, puppeteer, actions: &self.actions },
                !goes_on,
            );
        }
        match &mut self.live.puppeteer {
            Some(_) if goes_on => {}
            Some(puppeteer) => {
                let playing = self
                    .playing
                    .and_then(|(motion, clock)| Some((*Motion::ALL.get(motion)?, clock)));
                if let Some((motion, clock)) = playing {
                    puppeteer.poser.resume_clip(motion, clock);
                }
                // The character sits out the first ticks of a scene, which would show the model in a T.
                if !was_posed {
                    puppeteer.show(graph, &study.model);
                }
            }
            None => {
                self.live.clip =
                    Character::find(graph, own).and_then(|it| other::clip_for(&study, it.1))
            }
        }
        let is_enabled = |clip: usize| self.directions.enabled.contains(&study.clips[clip].name);
        clips::play_only(graph, &study.clips, |clip| {
            self.live.clip == Some(clip) || is_enabled(clip)
        });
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
            let clip = other::clip_for(study, character);
            if std::mem::replace(&mut live.clip, clip) != clip {
                clips::play_only(graph, &study.clips, |own| clip == Some(own));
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
        let mut cue = Cue::new(&core, command, character.live_tuning(), own_dt);
        cue.height =
            own_height(graph, study).filter(|_| *self.fit == Fit::Neither).unwrap_or(cue.height);
        cue.is_far = !*self.always_detailed && detail::is_far(graph, &cue);
        poser.pose(&cue, &mut world_of(graph, body));
        live.has_posed = true;
        *self.playing = poser.playback().map(|it| (it.motion as usize, it.clock));

        let Some(mut placed) = poser.model_transform() else { return };
        // Physics has the last word on where the body is. And a platform that is moved by its
        // transform is drawn a step ahead of physics, so what holds on to it is too.
        let feet = character.shown_feet(graph, body);
        let held =
            command.anchor.filter(|anchor| graph.is_valid_handle(collider_of(anchor.collider)));
        let carried =
            held.map(|it| [it.pose, engine::collider_pose(graph, collider_of(it.collider))]);
        // One that has been put somewhere else has left the body behind.
        let furthest = cue.height / 2.0 + 2.0 * command.velocity.length() * dt;
        let [from, to] = carried
            .filter(|[from, to]| from.carry_to(to, command.feet).distance(feet) < furthest)
            .unwrap_or([command.feet, feet].map(|position| Pose { position, ..Pose::default() }));
        (placed.translation, placed.rotation) = (
            from.carry_to(&to, placed.translation) + character.shown_correction(),
            from.turn_to(&to) * placed.rotation,
        );
        puppeteer.take_back(graph, &study.model);
        place(graph, study.model.root, &placed);
        if !puppeteer.poser.has_skipped() {
            puppeteer.show(graph, &study.model);
            puppeteer.fade_in(graph, own_dt);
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
