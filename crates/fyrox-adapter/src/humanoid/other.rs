//! A model that is no humanoid, which only plays its own clips.

use player_fsm::State;
use pose_core::Motion;

use super::ClipStyle;
use super::study::Study;
use crate::Character;

/// The index of the clip for a `character` to play. With none of its own, a state borrows a near one.
pub(super) fn clip_for(study: &Study, character: &Character) -> Option<usize> {
    let of_move = character.controller().move_clip().and_then(|name| study.clip_named(name));
    let motions: &[Motion] = match character.state() {
        State::Walk | State::Crouch => &[Motion::Walk, Motion::Run],
        State::Run | State::Dash => &[Motion::Run, Motion::Sprint, Motion::Walk],
        State::Jump | State::Hop | State::Vault => &[Motion::Jump, Motion::Fall],
        State::Fall => &[Motion::Fall, Motion::Jump],
        State::Hang => &[Motion::Hang],
        State::Climb => &[Motion::Climb, Motion::Walk],
        State::Custom(_) => &[Motion::Custom],
        _ => &[],
    };
    let pick =
        |motion| study.picks.iter().find(|pick| pick.0 == motion && pick.2 != ClipStyle::Posed);
    of_move
        .or_else(|| motions.iter().copied().chain([Motion::Idle]).find_map(pick).map(|pick| pick.1))
}
