//! The settings of tunable moves as the inspector, scenes and prefabs hold them. Which moves there are is known only at run time.

use std::any::{Any, TypeId};
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use player_fsm::settings::{MoveKind, MoveSettings, SettingInfo};

use crate::prelude::*;
use crate::settings::{label, reflect_boilerplate, step};

/// How many different settings are shared among the characters that have them.
const MOST_SHARED: usize = 8;

static KINDS: LazyLock<Mutex<Vec<MoveKind>>> =
    LazyLock::new(|| Mutex::new(parkour_moves::ALL.to_vec()));

/// Gives a move of the game's own a place in each Character's inspector, and in presets. Call it from your plugin's `register`.
/// It replaces any move that has the same name.
pub fn register_move(kind: MoveKind) {
    let mut kinds = KINDS.lock().unwrap_or_else(PoisonError::into_inner);
    match kinds.iter_mut().find(|it| it.name == kind.name) {
        Some(old) => *old = kind,
        None => kinds.push(kind),
    }
}

/// Each move that has been registered, Clamber's own among them.
pub fn registered_moves() -> Vec<MoveKind> {
    KINDS.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

/// The settings of each registered move, for one character.
#[derive(Clone, Debug)]
pub struct MoveFields {
    groups: Vec<MoveGroup>,
    /// What a scene holds for moves that this build lacks.
    unknown: Vec<Stored>,
    /// They are asked for on every tick, and change only through this type's own methods.
    settings: OnceLock<MoveSettings>,
}

/// Those of one move.
#[derive(Clone, Debug)]
pub(crate) struct MoveGroup {
    kind: MoveKind,
    leaves: Vec<Leaf>,
}

#[derive(Clone, Debug)]
enum Leaf {
    Switch(InheritableVariable<bool>),
    Whole(InheritableVariable<u8>),
    Real(InheritableVariable<f32>),
}

/// One setting in a scene.
#[derive(Clone, Debug, Default, Visit)]
struct Stored {
    name: String,
    value: f32,
    /// It is not inherited from a prefab.
    is_modified: bool,
}

/// Does the same with the variable of any leaf.
macro_rules! with_leaf {
    ($leaf:expr, $it:ident => $action:expr) => {
        match $leaf {
            Leaf::Switch($it) => $action,
            Leaf::Whole($it) => $action,
            Leaf::Real($it) => $action,
        }
    };
}

impl Leaf {
    fn new(row: &SettingInfo, value: f64, is_modified: bool) -> Self {
        let mut leaf = match row.range {
            None => Self::Switch(InheritableVariable::new_non_modified(value != 0.0)),
            Some(_) if row.is_whole => {
                Self::Whole(InheritableVariable::new_non_modified(value as u8))
            }
            Some(_) => Self::Real(InheritableVariable::new_non_modified(value as f32)),
        };
        if is_modified {
            with_leaf!(&mut leaf, it => it.mark_modified());
        }
        leaf
    }

    fn value(&self) -> f64 {
        with_leaf!(self, it => f64::from(**it))
    }
}

impl MoveGroup {
    fn new(kind: MoveKind, values: &[f64]) -> Self {
        let rows = kind.reference.iter().zip(values).zip(kind.defaults());
        Self {
            kind,
            leaves: rows
                .map(|((row, &value), default)| Leaf::new(row, value, value != default))
                .collect(),
        }
    }

    fn stored_name(&self, row: &SettingInfo) -> String {
        format!("{}.{}", self.kind.name, row.name)
    }
}

impl Default for MoveFields {
    fn default() -> Self {
        let groups = registered_moves()
            .into_iter()
            .map(|kind| MoveGroup::new(kind, &kind.defaults()))
            .collect();
        Self { groups, unknown: Vec::new(), settings: OnceLock::new() }
    }
}

impl MoveFields {
    /// The settings of all its moves.
    pub fn settings(&self) -> &MoveSettings {
        self.settings.get_or_init(|| {
            let mut settings = MoveSettings::default();
            for it in &self.groups {
                settings.insert_values(it.kind, it.leaves.iter().map(Leaf::value));
            }
            shared(settings)
        })
    }

    /// Changes the settings of a move, as in `moves.edit(|it: &mut YourMove| it.enabled = true)`.
    pub fn edit<M>(&mut self, change: impl FnOnce(&mut M))
    where
        M: player_fsm::settings::Tunable
            + player_fsm::Move<Memory: serde::Serialize + serde::de::DeserializeOwned>
            + Send
            + Sync
            + 'static,
    {
        let (mut changed, mut settings) =
            (self.settings().get().unwrap_or_default(), MoveSettings::default());
        change(&mut changed);
        settings.insert(changed);
        self.take(&settings);
    }

    /// Takes the values of each move that `settings` list. One that stays as it was is still inherited.
    pub(crate) fn take(&mut self, settings: &MoveSettings) {
        self.settings.take();
        for (&kind, values) in settings.iter() {
            let Some(group) = self.groups.iter_mut().find(|it| it.kind.name == kind.name) else {
                self.groups.push(MoveGroup::new(kind, values));
                continue;
            };
            let rows = group.leaves.iter_mut().zip(kind.reference).zip(values);
            for ((leaf, row), &value) in rows.filter(|((leaf, _), value)| leaf.value() != **value) {
                *leaf = Leaf::new(row, value, true);
            }
        }
    }
}

/// Equal settings share their memory, so that to compare them on each tick is to compare two pointers.
fn shared(settings: MoveSettings) -> MoveSettings {
    static RECENT: Mutex<Vec<MoveSettings>> = Mutex::new(Vec::new());
    let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    recent.iter().find(|it| **it == settings).cloned().unwrap_or_else(|| {
        recent.truncate(MOST_SHARED - 1);
        recent.insert(0, settings.clone());
        settings
    })
}

impl Visit for MoveFields {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let known = self.groups.iter().flat_map(|group| {
            group.kind.reference.iter().zip(&group.leaves).map(|(row, leaf)| Stored {
                name: group.stored_name(row),
                value: leaf.value() as f32,
                is_modified: with_leaf!(leaf, it => it.is_modified()),
            })
        });
        let mut rows = Vec::from_iter(known.chain(self.unknown.clone()));
        rows.visit(name, visitor)?;
        if visitor.is_reading() {
            *self = Self::default();
            for group in &mut self.groups {
                for (index, row) in group.kind.reference.iter().enumerate() {
                    let name = group.stored_name(row);
                    for stored in rows.extract_if(.., |it| it.name == name) {
                        group.leaves[index] =
                            Leaf::new(row, stored.value.into(), stored.is_modified);
                    }
                }
            }
            self.unknown = rows;
        }
        Ok(())
    }
}

/// The text of a row of the inspector.
struct Caption {
    name: &'static str,
    label: String,
    doc: String,
    range: Option<(f64, f64, f64)>,
}

impl Caption {
    fn of_group(group: &MoveGroup) -> Self {
        let MoveKind { name, description, .. } = group.kind;
        Self { name, label: label(name), doc: description.to_owned(), range: None }
    }

    fn of_row(row: &SettingInfo) -> Self {
        let limits = row.range.map(|it| {
            format!(
                "\nFrom {} to {} ({}). The default is {}.",
                it.least, it.most, it.unit, row.default
            )
        });
        let range = row.range.map(|it| (it.least.into(), it.most.into(), step(it.unit)));
        Self {
            name: row.name,
            label: label(row.name),
            doc: row.description.to_owned() + &limits.unwrap_or_default(),
            range,
        }
    }

    fn metadata(&self) -> FieldMetadata<'_> {
        crate::settings::metadata(self.name, &self.label, &self.doc, self.range)
    }
}

/// The rest of `Reflect` for a type whose fields are the items of a `$list`, with these `$captions`.
macro_rules! reflect_list {
    ($own:ident, $list:ident, $captions:expr, $item:ident => $shared:expr, $mutable:expr, $on_change:expr) => {
        reflect_boilerplate!();

        fn doc(&self) -> &'static str {
            ""
        }

        fn fields_ref(&$own, func: &mut dyn FnMut(&[FieldRef])) {
            let captions = Vec::from_iter($captions);
            let rows = Vec::from_iter(captions.iter().map(Caption::metadata));
            func(&Vec::from_iter(rows.iter().zip(&$own.$list).map(|(metadata, $item)| FieldRef { metadata, value: $shared })));
        }

        fn fields_mut(&mut $own, func: &mut dyn FnMut(&mut [FieldMut])) {
            $on_change;
            let captions = Vec::from_iter($captions);
            let rows = Vec::from_iter(captions.iter().map(Caption::metadata));
            func(&mut Vec::from_iter(rows.iter().zip(&mut $own.$list).map(|(metadata, $item)| FieldMut { metadata, value: $mutable })));
        }
    };
}

impl Reflect for MoveFields {
    reflect_list!(self, groups, self.groups.iter().map(Caption::of_group), it => it, it, self.settings.take());
}

impl Reflect for MoveGroup {
    reflect_list!(self, leaves, self.kind.reference.iter().map(Caption::of_row), it => with_leaf!(it, it => it), with_leaf!(it, it => it), {});
}
