//! A humanoid that goes limp.

use crate::puppet::*;
use crate::saving::reloaded;
use crate::stage::*;

/// One that went limp at a run, and has come to rest.
fn felled() -> Stage {
    let mut stage = Stage::wearing(puppet);
    *stage.input() = Input::moving(Vec3::Z);
    stage.run(0.5);
    stage.humanoid().go_limp();
    stage.run(3.0);
    stage
}

#[rstest]
fn it_lies_deaf_to_input_until_it_gets_up(#[values(false, true)] is_saved: bool) {
    let mut stage = felled();
    let feet = stage.feet();
    if is_saved {
        stage = reloaded(stage);
    }
    stage.watch(2.0, |stage| {
        assert!(stage.drawn(Joint::Head).y < 0.5, "{}", stage.drawn(Joint::Head))
    });
    near_point(stage.feet(), feet, 0.01);
    *stage.input() = Input::default();
    let hips = stage.drawn(Joint::Hips);
    stage.humanoid().get_up();
    stage.until(State::Idle);
    stage.run(0.5);
    assert!(!stage.humanoid().is_limp() && stage.drawn(Joint::Head).y > 1.5);
    near_point(stage.feet(), hips.with_y(0.0), 0.6);
}

#[test]
fn a_character_whose_humanoid_is_taken_away_is_not_left_limp() {
    let mut stage = felled();
    let body = stage.player.body;
    stage.graph()[body].remove_script(1);
    assert!(!stage.graph()[body].has_script::<Humanoid>());
    stage.until(State::Walk);
}
