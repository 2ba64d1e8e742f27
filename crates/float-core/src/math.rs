//! The functions whose last bits differ from one platform's library to another's.
//!
//! With the `deterministic` feature they come from the `libm` crate, which gives one answer everywhere. Use them in a move
//! of your own that must do the same.

macro_rules! functions {
    ($Real:ident: $(#[doc = $doc:literal] $name:ident = $exact:ident($first:ident $(, $second:ident)?);)*) => {$(
        #[doc = $doc]
        #[inline]
        pub fn $name($first: $Real $(, $second: $Real)?) -> $Real {
            #[cfg(feature = "deterministic")]
            return libm::$exact($first $(, $second)?);
            #[cfg(not(feature = "deterministic"))]
            $Real::$name($first $(, $second)?)
        }
    )*};
}

functions! {
    f32:
    /// The sine of an angle in radians.
    sin = sinf(angle);
    /// Its cosine.
    cos = cosf(angle);
    /// The angle that has a sine.
    asin = asinf(sine);
    /// The angle that has a cosine.
    acos = acosf(cosine);
    /// The angle of a direction from +X toward +Y.
    atan2 = atan2f(y, x);
    /// The exponential function.
    exp = expf(power);
    /// The cube root.
    cbrt = cbrtf(cube);
}

/// The same in double precision.
pub(crate) mod double {
    functions! {
        f64:
        /// The sine.
        sin = sin(angle);
        /// The cosine.
        cos = cos(angle);
        /// The exponential function.
        exp = exp(power);
    }
}
