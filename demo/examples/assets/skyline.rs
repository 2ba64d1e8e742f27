//! What makes the rooftops a place: tall houses, and what stands on them.

use demo::prelude::*;
use fyrox_adapter::LedgeRule;

use crate::kit::{Form, Kit, Solid, Style, WOOD};
use crate::props::BARK;
use crate::town::{CANVAS, GLASS, IRON, TILES};

/// The height of the streets in the world.
pub const STREET: f32 = -18.0;
pub const BRICK: [u8; 3] = [190, 108, 84];
pub const PLASTERS: [[u8; 3]; 5] =
    [[232, 196, 132], [150, 176, 200], [236, 222, 198], BRICK, [158, 184, 150]];
const SLATE: [u8; 3] = [150, 148, 156];
const STOREY: f32 = 3.0;

impl Kit {
    /// A house from the street up to a flat roof at `top`, with windows in its upper `storeys`.
    pub fn tower(
        &mut self,
        color: [u8; 3],
        x: [f32; 2],
        top: f32,
        z: [f32; 2],
        storeys: u8,
    ) -> Solid {
        let tower = self.block(
            "House",
            Style(SLATE, color, 0),
            x,
            [STREET - self.cursor.position.y, top],
            z,
        );
        let wider = |[from, to]: [f32; 2], by: f32| [from - by, to + by];
        self.decor(
            tower.body,
            Form::Cube,
            CANVAS,
            [wider(x, 0.06), [top - 0.45, top - 0.2], wider(z, 0.06)],
        );
        let windows = |[from, to]: [f32; 2]| {
            let count = ((to - from) / 2.9) as u8;
            (0..count).map(move |index| {
                wider([from + (to - from) * (f32::from(index) + 0.5) / f32::from(count); 2], 0.55)
            })
        };
        // One slab makes a window in each of two opposite walls.
        for sill in (1..=storeys).map(|storey| top + 0.3 - STOREY * f32::from(storey)) {
            let across = windows(x).map(|at| [at, [sill, sill + 1.5], wider(z, 0.02)]);
            for extents in
                across.chain(windows(z).map(|at| [wider(x, 0.02), [sill, sill + 1.5], at]))
            {
                self.decor(tower.body, Form::Cube, GLASS, extents);
            }
        }
        tower
    }

    /// One that is only for looks, with a pointed roof of tiles.
    pub fn neighbour(&mut self, color: [u8; 3], [x, top, z]: [f32; 3]) {
        let (x, z) = ([x - 4.4, x + 4.4], [z - 4.4, z + 4.4]);
        let tower = self.tower(color, x, top, z, 2);
        let wide = |[from, to]: [f32; 2]| [from - 2.2, to + 2.2];
        self.decor(tower.body, Form::Cone, TILES, [wide(x), [top, top + 4.0], wide(z)]);
        self.graph().remove_node(tower.collider);
    }

    pub fn chimney(&mut self, x: f32, z: f32) {
        let stack = self.block(
            "Chimney",
            Style(SLATE, BRICK, 0),
            [x - 0.4, x + 0.4],
            [0.0, 1.9],
            [z - 0.7, z + 0.7],
        );
        for at in [z - 0.35, z + 0.35] {
            self.decor(
                stack.body,
                Form::Cylinder,
                TILES,
                [[x - 0.16, x + 0.16], [1.9, 2.4], [at - 0.16, at + 0.16]],
            );
        }
        self.mark(stack, LedgeRule::NoHold);
    }

    pub fn water_tank(&mut self, x: f32, z: f32) {
        let around = |half: f32, y| [[x - half, x + half], y, [z - half, z + half]];
        let tank = self.shape(
            "Water Tank",
            Form::Cylinder,
            Style::plain(WOOD.1, 0),
            around(1.1, [0.0, 3.8]),
        );
        for hoop in [0.5, 1.8, 3.1] {
            self.decor(tank.body, Form::Cylinder, IRON, around(1.12, [hoop, hoop + 0.1]));
        }
        self.decor(tank.body, Form::Cone, IRON, around(1.25, [3.8, 4.6]));
    }

    /// Washing on a line along Z.
    pub fn washing(&mut self, x: f32, z: [f32; 2]) {
        for end in z {
            self.decor(
                self.group,
                Form::Cylinder,
                BARK,
                [[x - 0.04, x + 0.04], [0.0, 2.1], [end - 0.04, end + 0.04]],
            );
        }
        self.decor(self.group, Form::Cube, IRON, [[x - 0.008, x + 0.008], [2.0, 2.016], z]);
        for (index, color) in (0..(z[1] - z[0]) as u8)
            .map(f32::from)
            .zip([CANVAS.0, [214, 72, 60], [90, 150, 210]].into_iter().cycle())
        {
            let (at, hem) = (z[0] + 0.15 + index, 1.0 + 0.5 * (index * 0.618).fract());
            self.decor(
                self.group,
                Form::Cube,
                Style::plain(color, 1),
                [[x - 0.01, x + 0.01], [hem, 2.0], [at, at + 0.7]],
            );
        }
    }
}
