//! What a clip can be for, and telling that from its name.

use crate::skeleton::names::{shared_prefix, words};

/// What a clip can be for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Motion {
    /// Standing still.
    Idle,
    /// The slowest of three gaits. The one nearest to the body's speed is played.
    Walk,
    /// The middle gait.
    Run,
    /// The fastest gait.
    Sprint,
    /// Crouching still.
    Crouch,
    /// Walking in a crouch.
    CrouchWalk,
    /// Slipping down a steep slope.
    Slide,
    /// Rising from a jump.
    Jump,
    /// Being in the air otherwise.
    Fall,
    /// Hanging from a lip.
    Hang,
    /// A climb or a mantle.
    Climb,
    /// Lowering into a hang.
    Lower,
    /// Hopping from ledge to ledge.
    Hop,
    /// Vaulting.
    Vault,
    /// Spinning.
    Spin,
    /// Dashing.
    Dash,
    /// Sliding down a wall.
    WallSlide,
    /// Any state of the game's own.
    Custom,
    /// Swimming along.
    Swim,
    /// Swimming on the spot.
    TreadWater,
    /// Climbing a ladder or a wall. One loop is a body's half height.
    Ladder,
    /// Climbing a pole, at the same pace.
    Pole,
    /// Riding a rail.
    Rail,
    /// Riding a zip line.
    ZipLine,
    /// Gliding.
    Glide,
    /// A ground pound.
    Stomp,
    /// Walking backward.
    WalkBack,
    /// Walking to the left while facing ahead.
    WalkLeft,
    /// Walking to the right.
    WalkRight,
    /// Running backward.
    RunBack,
    /// Running to the left while facing ahead.
    RunLeft,
    /// Running to the right.
    RunRight,
}

/// Words that say nothing of what a clip shows.
const FILLERS: &[&str] = &[
    "armature",
    "mixamo",
    "com",
    "rig",
    "root",
    "anim",
    "animation",
    "action",
    "take",
    "layer",
    "base",
    "loop",
    "cycle",
    "forward",
    "fwd",
    "in",
    "place",
    "inplace",
    "rm",
    "normal",
    "standard",
    "unarmed",
];
/// Words that make a clip one of something else, beside those of the other motions.
const VETOES: &[&str] = &[
    "side",
    "turn",
    "start",
    "stop",
    "end",
    "to",
    "enter",
    "exit",
    "land",
    "anticipation",
    "pose",
    "sit",
    "lie",
    "lay",
    "prone",
    "crawl",
    "kneel",
    "fly",
    "ladder",
    "rope",
    "stair",
    "death",
    "die",
    "dead",
    "hit",
    "hurt",
    "attack",
    "kick",
    "punch",
    "melee",
    "shoot",
    "aim",
    "reload",
    "talk",
    "push",
    "pull",
    "carry",
    "drive",
    "dance",
    "flip",
    "roll",
];

/// The index of the one of `clips` that a move means by `name`. Case, spacing, a prefix before a `|` and a last word "loop" do not count.
pub fn clip_like<S: AsRef<str>>(name: &str, clips: impl IntoIterator<Item = S>) -> Option<usize> {
    let plain = |name: &str| {
        name.rsplit('|')
            .next()
            .unwrap_or(name)
            .to_lowercase()
            .replace(|it: char| !it.is_alphanumeric(), "")
    };
    let wanted = plain(name);
    // Exporters number clips, as in "Roll.001".
    let is_padding = |it: char| it.is_numeric() && !wanted.ends_with(char::is_numeric);
    clips.into_iter().map(|it| plain(it.as_ref())).position(|it| {
        !it.is_empty()
            && it
                .strip_prefix(&wanted)
                .is_some_and(|rest| matches!(rest.trim_matches(is_padding), "" | "loop"))
    })
}

impl Motion {
    /// Every motion. Later versions only append.
    pub const ALL: &[Self] = &[
        Self::Idle,
        Self::Walk,
        Self::Run,
        Self::Sprint,
        Self::Crouch,
        Self::CrouchWalk,
        Self::Slide,
        Self::Jump,
        Self::Fall,
        Self::Hang,
        Self::Climb,
        Self::Lower,
        Self::Hop,
        Self::Vault,
        Self::Spin,
        Self::Dash,
        Self::WallSlide,
        Self::Custom,
        Self::Swim,
        Self::TreadWater,
        Self::Ladder,
        Self::Pole,
        Self::Rail,
        Self::ZipLine,
        Self::Glide,
        Self::Stomp,
        Self::WalkBack,
        Self::WalkLeft,
        Self::WalkRight,
        Self::RunBack,
        Self::RunLeft,
        Self::RunRight,
    ];

    /// Those that step along upright.
    pub(super) const GAITS: &[Self] = &[
        Self::Walk,
        Self::Run,
        Self::Sprint,
        Self::WalkBack,
        Self::WalkLeft,
        Self::WalkRight,
        Self::RunBack,
        Self::RunLeft,
        Self::RunRight,
    ];

    /// What its clip may be called, best first. "Climb" alone is as often a ladder as a ledge.
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Idle => &["idle", "stand idle", "stand"],
            Self::Walk => &["walk"],
            Self::Run => &["run", "jog"],
            Self::Sprint => &["sprint", "fast run"],
            Self::Crouch => &["crouch idle", "crouch"],
            Self::CrouchWalk => &["crouch walk", "crouch fwd", "crouch forward", "sneak"],
            Self::Slide => &["slope slide"],
            Self::Jump => &["jump start", "jump up", "jump"],
            Self::Fall => &["fall idle", "fall", "jump idle", "jump loop", "air"],
            Self::Hang => &["hang idle", "ledge idle", "ledge hang", "hang"],
            Self::Climb => &["ledge climb", "climb up", "mantle"],
            Self::Lower => &["ledge drop", "climb down"],
            Self::Hop => &["ledge hop", "hang hop"],
            Self::Vault => &["vault"],
            Self::Spin => &["spin"],
            Self::Dash => &["dash"],
            Self::WallSlide => &["wall slide"],
            Self::Swim => &["swim"],
            Self::TreadWater => &["swim idle", "tread water"],
            Self::Rail => &["grind"],
            Self::ZipLine => &["zip line", "zipline"],
            Self::Glide => &["glide"],
            Self::Stomp => &["ground pound"],
            Self::WalkBack => &["walk backward", "walk back", "walk bwd"],
            Self::WalkLeft => &["strafe walk left", "walk left"],
            Self::WalkRight => &["strafe walk right", "walk right"],
            Self::RunBack => {
                &["run backward", "run back", "run bwd", "jog backward", "jog back", "jog bwd"]
            }
            Self::RunLeft => {
                &["strafe run left", "strafe jog left", "run left", "jog left", "strafe left"]
            }
            Self::RunRight => {
                &["strafe run right", "strafe jog right", "run right", "jog right", "strafe right"]
            }
            Self::Custom | Self::Ladder | Self::Pole => &[],
        }
    }

    pub(super) fn is_on_ground(self) -> bool {
        matches!(self, Self::Idle | Self::Crouch) || self.is_stepping()
    }

    pub(super) fn is_stepping(self) -> bool {
        self == Self::CrouchWalk || Self::GAITS.contains(&self)
    }

    /// Which of a model's `clips` is best for it, by their names.
    pub fn pick<S: AsRef<str>>(self, clips: &[S]) -> Option<usize> {
        let clips: Vec<_> = clips.iter().map(|name| words(name.as_ref())).collect();
        let prefix = if clips.len() > 2 { shared_prefix(&clips) } else { Vec::new() };
        let prefix = if prefix.iter().any(|word| is_telling(word)) { &[][..] } else { &prefix };
        let ranked = clips.iter().enumerate().filter_map(|(index, clip)| {
            let clip = clip.strip_prefix(prefix).unwrap_or(clip);
            let (_, extras, rank) = self.fit(clip)?;
            // A longer name of another motion, such as "jump loop", takes the clip from this one.
            let fits = Self::ALL.iter().filter_map(|other| other.fit(clip));
            (fits.map(|fit| fit.0).max() == self.fit(clip).map(|fit| fit.0))
                .then_some((extras, rank, index))
        });
        ranked.min().map(|(_, _, index)| index)
    }

    /// The number of words in the first of its names that `clip` has, how many others that leaves,
    /// and the name's rank.
    fn fit(self, clip: &[String]) -> Option<(usize, usize, usize)> {
        self.names().iter().enumerate().find_map(|(rank, name)| {
            let mut rest: Vec<_> = clip.iter().collect();
            for stem in name.split(' ') {
                rest.remove(rest.iter().position(|word| is_form_of(word, stem))?);
            }
            rest.retain(|word| word.len() > 1 && !FILLERS.contains(&word.as_str()));
            // A jump is in the air anyway.
            let is_other =
                |word: &&String| is_telling(word) && !(self == Self::Jump && *word == "air");
            (!rest.iter().any(is_other)).then_some((name.split(' ').count(), rest.len(), rank))
        })
    }
}

fn is_telling(word: &str) -> bool {
    let of_motions =
        Motion::ALL.iter().flat_map(|motion| motion.names()).flat_map(|name| name.split(' '));
    !FILLERS.contains(&word)
        && of_motions.chain(VETOES.iter().copied()).any(|stem| is_form_of(word, stem))
}

/// Whether `word` is `stem`, or such a form of it as "runs", "running" or "sliding".
fn is_form_of(word: &str, stem: &str) -> bool {
    let root = ["ing", "ed", "s"].into_iter().find_map(|ending| word.strip_suffix(ending));
    word == stem
        || root.is_some_and(|root| {
            let doubled =
                root.strip_prefix(stem).is_some_and(|rest| rest.len() <= 1 && stem.ends_with(rest));
            doubled || stem.strip_suffix('e') == Some(root)
        })
}
