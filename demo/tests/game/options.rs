//! The options file.

use std::collections::BTreeMap;
use std::sync::Mutex;

use demo::options::{Options, OptionsFile, Quality, Store};

use crate::stage::*;

#[test]
fn options_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("clamber/options.toml");
    let mut file = OptionsFile::open(path.clone());
    assert!(file.options == Options::default() && !path.exists());
    file.options = Options {
        sensitivity: 1.3,
        invert_look: true,
        reduce_motion: true,
        volume: 0.1,
        quality: Quality::High,
    };
    file.save();
    assert_eq!(OptionsFile::open(path).options, file.options);
}

#[rstest]
#[case::out_of_range("format = 1\nvolume = 7", "line 2: `volume`: it is 7")]
#[case::unknown("format = 1\nvolum = 1", "line 2: `volum`: unknown field")]
#[case::from_a_later_version("format = 2", "line 1: `format`")]
#[case::empty("", "the file is empty")]
fn a_damaged_file_is_set_aside_and_never_overwritten(#[case] text: &str, #[case] reason: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("options.toml");
    for number in 1..=2 {
        std::fs::write(&path, text).unwrap();
        let (mut file, aside) =
            (OptionsFile::open(path.clone()), format!("options.damaged-{number}.toml"));
        file.save();
        assert!(
            file.notice
                .as_ref()
                .is_some_and(|notice| notice.contains(reason) && notice.contains(&aside)),
            "{file:?}"
        );
        assert_eq!(std::fs::read_to_string(folder.path().join(aside)).unwrap(), text);
    }
}

#[test]
fn a_store_keeps_options_and_sets_damaged_ones_aside() {
    static TEXTS: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());
    let store = Store {
        read: |name| TEXTS.lock().unwrap().get(name).cloned(),
        write: |name, text| {
            TEXTS.lock().unwrap().insert(name.into(), text.into());
            Ok(())
        },
    };
    let mut file = OptionsFile::in_store(store);
    file.options.volume = 0.1;
    file.save();
    assert_eq!(OptionsFile::in_store(store).options.volume, 0.1);

    (store.write)("clamber.options", "format = 2").unwrap();
    assert!(OptionsFile::in_store(store).notice.unwrap().contains("clamber.options.damaged-1"));
    assert_eq!((store.read)("clamber.options.damaged-1").as_deref(), Some("format = 2"));
    assert_eq!(OptionsFile::in_store(store).notice, None);
}

#[test]
fn a_file_that_is_damaged_during_play_is_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("options.toml");
    let mut file = OptionsFile::open(path.clone());
    std::fs::write(&path, "format = 2").unwrap();
    file.read_again();
    file.save();
    let aside = std::fs::read_to_string(folder.path().join("options.damaged-1.toml"));
    assert_eq!(aside.unwrap(), "format = 2");
}
