//! The `clamber` command, run as a user runs it.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::stage::*;

const COURSE: &str = include_str!("../../courses/climb.json");
const RECORDING: &str = r#"{"format": 1, "takes": [{"level": "playground", "spans": [{"ticks": 9, "dt": 0.02}], "end": [0, 0, 0]}]}"#;

pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub error: String,
}

/// Runs in `folder`, which is also its home, with no display.
pub fn clamber(folder: &Path, arguments: &[&str]) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_clamber"));
    let output = command
        .args(arguments)
        .current_dir(folder)
        .env_clear()
        .env("HOME", folder)
        .env("TMPDIR", folder)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        error: text(output.stderr),
    }
}

fn on_file(arguments: &[&str], bytes: &[u8]) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("file.json"), bytes).unwrap();
    let outcome = clamber(folder.path(), &[arguments, &["file.json"]].concat());
    assert_eq!(folder.path().read_dir().unwrap().count(), 1, "it left a file");
    outcome
}

pub fn trace(outcome: &Outcome) -> Vec<Value> {
    assert_eq!((outcome.status, &*outcome.error), (0, ""));
    outcome.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_sample_course_goes_round_a_corner_and_climbs() {
    let trace = trace(&on_file(&["replay"], COURSE.as_bytes()));
    let events: Vec<_> = trace.iter().flat_map(|line| line["events"].as_array().unwrap()).collect();
    assert_eq!(events, ["landed", "jumped", "grabbed", "cornering", "climbing", "climbed"]);
    let (last, feet) =
        (&trace[359], serde_json::from_value::<Vec3>(trace[359]["feet"].clone()).unwrap());
    assert!(
        trace.len() == 360
            && last["t"] == 6.0
            && last["state"] == "idle"
            && last["hands"].is_null()
    );
    assert!((feet.x + 1.0 - 0.3).abs() < 0.002 && (feet.y - 2.6).abs() < 0.002, "{feet}");
}

#[rstest]
#[case("run", "run", 0.0, "run")]
#[case("crouch", "crouch", 0.0, "crouch")]
#[case("dash", "dash", 0.0, "dash")]
#[case("spin", "spin", 9.0, "spin")]
#[case("air_jump", "jump", 9.0, "jump")]
#[case::wall_jump_brings_the_slide("wall_jump", "climb", 9.0, "wall_slide")]
#[case("vault", "climb", 0.0, "vault")]
fn a_move_is_on_only_if_it_is_named(
    #[case] name: &str,
    #[case] button: &str,
    #[case] height: f32,
    #[case] state: &str,
) {
    for (moves, is_on) in [(vec![name], true), (vec![], false)] {
        let course = serde_json::json!({
            "format": 1, "hz": 60, "seconds": 0.7, "player": {"feet": [0, height, 0], "moves": moves},
            "solids": [{"shape": "box", "size": [9, 1, 9], "at": [0, -0.5, 0]}, {"shape": "box", "size": [9, 2.0 + 9.0 * height, 1], "at": [0, 0, 2]}],
            "input": [{"t": 0.1, "move": [0, 1], button: true}],
        });
        assert_eq!(
            trace(&on_file(&["replay"], course.to_string().as_bytes()))
                .iter()
                .any(|line| line["state"] == state),
            is_on
        );
    }
}

#[rstest]
fn files_read_the_same_in_any_encoding(
    #[values((&["replay"][..], COURSE), (&["--headless", "--playback"][..], RECORDING))] use_: (
        &[&str],
        &str,
    ),
) {
    let (arguments, text) = use_;
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let plain = on_file(arguments, text.as_bytes());
    assert!(plain.status == 0 && !plain.out.is_empty());
    for bytes in [
        windows.clone().into_bytes(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_eq!(on_file(arguments, &bytes).out, plain.out);
    }
}

#[rstest]
#[case("\"hz\"", "\"herz\"", "line 3: `herz`: unknown field")]
#[case("corners", "fly", "`player.moves[0]`: unknown variant `fly`")]
#[case(
    "\"format\": 1",
    "\"format\": 2, \"new\": 0",
    "`format`: it is 2, but this version reads format 1"
)]
#[case("60", "0", "`hz`: it is 0, but must be from 1 to 2000")]
#[case("\"seconds\": 6", "\"seconds\": 1e9", "`seconds`: it is 1000000000")]
#[case("[2, 2.6, 4]", "[2, -1, 4]", "`solids[1].size`: it is -1")]
#[case("[2, 2.6, 4]", "[2, 1e99, 4]", "`solids[1].size")]
#[case("\"feet\"", "\"radius\": 0, \"feet\"", "`player.radius`: it is 0")]
#[case("\"feet\"", "\"radius\": 5, \"feet\"", "`player.radius`: it is 5, but must be at most half")]
#[case("\"feet\"", "\"jump_height\": -1, \"feet\"", "`player.jump_height`: it is -1")]
#[case("3.5", "0.5", "`input[4].t`: it is 0.5, but the keyframe before is at 3.2")]
#[case("60", "NaN", "`hz`: `NaN,")]
#[case("  ]\n}", "", "the file ends too soon")]
#[case(COURSE, "", "the file is empty")]
#[case("60", &"[".repeat(100_000), "`hz`: invalid type")]
fn a_bad_course_is_refused(#[case] from: &str, #[case] to: &str, #[case] message: &str) {
    let outcome = on_file(&["replay"], COURSE.replace(from, to).as_bytes());
    assert!(
        outcome.error.starts_with("clamber: file.json: ") && outcome.error.contains(message),
        "{}",
        outcome.error
    );
    assert_eq!((outcome.status, &*outcome.out), (2, ""));
}

/// A ramp that rises by 1 m in 4 toward +Z, once it is turned and placed. One triangle has no area.
const MESH_COURSE: &str = r#"{"format": 1, "hz": 60, "seconds": 1, "player": {"feet": [0, 3, 2]}, "solids": [
    {"shape": "triangles", "at": [0, 1, 0], "turn": [180, 0, 0],
     "vertices": [[-3, 0, 0], [3, 0, 0], [0, 1, -4]], "triangles": [[0, 1, 2], [0, 0, 1]]}]}"#;

#[test]
fn a_mesh_is_stood_on_where_it_is_placed() {
    let last = trace(&on_file(&["replay"], MESH_COURSE.as_bytes())).pop().unwrap();
    let feet: Vec3 = serde_json::from_value(last["feet"].clone()).unwrap();
    assert!(last["state"] == "idle" && feet.distance(vec3(0.0, 1.5, 2.0)) < 0.005, "{last}");
}

#[rstest]
#[case("[0, 0, 1]]", "[0, 3, 1]]", "`solids[0].triangles[1]`: it names vertex 3, but there are 3")]
#[case("[0, 0, 1]]", "[0, -1, 1]]", "line 3: `solids[0].triangles[1][1]`: invalid value")]
#[case("[0, 0, 1]]", "[0, 1]]", "`solids[0].triangles[1]`: invalid length 2")]
#[case("[[0, 1, 2], [0, 0, 1]]", "[]", "`solids[0].triangles`: it is empty")]
#[case("[3, 0, 0]", "[3e30, 0, 0]", "`solids[0].vertices[1]`: it is 3")]
#[case("[3, 0, 0]", "[3, null, 0]", "`solids[0].vertices[1][1]`: invalid type: null")]
#[case("\"at\"", "\"size\": [1, 1, 1], \"at\"", "`solids[0].size`: this shape takes none")]
#[case("\"triangles\", ", "\"box\", ", "`solids[0].size`: it is missing")]
#[case("[0, 0, 1]]", &format!("{}[0,0,0]]", "[0,0,0],".repeat(1_999_999)), "2000001 triangles, but may have at most 2000000")]
fn a_bad_mesh_is_refused(#[case] from: &str, #[case] to: &str, #[case] message: &str) {
    let outcome = on_file(&["replay"], MESH_COURSE.replace(from, to).as_bytes());
    assert!(outcome.status == 2 && outcome.error.contains(message), "{}", outcome.error);
}

#[rstest]
#[case("0.02", "-1", "`takes[0].spans[0].dt`: it is -1")]
#[case("9", "4000000000", "`takes[0].spans[0].ticks`")]
#[case("playground", "moon", "`takes[0].level`: unknown variant")]
#[case("\"format\": 1", "\"format\": 3", "`format`: it is 3")]
fn a_bad_recording_is_refused(#[case] from: &str, #[case] to: &str, #[case] message: &str) {
    let outcome = on_file(&["--playback"], RECORDING.replace(from, to).as_bytes());
    assert!(
        outcome.status == 2
            && outcome.error.contains("file.json: ")
            && outcome.error.contains(message),
        "{}",
        outcome.error
    );
}

#[rstest]
fn the_tour_reaches_the_summit_and_writes_nothing(#[values("30", "60", "120")] hz: &str) {
    let folder = tempfile::tempdir().unwrap();
    let outcome = clamber(folder.path(), &["tour", "--headless", "--hz", hz]);
    assert_eq!((outcome.status, &*outcome.error), (0, ""));
    assert!(outcome.out.lines().last().unwrap().contains("The Summit"));
    for state in ["hang", "climb", "crouch", "run", "spin", "dash", "wall_slide"] {
        assert!(outcome.out.contains(state), "{state}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_recording_plays_back_exactly() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(clamber(folder.path(), &["tour", "--headless", "--record", "tour.json"]).status, 0);
    let outcome = clamber(folder.path(), &["--playback", "tour.json", "--headless"]);
    assert!(outcome.status == 0 && outcome.out.contains("exactly as recorded"), "{}", outcome.out);
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_it_says_so() {
    let outcome = clamber(tempfile::tempdir().unwrap().path(), &[]);
    assert!(
        outcome.status == 1 && outcome.error.contains("there is no display"),
        "{}",
        outcome.error
    );
}

#[rstest]
#[case::a_tour(&["tour", "--headless", "--hz", "30"])]
#[case::a_reach(&["reach", "playground"])]
fn what_nobody_reads_still_succeeds(#[case] arguments: &[&str]) {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(env!("CARGO_BIN_EXE_clamber"));
    assert_eq!(command.args(arguments).stdout(writer).status().unwrap().code(), Some(0));
}

#[rstest]
#[case::known_at_once("missing/tour.json", 2, "No such file")]
#[case::on_a_full_disk("/dev/full", 1, "the recording could not be saved: No space left")]
#[cfg(target_os = "linux")]
fn a_lost_recording_is_a_failure(#[case] path: &str, #[case] status: i32, #[case] cause: &str) {
    let folder = tempfile::tempdir().unwrap();
    let outcome = clamber(folder.path(), &["tour", "--headless", "--record", path]);
    assert_eq!(outcome.status, status);
    assert!(outcome.error.contains(cause), "{}", outcome.error);
}

#[rstest]
fn the_tour_ends_at_any_rate(#[values("20", "23", "25", "31", "50", "144")] hz: &str) {
    let outcome = clamber(tempfile::tempdir().unwrap().path(), &["tour", "--headless", "--hz", hz]);
    assert_eq!((outcome.status, &*outcome.error), (0, ""));
}

#[rstest]
fn the_tour_of_the_rooftops_has_all_of_parkour_and_plays_back(
    #[values("30", "60", "120")] hz: &str,
) {
    let folder = tempfile::tempdir().unwrap();
    let tour = clamber(
        folder.path(),
        &["tour", "--level", "rooftops", "--headless", "--hz", hz, "--record", "run.json"],
    );
    assert_eq!((tour.status, &*tour.error), (0, ""), "{}", tour.out);
    for word in ["roll", "power_slide", "wall_run", "swing", "ceiling", "push", "hang"] {
        assert!(tour.out.contains(word), "{}", tour.out);
    }
    let again = clamber(folder.path(), &["--playback", "run.json", "--headless"]);
    assert!(again.status == 0 && again.out.contains("exactly as recorded"), "{}", again.out);
}

#[rstest]
fn the_tour_rounds_the_harbour_by_every_means(#[values("30", "60", "120")] hz: &str) {
    let tour = clamber(
        tempfile::tempdir().unwrap().path(),
        &["tour", "--level", "harbour", "--headless", "--hz", hz],
    );
    assert_eq!((tour.status, &*tour.error), (0, ""), "{}", tour.out);
    for word in ["swim", "ladder", "pole", "zip_line", "hang", "glide", "Home"] {
        assert!(tour.out.contains(word), "{}", tour.out);
    }
}

#[test]
fn a_course_can_have_water_a_ladder_and_a_line() {
    let trace =
        trace(&clamber(Path::new(env!("CARGO_MANIFEST_DIR")), &["replay", "courses/places.json"]));
    let mut states: Vec<_> = trace
        .iter()
        .map(|line| line["state"].as_str().unwrap())
        .filter(|it| !["fall", "idle", "walk", "run"].contains(it))
        .collect();
    states.dedup();
    assert_eq!(states, ["swim", "ladder", "climb", "zip_line"]);
}

#[rstest]
#[case(
    r#""water": true, "mesh": true"#,
    "`solids[0].shape`: a volume needs a shape with an inside"
)]
#[case(r#""grip": -1"#, "`solids[0].grip`: it is -1")]
#[case(r#""mass": 5, "motion": {}"#, "`solids[0].mass`: a loose body can have no motion")]
#[case(r#""ladder": true, "pole": true"#, "`solids[0].pole`")]
#[case(r#""gravity_factor": 2"#, "it needs a `gravity`")]
fn a_solid_that_cannot_be_is_refused(#[case] fields: &str, #[case] cause: &str) {
    let course = format!(
        r#"{{"format": 1, "hz": 60, "seconds": 1, "solids": [{{"shape": "box", "size": [1, 1, 1], "at": [0, 0, 0], {fields}}}]}}"#
    );
    let folder = crate::level_files::folder_with(&[("course.json", course.into())]);
    let outcome = clamber(folder.path(), &["replay", "course.json"]);
    assert!(outcome.status == 2 && outcome.error.contains(cause), "{}", outcome.error);
}

#[rstest]
#[case::up_the_wall("[0, 2.6, 5]", "arrived")]
#[case::in_the_sky("[0, 30, 0]", "no_way")]
fn a_course_can_give_a_goal(#[case] goal: &str, #[case] event: &str) {
    let folder = tempfile::tempdir().unwrap();
    let course = format!(
        r#"{{"format": 1, "hz": 60, "seconds": 5, "player": {{"goal": {goal}}}, "solids": [
        {{"shape": "box", "size": [6, 1, 14], "at": [0, -0.5, 0]}}, {{"shape": "box", "size": [6, 2.6, 4], "at": [0, 1.3, 5]}}]}}"#
    );
    std::fs::write(folder.path().join("goal.json"), course).unwrap();
    let trace = trace(&clamber(folder.path(), &["replay", "goal.json"]));
    let events = trace.iter().flat_map(|line| line["events"].as_array().unwrap());
    assert_eq!(Vec::from_iter(events.filter(|&it| it == "arrived" || it == "no_way")), [event]);
}

#[rstest]
#[case::its_checkpoint(&["playground"], 0, "The Playground at [0.0, 0.0, 0.0]: reachable by walk")]
#[case::out_of_reach(&["playground", "--to", "Planet", "--to", "The Playground", "--detour", "0"], 1, "no route was found to 1 of 2 places")]
#[case::by_a_crate(&["harbour"], 0, "reachable once \"Cargo\" is carried to")]
#[case::no_such_node(&["playground", "--to", "Attic"], 2, "the level has no node called \"Attic\"")]
#[case::no_such_file(&["attic.glb"], 2, "attic.glb")]
fn reach_tells_what_it_found(#[case] arguments: &[&str], #[case] status: i32, #[case] words: &str) {
    let outcome = clamber(tempfile::tempdir().unwrap().path(), &[&["reach"], arguments].concat());
    let told = outcome.out + &outcome.error;
    assert!(outcome.status == status && told.contains(words), "{} {told}", outcome.status);
}

#[test]
fn reach_gives_each_leg_as_json() {
    let outcome = clamber(tempfile::tempdir().unwrap().path(), &["reach", "summit", "--json"]);
    let findings: Vec<Value> = serde_json::from_str(&outcome.out).unwrap();
    let needs = |index: usize| findings[index]["needs"].to_string();
    assert_eq!((outcome.status, &*needs(2)), (0, "[]"));
    assert!(needs(10).contains(r#"the platform \"Lift\" is started"#), "{}", needs(10));
    let (route, place) = (findings[2]["route"].as_array().unwrap(), &findings[2]["place"]);
    assert!(findings[2]["reachable"] == true && route.iter().any(|leg| leg["deed"] == "climb"));
    let height = |point: &Value| point[1].as_f64().unwrap();
    assert!((height(&route.last().unwrap()["end"]) - height(place)).abs() < 0.05);
}

#[test]
fn going_back_on_every_tick_changes_no_byte_of_the_trace() {
    let [plain, rolled] = [&["replay", "--kinematic"][..], &["replay", "--rollback", "8"]]
        .map(|it| on_file(it, COURSE.as_bytes()));
    assert!(trace(&rolled).len() == 360 && plain.out == rolled.out);
}

#[test]
fn over_a_bad_link_the_course_ends_as_it_does_alone() {
    let [alone, linked] = [&["replay", "--kinematic"][..], &["replay", "--link", "200,30,10"]]
        .map(|it| trace(&on_file(it, COURSE.as_bytes())));
    assert!(linked.iter().all(|line| line["correction"] == 0.0));
    assert!(linked.iter().map(|it| &it["events"]).eq(alone.iter().map(|it| &it["events"])));
}

#[rstest]
#[case(&["replay", "--link", "200,30", "any.json"], "200,30,10")]
#[case(&["replay", "--link", "200,30,100", "any.json"], "up to 90 per cent")]
#[case(&["join", "--headless", "hello"], "an invitation begins with")]
#[case(&["join", "--headless", "clamber-AAAA"], "damaged or cut short")]
#[case(&["host", "--headless", "--level", "playground"], "have a tour")]
#[case(&["host", "--headless", "--public", "127.0.0.1:0"], "at which others reach this machine")]
#[case(&["--players", "5"], "1..=4")]
fn a_game_for_several_names_what_is_wrong(#[case] arguments: &[&str], #[case] cause: &str) {
    let outcome = clamber(tempfile::tempdir().unwrap().path(), arguments);
    assert!(outcome.status == 2 && outcome.error.contains(cause), "{}", outcome.error);
}
