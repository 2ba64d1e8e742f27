//! The sky and the landing mark.

use demo::prelude::*;

const SIZE: u8 = 96;

/// A TGA whose colour and opacity are a function of the place, from -1 to 1 with +Y up.
fn tga(color_at: impl Fn(f32, f32) -> (Vec3, f32)) -> Vec<u8> {
    let mut bytes = vec![0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, SIZE, 0, SIZE, 0, 32, 8];
    let place = |pixel: u8| 2.0 * f32::from(pixel) / f32::from(SIZE - 1) - 1.0;
    for (row, column) in (0..SIZE).flat_map(|row| (0..SIZE).map(move |column| (row, column))) {
        let (color, opacity) = color_at(place(column), place(row));
        bytes.extend(
            [color.z, color.y, color.x, opacity].map(|channel| (channel * 255.0).round() as u8),
        );
    }
    bytes
}

/// Haze below the horizon, a warm band on it, and blue above.
fn sky(direction: Vec3) -> (Vec3, f32) {
    let height = direction.normalize().y;
    let (haze, glow, blue) =
        (vec3(0.84, 0.89, 0.97), vec3(1.0, 0.92, 0.82), vec3(0.27, 0.55, 0.95));
    let low = haze.lerp(glow, (-(height * 9.0).powi(2)).exp());
    (low.lerp(blue, 1.0 - (-3.2 * height.max(0.0).powf(1.2)).exp()), 1.0)
}

/// Each picture, with its name.
pub fn all() -> [(&'static str, Vec<u8>); 4] {
    let mark = |x: f32, y: f32| {
        (vec3(0.16, 0.2, 0.36), 0.45 * ((0.95 - x.hypot(y)) * 7.0).clamp(0.0, 1.0))
    };
    [
        ("sky_side", tga(|x, y| sky(vec3(x, y, 1.0)))),
        ("sky_top", tga(|x, y| sky(vec3(x, 1.0, y)))),
        ("sky_bottom", tga(|x, y| sky(vec3(x, -1.0, y)))),
        ("landing_mark", tga(mark)),
    ]
}
