//! Every setting of the third-person camera, declared once.

use serde::{Deserialize, Serialize};

/// Hands the table of the camera's settings to a macro of the caller's, for adapters that mirror them in an engine's own types.
/// A row is `name: Type = default, least, most, "unit";`. Rows are added in later versions.
#[macro_export]
#[rustfmt::skip]
macro_rules! with_camera_table {
    ($receiver:ident) => { $receiver! {
        /// How far it stays from the character in the open.
        distance: f32 = 5.0, 0.0, 100.0, "m";
        /// The height that it looks at, as a share of the character's.
        focus_height: f32 = 0.85, 0.0, 3.0, "ratio";
        /// How far it looks down at first, and again after a run.
        start_pitch: f32 = 16.0, -85.0, 85.0, "°";
        /// How far it trails the character. More is calmer; at 0 it is rigid.
        smoothing_seconds: f32 = 0.1, 0.0, 2.0, "s";
        /// How fast it comes round behind a run, and to face a wall that is held. At 0 it does neither.
        follow_speed: f32 = 90.0, 0.0, 720.0, "°/s";
        /// How long after the player's last turn it begins to help again.
        help_delay_seconds: f32 = 1.2, 0.0, 60.0, "s";
        /// How far it looks down at the edge of a cliff. A long fall is seen a third more steeply.
        drop_pitch: f32 = 46.0, 0.0, 60.0, "°";
        /// How far it keeps from walls. It keeps further if its near plane needs that.
        wall_margin: f32 = 0.2, 0.01, 2.0, "m";
        /// The collision layers that it keeps out of.
        wall_layers: Mask = 0xFFFF_FFFF;
        /// What is no thicker than this may cross the view.
        thin_width: f32 = 0.25, 0.0, 5.0, "m";
        /// How far the shoulder view is behind the head.
        shoulder_distance: f32 = 2.0, 0.0, 20.0, "m";
        /// How far that view is to the right. A negative value takes the left shoulder.
        shoulder_offset: f32 = 0.6, -5.0, 5.0, "m";
        /// How much narrower that view is.
        shoulder_zoom: f32 = 12.0, 0.0, 60.0, "°";
        /// How long a change of shot takes.
        blend_seconds: f32 = 0.4, 0.0, 10.0, "s";
        /// How much wider the view gets at high speed.
        speed_zoom: f32 = 10.0, 0.0, 40.0, "°";
        /// How far the hardest shake turns it.
        shake_angle: f32 = 3.0, 0.0, 20.0, "°";
        /// Fades the model before the camera is in it.
        fades_model: bool = true;
        /// Turns off motion that the player did not ask for. It neither follows, swings, tilts, shakes nor zooms.
        reduce_motion: bool = false;
    }};
}

type Mask = u32;

macro_rules! declare {
    ($(#[doc = $doc:literal] $name:ident: $Type:ident = $default:expr $(, $least:literal, $most:literal, $unit:literal)?;)*) => {
        /// How an [`Orbit`](crate::Orbit) behaves. Lengths are for a body 1.8 m tall, and grow with the subject.
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct OrbitSettings {$(
            #[doc = $doc]
            $(#[doc = concat!("\n\nFrom ", $least, " to ", $most, " (", $unit, ").")])?
            pub $name: $Type,
        )*}

        impl Default for OrbitSettings {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl OrbitSettings {
            /// The name, the value and the range of the first setting that is out of that, or is not a number. A camera takes the
            /// nearest allowed value, or the default for one that is not a number.
            pub fn first_error(&self) -> Option<(&'static str, f32, [f32; 2])> {
                [$($((stringify!($name), self.$name, [$least, $most]),)?)*].into_iter().find(|(_, value, [least, most])| !(least..=most).contains(&value))
            }

            /// With every value in its range.
            pub(super) fn checked(mut self) -> Self {
                let usual = Self::default();
                $($(self.$name = if self.$name.is_nan() { usual.$name } else { self.$name.clamp($least, $most) };)?)*
                self
            }
        }
    };
}

with_camera_table!(declare);
