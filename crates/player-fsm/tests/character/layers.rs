//! The crate's own structure: what may import what.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use rstest::rstest;

type Imports = BTreeMap<String, BTreeSet<String>>;

/// The text of a file, or of all the files under a folder.
fn text_of(path: &Path) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| text_of(&entry.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path).unwrap(),
    }
}

/// The modules in `folder` of the sources, each with those of them that it imports.
fn imports(folder: &str) -> Imports {
    let entries =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder).read_dir().unwrap();
    let modules: BTreeMap<_, _> = entries
        .map(|entry| entry.unwrap().path())
        .map(|path| (path.file_stem().unwrap().to_str().unwrap().to_owned(), text_of(&path)))
        .filter(|(name, _)| name != "mod" && name != "lib")
        .collect();
    let (prefixes, depth) = match folder {
        "" => (vec!["crate::".to_owned()], 1),
        _ => (vec!["super::".to_owned(), format!("crate::{folder}::")], usize::MAX),
    };
    let imported = |name: &str, text: &str| {
        let paths = prefixes.iter().flat_map(|prefix| text.split(prefix.as_str()).skip(1));
        let words = paths.flat_map(|path| {
            let path = path.split([';', '\n']).next().unwrap();
            path.split(|c: char| !c.is_alphanumeric() && c != '_').take(depth)
        });
        words.filter(|&word| word != name && modules.contains_key(word)).map(String::from).collect()
    };
    modules.iter().map(|(name, text)| (name.clone(), imported(name, text))).collect()
}

#[rstest]
fn no_imports_run_in_a_circle(#[values("", "motor", "machine", "tick", "snapshot")] folder: &str) {
    let mut left = imports(folder);
    assert!(left.values().any(|used| !used.is_empty()), "no import was recognised");
    while let Some(leaf) =
        left.iter().find(|(_, used)| used.iter().all(|name| !left.contains_key(name)))
    {
        left.remove(&leaf.0.clone());
    }
    assert_eq!(left, Imports::new());
}

#[test]
fn each_layer_uses_only_those_before_it() {
    let (layers, imports) = (["motor", "moves", "game", "machine", "tick"], imports(""));
    for (place, layer) in layers.iter().enumerate() {
        let used = layers.iter().filter(|&&other| imports[*layer].contains(other));
        assert_eq!(Vec::from_iter(used), Vec::from_iter(&layers[..place]), "in {layer}");
        assert!(!imports[*layer].contains("controller"), "in {layer}");
    }
}

#[test]
fn a_move_names_no_other() {
    for (name, used) in imports("moves").into_iter().filter(|(name, _)| name != "contract") {
        assert!(used.iter().all(|other| other == "contract"), "{name} uses {used:?}");
    }
}
