//! Holds the manual's diagram to the table of transitions.

use std::fmt::Write;

use super::mode::Kind;

use super::table::{AIR, ARROWS, LEDGE, MOUNT};

const MANUAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/moves.md");
const OPENING: &str = "```mermaid\n";

/// The table as a Mermaid flowchart. Rows between the same two moves share an arrow.
fn draw() -> String {
    let mut arrows: Vec<(String, Vec<&str>)> = Vec::new();
    for &(sources, to, label) in ARROWS {
        for ends in sources.iter().map(|from| format!("{from} --> {to:?}")) {
            match arrows.iter_mut().find(|(known, _)| *known == ends) {
                Some((_, labels)) => labels.push(label),
                None => arrows.push((ends, vec![label])),
            }
        }
    }
    let mut chart = String::from("flowchart LR\n    ANY([any move])\n");
    for (name, group) in
        [("AIR [in the air]", AIR), ("LEDGE [on a ledge]", LEDGE), ("MOUNT [on a mount]", MOUNT)]
    {
        let members: Vec<_> = Kind::ALL
            .iter()
            .filter(|&&kind| group.includes(kind))
            .map(|kind| format!("{kind:?}"))
            .collect();
        writeln!(chart, "    subgraph {name}\n        {}\n    end", members.join(" & ")).unwrap();
    }
    for (ends, labels) in arrows {
        let labelled = format!("-->|{}|", labels.join(", "));
        writeln!(chart, "    {}", ends.replace("-->", &labelled)).unwrap();
    }
    chart
}

#[test]
fn the_manual_draws_the_table() {
    let manual = std::fs::read_to_string(MANUAL).unwrap().replace("\r\n", "\n");
    let (before, rest) = manual.split_once(OPENING).unwrap();
    let (drawn, after) = rest.split_once("```").unwrap();
    if std::env::var_os("CLAMBER_REWRITE_DOCS").is_some() {
        std::fs::write(MANUAL, format!("{before}{OPENING}{}```{after}", draw())).unwrap();
    } else {
        assert_eq!(drawn, draw(), "run the tests with CLAMBER_REWRITE_DOCS=1");
    }
}

#[test]
fn a_game_sees_the_moves_in_the_order_of_the_table() {
    assert_eq!(crate::game::MoveSet::BUILT_IN, super::table::NAMES);
}
