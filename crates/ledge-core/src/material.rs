//! What a surface is made of, for sounds and dust.

/// Stands for a material's name. The same name gives the same id, on every machine and in every
/// version, so `MaterialId::named("wood")` can be a constant to compare with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MaterialId(pub(crate) u64);

impl MaterialId {
    /// That of a surface which names no material.
    pub const NONE: Self = Self(0);

    /// The id of `name`. Spaces round it and the case of ASCII letters do not count.
    pub const fn named(name: &str) -> Self {
        // FNV-1a. The standard hasher is neither constant nor the same from one version to the next.
        let (bytes, mut hash, mut index) = (name.trim_ascii().as_bytes(), 0xcbf2_9ce4_8422_2325, 0);
        while index < bytes.len() {
            hash = (hash ^ bytes[index].to_ascii_lowercase() as u64).wrapping_mul(0x100_0000_01b3);
            index += 1;
        }
        if bytes.is_empty() { Self::NONE } else { Self(hash) }
    }
}
