//! Wavefront text in the plain form that the parser takes. It refuses much that the format allows.

use encoding_rs::UTF_8;

/// Each statement, as its keyword and the rest.
fn statements(bytes: &[u8], mut take: impl FnMut(&str, &str)) {
    let text = UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n").replace("\\\n", " ");
    for (keyword, rest) in
        text.lines().filter_map(|line| line.trim().split_once(char::is_whitespace))
    {
        take(keyword, rest.trim());
    }
}

/// The first `N` numbers of `text`. One that is missing, or is no number, is 0.
fn numbers<const N: usize>(text: &str) -> [f32; N] {
    let mut words = text.split_whitespace();
    [(); N].map(|()| {
        words.next().and_then(|it| it.parse().ok()).filter(|it: &f32| it.is_finite()).unwrap_or(0.0)
    })
}

/// The geometry of an `.obj` file, and the names of its libraries of materials.
pub(super) fn geometry(bytes: &[u8]) -> (String, Vec<String>) {
    let (mut plain, mut libraries, mut has_just_named) = (String::new(), Vec::new(), false);
    let mut write = |keyword: &str, rest: &str| plain.extend([keyword, " ", rest, "\n"]);
    statements(bytes, |keyword, rest| match keyword {
        "v" => write(keyword, &Vec::from_iter(rest.split_whitespace().take(3)).join(" ")),
        "vt" => write(keyword, &numbers::<2>(rest).map(|it| it.to_string()).join(" ")),
        "vn" => write(keyword, &numbers::<3>(rest).map(|it| it.to_string()).join(" ")),
        "f" => {
            has_just_named = false;
            write(keyword, rest.split('#').next().unwrap_or(rest));
        }
        "o" => {
            has_just_named = true;
            write(keyword, rest);
        }
        // A face may be in several groups, of which the last is its own.
        "g" if !has_just_named => write(keyword, rest.rsplit(' ').next().unwrap_or(rest)),
        "usemtl" => write(keyword, rest),
        "mtllib" => {
            for name in rest.split_inclusive(".mtl ").map(str::trim) {
                write(keyword, name);
                libraries.push(name.to_owned());
            }
        }
        _ => {}
    });
    (plain, libraries)
}

/// The colours and the pictures of an `.mtl` file.
pub(super) fn materials(bytes: &[u8]) -> String {
    let mut plain = String::new();
    statements(bytes, |keyword, rest| {
        let rest = match keyword {
            "newmtl" => rest.to_owned(),
            // One number is a grey.
            "Kd" if rest.split_whitespace().count() == 1 => {
                [numbers::<1>(rest)[0].to_string().as_str(); 3].join(" ")
            }
            "Kd" => numbers::<3>(rest).map(|it| it.to_string()).join(" "),
            "map_Kd" => picture(rest),
            _ => return,
        };
        plain.extend([keyword, " ", &rest, "\n"]);
    });
    plain
}

/// The path after a picture's options. One that is absolute is from its maker's computer, so only its name counts.
fn picture(text: &str) -> String {
    let is_option = |word: &&str| {
        word.starts_with('-') || word.parse::<f32>().is_ok() || ["on", "off"].contains(word)
    };
    let path =
        Vec::from_iter(text.split(' ').skip_while(|it| text.starts_with('-') && is_option(it)))
            .join(" ");
    let path = path.trim_matches('"');
    let is_absolute = path.starts_with(['/', '\\']) || path.contains(':');
    path.rsplit(['/', '\\']).next().filter(|_| is_absolute).unwrap_or(path).to_owned()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("v 1 2 3 0.5 0.5 0.5\rvt 0.5\rvn -1.#IND00 1 0", "v 1 2 3\nvt 0.5 0\nvn 0 1 0\n")]
    #[case("f 1 2 \\\r\n3 # a face\nusemtl\n", "f 1 2  3 \n")]
    #[case("o Goal\ng default\nf 1 2 3\ng Level Wall", "o Goal\nf 1 2 3\ng Wall\n")]
    #[case("mtllib my stone.mtl wood.mtl", "mtllib my stone.mtl\nmtllib wood.mtl\n")]
    fn geometry_is_made_plain(#[case] text: &str, #[case] want: &str) {
        assert_eq!(geometry(text.as_bytes()).0, want);
    }

    #[rstest]
    #[case("Kd 0.5\nd -halo 0.5\nmap_Ka", "Kd 0.5 0.5 0.5\n")]
    #[case("map_Kd -s 1 1 1 -clamp on old wall.png", "map_Kd old wall.png\n")]
    #[case("map_Kd \"D:\\art\\wall.png\"", "map_Kd wall.png\n")]
    #[case("map_Kd art/wall.png", "map_Kd art/wall.png\n")]
    fn a_material_is_made_plain(#[case] text: &str, #[case] want: &str) {
        assert_eq!(materials(text.as_bytes()), want);
    }
}
