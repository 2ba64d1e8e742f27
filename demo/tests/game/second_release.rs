//! Files that release 0.2.0 stored, with all that the first could not. They are never made again.

use std::collections::BTreeSet;
use std::path::Path;

use demo::level::{self, Level};
use demo::pilot::Recording;
use fyrox::core::visitor::Visitor;
use fyrox_adapter::engine::Headless;
use fyrox_adapter::input::PadButton;
use fyrox_adapter::*;
use serde_json::Value;
use strum::VariantNames;

use crate::commands::{clamber, trace};
use crate::stage::*;

fn fixtures() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/release-0.2"))
}

#[test]
fn the_courses_play() {
    let places = trace(&clamber(fixtures(), &["replay", "course.json"]));
    for state in ["swim", "ladder", "zip_line"] {
        assert!(places.iter().any(|line| line["state"] == state), "it was never in {state}");
    }
    let route = trace(&clamber(fixtures(), &["replay", "goal.json"]));
    assert!(route.iter().any(|line| line["events"].to_string().contains("arrived")));
}

#[test]
fn the_recording_has_its_level_and_its_buttons() {
    let take = &Recording::read(&fixtures().join("recording.json")).unwrap().takes[0];
    let input = take.spans[0].input.unwrap();
    assert_eq!((take.level, input.ascend), (Level::Harbour, 0.5));
    assert!(input.glide && input.stomp && input.carry && input.throw);
}

/// It lists every setting, and a preset with one that is unknown is refused.
#[test]
fn the_preset_opens() {
    let preset = Preset::parse(&std::fs::read(fixtures().join("preset.clamber")).unwrap()).unwrap();
    assert_eq!((preset.settings().swim.speed, preset.settings().glide.enabled), (Some(2.25), true));
}

/// The name and the value of a `field` that holds JSON, to which a later release may add.
fn json_in(field: &str) -> Option<(&str, Value)> {
    let (name, quoted) = field.strip_suffix('>')?.split_once("<str:")?;
    Some((name, serde_json::from_str(&serde_json::from_str::<String>(quoted).ok()?).ok()?))
}

fn add_leaves(path: &str, json: &Value, values: &mut BTreeSet<String>) {
    match json {
        Value::Object(fields) => {
            for (name, it) in fields {
                add_leaves(&format!("{path}.{name}"), it, values);
            }
        }
        leaf => _ = values.insert(format!("{path}={leaf}")),
    }
}

/// The path and the value of every field of every script, in a scene that is saved as text.
fn script_values(text: &str) -> BTreeSet<String> {
    let (mut path, mut values) = (Vec::new(), BTreeSet::new());
    for line in text.lines() {
        let Some((name, fields)) = line.split_once('[') else { continue };
        path.truncate(name.len() - name.trim_start().len());
        path.push(name.trim_start());
        if path.contains(&"ScriptData") && path.contains(&"Moves") {
            // The settings of moves go by their names, in any order and number.
            let row = fields
                .split_inclusive('>')
                .filter(|it| it.starts_with("Name<") || it.starts_with("Value<"));
            values.insert(path[..path.len() - 1].join(".") + &String::from_iter(row));
        } else if path.contains(&"ScriptData") {
            // A running character or camera is a snapshot, which later releases may reshape, so the tests play on from those.
            // The name of the rules that had begun a state has no more use, since that state's move is found by its number.
            let fields = fields.split_inclusive('>').filter(|it| {
                it.ends_with('>')
                    && !["Saved<", "Live<", "LeadingRules<"].iter().any(|name| it.starts_with(name))
            });
            for field in fields {
                match json_in(field) {
                    Some((name, json)) => {
                        add_leaves(&format!("{}.{name}", path.join(".")), &json, &mut values)
                    }
                    None => _ = values.insert(format!("{}.{field}", path.join("."))),
                }
            }
        }
    }
    values
}

/// The scene in `file`, once it is known that saving it again would keep every value.
pub fn opened_whole(file: &Path) -> Headless {
    let mut game = level::headless();
    level::start(&mut game, file).unwrap();
    let mut visitor = Visitor::new();
    game.scene_mut().save("Scene", &mut visitor).unwrap();
    let stored = script_values(&std::fs::read_to_string(file).unwrap());
    let kept = script_values(&visitor.save_ascii_to_string());
    assert!(stored.len() > 2 * Settings::REFERENCE.len(), "{stored:?}");
    assert_eq!(stored.difference(&kept).collect::<Vec<_>>(), [""; 0]);

    game
}

/// It has each script, with fields that are not at their defaults, and a game in progress.
#[test]
fn the_scene_keeps_every_value() {
    let game = opened_whole(&fixtures().join("scene.rgs"));
    let swimmer = game.graph().find_by_name_from_root("Swimmer").unwrap().1;
    let swimmer = swimmer.try_get_script::<Character>().unwrap();
    // A modifier doubles its speed of 5 m/s.
    assert_eq!((swimmer.state(), swimmer.effective_settings().walk.speed), (State::Swim, 10.0));
}

/// Fyrox stores a variant by its index, so a new one can only go at the end.
#[rstest]
#[case(BodyPart::VARIANTS, "Automatic WholeBody UpperBody Arms LeftArm RightArm Head")]
#[case(ZoneView::VARIANTS, "Tracking Fixed Angle Distance")]
#[case(Carrying::VARIANTS, "Automatic Fully WithoutTurning Never")]
#[case(Climbing::VARIANTS, "No Ladder Wall Pole")]
#[case(ClipStyle::VARIANTS, "Automatic ClipWithIk Clip Posed")]
#[case(Fit::VARIANTS, "ModelToBody BodyToModel Neither")]
#[case(LedgeRule::VARIANTS, "ByLayers Climb HangOnly NoHold")]
#[case(input::PadChoice::VARIANTS, "All NoPad First Second Third Fourth")]
#[case(PathMode::VARIANTS, "BackAndForth Loop Once")]
#[case(Permission::VARIANTS, "ByLayers Yes No")]
#[case(PickUp::VARIANTS, "ByMassAndSize Always Never")]
#[case(Pull::VARIANTS, "Unchanged Down TowardCentre")]
#[case(TriggerEffect::VARIANTS, "OnlyMessage SwitchOn SwitchOff StartPlatform")]
#[case(
    PadButton::VARIANTS,
    "Unbound South East West North LeftBumper RightBumper LeftTrigger RightTrigger LeftStick RightStick Up Down Left Right Start Select"
)]
fn a_stored_enum_keeps_its_order(#[case] variants: &[&str], #[case] released: &str) {
    assert!(variants.join(" ").starts_with(released), "{variants:?}");
}
