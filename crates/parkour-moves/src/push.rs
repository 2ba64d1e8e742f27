//! Pushing and pulling a heavy block.

use player_fsm::glam::{Mat3, Quat, Vec3, vec3};
use player_fsm::ledge_core::{BodyKind, Bulk, ColliderId, Hit, Objection, Probes, Refusal, Tag};
use player_fsm::*;
use serde::{Deserialize, Serialize};

/// How fast, per second, the character comes to its place at the block, and the block to its speed and its slope.
const SETTLE_RATE: f32 = 8.0;
/// How fast it turns to the block, in radians per second.
const TURN_SPEED: f32 = 8.0;
/// The stick must lean this far along the block's way, and counts in full from the second number.
const STICK: [f32; 2] = [0.3, 0.7];
/// The cosine of the most that the side which is held may lean.
const SIDE_COSINE: f32 = 0.8;
/// It lets go of a block that is this many of its radii further off than it should be.
const TORN_OFF: f32 = 2.5;

/// A block rides over half of this share of the character's step.
const BLOCK_STEP: f32 = 0.25;
/// A clip of a push covers this many of its heights.
const STRIDE: f32 = 0.7;

move_settings! {
    /// Pushing and pulling a dynamic body with the tag `block`. The carry button takes hold, and lets go.
    pub struct Push as "push" {
        /// Whether the character takes hold of such bodies.
        enabled: bool = true;
        /// How fast it pushes and pulls.
        speed: f32 = 1.5, 0.0, 100.0, "m/s";
        /// From how far it takes hold.
        reach: f32 = 0.6, 0.0, 10.0, "m";
        /// The gap between the body and the block.
        gap: f32 = 0.4, 0.1, 10.0, "m";
        /// The heaviest block.
        max_mass: f32 = 500.0, 0.0, 1000000.0, "kg";
    }
}

/// What a push remembers.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Held {
    block: ColliderId,
    /// The way into the side that is held, in the block's own space.
    inward: Vec3,
    /// Less than 0 is a pull.
    speed: f32,
    /// How far through a stride it is, from 0 to 1. A model's clip is held to that.
    stride: f32,
}

impl Push {
    /// The word that marks a dynamic body as a block.
    pub const TAG: &str = "block";
    /// The block is too heavy.
    pub const TOO_HEAVY: Objection =
        Objection("the block weighs {measured} kg; at most {allowed} kg can be pushed");
    /// It has no upright side here.
    pub const ASKEW: Objection =
        Objection("the block's side leans by {measured}°; at most {allowed}° is allowed");

    fn take_hold(&self, now: &Situation, hit: &Hit, bulk: &Bulk) -> Result<Held, Refusal> {
        let mass = now.probes.collider_state(hit.surface.collider).map_or(0.0, |it| it.mass);
        let inward = nearest_axis(bulk, now.heading - 2.0 * hit.normal);
        let upright = now.probes.horizontal(bulk.pose.rotation * inward).length();
        match ground(&now.probes, now.feet) {
            _ if now.has_full_hands() => Err(Refusal::HandsFull),
            Some(floor) if floor.surface.body == bulk.body => Err(Refusal::Underfoot),
            _ if mass > self.max_mass => Err(Self::TOO_HEAVY.raise(mass, self.max_mass)),
            _ if upright < SIDE_COSINE => Err(Self::ASKEW
                .raise(math::acos(upright).to_degrees(), math::acos(SIDE_COSINE).to_degrees())),
            _ => Ok(Held { block: hit.surface.collider, inward, speed: 0.0, stride: 0.0 }),
        }
    }

    /// From the soles to where they belong: a gap behind the side of the `bulk` that is `inward`, and not beyond its ends.
    fn way_to_place(&self, now: &Situation, bulk: &Bulk, inward: Vec3) -> Vec3 {
        let (offset, left, radius) = (
            bulk.pose.position - now.feet,
            now.probes.up().cross(inward),
            now.probes.body().radius,
        );
        let spare = (bulk.extent(left) - radius).max(0.0);
        inward * (offset.dot(inward) - bulk.extent(inward) - radius - self.gap)
            + left * (offset.dot(left) - offset.dot(left).clamp(-spare, spare))
    }
}

/// The axis of a `bulk` that is nearest to a `direction`, in its own space.
fn nearest_axis(bulk: &Bulk, direction: Vec3) -> Vec3 {
    let local = bulk.pose.rotation.conjugate() * direction;
    let axis = Vec3::AXES[local.abs().max_position()];
    axis * axis.dot(local).signum()
}

fn ground(probes: &Probes, feet: Vec3) -> Option<ledge_core::Ground> {
    probes.ground(feet, probes.body().step_height).walkable()
}

/// The normal of what bears a `bulk`: under its middle, or else under both of its ends.
fn floor_under(probes: &Probes, bulk: &Bulk, way: Vec3) -> Option<Vec3> {
    let (up, end) = (probes.up(), way * 0.8 * bulk.extent(way));
    let under = |offset: Vec3| {
        let hit = probes.solid_ray(
            bulk.pose.position + offset,
            -up,
            bulk.extent(up) + probes.body().step_height,
        )?;
        Some(hit.normal).filter(|it| it.dot(up) > SIDE_COSINE)
    };
    under(Vec3::ZERO).or_else(|| under(end).and(under(-end)))
}

/// How `far` a `bulk` can go along a `way`, at most. It rides over what is lower than its own step.
fn room_for(probes: &Probes, bulk: &Bulk, way: Vec3, far: f32) -> f32 {
    let step = BLOCK_STEP * probes.body().step_height;
    let mut lifted = bulk.moved(probes.up() * step);
    lifted.half_extents -= nearest_axis(bulk, probes.up()).abs() * step / 2.0;
    // One that is already tight against a wall may slide along that.
    let [before, after] = [lifted, lifted.moved(way * far)].map(|it| probes.bulk_overlap(&it));
    (far - (after - before.max(-probes.body().margin() / 2.0)).max(0.0)).max(0.0)
}

impl Move for Push {
    type Memory = Held;

    fn check(&self, now: &Situation) -> Option<Start<Held>> {
        let hit = (now.is_grounded && now.presses().carry)
            .then(|| now.probes.sweep(now.feet, now.heading, self.reach))??;
        let is_block =
            hit.surface.tag == Tag::named(Self::TAG) && hit.surface.body_kind == BodyKind::Dynamic;
        let bulk = now.probes.bulk(hit.surface.collider).filter(|_| is_block)?;
        now.accept(self.take_hold(now, &hit, &bulk)).map(Start::new)
    }

    fn step(&self, held: &mut Held, motor: &mut Motor) -> Outcome {
        let now = motor.now();
        let Some(bulk) = now.probes.bulk(held.block) else { return Outcome::Finished };
        let (probes, feet, dt) = (now.probes.ignoring(Some(bulk.body)), now.feet, now.dt);
        let (up, body, share) = (probes.up(), *probes.body(), (SETTLE_RATE * dt).min(1.0));
        let inward = probes.horizontal(bulk.pose.rotation * held.inward).normalize_or(now.heading);
        let to_place = self.way_to_place(&now, &bulk, inward);
        let Some(floor) = floor_under(&probes, &bulk, inward) else {
            // It goes over the edge with the speed that it has.
            motor.set_velocity(Vec3::ZERO);
            return Outcome::Finished;
        };
        let is_left = (now.presses().carry && motor.seconds() > 0.0)
            || now.presses().release
            || now.has_full_hands();
        if is_left || to_place.length() > self.reach + TORN_OFF * body.radius {
            motor.drag(held.block, &bulk.pose);
            motor.set_velocity(Vec3::ZERO);
            return Outcome::Finished;
        }

        let lean = now.input.movement.dot(inward);
        let wanted = self.speed
            * ((lean.abs() - STICK[0]) / (STICK[1] - STICK[0])).clamp(0.0, 1.0)
            * lean.signum();
        held.speed += (wanted - held.speed).clamp(-self.speed * share, self.speed * share);
        // Each goes only as far as the other can. The character never backs off an edge.
        let (way, far) = (inward * held.speed.signum(), held.speed.abs() * dt);
        let far = probes.sweep(feet, way, far).map_or(far, |it| it.distance)
            * f32::from(ground(&probes, feet + way * (far + body.radius)).is_some());
        let (travel, mut pose) = (way * room_for(&probes, &bulk, way, far), bulk.pose);
        // The sweep keeps the block a skin above the floor, where no seam can catch it.

        let (settling, _) = probes.slide_bulk(&bulk.moved(travel), -up * (far + body.margin()));
        pose.position += travel + up * settling.dot(up).min(far + body.margin());
        let tilt = Quat::from_rotation_arc(pose.rotation * nearest_axis(&bulk, up), floor);
        pose.rotation = Quat::IDENTITY.lerp(tilt, share) * pose.rotation;
        held.speed =
            held.speed.signum() * held.speed.abs().min(travel.length() / dt + self.speed * share);
        held.stride = (held.stride + travel.dot(inward) / (STRIDE * body.crown)).rem_euclid(1.0);
        motor.drag(held.block, &pose);
        motor.turn_toward(inward, TURN_SPEED * dt);
        motor.walk((travel + to_place * share) / dt)
    }

    fn yields_to(&self, name: &str) -> bool {
        matches!(name, "jump" | "swim")
    }

    fn end_event(&self, _: Option<ReleaseCause>) -> Option<Event> {
        Some(Event::Custom("left_block"))
    }

    /// It walks with its palms on the block, and leans into a push or back from a pull.
    fn pose(&self, held: &Held, now: &Situation) -> MovePose {
        let (up, body) = (now.probes.up(), now.probes.body());
        let Some(bulk) = now.probes.bulk(held.block) else { return MovePose::default() };
        let (inward, effort) =
            (bulk.pose.rotation * held.inward, now.input.movement.dot(now.heading));
        let top = ((bulk.pose.position - now.feet).dot(up) + bulk.extent(up)) / body.scale;
        let palm = |aside: f32| {
            let place = now.at(vec3(aside, (top - 0.2).min(1.25), 0.0));
            // The block goes on as the body has.
            Some(
                place
                    + inward
                        * ((bulk.pose.position - place).dot(inward) - bulk.extent(inward)
                            + now.velocity.dot(inward) * now.dt),
            )
        };
        let axes = Mat3::from_cols(up.cross(now.heading), up, now.heading);
        MovePose {
            like: Some(State::Walk),
            grip: Grip::Flat(-inward),
            hands: [palm(0.22), palm(-0.22)],
            hips: Some(now.at(vec3(0.0, 0.9 - 0.03 * effort.abs(), 0.08 * effort))),
            spine: Some(axes * vec3(0.0, 1.0, 0.28 + 0.17 * effort)),
            bow: -0.2,
            progress: Some(held.stride),
            camera: CameraHint {
                facing: Some(now.heading),
                offset: axes * Vec3::NEG_X * body.radius,
            },
            ..MovePose::default()
        }
    }

    fn clip(&self) -> Option<&str> {
        Some("Push")
    }

    fn objections(&self) -> &[Objection] {
        &[Self::TOO_HEAVY, Self::ASKEW]
    }

    fn buttons(&self, _: bool, buttons: &mut Input) {
        buttons.carry = true;
    }
}

#[cfg(test)]
mod tests {
    use super::Push;
    use crate::stage::*;

    /// It holds a block of this `size`, whose near side is at z = 0.5.
    fn holding(hz: f32, [x, y, z]: [f32; 3], blocks: &[Block]) -> (Stage, ColliderHandle) {
        let mut stage = Stage::new(hz, Vec3::X * 0.1, blocks);
        let block = stage.add(
            RigidBodyBuilder::dynamic(),
            [[-x / 2.0, 0.0, 0.5], [x / 2.0, y, 0.5 + z]],
            Push::TAG,
        );
        stage.run(0.3);
        stage.press(|it| it.carry = true);
        (stage, block)
    }

    #[rstest]
    fn it_goes_square_over_a_seam_to_a_wall_and_back(
        #[values(30.0, 120.0)] hz: f32,
        #[values([1.0; 3], [2.0, 1.6, 0.6], [1.4, 0.8, 1.6])] size: [f32; 3],
    ) {
        let blocks = [
            [[-9.0, -1.0, -9.0], [9.0, 0.0, 2.5]],
            [[-9.0, -1.0, 2.5], [9.0, 0.01, 9.0]],
            [[-9.0, 0.0, 4.0], [9.0, 3.0, 4.1]],
        ];
        let (mut stage, block) = holding(hz, size, &blocks);
        stage.input.movement = vec3(0.5, 0.0, 0.86);
        stage.run(3.0);
        assert!(
            stage.place_of(block).distance(vec3(0.0, size[1] / 2.0 + 0.01, 4.0 - size[2] / 2.0))
                < 0.04,
            "{}",
            stage.place_of(block)
        );
        near(stage.feet().z, 4.0 - size[2] - 0.7, 0.03);
        stage.input.movement = Vec3::NEG_Z;
        stage.run(1.0);
        near(stage.velocity().z, -1.5, 0.02);
        stage.press(|it| it.carry = true);
        let left = stage.place_of(block);
        stage.run(1.0);
        assert!(stage.place_of(block).distance(left) < 0.03 && stage.name() == "walk");
    }

    #[rstest]
    fn a_flat_block_stays_on_the_floor_after_a_dip(#[values(30.0, 120.0)] hz: f32) {
        let floors = [[[-9.0, -1.0, -9.0], [9.0, 0.0, 2.5]], [[-9.0, -1.0, 2.5], [9.0, -0.1, 9.0]]];
        let (mut stage, block) = holding(hz, [1.4, 0.8, 1.6], &floors);
        stage.input.movement = Vec3::Z;
        stage.until(|it| it.place_of(block).z > 3.8);
        near(stage.place_of(block).y, 0.4 - 0.1, 0.015);
    }

    #[test]
    fn a_block_goes_over_an_edge_and_the_character_does_not() {
        let (mut stage, block) = holding(60.0, [1.0; 3], &[[[-9.0, -1.0, -1.5], [9.0, 0.0, 2.0]]]);
        stage.input.movement = Vec3::NEG_Z;
        stage.run(3.0);
        assert!(stage.feet().z > -1.5 && stage.name() == "push");
        stage.input.movement = Vec3::Z;
        stage.until(|it| it.name() != "push");
        stage.input.movement = Vec3::ZERO;
        stage.run(2.0);
        assert!(stage.place_of(block).y < -2.0 && stage.is_grounded(), "{}", stage.place_of(block));
    }

    #[test]
    fn it_goes_up_a_ramp() {
        let (mut stage, block) = holding(60.0, [1.0; 3], &[FLOOR]);
        let turn = Quat::from_rotation_x(-0.2);
        let ramp = RigidBodyBuilder::fixed()
            .translation(Vec3::Z * 2.0 + turn * vec3(0.0, -1.0, 9.0))
            .rotation(turn.to_scaled_axis());
        stage.scene.add_body(ramp, ColliderBuilder::cuboid(9.0, 1.0, 9.0));
        stage.input.movement = Vec3::Z;
        stage.run(4.0);
        let on_ramp = turn.conjugate() * (stage.place_of(block) - Vec3::Z * 2.0);
        assert!(
            on_ramp.z > 3.5 && (on_ramp.y - 0.5).abs() < 0.04 && stage.name() == "push",
            "{on_ramp} {:?}",
            stage.moves
        );
    }

    #[test]
    fn it_says_when_a_block_is_too_heavy() {
        let (mut stage, _) = holding(60.0, [1.0; 3], &[FLOOR]);
        stage.press(|it| it.release = true);
        stage.hero.controller.add_modifier(player_fsm::settings::Modifier::set_move(
            |it: &mut Push| &mut it.max_mass,
            50.0,
        ));
        stage.press(|it| it.carry = true);
        assert_eq!(stage.refusal(), "the block weighs 80 kg; at most 50 kg can be pushed");
    }
}
