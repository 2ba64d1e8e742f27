//! The settings of a character's tunable moves, and the moves that are made of them.

use std::sync::Arc;

use super::SettingInfo;
use super::tunable::{Made, MoveKind, Tunable, from_values};
use super::value::{Resolver, Value};

/// The settings of those moves of the game's own that are [`Tunable`]. A character has each that is listed here and enabled,
/// and tries them in this order.
#[derive(Clone, Debug, Default)]
pub struct MoveSettings(Option<Arc<Vec<Group>>>);

/// A move, and a value for each of its settings.
type Group = (MoveKind, Vec<f64>);

impl MoveSettings {
    /// Lists a `kind` of move, with a value for each of its settings. Those that are left out have their defaults.
    pub fn insert_values(&mut self, kind: MoveKind, values: impl IntoIterator<Item = f64>) {
        let (mut all, groups) = (kind.defaults(), Arc::make_mut(self.0.get_or_insert_default()));
        for (it, value) in all.iter_mut().zip(values) {
            *it = value;
        }
        match groups.iter_mut().find(|it| it.0.name == kind.name) {
            Some(old) => *old = (kind, all),
            None => groups.push((kind, all)),
        }
    }

    /// The settings of the move `M`, if that is listed.
    pub fn get<M: Tunable>(&self) -> Option<M> {
        self.iter().find(|it| it.0.name == M::NAME).map(|it| from_values(it.1))
    }

    /// Each move that is listed, with its values.
    pub fn iter(&self) -> impl Iterator<Item = (&MoveKind, &[f64])> {
        self.0.iter().flat_map(|it| it.iter()).map(|(kind, values)| (kind, &**values))
    }

    /// Whether no move is listed.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Replaces each value for which `change` has another. With no change, it allocates nothing.
    pub(super) fn change(&mut self, mut change: impl FnMut(&SettingInfo, f64) -> Option<f64>) {
        let Some(groups) = &mut self.0 else { return };
        for group in 0..groups.len() {
            for (index, row) in groups[group].0.reference.iter().enumerate() {
                if let Some(value) = change(row, groups[group].1[index]) {
                    Arc::make_mut(groups)[group].1[index] = value;
                }
            }
        }
    }

    /// The values in range and at scale.
    pub(super) fn resolve<'a>(
        &'a self,
        resolver: &'a mut Resolver,
    ) -> impl Iterator<Item = (&'a MoveKind, Vec<f64>)> {
        self.iter().map(|(kind, values)| {
            let rows = values.iter().zip(kind.defaults()).zip(kind.reference);
            (
                kind,
                rows.map(|((&value, default), row)| {
                    (value as f32).resolve(default as f32, row, resolver).into()
                })
                .collect(),
            )
        })
    }
}

/// A NaN is itself, so that a bad setting does not look ever-changing.
impl PartialEq for MoveSettings {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let (Some(own), Some(other)) = (&self.0, &other.0) else {
            return self.is_empty() == other.is_empty();
        };
        let bits = |(kind, values): &Group| (kind.name, values.len());
        Arc::ptr_eq(own, other)
            || own.iter().map(bits).eq(other.iter().map(bits))
                && own
                    .iter()
                    .zip(other.iter())
                    .all(|(a, b)| a.1.iter().zip(&b.1).all(|(a, b)| a.to_bits() == b.to_bits()))
    }
}

/// The moves that some settings make for a body of some scale.
#[derive(Debug)]
pub(crate) struct TunedMoves {
    settings: MoveSettings,
    scale: f32,
    pub made: Made,
}

impl TunedMoves {
    /// It takes the `known` ones if those are the same, so that a modifier on something else can run out in a step that allocates nothing.
    pub(super) fn new(
        settings: &MoveSettings,
        scale: f32,
        known: Option<&Arc<Self>>,
    ) -> Option<Arc<Self>> {
        let known = known.filter(|it| (&it.settings, it.scale) == (settings, scale));
        known.cloned().or_else(|| {
            (!settings.is_empty()).then(|| {
                let (mut made, mut resolver) =
                    (None, Resolver { size: 1.0, scale, errors: Vec::new() });
                for (kind, values) in settings.resolve(&mut resolver) {
                    (kind.add)(&values, &mut made);
                }
                Arc::new(Self { settings: settings.clone(), scale, made })
            })
        })
    }
}

impl PartialEq for TunedMoves {
    fn eq(&self, other: &Self) -> bool {
        (&self.settings, self.scale) == (&other.settings, other.scale)
    }
}
