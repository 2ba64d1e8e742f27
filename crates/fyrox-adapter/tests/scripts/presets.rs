//! Settings as text.

use fyrox_adapter::player_fsm::settings::SettingRange;

use crate::stage::*;

const TEXT: &str = "# Très vite\nformat = 1\n\n[walk]\nspeed = 9\n\n[body]\nstep_height = 0.3\n";

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes_of).collect()
}

#[rstest]
#[case::plain(TEXT.into())]
#[case::marked(format!("\u{feff}{TEXT}").into())]
#[case::crlf(TEXT.replace('\n', "\r\n").into())]
#[case::no_break_spaces(TEXT.replace(' ', "\u{a0}").into())]
#[case::utf16_little(utf16(&format!("\u{feff}{}", TEXT.replace('\n', "\r\n")), u16::to_le_bytes))]
#[case::utf16_big(utf16(&format!("\u{feff}{TEXT}"), u16::to_be_bytes))]
fn every_encoding_reads_the_same(#[case] bytes: Vec<u8>) {
    let mut want = Settings::default();
    (want.walk.speed, want.body.step_height) = (9.0, Some(0.3));
    assert_eq!(Preset::parse(&bytes).unwrap().settings(), &want);
}

#[rstest]
#[case::unknown_field("speed = 9", "sped = 9", "line 5: `walk.sped`: unknown field `sped`")]
#[case::wrong_type("speed = 9", "speed = \"fast\"", "line 5: `walk.speed`: invalid type")]
#[case::out_of_range("0.3", "-1", "line 8: `body.step_height`: it is -1, but must be from 0 to 50")]
#[case::not_a_number("9", "nan", "line 5: `walk.speed`: it is NaN")]
#[case::later_format(
    "format = 1",
    "format = 2\nnew = 1",
    "line 2: `format`: it is 2, but this version reads format 1"
)]
#[case::quoted_format("= 1", "= '1'", "line 2: `format`: it is '1', but must be a plain whole")]
#[case::no_format("format = 1", "", "`format`: it is missing")]
#[case::cut("= 0.3\n", "", "line 8: ")]
#[case::empty(TEXT, " \n", "the file is empty")]
#[case::nested("9", &"[".repeat(100_000), "line 5: ")]
#[case::huge("9", &"9".repeat(2 << 20), "the file is larger than the limit")]
fn a_bad_file_is_refused_with_its_line_and_field(
    #[case] from: &str,
    #[case] to: &str,
    #[case] message: &str,
) {
    let error = Preset::parse(TEXT.replace(from, to).as_bytes()).unwrap_err().to_string();
    assert!(error.starts_with(message), "{error}");
}

#[test]
fn shipped_presets_are_valid_and_survive_being_saved() {
    for (_, text) in Preset::SHIPPED {
        let preset = Preset::parse(text.as_bytes()).unwrap();
        assert_ne!(preset, Preset::default());
        assert_eq!(Preset::parse(preset.to_text().unwrap().as_bytes()).unwrap(), preset);
    }
}

/// The rows for the camera's settings.
macro_rules! camera_rows {
    ($(#[doc = $doc:literal] $name:ident: $Type:ident = $default:expr $(, $least:literal, $most:literal, $unit:literal)?;)*) => {
        concat!($("| `", stringify!($name), "` | ", stringify!($default), " | ", $($least, " to ", $most, " ", $unit,)? " |", $doc, " |\n",)*)
    };
}

#[test]
fn the_reference_page_is_the_table_of_settings() {
    let mut page = String::new();
    let own = Settings::REFERENCE.chunk_by(|a, b| a.group == b.group).map(|it| ("", it));
    for (prefix, group) in own.chain(parkour_moves::ALL.iter().map(|it| ("moves.", it.reference))) {
        page += &format!(
            "\n## `{prefix}{}`\n\n| setting | default | range | what it does |\n|---|---|---|---|\n",
            group[0].group
        );
        for info in group {
            let default = if info.automatic {
                format!("automatic: {}", info.default)
            } else {
                info.default.replace("0xFFFF_FFFF", "all")
            };
            let range = info
                .range
                .map(|SettingRange { least, most, unit, .. }| {
                    format!("{least} to {most} {unit}").replace(" ratio", "").replace(" number", "")
                })
                .unwrap_or_default();
            page += &format!("| `{}` | {default} | {range} | {} |\n", info.name, info.description);
        }
    }
    page += "\n## `camera`\n\n| setting | default | range | what it does |\n|---|---|---|---|\n";
    page += &camera_core::with_camera_table!(camera_rows)
        .replace("0xFFFF_FFFF", "all")
        .replace(" ratio", "")
        .replace(".0 ", " ");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/settings.md");
    let written = std::fs::read_to_string(path).unwrap();
    let wanted = written.split("\n## ").next().unwrap().to_owned() + &page;
    if std::env::var_os("CLAMBER_REWRITE_DOCS").is_some() {
        std::fs::write(path, &wanted).unwrap();
    } else {
        assert!(
            written == wanted,
            "docs/settings.md is stale: run the tests with CLAMBER_REWRITE_DOCS=1"
        );
    }
}

#[rstest]
#[case::utf16_with_no_mark(utf16(TEXT, u16::to_le_bytes))]
#[case::latin_1(b"# caf\xe9\nformat = 1".into())]
fn text_in_an_unknown_encoding_is_refused_with_the_cure(#[case] bytes: Vec<u8>) {
    let error = Preset::parse(&bytes).unwrap_err();
    assert_eq!(error.reason, "the text is not valid UTF-8; save it as UTF-8");
}

#[test]
#[cfg(unix)]
fn a_save_replaces_the_file_whole_and_keeps_its_links_and_permissions() {
    use std::os::unix::fs::PermissionsExt;

    use fyrox::asset::ResourceData;

    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
    std::fs::write(&file, TEXT).unwrap();
    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o664)).unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    let reader = std::fs::File::open(&file).unwrap();
    Preset::default().save(&link).unwrap();

    // One who was reading meanwhile sees what a crash would have left.
    assert_eq!(std::io::read_to_string(reader).unwrap(), TEXT);
    assert_eq!(Preset::parse(&std::fs::read(&file).unwrap()), Ok(Preset::default()));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o664);
    assert!(link.is_symlink() && folder.path().read_dir().unwrap().count() == 2);
}
