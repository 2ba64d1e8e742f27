//! Water, wind, and things to climb and ride.

use demo::prelude::*;
use fyrox::scene::mesh::surface::{QUAD, SurfaceBuilder};
use fyrox::scene::mesh::{MeshBuilder, RenderPath};
use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};
use fyrox_adapter::{Climbing, Hazard, PlatformMover, Rail, SurfaceMarker, Volume};

use crate::kit::{Form, Kit, Solid, Style, WOOD};
use crate::props::BARK;

const ICE: Style = Style([176, 226, 246], [150, 200, 230], 1);
const IVY: Style = Style::plain([52, 108, 58], 0);

impl Kit {
    /// Its ripples drift by `drift` metres, which must stay out of sight.
    pub fn water(&mut self, extents @ [x, y, z]: [[f32; 2]; 3], current: Vec3, drift: f32) {
        let mut water = Volume::water();
        *water.flow = current.into();
        self.sensor("Water", Form::Cube, extents, water);
        let surface =
            SurfaceBuilder::new(QUAD.resource()).with_material(self.water.clone()).build();
        let base = BaseBuilder::new().with_name("Mesh").with_cast_shadows(false);
        let mesh = MeshBuilder::new(base)
            .with_surfaces(vec![surface])
            .with_render_path(RenderPath::Forward)
            .build(self.graph());
        let turn = self.cursor.rotation * Quat::from_rotation_x(std::f32::consts::FRAC_PI_2);
        self.graph()[mesh].local_transform_mut().set_rotation(turn.into()).set_scale(Vector3::new(
            x[1] - x[0] + drift,
            z[1] - z[0] + drift,
            1.0,
        ));
        let mut mover = PlatformMover::through([Vec3::new(0.5, 0.0, 0.5) * drift], 0.4);
        *mover.wait_seconds = 0.0;
        let base = BaseBuilder::new().with_name("Ripples").with_child(mesh).with_script(mover);
        let body = RigidBodyBuilder::new(base)
            .with_body_type(RigidBodyType::KinematicPositionBased)
            .build(self.graph());
        self.put(body.transmute(), vec3(x[0].midpoint(x[1]), y[1], z[0].midpoint(z[1])));
    }

    /// A column of rising air, marked by puffs of steam.
    pub fn updraught(&mut self, [x, y, z]: [f32; 3], height: f32, speed: f32) {
        let column = self.sensor(
            "Updraught",
            Form::Cylinder,
            [[x - 1.8, x + 1.8], [y, y + height], [z - 1.8, z + 1.8]],
            Volume::wind(Vec3::Y * speed),
        );
        let steam = self.marker(BaseBuilder::new().with_name("Steam"), [x, y, z]);
        for puff in (0..height as u8 * 2).map(f32::from) {
            let (outward, size) =
                (Quat::from_rotation_y(2.4 * puff) * Vec3::X, 0.2 + 0.2 * (puff * 0.618).fract());
            self.mesh(
                steam,
                Form::Sphere,
                Style::plain([255; 3], 8),
                Vec3::splat(size),
                outward * (0.5 + puff / height / 2.0) + Vec3::Y * puff / 2.0,
            );
        }
        self.adopt(column.body, steam);
        self.drive(column, PlatformMover::turning(70.0));
    }

    fn climbed(&mut self, solid: Solid, climbing: Climbing) -> Solid {
        self.graph()[solid.collider].add_script(SurfaceMarker::with_climbing(climbing));
        solid
    }

    /// A ladder on a face at `z` that looks back toward the cursor.
    pub fn ladder(&mut self, x: f32, y: [f32; 2], z: f32) -> Solid {
        let (depth, style) = ([z - 0.08, z], Style::plain(WOOD.0, 0));
        let ladder = self.block("Ladder", style, [x - 0.35, x + 0.35], y, depth);
        self.graph().remove_node(ladder.mesh);
        let mesh = self.marker(BaseBuilder::new().with_name("Rungs"), [x, y[0], z]);
        self.adopt(ladder.body, mesh);
        for side in [x - 0.35, x + 0.29] {
            self.decor(mesh, Form::Cube, style, [[side, side + 0.06], y, depth]);
        }
        for rung in (1..((y[1] - y[0]) / 0.3) as u8 + 1).map(|rung| y[0] + 0.3 * f32::from(rung)) {
            self.decor(
                mesh,
                Form::Cube,
                style,
                [[x - 0.3, x + 0.3], [rung - 0.05, rung], [z - 0.07, z - 0.02]],
            );
        }
        self.climbed(Solid { mesh, ..ladder }, Climbing::Ladder)
    }

    pub fn pole(&mut self, x: f32, y: [f32; 2], z: f32) -> Solid {
        let pole = self.shape(
            "Pole",
            Form::Cylinder,
            BARK,
            [[x - 0.11, x + 0.11], y, [z - 0.11, z + 0.11]],
        );
        self.climbed(pole, Climbing::Pole)
    }

    /// A block that is overgrown, and so can be climbed.
    pub fn ivy(&mut self, x: [f32; 2], y: [f32; 2], z: [f32; 2]) {
        let wall = self.block("Ivy", IVY, x, y, z);
        let size = vec3(x[1] - x[0], y[1] - y[0], z[1] - z[0]);
        // Each side that is wide enough to climb gets clumps of leaves, evenly scattered.
        for out in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
            let across = (out.cross(Vec3::Y) * size).abs();
            let count = if across.length() > 1.0 && (size.min_element() > 1.0 || out.z < 0.0) {
                (across.length() * size.y * 1.6) as u16
            } else {
                0
            };
            for clump in (0..count).map(f32::from) {
                let [side, up] = [0.7549, 0.5698].map(|step| (clump * step).fract() - 0.5);
                let offset =
                    out * size / 2.0 + across * side * 0.92 + Vec3::Y * up * (size.y - 0.5);
                let (green, leaves) =
                    (132 + 22 * (clump as u8 % 3), Vec3::splat(0.62) - out.abs() * 0.48);
                let turn = self.cursor.rotation;
                self.mesh(
                    wall.body,
                    Form::Sphere,
                    Style::plain([74, green, 70], 0),
                    (turn * leaves).abs(),
                    turn * offset,
                );
            }
        }
        self.climbed(wall, Climbing::Wall);
    }

    /// A rail or a zip line, whose points are taken from the cursor.
    pub fn line(&mut self, name: &str, mut rail: Rail) {
        let middle = rail.points.iter().sum::<Vector3<f32>>() / rail.points.len() as f32;
        for point in rail.points.iter_mut() {
            *point -= middle;
        }
        let extents = Vec3::from(middle).to_array().map(|place| [place - 0.5, place + 0.5]);
        let sensor = self.sensor(name, Form::Cube, extents, rail.clone()).collider;
        rail.fit(&mut self.graph()[sensor.transmute::<fyrox::scene::collider::Collider>()]);
    }

    /// A thin sheet on the cursor's level.
    pub fn patch(
        &mut self,
        material: &str,
        style: Style,
        [x, z]: [[f32; 2]; 2],
        [grip, speed_factor]: [f32; 2],
    ) {
        let (sheet, mut marker) =
            (self.block(material, style, x, [-0.2, 0.02], z), SurfaceMarker::default());
        (*marker.material, *marker.grip, *marker.speed_factor) =
            (material.to_lowercase(), grip, speed_factor);
        self.graph()[sheet.collider].add_script(marker);
    }

    pub fn ice(&mut self, x: [f32; 2], z: [f32; 2]) {
        self.patch("Ice", ICE, [x, z], [0.1, 1.0]);
    }

    pub fn spikes(&mut self, x: f32, z: f32, style: Style) {
        let hazard = self.sensor(
            "Spikes",
            Form::Cylinder,
            [[x - 0.7, x + 0.7], [0.0, 0.9], [z - 0.7, z + 0.7]],
            Hazard::default(),
        );
        for spike in (0..7u8).map(f32::from) {
            let (place, height) = (
                Quat::from_rotation_y(1.05 * spike) * Vec3::X * 0.5 * spike.min(1.0),
                if spike == 0.0 { 1.4 } else { 0.7 + 0.3 * (spike * 0.6).fract() },
            );
            self.mesh(
                hazard.body,
                Form::Cone,
                style,
                vec3(0.5, height, 0.5),
                place + Vec3::Y * (height / 2.0 - 0.45),
            );
        }
    }

    /// A loose box that is light enough to carry.
    pub fn cargo(&mut self, x: f32, z: f32, side: f32) {
        let half = side / 2.0;
        let cargo =
            self.block("Cargo", WOOD, [x - half, x + half], [0.0, side], [z - half, z + half]);
        self.loosen(cargo, 30.0);
    }
}
