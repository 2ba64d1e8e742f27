//! Working out what a model is, from its nodes and from the corrections in the script's fields.

use std::sync::Arc;

use glam::Mat3;
use pose_core::{BoneMap, Figure, Joint, Motion, Transform};

use super::clips::{self, Clip};
use super::library::Library;
use super::measure::Measure;
use super::model::Model;
use super::recent::Recent;
use super::{ClipStyle, Humanoid};
use crate::Character;
use crate::prelude::*;

#[derive(Clone, Debug)]
pub(super) struct Study {
    pub model: Model,
    pub measure: Arc<Measure>,
    /// Those of the clip files, and then the model's own.
    pub clips: Vec<Clip>,
    /// The index among them of the clip that each motion is guessed to have.
    guessed: Vec<Option<usize>>,
    /// The index among them of each motion's clip, and how it is played.
    pub picks: Vec<(Motion, usize, ClipStyle)>,
    pub faults: Vec<String>,
}

impl Study {
    pub(super) fn new(
        script: &Humanoid,
        graph: &Graph,
        own: Handle<Node>,
        root: Handle<Node>,
    ) -> Self {
        let (model, name) = (Model::new(graph, root, &script.authored), graph[root].name());
        let (mut faults, mut known) = (Vec::new(), BoneMap::default());
        for (joint, bone) in script.bones.each().filter(|(_, bone)| bone.is_some()) {
            known.set(joint, model.indices.get(bone).copied());
            if known.get(joint).is_none() {
                faults.push(format!("The bone for the {joint} is no part of \"{name}\", so it is guessed. Mend it in the Humanoid, or clear it."));
            }
        }
        let measure = Measure::of(graph, &model, known);
        if let Err(cause) = &measure.figure {
            faults.push(format!("\"{name}\" is not posed as a humanoid, since {cause}. It is carried as it is, with its own clips. If it is a humanoid, set its Bones."));
        }

        let mut sources = Vec::new();
        for (place, file) in (1..)
            .zip(script.clip_files.iter())
            .filter_map(|(place, it)| Some((place, it.as_ref()?)))
        {
            let clips = Library::open(file).map(|library| clips::in_library(&Arc::new(library)));
            match clips.and_then(|it| {
                if it.is_empty() { Err("it has no clips".to_owned()) } else { Ok(it) }
            }) {
                Ok(clips) => sources.push(clips),
                Err(_) if file.is_loading() => {}
                Err(cause) => {
                    faults.push(format!("Clip file {place} of \"{name}\" is left out: {cause}."))
                }
            }
        }
        sources.push(clips::find(
            graph,
            Character::find(graph, own).map_or(own, |it| it.0),
            &model,
        ));
        let (guessed, clips) = (guesses_among(&sources), sources.concat());
        let named =
            |wanted: &str| clips.iter().position(|it| !wanted.is_empty() && it.name == wanted);
        let picks = script.clips.each().filter_map(|(motion, choice)| {
    let wanted = choice.name.as_str();
    if named(wanted).is_none() && !wanted.is_empty() {
        faults.push(format!("\"{name}\" has no clip \"{wanted}\", so the one for {motion:?} is guessed. Mend the name in the Humanoid, or clear it."));
    }
    Some((motion, named(wanted).or(guessed[motion as usize])?, *choice.style))
});
        let picks = picks.collect();
        faults.extend(
            script
                .actions
                .iter()
                .filter(|it| named(&it.clip).is_none())
                .map(|it| no_clip(name, &it.clip, &clips)),
        );
        Self { model, measure, clips, guessed, picks, faults }
    }

    /// The index of the clip with this `name`.
    pub(super) fn clip_named(&self, name: &str) -> Option<usize> {
        self.clips.iter().position(|clip| clip.name == name)
    }

    pub(super) fn bone(&self, joint: Joint) -> Option<Handle<Node>> {
        self.measure.joints.get(joint).map(|bone| self.model.nodes[bone])
    }

    /// The box round a model that is no humanoid, as its maker has turned it.
    fn bounds(&self) -> Option<[Vec3; 2]> {
        let ([low, high], turn) =
            (self.measure.bounds?, Mat3::from_quat(self.model.own_transform().rotation));
        let (middle, half) = (turn * low.midpoint(high), turn.abs() * (high - low) / 2.0);
        Some([middle - half, middle + half])
    }

    /// How tall the model is in its own units, if it has any height.
    pub(super) fn height(&self) -> Option<f32> {
        let boxed =
            || self.bounds().map(|[low, high]| high.y - low.y).filter(|&height| height > 1e-6);
        self.measure.figure.as_ref().map(Figure::height).ok().or_else(boxed)
    }

    /// The transform that stands it on the origin, `height` tall.
    pub(super) fn standing(&self, height: f32) -> Transform {
        let own = Transform { translation: Vec3::ZERO, ..self.model.own_transform() };
        match (&self.measure.figure, self.bounds().zip(self.height())) {
            (Ok(figure), _) => figure.standing(height),
            (_, Some(([low, high], own_height))) => {
                // A long animal or a car is no larger than two heights any way.
                let scale = height / own_height.max((high - low).max_element() / 2.0);
                let translation = -low.midpoint(high).with_y(low.y) * scale;
                Transform { translation, scale: Vec3::splat(scale), ..own }
            }
            _ => own,
        }
    }

    /// What was found, in a few words.
    pub(super) fn summary(&self) -> String {
        let clips = format!("Picked {} of {} clips.", self.picks.len(), self.clips.len());
        match &self.measure.figure {
            Ok(_) if self.clips.is_empty() => format!("{} It has no clips.", self.measure.joints),
            Ok(_) => format!("{} {clips}", self.measure.joints),
            Err(cause) => format!("No humanoid: {cause}. {clips}"),
        }
    }

    /// Clears the fields that name this model's bones, or the clips that would be guessed anyway.
    pub(super) fn clear_guesses(&self, script: &mut Humanoid) {
        for (_, field) in
            script.bones.each_mut().filter(|it| self.model.indices.contains_key(&**it.1))
        {
            **field = Handle::NONE;
        }
        for (motion, field) in script.clips.each_mut() {
            if self.guessed[motion as usize]
                .is_some_and(|guess| self.clips[guess].name == *field.name)
            {
                field.name.clear();
            }
        }
    }

    pub(super) fn write_guesses(&self, script: &mut Humanoid) {
        script.found = self.summary();
        for (joint, field) in script.bones.each_mut() {
            let bone = self.bone(joint).unwrap_or_default();
            if **field != bone {
                **field = bone;
            }
        }
        for (motion, field) in script.clips.each_mut() {
            let pick = self.picks.iter().find(|pick| pick.0 == motion);
            let name = pick.map_or("", |pick| &self.clips[pick.1].name);
            if *field.name != name {
                name.clone_into(&mut field.name);
            }
        }
    }
}

/// Says that the model with this `name` lacks the `wanted` clip, and which of its `clips` are most like that.
pub(super) fn no_clip(name: &str, wanted: &str, clips: &[Clip]) -> String {
    const MOST_NAMED: usize = 12;
    let mut names = Vec::from_iter(clips.iter().map(|clip| clip.name.as_str()));
    names.sort_by_key(|it| !it.to_lowercase().contains(&wanted.to_lowercase()));
    let cure = match names.len() {
        0 => "It has none, so add a file of them to the Humanoid's Clip Files.".to_owned(),
        1..=MOST_NAMED => format!("It has {}.", names.join(", ")),
        count => {
            format!("It has {}, and {} more.", names[..MOST_NAMED].join(", "), count - MOST_NAMED)
        }
    };
    format!("\"{name}\" has no clip \"{wanted}\" to play. {cure}")
}

/// The guess for each motion, from the first of the `sources` that has one. Each has a way of naming of its own.
fn guesses_among(sources: &[Vec<Clip>]) -> Vec<Option<usize>> {
    let (mut guessed, mut before) = (vec![None; Motion::ALL.len()], 0);
    for clips in sources {
        let own = guesses(&Vec::from_iter(clips.iter().map(|clip| clip.name.as_str())));
        for (guess, own) in guessed.iter_mut().zip(own.iter()) {
            *guess = guess.or(own.map(|index| before + index));
        }
        before += clips.len();
    }
    guessed
}

/// The clip that each motion is guessed to have, among those with these `names`.
fn guesses(names: &[&str]) -> Arc<Vec<Option<usize>>> {
    static GUESSED: Recent<Vec<Option<usize>>> = Recent::new(64);
    GUESSED
        .get(fyrox::fxhash::hash64(names), || Motion::ALL.iter().map(|it| it.pick(names)).collect())
}
