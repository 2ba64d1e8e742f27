//! Changing settings for a while, without touching the ones that people edit.

use serde::{Deserialize, Serialize};

use super::value::Number;
use super::{BodySettings, SettingInfo, Settings, Tunable};

/// A change to one setting, such as a speed boost.
///
/// ```
/// use player_fsm::settings::{Modifier, Modifiers, Settings};
///
/// let mut modifiers = Modifiers::default();
/// let boost = modifiers.add(Modifier::scale(|it| &mut it.walk.speed, 2.0));
/// modifiers.add(Modifier::set_named("air.gravity", 8.0)?.lasting(5.0));
/// assert_eq!(modifiers.apply(&Settings::default()).walk.speed, 10.0);
/// modifiers.remove(boost);
/// # Ok::<(), player_fsm::settings::UnknownSetting>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct Modifier {
    /// By name, since later versions add rows to the table.
    group: String,
    name: String,
    change: Change,
    seconds_left: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Change {
    Scale(f64),
    Set(f64),
}

/// A name that no setting has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no setting called `{0}`; a name is a group and a setting, as in `walk.speed`")]
pub struct UnknownSetting(String);

impl Modifier {
    /// Multiplies the setting that `field` picks by `factor`.
    pub fn scale<T: Number>(field: impl Fn(&mut Settings) -> &mut T, factor: f64) -> Self {
        Self::new(row_of(field), Change::Scale(factor))
    }

    /// Replaces the setting that `field` picks with `value`. An automatic value changes nothing.
    pub fn set<T: Number>(field: impl Fn(&mut Settings) -> &mut T, value: T) -> Self {
        Self::new(row_of(field), value.get().map_or(Change::Scale(1.0), Change::Set))
    }

    /// As [`scale`](Self::scale), for a setting of a move that the character's [settings list](Settings::moves).
    pub fn scale_move<M: Tunable, T: Number>(
        field: impl Fn(&mut M) -> &mut T,
        factor: f64,
    ) -> Self {
        Self::new(row_in(M::REFERENCE, M::each_number, field), Change::Scale(factor))
    }

    /// As [`set`](Self::set), for a setting of such a move.
    pub fn set_move<M: Tunable, T: Number>(field: impl Fn(&mut M) -> &mut T, value: T) -> Self {
        Self::new(
            row_in(M::REFERENCE, M::each_number, field),
            value.get().map_or(Change::Scale(1.0), Change::Set),
        )
    }

    /// Multiplies the setting with a name like `walk.speed` by `factor`.
    ///
    /// # Errors
    /// If there is none.
    pub fn scale_named(name: &str, factor: f64) -> Result<Self, UnknownSetting> {
        Ok(Self::new(Some(row_named(name)?), Change::Scale(factor)))
    }

    /// Replaces the setting with a name like `walk.speed` with `value`. A switch is 0 or 1.
    ///
    /// # Errors
    /// If there is none.
    pub fn set_named(name: &str, value: f64) -> Result<Self, UnknownSetting> {
        Ok(Self::new(Some(row_named(name)?), Change::Set(value)))
    }

    /// The same, but it comes off by itself after `seconds`.
    pub fn lasting(self, seconds: f32) -> Self {
        Self { seconds_left: (seconds != f32::INFINITY).then(|| seconds.max(0.0)), ..self }
    }

    /// One that would do harm is for no setting.
    fn new(row: Option<&SettingInfo>, change: Change) -> Self {
        let (Change::Scale(number) | Change::Set(number)) = change;
        let row = row.filter(|_| number.is_finite());
        let change = if row.is_some() { change } else { Change::Scale(1.0) };
        let (group, name) = row.map_or(("", ""), |row| (row.group, row.name));
        Self { group: group.into(), name: name.into(), change, seconds_left: None }
    }
}

fn row_of<T: Number>(field: impl Fn(&mut Settings) -> &mut T) -> Option<&'static SettingInfo> {
    row_in(Settings::REFERENCE, |it: &mut Settings, visit| it.each_number(visit), field)
}

/// The one of `rows` whose value is the one that `field` points at.
fn row_in<S: Default, T: Number>(
    rows: &'static [SettingInfo],
    each_number: impl Fn(&mut S, &mut dyn FnMut(&mut dyn Number)),
    field: impl Fn(&mut S) -> &mut T,
) -> Option<&'static SettingInfo> {
    let (mut settings, mut rows, mut found) = (S::default(), rows.iter(), None);
    let wanted = std::ptr::from_mut(field(&mut settings));
    each_number(&mut settings, &mut |number| {
        found = rows.next().filter(|_| std::ptr::addr_eq(number, wanted)).or(found);
    });
    found
}

fn row_named(name: &str) -> Result<&'static SettingInfo, UnknownSetting> {
    // The inspector shows `Wall Jump` for `wall_jump`.
    let plain = |part: &str| part.trim().to_lowercase().replace(' ', "_");
    let (group, own) = name.split_once('.').map(|(a, b)| (plain(a), plain(b))).unwrap_or_default();
    let row = Settings::REFERENCE.iter().find(|row| row.group == group && row.name == own);
    row.ok_or_else(|| UnknownSetting(name.into()))
}

/// Names a modifier that was added, to take it off again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ModifierId(u64);

/// The modifiers on one character. Of those that replace a setting the latest wins, and then all
/// that scale it multiply. So they can come off in any order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Modifiers {
    active: Vec<(ModifierId, Modifier)>,
    added: u64,
}

impl Modifiers {
    /// Puts one on.
    pub fn add(&mut self, modifier: Modifier) -> ModifierId {
        if modifier.name.is_empty() {
            tracing::warn!("a modifier needs a setting and a finite number; this one does nothing");
        }
        self.added = self.added.wrapping_add(1);
        self.active.push((ModifierId(self.added), modifier));
        ModifierId(self.added)
    }

    /// Takes one off. Returns whether it was still on.
    pub fn remove(&mut self, id: ModifierId) -> bool {
        self.active.extract_if(.., |(own, _)| *own == id).count() > 0
    }

    /// Takes all off.
    pub fn clear(&mut self) {
        self.active.clear();
    }

    /// Whether none is on.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.active.is_empty()
    }

    /// Lets `dt` seconds pass. Returns whether any came off.
    pub fn advance(&mut self, dt: f32) -> bool {
        let has_run_out = |(_, modifier): &mut (_, Modifier)| {
            modifier.seconds_left.as_mut().is_some_and(|left| {
                *left -= dt.max(0.0);
                *left <= 0.0
            })
        };
        self.active.extract_if(.., has_run_out).count() > 0
    }

    /// `settings` with the modifiers on. What they push out of its range takes the nearest allowed
    /// value. An automatic setting is scaled from the value that the body's height gives it.
    pub fn apply(&self, settings: &Settings) -> Settings {
        // The height is the first row, so that the automatic ones follow a change of it.
        let (mut modified, mut rows, mut size) =
            (settings.clone(), Settings::REFERENCE.iter(), None);
        modified.each_number(|number| {
            let Some(row) = rows.next() else { return };
            let automatic = || Some(row.default.parse::<f64>().ok()? * size?);
            if let Some(value) = self.changed(row, number.get().or_else(automatic)) {
                number.set(value);
            }
            size = size.or(number.get().map(|it| it / f64::from(BodySettings::default().height)));
        });
        modified.moves.change(|row, value| self.changed(row, Some(value)));
        modified
    }

    /// The value of a `row` that was `value`, within its range, if any modifier is on it.
    fn changed(&self, row: &SettingInfo, mut value: Option<f64>) -> Option<f64> {
        let mut factor = None;
        for (_, modifier) in &self.active {
            if modifier.group == row.group && modifier.name == row.name {
                let factor = factor.get_or_insert(1.0);
                match modifier.change {
                    Change::Scale(by) => *factor *= by,
                    Change::Set(to) => value = Some(to),
                }
            }
        }
        let value = Some(value? * factor?).filter(|value| !value.is_nan())?;
        Some(row.range.map_or(value, |it| value.clamp(it.least.into(), it.most.into())))
    }
}
