//! Changing settings for a while.

use player_fsm::settings::{Modifier, Modifiers};

use crate::harness::*;

fn speed(modifiers: &Modifiers) -> f32 {
    modifiers.apply(&Settings::default()).walk.speed
}

#[rstest]
#[case([0, 1, 2], [8.0 * 3.0, 5.0 * 3.0, 5.0])]
#[case([1, 2, 0], [5.0 * 2.0 * 3.0, 5.0 * 2.0, 5.0])]
#[case([2, 0, 1], [8.0 * 2.0, 8.0, 5.0])]
fn they_come_off_in_any_order(#[case] order: [usize; 3], #[case] speeds: [f32; 3]) {
    let mut modifiers = Modifiers::default();
    let ids = [
        Modifier::scale(|it| &mut it.walk.speed, 2.0),
        Modifier::set(|it| &mut it.walk.speed, 8.0),
        Modifier::scale_named("walk.speed", 3.0).unwrap(),
    ]
    .map(|modifier| modifiers.add(modifier));
    assert_eq!(speed(&modifiers), 8.0 * 2.0 * 3.0);
    for (index, expected) in order.into_iter().zip(speeds) {
        assert!(modifiers.remove(ids[index]) && !modifiers.remove(ids[index]));
        assert_eq!(speed(&modifiers), expected);
    }
    assert_eq!(modifiers.apply(&Settings::default()), Settings::default());
}

#[test]
fn one_that_lasts_comes_off_by_itself_even_after_a_save() {
    let mut modifiers = Modifiers::default();
    modifiers.add(Modifier::scale(|it| &mut it.walk.speed, 2.0).lasting(1.0));
    assert!(!modifiers.advance(0.75));
    let mut modifiers: Modifiers =
        serde_json::from_str(&serde_json::to_string(&modifiers).unwrap()).unwrap();
    assert_eq!(speed(&modifiers), 10.0);
    assert!(modifiers.advance(0.25) && modifiers.is_empty());
}

#[test]
fn every_type_of_setting_can_be_changed_and_stays_in_range() {
    let mut modifiers = Modifiers::default();
    for modifier in [
        Modifier::set(|it| &mut it.glide.enabled, true),
        Modifier::set_named(" Air Jump.Count", 3.0).unwrap(),
        Modifier::set(|it| &mut it.layers.solid, 0xFFFF_FFFD),
        Modifier::scale(|it| &mut it.air.control, 9.0),
        Modifier::scale(|it| &mut it.dash.distance, 2.0),
        Modifier::scale(|it| &mut it.body.height, 0.5),
        Modifier::scale(|it| &mut it.jump.height, f64::NAN),
    ] {
        modifiers.add(modifier);
    }
    let got = modifiers.apply(&Settings::default());
    assert_eq!((got.glide.enabled, got.air_jump.count, got.layers.solid), (true, 3, 0xFFFF_FFFD));
    assert_eq!((got.air.control, got.jump.height, got.errors()), (1.0, 1.2, vec![]));
    near(got.dash.distance.unwrap(), 3.0 * 0.5 * 2.0, 1e-5);
}

#[rstest]
fn a_name_that_is_no_setting_is_refused(#[values("walk.sped", "speed", "")] name: &str) {
    let message = Modifier::scale_named(name, 2.0).unwrap_err().to_string();
    assert!(message.starts_with(&format!("there is no setting called `{name}`")), "{message}");
}
