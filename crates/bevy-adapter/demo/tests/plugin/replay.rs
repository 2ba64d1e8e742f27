//! `clamber-bevy replay`.

use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

use crate::stage::*;

fn replay(course: &Path, flags: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_clamber-bevy"))
        .arg("replay")
        .arg(course)
        .args(flags)
        .output()
        .unwrap()
}

fn trace(output: &Output) -> Vec<Value> {
    assert!(output.status.success(), "{output:?}");
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

#[rstest]
fn a_course_gives_the_same_trace_twice(
    #[values(&[][..], &["--kinematic", "--camera"][..])] flags: &[&str],
) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("drop.json");
    let floor = json!({"shape": "box", "at": [0, -1, 0], "size": [9, 2, 9]});
    let course = json!({"format": 1, "hz": 50, "seconds": 2, "player": {"feet": [1, 3, 2]}, "solids": [floor]});
    std::fs::write(&file, course.to_string()).unwrap();
    let lines = trace(&replay(&file, flags));
    assert_eq!(lines, trace(&replay(&file, flags)));
    assert_eq!(
        (lines.len(), &lines[0]["state"], &lines[99]["state"]),
        (100, &json!("fall"), &json!("idle"))
    );
    let feet: [f32; 3] = serde_json::from_value(lines[99]["feet"].clone()).unwrap();
    at(feet.into(), vec3(1.0, 0.0, 2.0), 0.002);
}

#[rstest]
#[case("nowhere.json", "nowhere.json")]
#[case("acrobat.clamber", "line 1")]
fn a_bad_course_is_refused_with_its_cause(#[case] name: &str, #[case] cause: &str) {
    let output = replay(&data(name), &[]);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
}
