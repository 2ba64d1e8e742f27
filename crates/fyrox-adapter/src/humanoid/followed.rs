//! Showing the clips whose time something else keeps: that of a game's own move, and those that the game has enabled in Fyrox.

use std::sync::Arc;

use player_fsm::State;
use pose_core::{Action, BodyPart, Joint, Side};

use super::directions::Cast;
use crate::Character;

/// A move whose progress falls by this much has begun again. A smaller fall is a clip played backward, and a larger one is a loop.
const STEP_BACK: std::ops::Range<f32> = 0.1..0.9;

/// Plays the clip that the `character`'s move names, as that begins. `progress` is how far the move had got before.
pub(super) fn follow_move(cast: &mut Cast, character: &Character, progress: &mut Option<f32>) {
    let before = std::mem::replace(progress, character.command().and_then(|it| it.pose?.progress));
    let State::Custom(state) = character.state() else { return };
    // A move that has a pose of its own does not need the clip.
    let has_pose = character.command().and_then(|it| it.pose?.like).is_some();
    let name = character
        .controller()
        .move_clip()
        .and_then(|name| cast.name_like(name).or((!has_pose).then_some(name)));
    // A move may name another clip as it goes, or none.
    let is_stale =
        |it: &Action| it.follows == Some(state) && !it.root_motion && name != Some(&*it.name);
    let actions = cast.puppeteer.poser.actions_mut();
    let stale = actions
        .playing()
        .find(|it| !it.is_over && is_stale(it.action))
        .map(|it| Arc::clone(&it.action.name));
    actions.stop(|own| stale.as_deref() == Some(own));
    let Some(name) = name else { return };
    let has_begun_again =
        before.zip(*progress).is_some_and(|(before, now)| STEP_BACK.contains(&(before - now)));
    let mut playing = cast.puppeteer.poser.actions().playing();
    // An action's own root motion may outlast it by a tick.
    let is_shown = playing.any(|it| {
        *it.action.name == *name && (it.action.root_motion || !(it.is_over || has_begun_again))
    });
    drop(playing);
    if let Some(mut action) = (!is_shown).then(|| cast.action(name)).flatten() {
        (action.follows, action.part, action.is_looping) = (Some(state), BodyPart::WholeBody, true);
        let actions = cast.puppeteer.poser.actions_mut();
        // A move that is found under way has been loaded.
        let seconds = progress.filter(|_| {
            before.is_none() && character.command().is_some_and(|it| it.events().is_empty())
        });
        let length = action.clip.seconds();
        actions.resume(action, seconds.unwrap_or(0.0) * length);
    }
}

/// Shows each of the model's clips that is enabled in its animation player, at the time that it has there. `enabled` has their names.
pub(super) fn follow_player(cast: &mut Cast, enabled: &mut Vec<String>) {
    let (graph, study) = (cast.graph, cast.study);
    for (clip, own) in study.clips.iter().filter_map(|clip| Some((clip, clip.own(graph)?))) {
        let is_on = own.is_enabled() && !own.has_ended();
        match (enabled.iter().position(|name| *name == clip.name), is_on) {
            (None, false) => continue,
            (Some(index), false) => {
                cast.puppeteer.poser.actions_mut().stop(|name| name == enabled[index]);
                enabled.remove(index);
                continue;
            }
            (None, true) => enabled.push(clip.name.clone()),
            (Some(_), true) => {}
        }
        let is_shown = cast
            .puppeteer
            .poser
            .actions()
            .playing()
            .any(|it| *it.action.name == clip.name && !it.is_over);
        let moves = |joints: &[Joint]| {
            let bones = joints.iter().filter_map(|&joint| study.bone(joint));
            bones.into_iter().any(|bone| {
                own.track_bindings().values().any(|it| it.is_enabled() && it.target() == bone)
            })
        };
        if let Some(part) = (!is_shown).then(|| part_of(moves)).flatten()
            && let Some(baked) = cast.puppeteer.clip(graph, study, &clip.name)
        {
            let mut action = Action::new(&clip.name, baked);
            (action.part, action.speed, action.is_looping, action.stays_in_place) =
                (part, 0.0, true, false);
            cast.puppeteer.poser.actions_mut().play(action);
        }
        cast.puppeteer
            .poser
            .actions_mut()
            .seek(&clip.name, own.time_position() - own.time_slice().start);
    }
}

/// The least part of the body that has all that a clip `moves`. One that moves no joint is left to Fyrox.
fn part_of(moves: impl Fn(&[Joint]) -> bool) -> Option<BodyPart> {
    let [left, right] =
        Side::BOTH.map(|it| moves(&[Joint::Shoulder(it), Joint::Elbow(it), Joint::Wrist(it)]));
    let legs = Side::BOTH
        .into_iter()
        .any(|it| moves(&[Joint::Hips, Joint::Hip(it), Joint::Knee(it), Joint::Ankle(it)]));
    Some(match (left, right, moves(&[Joint::Head])) {
        _ if legs => BodyPart::WholeBody,
        _ if moves(&[Joint::Chest]) => BodyPart::UpperBody,
        (false, false, false) => return None,
        (false, false, true) => BodyPart::Head,
        (_, _, true) => BodyPart::UpperBody,
        (true, false, _) => BodyPart::LeftArm,
        (false, true, _) => BodyPart::RightArm,
        (true, true, _) => BodyPart::Arms,
    })
}
