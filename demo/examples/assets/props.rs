//! Things that levels are furnished with.

use demo::pilot::{Deed, Waypoint};
use demo::prelude::*;
use demo::scripts::{Checkpoint, Gem, Hint};
use fyrox::scene::collider::Collider;
use fyrox::scene::joint::{JointBuilder, JointParams, RevoluteJoint};
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};
use fyrox_adapter::{FallingPlatform, LedgeRule, PlatformMover, SurfaceMarker};

use crate::kit::{FRAIL, Form, Kit, MOVING, PAVING, SHEER, Solid, Style, WOOD};

pub const BARK: Style = Style::plain([124, 88, 62], 0);
pub const FIRE: Style = Style::plain([255, 150, 40], 16);

impl Kit {
    /// A flag at the cursor.
    pub fn checkpoint(&mut self, title: &str, is_summit: bool) {
        let node = self.marker(BaseBuilder::new().with_name("Checkpoint"), [0.0; 3]);
        let (height, foot) =
            if is_summit { (5.0, vec3(0.0, 0.0, 1.2)) } else { (2.6, vec3(-2.6, 0.0, 1.6)) };
        self.mesh(
            node,
            Form::Cylinder,
            Style::plain(PAVING.0, 0),
            vec3(2.6, 0.04, 2.6),
            Vec3::ZERO,
        );
        self.mesh(
            node,
            Form::Cylinder,
            BARK,
            vec3(0.09, height, 0.09),
            foot + Vec3::Y * height / 2.0,
        );
        let size = vec3(0.36, 0.22, 0.01) * height;
        let flag = self.mesh(
            node,
            Form::Cube,
            Style::plain([236, 70, 60], 2),
            size,
            foot + vec3(size.x / 2.0, height - size.y / 2.0, 0.0),
        );
        self.graph()[flag].set_visibility(is_summit);
        self.graph()[node].add_script(Checkpoint {
            title: title.to_owned(),
            is_summit,
            flag: Handle::NONE,
        });
        let mut home = fyrox_adapter::Checkpoint::default();
        (*home.flag, *home.deepest_fall) = (flag, self.deepest_fall);
        self.sensor(title, Form::Cylinder, [[-2.1, 2.1], [-0.6, 0.6], [-2.1, 2.1]], home);
    }

    pub fn hint(&mut self, place: [f32; 3], radius: f32, text: &str) -> Handle<Node> {
        let [x, y, z] = place;
        self.marker(
            BaseBuilder::new()
                .with_name("Hint")
                .with_script(Hint { text: text.to_owned(), radius }),
            [x, y + 1.0, z],
        )
    }

    pub fn gem(&mut self, place: [f32; 3]) {
        let node = self.marker(BaseBuilder::new().with_name("Gem").with_script(Gem), place);
        let mesh = self.mesh(
            node,
            Form::Cube,
            Style::plain([255, 70, 170], 3),
            Vec3::splat(0.32),
            Vec3::ZERO,
        );
        self.graph()[mesh]
            .set_rotation(Quat::from_rotation_arc(Vec3::ONE.normalize(), Vec3::Y).into());
    }

    /// The tour's next goal.
    pub fn goal(&mut self, deed: Deed, place: [f32; 3]) -> Handle<Node> {
        self.waypoints += 10;
        let order = self.waypoints;
        self.marker(
            BaseBuilder::new()
                .with_name(format!("Tour {order}"))
                .with_script(Waypoint { order, deed }),
            place,
        )
    }

    pub fn tree(&mut self, place: [f32; 3], height: f32) {
        let [x, y, z] = place;
        let trunk = self.shape(
            "Tree",
            Form::Cylinder,
            BARK,
            [[x - 0.14, x + 0.14], [y, y + height * 0.6], [z - 0.14, z + 0.14]],
        );
        self.mark(trunk, LedgeRule::NoHold);
        for tier in [0.0, 1.0, 2.0] {
            let (size, green) =
                (vec3(0.5 - 0.11 * tier, 0.36, 0.5 - 0.11 * tier) * height, 128 + 14 * tier as u8);
            self.mesh(
                trunk.body,
                Form::Cone,
                Style::plain([52, green, 92], 0),
                size,
                Vec3::Y * height * (0.22 + 0.17 * tier),
            );
        }
    }

    /// Clouds and far peaks in a ring round `centre`, in the world.
    pub fn horizon(&mut self, centre: Vec3, radius: f32, highest: f32) {
        self.begin_group("Horizon");
        for index in (0..26).map(|index| index as f32) {
            let scatter = |salt: f32| (index * salt).fract();
            let outward = Quat::from_rotation_y(index * 2.4) * Vec3::Z;
            let place = centre
                + outward * radius * (1.0 + 0.7 * scatter(0.377))
                + Vec3::Y * (highest * scatter(0.618).powi(2) - 9.0);
            for puff in [-1.0f32, 0.0, 1.0] {
                let size =
                    vec3(13.0, 5.5, 13.0) * (1.0 + scatter(0.755)) / (1.0 + 0.5 * puff.abs());
                self.mesh(
                    self.group,
                    Form::Sphere,
                    Style::plain([255; 3], 8),
                    size,
                    place + outward.cross(Vec3::Y) * puff * size.x * 0.7,
                );
            }
            if index < 12.0 {
                let size = vec3(1.1, 1.0, 1.1) * (45.0 + highest * scatter(0.43));
                self.mesh(
                    self.group,
                    Form::Cone,
                    Style::plain([120, 140, 190], 1),
                    size,
                    centre + outward * radius * 2.1 + Vec3::Y * (size.y / 2.0 - 30.0),
                );
            }
        }
    }

    pub fn mark(&mut self, solid: Solid, rule: LedgeRule) {
        self.graph()[solid.body].add_script(SurfaceMarker::with_ledges(rule));
    }

    /// A wall that gives no hold.
    pub fn sheer(&mut self, x: [f32; 2], y: [f32; 2], z: [f32; 2]) {
        let wall = self.block("Sheer Wall", SHEER, x, y, z);
        self.mark(wall, LedgeRule::NoHold);
    }

    fn body(&mut self, solid: Solid) -> &mut RigidBody {
        &mut self.graph()[solid.body.transmute::<RigidBody>()]
    }

    pub fn drive(&mut self, solid: Solid, mover: PlatformMover) -> Solid {
        self.body(solid).set_body_type(RigidBodyType::KinematicPositionBased);
        self.body(solid).add_script(mover);
        solid
    }

    /// A slab that goes to and fro by `travel`.
    pub fn shuttle(
        &mut self,
        name: &str,
        extents: [[f32; 2]; 3],
        travel: [f32; 3],
        speed: f32,
    ) -> Solid {
        let slab = self.shape(name, Form::Cube, MOVING, extents);
        self.drive(slab, PlatformMover::through([self.cursor.rotation * Vec3::from(travel)], speed))
    }

    pub fn frail(&mut self, x: [f32; 2], y: [f32; 2], z: [f32; 2]) {
        let (stone, mut frail) =
            (self.block("Crumbling Stone", FRAIL, x, y, z), FallingPlatform::default());
        (*frail.hold_seconds, *frail.fall_seconds, *frail.gone_seconds) = (1.1, 0.7, 2.2);
        (*frail.acceleration, *frail.crumbles, *frail.model) = (24.0, true, stone.mesh);
        self.graph()[stone.body].add_script(frail);
    }

    pub fn loosen(&mut self, solid: Solid, mass: f32) {
        self.body(solid).set_body_type(RigidBodyType::Dynamic);
        self.body(solid).set_mass(0.0);
        let collider = &mut self.graph()[solid.collider.transmute::<Collider>()];
        if let fyrox::scene::collider::ColliderShape::Cuboid(cuboid) = collider.shape() {
            collider.set_density(Some(mass / (8.0 * cuboid.half_extents.product())));
        }
    }

    /// A plank along Z, hinged on a post, with its top at `top` when level.
    pub fn see_saw(&mut self, x: f32, top: f32, z: [f32; 2], tilt: f32) {
        let middle = (z[0] + z[1]) / 2.0;
        let plank = self.block("See-saw", WOOD, [x - 0.9, x + 0.9], [top - 0.2, top], z);
        self.loosen(plank, 60.0);
        self.body(plank).set_ang_damping(2.0);
        let post = self.block(
            "Post",
            PAVING,
            [x - 0.5, x + 0.5],
            self.depth_to(top - 0.25),
            [middle - 0.2, middle + 0.2],
        );
        let hinge = JointBuilder::new(BaseBuilder::new().with_name("Hinge"))
            .with_params(JointParams::RevoluteJoint(RevoluteJoint {
                limits_enabled: true,
                limits: -tilt..tilt,
            }))
            .with_body1(post.body.transmute())
            .with_body2(plank.body.transmute())
            .with_contacts_enabled(false)
            .build(self.graph());
        // The hinge's axis is a line, so a quarter turn stands for three, and none for two.
        let across = (self.cursor.rotation * Vec3::X).abs().round();
        let (place, group) = (self.cursor.to_world(vec3(x, top - 0.1, middle)), self.group);
        self.graph().link_nodes(hinge, group);
        self.graph()[hinge]
            .local_transform_mut()
            .set_position(place.into())
            .set_rotation(Quat::from_rotation_arc(Vec3::X, across).into());
    }

    /// A conveyor that runs along Z, with chevrons that point its way.
    pub fn belt(&mut self, x: [f32; 2], top: f32, z: [f32; 2], speed: f32) {
        let belt = self.block("Conveyor", MOVING, x, [top - 0.4, top], z);
        let mut marker = SurfaceMarker::default();
        *marker.belt_velocity = Vector3::z() * speed;
        self.graph()[belt.body].add_script(marker);
        for (row, side) in (0..(z[1] - z[0]) as u8).flat_map(|row| [(row, 1.0), (row, -1.0)]) {
            let offset = self.cursor.rotation
                * vec3(0.2 * side, 0.2, f32::from(row) + 0.5 - (z[1] - z[0]) / 2.0);
            let stroke = self.mesh(
                belt.body,
                Form::Cube,
                Style::plain([255; 3], 1),
                vec3(0.6, 0.02, 0.1),
                offset,
            );
            let turn = self.cursor.rotation * Quat::from_rotation_y(0.7 * side * speed.signum());
            self.graph()[stroke].set_rotation(turn.into());
        }
    }

    pub fn launch_pad(&mut self, [x, y, z]: [f32; 3], speed: f32) {
        let pad = self.shape(
            "Launch Pad",
            Form::Cylinder,
            Style::plain([180, 90, 240], 3),
            [[x - 0.8, x + 0.8], [y, y + 0.12], [z - 0.8, z + 0.8]],
        );
        let mut marker = SurfaceMarker::default();
        *marker.launch_velocity = Vector3::y() * speed;
        self.graph()[pad.body].add_script(marker);
    }
}
