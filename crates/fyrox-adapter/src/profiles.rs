//! The profile of a script, made again only when its settings or its scale change.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use player_fsm::{Profile, Settings};

use crate::report;

/// How many kinds of character can be spawned in turn, and each still share one profile.
const MOST_KINDS: usize = 8;

/// Equal characters share one, which then stays in the processor's cache for a whole crowd.
pub(crate) fn shared(settings: Settings, scale: f32) -> Profile {
    static RECENT: Mutex<VecDeque<Profile>> = Mutex::new(VecDeque::new());
    let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = recent.iter().find(|known| settings_at(known, scale) == Some(&settings)) {
        return known.clone();
    }
    recent.truncate(MOST_KINDS - 1);
    recent.push_front(Profile::scaled(settings, scale));
    recent[0].clone()
}

/// The settings that `profile` was made from, unless that was at another scale.
pub(crate) fn settings_at(profile: &Profile, scale: f32) -> Option<&Settings> {
    (profile.scale().to_bits() == scale.to_bits()).then(|| profile.settings())
}

/// The profile that takes the place of an `old` one, if the settings have changed. A bad setting is reported when it
/// appears, and not again.
pub(crate) fn renewed(
    old: &Profile,
    settings: Settings,
    scale: f32,
    owner: &str,
) -> Option<Profile> {
    if settings_at(old, scale) == Some(&settings) {
        return None;
    }
    let known = Vec::from_iter(old.settings().errors().iter().map(|error| error.to_string()));
    for error in settings.errors().iter().filter(|error| !known.contains(&error.to_string())) {
        report::warning(format_args!(
            "On \"{owner}\", {error}. The nearest allowed value is used."
        ));
    }
    Some(shared(settings, scale))
}
