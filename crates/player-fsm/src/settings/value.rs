//! How each type of setting is checked and resolved.

use super::Auto;

/// A setting that is outside its range, or not a number.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("`{group}.{name}` is {value}, but must be from {least} to {most}")]
#[non_exhaustive]
pub struct SettingError {
    /// The setting's group.
    pub group: &'static str,
    /// Its name.
    pub name: &'static str,
    /// The value given.
    pub value: f32,
    /// The least allowed.
    pub least: f32,
    /// The most allowed.
    pub most: f32,
}

/// One row of the table of settings, for reference pages and tools.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SettingInfo {
    /// The setting's group.
    pub group: &'static str,
    /// Its name.
    pub name: &'static str,
    /// What it does to the feel.
    pub description: &'static str,
    /// The default, as it is written in Rust. An automatic one is for a body 1.8 m tall.
    pub default: &'static str,
    /// Whether it follows the body's size until it is set.
    pub automatic: bool,
    /// The values allowed. Switches and masks have no range.
    pub range: Option<SettingRange>,
    /// Whether it is a count, or another whole number.
    pub is_whole: bool,
}

impl SettingInfo {
    /// A row with no range, from its parts as they are written in a table.
    pub const fn new([group, name, type_name, default, doc]: [&'static str; 5]) -> Self {
        let (automatic, is_whole) =
            (matches!(type_name.as_bytes(), b"Auto"), matches!(type_name.as_bytes(), b"u8"));
        Self {
            group,
            name,
            description: doc.trim_ascii(),
            default,
            automatic,
            range: None,
            is_whole,
        }
    }

    /// The same row with a range.
    #[must_use]
    pub const fn within(self, least: f32, most: f32, unit: &'static str) -> Self {
        Self { range: Some(SettingRange { least, most, unit }), ..self }
    }
}

/// The values that a setting allows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SettingRange {
    /// The least.
    pub least: f32,
    /// The most.
    pub most: f32,
    /// Their unit, such as `m/s` or `ratio`.
    pub unit: &'static str,
}

/// What resolving needs to know, and what it found wrong.
pub(crate) struct Resolver {
    /// The body's height relative to the default, which automatic values follow.
    pub size: f32,
    /// A factor on everything that is measured in metres.
    pub scale: f32,
    pub errors: Vec<SettingError>,
}

impl Resolver {
    fn checked(&mut self, value: f32, fallback: f32, info: &SettingInfo) -> f32 {
        let Some(SettingRange { least, most, .. }) = info.range else { return value };
        if !(least..=most).contains(&value) {
            self.errors.push(SettingError {
                group: info.group,
                name: info.name,
                value,
                least,
                most,
            });
        }
        if value.is_nan() { fallback } else { value.clamp(least, most) }
    }

    fn scaled(&self, value: f32, info: &SettingInfo) -> f32 {
        let in_metres = info.range.is_some_and(|range| range.unit.starts_with('m'));
        if in_metres { value * self.scale } else { value }
    }
}

pub(crate) trait Value: Copy + PartialEq {
    /// The type once nothing is automatic.
    type Plain;

    fn initial(default: Self::Plain) -> Self;

    fn resolve(
        self,
        default: Self::Plain,
        info: &SettingInfo,
        resolver: &mut Resolver,
    ) -> Self::Plain;

    /// Equality under which a NaN is itself, so that a bad setting does not look ever-changing.
    fn same(self, other: Self) -> bool {
        self == other
    }
}

impl Value for f32 {
    type Plain = f32;

    fn initial(default: f32) -> Self {
        default
    }

    fn resolve(self, default: f32, info: &SettingInfo, resolver: &mut Resolver) -> f32 {
        let value = resolver.checked(self, default, info);
        resolver.scaled(value, info)
    }

    fn same(self, other: Self) -> bool {
        self.to_bits() == other.to_bits()
    }
}

impl Value for Auto {
    type Plain = f32;

    fn initial(_: f32) -> Self {
        None
    }

    fn resolve(self, default: f32, info: &SettingInfo, resolver: &mut Resolver) -> f32 {
        let automatic = default * resolver.size;
        let value = self.map_or(automatic, |value| resolver.checked(value, automatic, info));
        resolver.scaled(value, info)
    }

    fn same(self, other: Self) -> bool {
        self.map(f32::to_bits) == other.map(f32::to_bits)
    }
}

impl Value for u8 {
    type Plain = u8;

    fn initial(default: u8) -> Self {
        default
    }

    fn resolve(self, default: u8, info: &SettingInfo, resolver: &mut Resolver) -> u8 {
        resolver.checked(self.into(), default.into(), info) as u8
    }
}

/// Types whose every value is fine.
pub(crate) trait Unchecked: Copy + PartialEq {}
impl Unchecked for bool {}
impl Unchecked for u32 {}

impl<T: Unchecked> Value for T {
    type Plain = T;

    fn initial(default: T) -> Self {
        default
    }

    fn resolve(self, _: T, _: &SettingInfo, _: &mut Resolver) -> T {
        self
    }
}

/// A setting of any type, as a [`Modifier`](super::Modifier) sees it. A switch is 0 or 1.
pub trait Number: sealed::Number {}

impl<T: sealed::Number> Number for T {}

pub(super) mod sealed {
    use super::Auto;

    pub trait Number {
        /// `None` while it is automatic.
        fn get(&self) -> Option<f64>;
        fn set(&mut self, value: f64);
    }

    macro_rules! numbers {
        ($($Type:ty: $from:expr;)*) => {$(
            impl Number for $Type {
                fn get(&self) -> Option<f64> {
                    Some(f64::from(*self))
                }

                fn set(&mut self, value: f64) {
                    *self = $from(value);
                }
            }
        )*};
    }

    numbers! {
        f32: |value: f64| value as f32;
        u8: |value: f64| value.round() as u8;
        u32: |value: f64| value as u32;
        bool: |value: f64| value != 0.0;
    }

    impl Number for Auto {
        fn get(&self) -> Option<f64> {
            self.map(f64::from)
        }

        fn set(&mut self, value: f64) {
            *self = Some(value as f32);
        }
    }
}
