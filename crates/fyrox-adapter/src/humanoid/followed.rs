//! Showing the clips whose time something else keeps: that of a game's own move, and those that the game has enabled in Fyrox.

use player_fsm::Controller;
use pose_core::{Action, BodyPart, Joint, MoveClip, Side};

use super::directions::Cast;

/// Plays the clip that the move of a `controller` names, as that begins.
pub(super) fn follow_move(cast: &mut Cast, controller: &Controller, move_clip: &mut MoveClip) {
    // A move that has a pose of its own does not need the clip.
    let has_pose = controller.command().and_then(|it| it.pose?.like).is_some();
    let name = controller
        .move_clip()
        .and_then(|name| cast.name_like(name).or((!has_pose).then_some(name)));
    if move_clip.is_due(cast.puppeteer.poser.actions_mut(), controller, name)
        && let Some(action) = name.and_then(|it| cast.action(it))
    {
        move_clip.play(cast.puppeteer.poser.actions_mut(), controller, action);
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
