//! What can be tuned, in metres, seconds and degrees.
//!
//! [`Settings`] is what people edit and save. [`Tuning`] is the same, checked and ready to tick.

#[macro_use]
mod table;
mod modifiers;
mod moves;
mod profile;
mod tunable;
mod tuning;
mod value;

pub use modifiers::{Modifier, ModifierId, Modifiers, UnknownSetting};
pub use moves::MoveSettings;
pub use profile::Profile;
use serde::{Deserialize, Serialize};
pub use tunable::{MoveKind, Tunable};
pub(crate) use tunable::{from_values, values_of};
pub use tuning::Tuning;
pub use value::{Number, SettingError, SettingInfo, SettingRange};
use value::{Resolver, Value};

/// A value that follows the body's height while it is `None`.
pub type Auto = Option<f32>;

/// A set of collision layers, one to a bit.
pub type Mask = u32;

macro_rules! declare_settings {
    ($(
        #[doc = $group_doc:literal]
        $group:ident: $Group:ident {$(
            #[doc = $doc:literal]
            $name:ident: $Type:ident = $default:expr $(, $least:literal, $most:literal, $unit:literal)?;
        )*}
    )*) => {
        /// Every setting of a character. The defaults work untouched.
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct Settings {$(
            #[doc = $group_doc]
            pub $group: $Group,
        )*
            /// The moves of the game's own that have settings. They are code as well as data, so a preset can hold them and serde cannot.
            #[serde(skip)]
            pub moves: MoveSettings,
        }

        $(
            #[doc = $group_doc]
            #[derive(Clone, Debug, Serialize, Deserialize)]
            #[serde(default, deny_unknown_fields)]
            #[non_exhaustive]
            pub struct $Group {$(
                #[doc = $doc]
                $(#[doc = concat!("\n\nFrom ", $least, " to ", $most, " (", $unit, ").")])?
                pub $name: $Type,
            )*}

            impl Default for $Group {
                #[inline]
                fn default() -> Self {
                    Self { $($name: Value::initial($default),)* }
                }
            }

            impl PartialEq for $Group {
                #[inline]
                fn eq(&self, other: &Self) -> bool {
                    $(self.$name.same(other.$name))&&*
                }
            }
        )*

        /// The settings with every value in range and none automatic.
        pub(crate) mod resolved {
            use super::{Auto, Mask, Value};

            #[derive(Clone, Debug, PartialEq)]
            pub(crate) struct Settings { $(pub $group: $Group,)* }

            $(
                #[derive(Clone, Debug, PartialEq)]
                pub(crate) struct $Group { $(pub $name: <$Type as Value>::Plain,)* }
            )*
        }

        impl Settings {
            /// Every setting, in the order of its declaration.
            pub const REFERENCE: &[SettingInfo] = &[$($(SettingInfo::new([
                stringify!($group),
                stringify!($name),
                stringify!($Type),
                stringify!($default),
                $doc,
            ])$(.within($least, $most, $unit))?,)*)*];

            /// Whether the `other` settings are the same, apart from their [moves](Self::moves).
            #[inline]
            pub fn has_groups_of(&self, other: &Self) -> bool {
                $(self.$group == other.$group)&&*
            }

            /// Visits every setting as a number, in the order of [`Settings::REFERENCE`].
            fn each_number(&mut self, mut visit: impl FnMut(&mut dyn Number)) {
                $($(visit(&mut self.$group.$name);)*)*
            }

            fn resolve(&self, resolver: &mut Resolver) -> resolved::Settings {
                let mut row = 0;
                let mut next_row = || {
                    row += 1;
                    &Self::REFERENCE[row - 1]
                };
                resolved::Settings {$(
                    $group: resolved::$Group {$(
                        $name: self.$group.$name.resolve($default, next_row(), resolver),
                    )*},
                )*}
            }
        }
    };
}

with_settings_table!(declare_settings);

impl Settings {
    /// The settings that are out of range or not numbers. Ticking with them is safe all the same:
    /// [`Tuning`] takes the nearest allowed value.
    pub fn errors(&self) -> Vec<SettingError> {
        let mut resolver = Resolver { size: 1.0, scale: 1.0, errors: Vec::new() };
        self.resolve(&mut resolver);
        self.moves.resolve(&mut resolver).for_each(drop);
        resolver.errors
    }
}
