//! What makes one character move differently from another.

/// How a figure carries itself wherever it is posed. The default is an ordinary person's manner, with every field at 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Manner {
    /// From -1, which is light on its feet, to 1, which is heavy: a wide, slow and rolling gait, and deep landings.
    pub weight: f32,
    /// From -1, which is weary and stooped, to 1, which is brisk and upright, with swinging arms.
    pub energy: f32,
    /// From 0 to 1, which sneaks on bent knees and on the balls of its feet.
    pub stealth: f32,
}

impl Manner {
    /// With each field within its range.
    pub(crate) fn checked(self) -> Self {
        let within = |value: f32, least| if value.is_nan() { 0.0 } else { value.clamp(least, 1.0) };
        Self {
            weight: within(self.weight, -1.0),
            energy: within(self.energy, -1.0),
            stealth: within(self.stealth, 0.0),
        }
    }
}
