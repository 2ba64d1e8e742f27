//! What makes the harbour a place: houses, boats and clutter.

use std::f32::consts::FRAC_PI_4;

use demo::prelude::*;

use crate::kit::{Form, Kit, Solid, Style, WOOD};
use crate::props::BARK;

pub const QUAY: Style = Style([214, 204, 184], [150, 144, 140], 0);
pub const CANVAS: Style = Style::plain([250, 244, 226], 1);
pub const HULL: Style = Style([214, 164, 104], [112, 70, 46], 0);
pub const TILES: Style = Style::plain([188, 88, 62], 0);
pub const GLASS: Style = Style::plain([62, 90, 128], 0);
pub const IRON: Style = Style::plain([58, 62, 74], 0);
pub const LAMP: Style = Style::plain([255, 226, 140], 12);

impl Kit {
    /// Walls with a door and windows in the face toward +Z, and windows in the two sides.
    pub fn walls(&mut self, color: [u8; 3], x: [f32; 2], top: f32, z: [f32; 2]) -> Solid {
        let walls = self.block("House", Style(QUAY.0, color, 0), x, [0.0, top], z);
        let spread = |[from, to]: [f32; 2]| {
            let count = ((to - from) / 1.7) as u8;
            (0..count)
                .map(move |index| from + (to - from) * (f32::from(index) + 0.5) / f32::from(count))
        };
        for sill in (0..(top / 2.4) as u8).map(|storey| 1.1 + 2.3 * f32::from(storey)) {
            for (index, at) in spread(x).enumerate() {
                let (style, foot) =
                    if index == 1 && sill < 2.0 { (BARK, 0.0) } else { (GLASS, sill) };
                self.decor(
                    walls.body,
                    Form::Cube,
                    CANVAS,
                    [[at - 0.45, at + 0.45], [foot - 0.08, sill + 1.08], [z[1], z[1] + 0.02]],
                );
                self.decor(
                    walls.body,
                    Form::Cube,
                    style,
                    [[at - 0.37, at + 0.37], [foot, sill + 1.0], [z[1], z[1] + 0.04]],
                );
            }
            for at in spread(z) {
                self.decor(
                    walls.body,
                    Form::Cube,
                    GLASS,
                    [[x[0] - 0.03, x[1] + 0.03], [sill, sill + 1.0], [at - 0.37, at + 0.37]],
                );
            }
        }
        walls
    }

    /// The same with a gable toward +Z.
    pub fn house(&mut self, color: [u8; 3], x: [f32; 2], top: f32, z: [f32; 2]) {
        let walls = self.walls(color, x, top, z);
        let (side, depth) = ((x[1] - x[0]) * FRAC_PI_4.cos(), z[1] - z[0]);
        let middle = vec3(x[0].midpoint(x[1]), top, z[0].midpoint(z[1]));
        let turn = Quat::from_rotation_z(FRAC_PI_4);
        let gable = self.solid(
            "Gable",
            Form::Cube,
            Style::plain(color, 0),
            middle,
            vec3(side, side, depth - 0.02),
            turn,
        );
        self.join(walls, gable);
        for (out, size) in [
            (Vec3::X, vec3(0.16, side + 0.5, depth + 0.6)),
            (Vec3::Y, vec3(side + 0.5, 0.16, depth + 0.6)),
        ] {
            let offset = out * side / 2.0 - (vec3(1.0, 1.0, 0.0) - out) * 0.17;
            let roof = self.solid("Roof", Form::Cube, TILES, middle + turn * offset, size, turn);
            self.join(walls, roof);
        }
    }

    pub fn post(&mut self, x: f32, y: [f32; 2], z: f32) -> Solid {
        self.shape("Post", Form::Cylinder, BARK, [[x - 0.15, x + 0.15], y, [z - 0.15, z + 0.15]])
    }

    pub fn lamp(&mut self, x: f32, z: f32) {
        let around = |half: f32, y| [[x - half, x + half], y, [z - half, z + half]];
        let post = self.shape("Lamp", Form::Cylinder, IRON, around(0.06, [0.0, 3.1])).body;
        self.decor(post, Form::Cube, LAMP, around(0.13, [3.1, 3.45]));
        self.decor(post, Form::Cone, IRON, around(0.27, [3.45, 3.7]));
    }

    pub fn barrel(&mut self, x: f32, y: f32, z: f32) -> Solid {
        let around = |half: f32, [low, high]: [f32; 2]| {
            [[x - half, x + half], [y + low, y + high], [z - half, z + half]]
        };
        let barrel = self.shape(
            "Barrel",
            Form::Cylinder,
            Style::plain(WOOD.1, 0),
            around(0.38, [0.0, 0.95]),
        );
        for hoop in [0.18, 0.7] {
            self.decor(barrel.body, Form::Cylinder, IRON, around(0.39, [hoop, hoop + 0.07]));
        }
        barrel
    }

    /// A hull along X with its bow toward +X.
    pub fn hull(&mut self, name: &str, style: Style, [x, y, z]: [[f32; 2]; 3]) -> Solid {
        let (hull, side) = (self.block(name, style, x, y, z), (z[1] - z[0]) * FRAC_PI_4.cos());
        let middle = vec3(x[1], y[0].midpoint(y[1]) - 0.005, z[0].midpoint(z[1]));
        let bow = self.solid(
            "Bow",
            Form::Cube,
            style,
            middle,
            vec3(side, y[1] - y[0], side),
            Quat::from_rotation_y(FRAC_PI_4),
        );
        self.join(hull, bow);
        hull
    }

    /// A three-cornered sail, set along X.
    pub fn sail(&mut self, boat: Solid, x: [f32; 2], y: [f32; 2], z: f32) {
        self.decor(boat.body, Form::Cone, CANVAS, [x, y, [z - 0.12, z + 0.12]]);
        self.decor(boat.body, Form::Cube, BARK, [x, [y[0] - 0.1, y[0]], [z - 0.06, z + 0.06]]);
    }

    pub fn dinghy(&mut self, color: [u8; 3], [x, sea, z]: [f32; 3]) {
        let boat = self.hull(
            "Dinghy",
            Style(HULL.0, color, 0),
            [[x - 1.6, x + 1.2], [sea - 0.5, sea + 0.45], [z - 0.8, z + 0.8]],
        );
        self.decor(
            boat.body,
            Form::Cylinder,
            BARK,
            [[x - 0.05, x + 0.05], [sea, sea + 5.4], [z - 0.05, z + 0.05]],
        );
        self.sail(boat, [x - 1.4, x + 1.4], [sea + 2.4, sea + 5.3], z);
    }
}
