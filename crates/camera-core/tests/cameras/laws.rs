//! What makes a camera good to watch, for a body 1.8 m tall on a level where +Y is up.

use camera_core::player_fsm::glam::{Vec2, Vec3};
use camera_core::player_fsm::ledge_core::{Capsule, Filter, Pose, World};

/// The longest that the character may be out of sight, and the most of the whole time.
const LONGEST_HIDDEN: f32 = 0.5;
const HIDDEN_SHARE: f32 = 0.05;
/// The most speed and acceleration that the character's own do not account for, and the same in degrees for a turn.
const FASTEST: f32 = 12.0;
const HARDEST: f32 = 80.0;
const FASTEST_TURN: f32 = 240.0;
const HARDEST_TURN: f32 = 1500.0;
/// An acceleration is taken over the first of these times, and may copy one of the character's as old as the second.
const WINDOW: f32 = 0.1;
const MEMORY: f32 = 0.5;
/// A ball of this radius holds the near plane, and the body has this radius.
const NEAR_RADIUS: f32 = 0.16;
const BODY_RADIUS: f32 = 0.3;
const ASPECT: f32 = 16.0 / 9.0;

/// One tick, as it was filmed.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub feet: Vec3,
    pub eye: Pose,
    pub is_cut: bool,
    pub is_hidden: bool,
    fault: Option<&'static str>,
}

/// A run that is being filmed at a steady rate.
#[derive(Debug)]
pub struct Film {
    pub dt: f32,
    pub frames: Vec<Frame>,
}

/// Whether an `eye` with a vertical `fov` in degrees has `point` in its picture.
pub fn frames(eye: &Pose, fov: f32, point: Vec3) -> bool {
    let seen = eye.to_local(point);
    (seen.truncate().abs() / Vec2::new(ASPECT, 1.0)).max_element()
        < seen.z * (fov.to_radians() / 2.0).tan()
}

pub fn is_clear(world: &dyn World, from: Vec3, to: Vec3) -> bool {
    let (way, far) = (to - from).normalize_and_length();
    far == 0.0 || world.cast_ray(from, way, far, &Filter::scenery(u32::MAX)).is_none()
}

impl Film {
    pub fn new(dt: f32) -> Self {
        Self { dt, frames: Vec::new() }
    }

    /// Adds the picture of a character that has its soles at `feet`, and is `height` tall.
    pub fn shoot(
        &mut self,
        world: &dyn World,
        (feet, height): (Vec3, f32),
        eye: Pose,
        fov: f32,
        is_cut: bool,
    ) {
        let [head, chest] = [0.92, 0.7].map(|share| feet + Vec3::Y * height * share);
        let is_seen = |point| frames(&eye, fov, point) && is_clear(world, eye.position, point);
        let (mut is_touching, last) = (false, self.frames.last().filter(|_| !is_cut));
        world.contacts(
            Capsule::sphere(eye.position, NEAR_RADIUS),
            0.0,
            &Filter::scenery(u32::MAX),
            &mut |_| is_touching = true,
        );
        let axis =
            feet.with_y(eye.position.y.clamp(feet.y + BODY_RADIUS, feet.y + height - BODY_RADIUS));
        let faults = [
            (is_touching, "has its near plane in a solid"),
            (
                last.is_some_and(|it| !is_clear(world, it.eye.position, eye.position)),
                "goes through a solid",
            ),
            (eye.position.distance(axis) < BODY_RADIUS + 0.1, "is in the character"),
            (
                !frames(&eye, fov, head) && !frames(&eye, fov, chest),
                "has the character out of the picture",
            ),
            ((eye.rotation * Vec3::X).y.abs() > 0.09, "has a crooked horizon"),
            (eye.position.distance(chest) > 10.0, "is left behind"),
        ];
        let fault = faults.into_iter().find(|it| it.0).map(|it| it.1);
        self.frames.push(Frame {
            feet,
            eye,
            is_cut,
            is_hidden: !is_seen(head) && !is_seen(chest),
            fault,
        });
    }

    pub fn cuts(&self) -> usize {
        self.frames.iter().skip(1).filter(|it| it.is_cut).count()
    }

    /// Each law that it breaks, with the time.
    pub fn faults(&self) -> Vec<(f32, &'static str)> {
        let at = |tick: usize| tick as f32 * self.dt;
        let mut faults = Vec::from_iter(
            self.frames.iter().enumerate().filter_map(|(tick, it)| Some((at(tick), it.fault?))),
        );
        let (mut spell, mut total) = (0, 0);
        for (tick, frame) in self.frames.iter().enumerate() {
            (spell, total) = if frame.is_hidden { (spell + 1, total + 1) } else { (0, total) };
            faults.extend(
                (at(spell) > LONGEST_HIDDEN).then_some((at(tick), "loses the character for long")),
            );
            faults.extend(self.lurch(tick).map(|it| (at(tick), it)));
        }
        let all = at(self.frames.len());
        faults.extend(
            (at(total) > LONGEST_HIDDEN.max(HIDDEN_SHARE * all))
                .then_some((all, "loses the character too often")),
        );
        faults.dedup_by_key(|it| it.1);
        faults
    }

    fn lurch(&self, tick: usize) -> Option<&'static str> {
        let [window, memory] = [WINDOW, MEMORY].map(|it| (it / self.dt).round() as usize);
        let is_uncut = |ticks: usize| {
            tick >= ticks && self.frames[tick + 1 - ticks..=tick].iter().all(|it| !it.is_cut)
        };
        type Part = fn(&Frame) -> Vec3;
        let speed = |part: Part, end: usize, span: usize| {
            (part(&self.frames[end]) - part(&self.frames[end - span])) / (span as f32 * self.dt)
        };
        let push = |part: Part, end: usize| {
            (speed(part, end, window) - speed(part, end - window, window))
                / (window as f32 * self.dt)
        };
        let [feet, eye, ahead, up]: [Part; 4] = [
            |it| it.feet,
            |it| it.eye.position,
            |it| it.eye.rotation * Vec3::Z,
            |it| it.eye.rotation * Vec3::Y,
        ];
        // The distance from `own` to the line between two rates that would account for it.
        let beyond = |own: Vec3, from: Vec3, to: Vec3| {
            own.distance(from.lerp(
                to,
                ((own - from).dot(to - from) / from.distance_squared(to).max(1e-9)).clamp(0.0, 1.0),
            ))
        };
        let recent = |first: usize| {
            tick.saturating_sub(memory).max(first)..=(tick + window).min(self.frames.len() - 1)
        };
        let paces = || recent(1).map(|it| speed(feet, it, 1)).chain([Vec3::ZERO]);
        if is_uncut(1)
            && paces().all(|it| beyond(speed(eye, tick, 1), speed(feet, tick, 1), it) > FASTEST)
        {
            Some("darts")
        } else if is_uncut(1)
            && [ahead, up].iter().any(|&it| speed(it, tick, 1).length().to_degrees() > FASTEST_TURN)
        {
            Some("spins")
        } else if is_uncut(2 * window)
            && recent(2 * window)
                .all(|it| beyond(push(eye, tick), Vec3::ZERO, push(feet, it)) > HARDEST)
        {
            Some("jolts")
        } else {
            let whips = is_uncut(2 * window)
                && [ahead, up]
                    .iter()
                    .any(|&it| push(it, tick).length().to_degrees() > HARDEST_TURN);
            whips.then_some("whips round")
        }
    }
}
