//! Picking a model's clips by name.

use pose_core::Motion;
use rstest::rstest;

#[rstest]
#[case::plain(Motion::Walk, "idle,walk,run", Some("walk"))]
#[case::a_verb(Motion::Run, "Breathing Idle,Walking,Running", Some("Running"))]
#[case::exported_twice(
    Motion::Walk,
    "Armature|Armature|walk_Armature,Armature|Armature|jog_Armature",
    Some("Armature|Armature|walk_Armature")
)]
#[case::a_synonym(Motion::Run, "Walk_Loop,Jog_Fwd_Loop,Sprint_Loop", Some("Jog_Fwd_Loop"))]
#[case::the_plainest(Motion::Idle, "Sword_Idle,Idle_Torch_Loop,Idle_Loop", Some("Idle_Loop"))]
#[case::after_the_models_name(Motion::Idle, "Hero_Attack,Hero_Idle,Hero_Run", Some("Hero_Idle"))]
#[case::not_backward(Motion::Walk, "Walking_Backwards,WalkLeft,idle", None)]
#[case::backward(Motion::WalkBack, "Walking,Walking_Backwards,WalkLeft", Some("Walking_Backwards"))]
#[case::a_strafe(
    Motion::RunLeft,
    "Left Strafe Walking,Left Strafe,Right Strafe",
    Some("Left Strafe")
)]
#[case::a_slow_strafe(
    Motion::WalkLeft,
    "Left Strafe,Left Strafe Walking",
    Some("Left Strafe Walking")
)]
#[case::a_named_strafe(
    Motion::RunRight,
    "Running_A,Running_Strafe_Right",
    Some("Running_Strafe_Right")
)]
#[case::not_a_turn(Motion::WalkLeft, "Walk_Turn_Left,Walk", None)]
#[case::not_in_water(Motion::Idle, "Swim_Idle_Loop,Sitting_Idle_Loop", None)]
#[case::not_crouched(Motion::Idle, "Crouch_Idle,Jump_Idle", None)]
#[case::crouched(Motion::Crouch, "Idle,Crouch_Idle,Crouch_Fwd", Some("Crouch_Idle"))]
#[case::a_jump_in_parts(Motion::Jump, "Jump_Land,Jump_Loop,Jump_Start", Some("Jump_Start"))]
#[case::its_middle_is_a_fall(Motion::Fall, "Jump_Land,Jump_Loop,Jump_Start", Some("Jump_Loop"))]
#[case::not_within_a_word(Motion::Run, "grunt,trunk,rune", None)]
#[case::not_a_ladder(Motion::Climb, "Climb,Climbing Ladder", None)]
#[case::unnamed(Motion::Idle, "mixamo.com,Take 001,", None)]
fn the_clip_for_a_motion(
    #[case] motion: Motion,
    #[case] names: &str,
    #[case] wanted: Option<&str>,
) {
    let names: Vec<_> = names.split(',').collect();
    assert_eq!(motion.pick(&names).map(|index| names[index]), wanted);
}
