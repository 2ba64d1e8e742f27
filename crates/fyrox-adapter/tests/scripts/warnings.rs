//! Warnings in a game that has no `tracing` subscriber.

use fyrox::core::log::{Log, MessageKind};

use crate::stage::*;

#[rstest]
#[case(|it: &mut Character| it.launch(Vec3::NAN), "a launch or a knockback must be finite")]
#[case(|it: &mut Character| _ = it.add_modifier(Modifier::scale(|it| &mut it.walk.speed, f64::NAN)), "a modifier needs a setting")]
fn a_cores_warning_reaches_fyroxs_log(#[case] spoil: fn(&mut Character), #[case] told: &str) {
    let (sender, messages) = std::sync::mpsc::channel();
    Log::add_listener(sender);
    spoil(Stage::on_floor(npc()).character());
    let mut warnings = messages.try_iter().filter(|it| it.kind == MessageKind::Warning);
    assert!(warnings.any(|it| it.content.starts_with("Clamber: ") && it.content.contains(told)));
}
