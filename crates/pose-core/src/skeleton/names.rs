//! Reading the name of a bone, whatever its prefix, case and separators.

use super::{Extremity, Side};

/// What a bone's name says that it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Hips,
    Spine,
    Neck,
    Head,
    /// A collar bone in most schemes, and an upper arm in some.
    Shoulder,
    Clavicle,
    Upper(Extremity),
    /// "Arm" or "leg" alone, which is either half.
    Limb(Extremity),
    Lower(Extremity),
    End(Extremity),
    Finger,
    Thumb,
    Toe,
    /// A twist bone, a control or a socket, which is never a joint.
    Helper,
    /// Something that is worn or held, and is no part of the body.
    Gear,
}

/// Of two words that end at one place, the longer counts.
const PARTS: &[(Part, &[&str])] = {
    use Extremity::{Foot, Hand};
    &[
        (Part::Hips, &["hip", "hips", "pelvis"]),
        (Part::Spine, &["spine", "chest", "torso", "waist", "abdomen", "ribcage"]),
        (Part::Neck, &["neck"]),
        (Part::Head, &["head"]),
        (Part::Shoulder, &["shoulder"]),
        (Part::Clavicle, &["clavicle", "collar"]),
        (Part::Upper(Hand), &["upperarm", "uparm", "armupper", "shldr", "bicep", "humerus"]),
        (Part::Limb(Hand), &["arm"]),
        (Part::Lower(Hand), &["forearm", "lowerarm", "lowarm", "armlower", "elbow"]),
        (Part::End(Hand), &["hand", "wrist", "fist"]),
        (Part::Upper(Foot), &["thigh", "upperleg", "upleg", "legupper", "femur"]),
        (Part::Limb(Foot), &["leg"]),
        (Part::Lower(Foot), &["calf", "shin", "lowerleg", "lowleg", "leglower", "knee"]),
        (Part::End(Foot), &["foot", "ankle"]),
        (Part::Finger, &["finger", "index", "middle", "ring", "pinky", "little"]),
        (Part::Thumb, &["thumb"]),
        (Part::Toe, &["toe", "ball"]),
    ]
};
/// These count anywhere in a name, and the shorter ones below only as whole words.
const HELPER_STEMS: &[&str] = &[
    "twist",
    "target",
    "control",
    "share",
    "slot",
    "socket",
    "weapon",
    "attach",
    "armor",
    "armour",
    "corrective",
    "tweak",
];
const HELPER_WORDS: &[&str] =
    &["ik", "fk", "pole", "roll", "ctrl", "mch", "end", "nub", "leaf", "tip", "top", "pad"];

const GEAR_WORDS: &[&str] = &[
    "axe",
    "backpack",
    "bow",
    "cape",
    "crown",
    "greatsword",
    "gun",
    "hat",
    "lamp",
    "lantern",
    "quiver",
    "rifle",
    "shield",
    "spear",
    "staff",
    "sword",
    "torch",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Meaning {
    pub part: Option<Part>,
    pub side: Option<Side>,
}

/// The runs of letters in `name`, in lower case, split where a capital begins a word too.
pub(crate) fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let mut spaced = String::new();
    for (index, &letter) in letters.iter().enumerate() {
        let is_lower = |at: usize| letters.get(at).is_some_and(|letter| letter.is_lowercase());
        if letter.is_uppercase() && (is_lower(index.wrapping_sub(1)) || is_lower(index + 1)) {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
    }
    let runs = spaced.split(|letter: char| !letter.is_alphabetic());
    runs.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// The words that begin most of `names`, and so say nothing.
pub(crate) fn shared_prefix(names: &[Vec<String>]) -> Vec<String> {
    let mut prefix = Vec::new();
    let sample = names.get(names.len() / 2).map_or(&[][..], Vec::as_slice);
    for word in sample {
        prefix.push(word.clone());
        let sharing =
            names.iter().filter(|name| name.len() > prefix.len() && name.starts_with(&prefix));
        if sharing.count() * 3 <= names.len() * 2 {
            prefix.pop();
            break;
        }
    }
    prefix
}

/// What each of a skeleton's `names` means.
pub(crate) fn meanings<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Meaning> {
    let unqualified = names.map(|name| name.rsplit([':', '|']).next().unwrap_or(name));
    let names: Vec<_> = unqualified.map(words).collect();
    let prefix = shared_prefix(&names);
    names.iter().map(|name| meaning(name.strip_prefix(&prefix[..]).unwrap_or(name))).collect()
}

fn meaning(words: &[String]) -> Meaning {
    let (mut side, mut text) = (None, String::new());
    for word in words {
        let whole = [("left", Side::Left), ("right", Side::Right)];
        match (word.as_str(), whole.into_iter().find(|(name, _)| word.contains(name))) {
            ("l" | "lf" | "lt", _) => side = Some(Side::Left),
            ("r" | "rt", _) => side = Some(Side::Right),
            (_, Some((name, named))) => {
                side = Some(named);
                text += &word.replacen(name, "", 1);
            }
            _ => text += word,
        }
    }
    let text = text.replace("armature", "");
    let is_helper = HELPER_STEMS.iter().any(|stem| text.contains(stem))
        || words.iter().any(|word| HELPER_WORDS.contains(&word.as_str()));
    let stems = PARTS.iter().flat_map(|&(part, stems)| stems.iter().map(move |&stem| (part, stem)));
    let found =
        stems.filter_map(|(part, stem)| Some((text.rfind(stem)? + stem.len(), stem.len(), part)));
    let part = match found.max_by_key(|&(end, length, _)| (end, length)).map(|found| found.2) {
        None if words.iter().any(|word| GEAR_WORDS.contains(&word.as_str())) => Some(Part::Gear),
        _ if is_helper => Some(Part::Helper),
        Some(Part::Finger) if text.contains("thumb") => Some(Part::Thumb),

        part => part,
    };
    Meaning { part, side }
}
