//! Moves of the game's own that have a table of settings, as the built-in ones do.

use std::any::Any;

use super::{Number, SettingInfo};

/// A struct whose fields are a group of settings. Declare one with [`move_settings!`](crate::move_settings).
pub trait Tunable: Default {
    /// The name of the move, and of its group in presets.
    const NAME: &str;
    /// What the move is, in a sentence.
    const DESCRIPTION: &str;
    /// Its settings, in the order of their declaration.
    const REFERENCE: &[SettingInfo];

    /// Visits each setting, in that order.
    fn each_number(&mut self, visit: &mut dyn FnMut(&mut dyn Number));

    /// Whether a character with these settings has the move.
    fn is_enabled(&self) -> bool;
}

/// Declares the struct of a [`Move`](crate::Move) from a table, so that presets, modifiers and an engine's inspector can set its fields.
///
/// A row is `name: Type = default, least, most, "unit";`, where the type is `f32` or `u8`. A `bool` has no range, and one must be called
/// `enabled`. A value whose unit begins with `m` is for a body 1.8 m tall, and grows with the body.
#[macro_export]
macro_rules! move_settings {
    (
        #[doc = $description:literal]
        $visibility:vis struct $Move:ident as $title:literal {$(
            #[doc = $doc:literal]
            $name:ident: $Type:ident = $default:expr $(, $least:literal, $most:literal, $unit:literal)?;
        )*}
    ) => {
        #[doc = $description]
        #[derive(Clone, Copy, Debug, PartialEq)]
        $visibility struct $Move {$(
            #[doc = $doc]
            $(#[doc = concat!("\n\nFrom ", $least, " to ", $most, " (", $unit, ").")])?
            pub $name: $Type,
        )*}

        impl Default for $Move {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl $crate::settings::Tunable for $Move {
            const NAME: &str = $title;
            const DESCRIPTION: &str = $description.trim_ascii();
            const REFERENCE: &[$crate::settings::SettingInfo] = &[$(
                $crate::settings::SettingInfo::new([$title, stringify!($name), stringify!($Type), stringify!($default), $doc])
                    $(.within($least, $most, $unit))?,
            )*];

            fn each_number(&mut self, visit: &mut dyn FnMut(&mut dyn $crate::settings::Number)) {
                $(visit(&mut self.$name);)*
            }

            fn is_enabled(&self) -> bool {
                self.enabled
            }
        }
    };
}

/// A move that has a table of settings. The code that deals in any such move goes by this.
#[derive(Clone, Copy, Debug)]
pub struct MoveKind {
    /// As [`Tunable`] has them.
    pub name: &'static str,
    /// What the move is.
    pub description: &'static str,
    /// Its settings.
    pub reference: &'static [SettingInfo],
    defaults: fn() -> Vec<f64>,
    pub(super) add: fn(&[f64], &mut Made),
}

/// The moves that are made of some settings. Moves read settings, so settings do not know their type.
pub(crate) type Made = Option<Box<dyn Any + Send + Sync>>;

impl MoveKind {
    pub(crate) const fn new<M: Tunable>(add: fn(&[f64], &mut Made)) -> Self {
        Self {
            name: M::NAME,
            description: M::DESCRIPTION,
            reference: M::REFERENCE,
            defaults: || values_of(M::default()),
            add,
        }
    }

    /// The default of each setting. A switch is 0 or 1.
    pub fn defaults(&self) -> Vec<f64> {
        (self.defaults)()
    }
}

pub(crate) fn values_of(mut settings: impl Tunable) -> Vec<f64> {
    let mut values = Vec::new();
    settings.each_number(&mut |it| values.extend(it.get()));
    values
}

pub(crate) fn from_values<M: Tunable>(values: &[f64]) -> M {
    let (mut settings, mut values) = (M::default(), values.iter());
    settings.each_number(&mut |it| values.next().into_iter().for_each(|&value| it.set(value)));
    settings
}
