//! The character's settings as the inspector, scenes and prefabs hold them.
//!
//! Fyrox cannot reflect the core's types, so these are made from the same table as
//! [`Settings`]. Each leaf inherits from its prefab on its own.

use std::any::{Any, TypeId};

use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer;
use fyrox::gui::inspector::editors::inspectable::InspectablePropertyEditorDefinition;
use player_fsm::{Settings, settings as core};
use strum_macros::{AsRefStr, EnumString, VariantNames};

use crate::prelude::*;

/// A set of collision layers.
pub type Mask = fyrox::scene::collider::BitMask;

/// A value that follows the body's size until it is set.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Reflect,
    Visit,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "3c0a6d57-91b4-4e0f-8a52-6f1d7be20c11")]
pub enum Auto {
    /// Follows the body's height.
    #[default]
    Automatic,
    /// This value, whatever the body's height.
    Exactly(#[reflect(min_value = 0.0, step = 0.05, display_name = "Value")] f32),
}

/// A type in the inspector that stands for one in the core.
pub(crate) trait Mirror<Core> {
    fn from_core(value: Core) -> Self;
    fn to_core(&self) -> Core;
}

impl<T: Copy> Mirror<T> for T {
    fn from_core(value: T) -> Self {
        value
    }

    fn to_core(&self) -> T {
        *self
    }
}

impl Mirror<core::Auto> for Auto {
    fn from_core(value: core::Auto) -> Self {
        value.map_or(Self::Automatic, Self::Exactly)
    }

    fn to_core(&self) -> core::Auto {
        match *self {
            Self::Automatic => None,
            Self::Exactly(value) => Some(value),
        }
    }
}

impl Mirror<core::Mask> for Mask {
    fn from_core(value: core::Mask) -> Self {
        fyrox::scene::collider::BitMask(value)
    }

    fn to_core(&self) -> core::Mask {
        self.0
    }
}

/// The inspector's row for a setting. The derive cannot put a range into a tooltip, so groups
/// describe their own fields.
fn row(
    name: &'static str,
    doc: &'static str,
    range: Option<(f64, f64, &str)>,
) -> FieldMetadata<'static> {
    static LABELS: std::sync::LazyLock<std::collections::HashMap<&str, String>> =
        std::sync::LazyLock::new(|| {
            Settings::REFERENCE.iter().map(|info| (info.name, label(info.name))).collect()
        });
    metadata(
        name,
        LABELS.get(name).map_or(name, String::as_str),
        doc.trim_ascii(),
        range.map(|it| (it.0, it.1, step(it.2))),
    )
}

/// A `name` as the inspector shows it.
pub(crate) fn label(name: &str) -> String {
    let capitalized = |word: &str| {
        word.chars()
            .take(1)
            .flat_map(char::to_uppercase)
            .chain(word.chars().skip(1))
            .collect::<String>()
    };
    name.split('_').map(capitalized).collect::<Vec<_>>().join(" ")
}

/// A row with the least value, the most and the step of any `range`.
pub(crate) fn metadata<'a>(
    name: &'a str,
    display_name: &'a str,
    doc: &'a str,
    range: Option<(f64, f64, f64)>,
) -> FieldMetadata<'a> {
    FieldMetadata {
        name,
        display_name,
        tag: "",
        doc,
        read_only: false,
        immutable_collection: false,
        min_value: range.map(|range| range.0),
        max_value: range.map(|range| range.1),
        step: range.map(|range| range.2),
        precision: None,
    }
}

/// What one click of an arrow adds.
pub(crate) fn step(unit: &str) -> f64 {
    match unit {
        "s" => 0.01,
        "m" | "ratio" => 0.05,
        "m/s" | "Hz" => 0.25,
        "°/s" | "N" => 10.0,
        _ => 1.0,
    }
}

/// The part of `Reflect` that is the same for every group.
macro_rules! reflect_boilerplate {
    () => {
        fn source_path() -> &'static str {
            file!()
        }
        fn derived_types() -> &'static [TypeId] {
            &[]
        }
        fn query_derived_types(&self) -> &'static [TypeId] {
            &[]
        }
        fn try_clone_box(&self) -> Option<Box<dyn Reflect>> {
            Some(Box::new(self.clone()))
        }
        fn type_name(&self) -> &'static str {
            std::any::type_name::<Self>()
        }
        fn assembly_name(&self) -> &'static str {
            env!("CARGO_PKG_NAME")
        }
        fn type_assembly_name() -> &'static str {
            env!("CARGO_PKG_NAME")
        }
        fn into_any(self: Box<Self>) -> Box<dyn Any> {
            self
        }
        fn as_any(&self, func: &mut dyn FnMut(&dyn Any)) {
            func(self)
        }
        fn as_any_mut(&mut self, func: &mut dyn FnMut(&mut dyn Any)) {
            func(self)
        }
        fn as_reflect(&self, func: &mut dyn FnMut(&dyn Reflect)) {
            func(self)
        }
        fn as_reflect_mut(&mut self, func: &mut dyn FnMut(&mut dyn Reflect)) {
            func(self)
        }
        fn set(&mut self, value: Box<dyn Reflect>) -> Result<Box<dyn Reflect>, Box<dyn Reflect>> {
            Ok(Box::new(std::mem::replace(self, value.take()?)))
        }
    };
}

pub(crate) use reflect_boilerplate;

macro_rules! mirror_settings {
    ($(
        #[doc = $group_doc:literal]
        $group:ident: $Group:ident {$(
            #[doc = $doc:literal]
            $name:ident: $Type:ident = $default:expr $(, $least:literal, $most:literal, $unit:literal)?;
        )*}
    )*) => {
        /// Every setting of a character, in groups.
        #[derive(Clone, Debug, Default, PartialEq, Reflect, Visit)]
        #[visit(optional)]
        #[non_exhaustive]
        pub struct CharacterSettings {$(
            #[doc = $group_doc]
            pub $group: $Group,
        )*}

        impl From<&Settings> for CharacterSettings {
            fn from(settings: &Settings) -> Self {
                Self { $($group: (&settings.$group).into(),)* }
            }
        }

        impl From<&CharacterSettings> for Settings {
            fn from(mirror: &CharacterSettings) -> Self {
                let mut settings = Self::default();
                $(settings.$group = (&mirror.$group).into();)*
                settings
            }
        }

        impl CharacterSettings {
            /// Whether these are `settings`. It is asked on every tick, so it builds no copy.
            pub(crate) fn are(&self, settings: &Settings) -> bool {
                $(core::$Group::from(&self.$group) == settings.$group)&&*
            }
        }

        pub(crate) fn register_groups(editors: &PropertyEditorDefinitionContainer) {
            editors.insert(InspectablePropertyEditorDefinition::<CharacterSettings>::new());
            $(editors.insert(InspectablePropertyEditorDefinition::<$Group>::new());)*
        }

        $(
            #[doc = $group_doc]
            #[derive(Clone, Debug, PartialEq, Visit)]
            #[visit(optional)]
            #[non_exhaustive]
            pub struct $Group {$(
                #[doc = $doc]
                pub $name: InheritableVariable<$Type>,
            )*}

            impl Default for $Group {
                fn default() -> Self {
                    (&core::$Group::default()).into()
                }
            }

            impl From<&core::$Group> for $Group {
                fn from(group: &core::$Group) -> Self {
                    Self { $($name: <$Type>::from_core(group.$name).into(),)* }
                }
            }

            impl From<&$Group> for core::$Group {
                #[inline]
                fn from(mirror: &$Group) -> Self {
                    let mut group = Self::default();
                    $(group.$name = <$Type>::to_core(&mirror.$name);)*
                    group
                }
            }

            impl $Group {
                fn rows() -> [FieldMetadata<'static>; [$(stringify!($name)),*].len()] {
                    [$(row(
                        stringify!($name),
                        concat!($doc $(, "\nFrom ", $least, " to ", $most, " (", $unit, "). The default is ", stringify!($default), ".")?),
                        [$(Some(($least, $most, $unit)),)? None][0],
                    )),*]
                }
            }

            impl Reflect for $Group {
                reflect_boilerplate!();

                fn doc(&self) -> &'static str {
                    $group_doc
                }

                fn fields_ref(&self, func: &mut dyn FnMut(&[FieldRef])) {
                    let [$($name),*] = Self::rows();
                    func(&[$(FieldRef { metadata: &$name, value: &self.$name }),*]);
                }

                fn fields_mut(&mut self, func: &mut dyn FnMut(&mut [FieldMut])) {
                    let [$($name),*] = Self::rows();
                    func(&mut [$(FieldMut { metadata: &$name, value: &mut self.$name }),*]);
                }
            }
        )*
    };
}

player_fsm::with_settings_table!(mirror_settings);
