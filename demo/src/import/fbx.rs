//! The unit and the up axis of an FBX file, which Fyrox neither applies nor tells.

use std::f32::consts::FRAC_PI_2;

use crate::prelude::*;

/// The format counts in centimetres, unless a file says otherwise.
pub(super) fn metres_per_unit(file: &[u8]) -> f32 {
    let centimetres = setting(file, "UnitScaleFactor").filter(|unit| (1e-6..1e9).contains(unit));
    centimetres.unwrap_or(1.0) as f32 / 100.0
}

/// The turn that brings the file's up axis to +Y.
pub(super) fn turn_upright(file: &[u8]) -> Quat {
    match setting(file, "UpAxis") {
        Some(0.0) => Quat::from_rotation_z(FRAC_PI_2),
        Some(2.0) => Quat::from_rotation_x(-FRAC_PI_2),
        _ => Quat::IDENTITY,
    }
}

/// A property is its name, three more strings, and its value.
fn setting(file: &[u8], name: &str) -> Option<f64> {
    let after =
        |key: &[u8]| Some(&file[file.windows(key.len()).position(|it| it == key)? + key.len()..]);
    if !file.starts_with(b"Kaydara FBX Binary") {
        let line = after(format!("\"{name}\"").as_bytes())?.split(|&byte| byte == b'\n').next()?;
        return str::from_utf8(line).ok()?.rsplit(',').next()?.trim().parse().ok();
    }
    // Each value is a letter for its type, and a string then has its length.
    let mut rest =
        after(&[b"S", &(name.len() as u32).to_le_bytes()[..], name.as_bytes()].concat())?;
    loop {
        rest = match rest.split_first()? {
            (b'S', string) => {
                string.get(4 + u32::from_le_bytes(*string.first_chunk()?) as usize..)?
            }
            (b'D', number) => return Some(f64::from_le_bytes(*number.first_chunk()?)),
            (b'I', number) => return Some(i32::from_le_bytes(*number.first_chunk()?).into()),
            _ => return None,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_binary_file_gives_its_own_settings_and_not_the_original_ones() {
        let string =
            |text: &str| [b"S", &(text.len() as u32).to_le_bytes()[..], text.as_bytes()].concat();
        let property = |name, value: &[u8]| {
            [[name, "type", "", ""].map(string).concat(), value.to_vec()].concat()
        };
        let double = |value: f64| [&b"D"[..], &value.to_le_bytes()].concat();
        let file = [
            b"Kaydara FBX Binary  \0".to_vec(),
            property("OriginalUpAxis", b"I\x01\0\0\0"),
            property("UpAxis", b"I\x02\0\0\0"),
            property("OriginalUnitScaleFactor", &double(100.0)),
            property("UnitScaleFactor", &double(2.54)),
        ];
        assert!((metres_per_unit(&file.concat()) - 0.0254).abs() < 1e-7);
        assert!((turn_upright(&file.concat()) * Vec3::Z).abs_diff_eq(Vec3::Y, 1e-6));
    }
}
