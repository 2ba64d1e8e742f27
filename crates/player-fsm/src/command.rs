//! What comes out of a tick.

use arrayvec::ArrayVec;
use float_core::FloatingCapsule;
use glam::Vec3;
use ledge_core::{ColliderId, Ground, Pose, Touch};

use crate::event::Event;
use crate::input::GameButton;
use crate::move_pose::MovePose;

/// The error of a physics step in four parts: in metres, and as a share of a coordinate.
const LEAST_ROUNDING: f32 = 1e-5;
pub(crate) const STEP_ROUNDING: f32 = 4.0 * f32::EPSILON;

/// What to do to the body before the physics step, and what to show after it. Places are in world
/// space, where they will be once the step is done.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Command {
    /// The velocity to give the body.
    pub velocity: Vec3,
    /// Where that takes the soles.
    pub feet: Vec3,
    /// No velocity will do, so put the body at `feet` directly. It is buried, it is beside
    /// something fast that is moved in the same way, by its transform, it turns over by a wall,
    /// or it falls fast past a rim in a corner.
    pub relocate: bool,
    /// Where the model should face. The body itself never turns.
    pub heading: Vec3,
    /// The axis of the collider and the model. It follows the tick's up at a limited speed.
    pub up: Vec3,
    /// The collider, which changes in a crouch.
    pub capsule: FloatingCapsule,
    /// What it stands on, as probed before the step.
    pub ground: Option<Ground>,
    /// The foothold or the grip.
    pub anchor: Option<Anchor>,
    /// The left and the right hand, while they are on a lip.
    pub hands: Option<[Touch; 2]>,
    /// The left and the right foot, in a hang with wall under it. A hang without them is free.
    pub braced_feet: Option<[Touch; 2]>,
    /// Where the soles were when the climb began, for clips that carry their own motion.
    pub climb_start: Option<Vec3>,
    /// How far a climb, a lowering, a hop or a vault has got, from 0 to 1.
    pub progress: f32,
    /// What to do to the body that it carries or [drags](crate::Motor::drag), or has just let go of.
    pub load: Option<Load>,
    /// How fast it was falling if a grab, a mantle, a vault, a ladder, a pole or a rail has just stopped that, and else 0.
    pub caught_speed: f32,
    /// How fast its platform turns it to the left, in radians per second.
    pub carried_spin: f32,
    /// How a move of the game's own wants the figure to be posed.
    pub pose: Option<MovePose>,
    /// The game's own buttons that went down.
    pub(crate) pressed: u16,
    pub(crate) pushes: ArrayVec<Push, 4>,
    pub(crate) events: ArrayVec<Event, 12>,
}

impl Command {
    /// A command to stay at `feet`.
    #[inline]
    pub(crate) fn rest(feet: Vec3, heading: Vec3, up: Vec3, capsule: FloatingCapsule) -> Self {
        Self {
            velocity: Vec3::ZERO,
            feet,
            relocate: false,
            heading,
            up,
            capsule,
            ground: None,
            anchor: None,
            hands: None,
            braced_feet: None,
            climb_start: None,
            progress: 0.0,
            load: None,
            caught_speed: 0.0,
            carried_spin: 0.0,
            pose: None,
            pressed: 0,
            pushes: ArrayVec::new(),
            events: ArrayVec::new(),
        }
    }

    /// Becomes such a command, in place. A new one would be copied with all the empty room of its lists and its pose.
    #[inline]
    pub(crate) fn reset(&mut self, feet: Vec3, heading: Vec3, up: Vec3, capsule: FloatingCapsule) {
        (self.feet, self.heading, self.up, self.capsule) = (feet, heading, up, capsule);
        (self.velocity, self.relocate, self.pressed) = (Vec3::ZERO, false, 0);
        (self.progress, self.caught_speed, self.carried_spin) = (0.0, 0.0, 0.0);
        (self.ground, self.anchor, self.hands, self.braced_feet) = (None, None, None, None);
        (self.climb_start, self.load) = (None, None);
        self.pose = None;
        self.pushes.clear();
        self.events.clear();
    }

    /// The command for a character that has been moved `by` a pose, with all that it touches.
    pub(crate) fn moved(&self, by: &Pose) -> Self {
        let touches = |pair: Option<[Touch; 2]>| pair.map(|it| it.map(|it| it.transformed(by)));
        let mut moved = Self {
            velocity: by.rotation * self.velocity,
            feet: by.to_world(self.feet),
            heading: by.rotation * self.heading,
            anchor: self.anchor.map(|it| Anchor {
                point: by.to_world(it.point),
                pose: by.place(&it.pose),
                ..it
            }),
            hands: touches(self.hands),
            braced_feet: touches(self.braced_feet),
            climb_start: self.climb_start.map(|it| by.to_world(it)),
            load: self.load.map(|it| Load {
                velocity: by.rotation * it.velocity,
                hands: touches(it.hands),
                ..it
            }),
            ..self.clone()
        };
        if let Some(it) = &mut moved.ground {
            (it.point, it.normal) = (by.to_world(it.point), by.rotation * it.normal);
        }
        if let Some(it) = &mut moved.pose {
            it.place(by);
        }
        for it in &mut moved.pushes {
            (it.point, it.impulse) = (by.to_world(it.point), by.rotation * it.impulse);
        }
        moved
    }

    /// The velocity that takes a body from `place` to its `feet` in `dt` seconds. That is its own velocity, unless the body has strayed by more than rounding.
    pub fn velocity_from(&self, place: Vec3, dt: f32) -> Vec3 {
        let is_in_step =
            (place + self.velocity * dt).distance(self.feet) <= Self::rounding_at(place);
        if is_in_step { self.velocity } else { (self.feet - place) / dt }
    }

    /// Where to put a kinematic body that is at `place` before a step of `dt` seconds, if it has strayed too far to make that
    /// up on the way. One that dashed so far would scatter whatever it touched.
    pub fn fresh_start(&self, place: Vec3, dt: f32) -> Option<Vec3> {
        Some(self.feet - self.velocity * dt).filter(|it| it.distance(place) > self.capsule.radius)
    }

    /// How far physics may leave a body at about this `place` from where a command has sent it, in metres.
    pub fn rounding_at(place: Vec3) -> f32 {
        LEAST_ROUNDING + STEP_ROUNDING * place.abs().max_element()
    }

    /// The impulses to give loose bodies.
    pub fn pushes(&self) -> &[Push] {
        &self.pushes
    }

    /// Whether one of the game's own buttons went down on this tick.
    pub fn was_pressed(&self, button: GameButton) -> bool {
        self.pressed & button.bit() != 0
    }

    /// What happened, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }
}

/// A place on the collider that carries the character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Anchor {
    /// The collider.
    pub collider: ColliderId,
    /// The foothold or the grip, in world space.
    pub point: Vec3,
    /// The collider's pose, to take this command's places into its own space.
    pub pose: Pose,
}

/// The motion of a loose body that is carried. Give it both velocities, and wake it. It needs continuous
/// collision detection once the hands let go, as any fast body does. Before that, that only holds it back.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Load {
    /// The collider by which it was picked up.
    pub collider: ColliderId,
    /// In metres per second.
    pub velocity: Vec3,
    /// In radians per second.
    pub angular_velocity: Vec3,
    /// Where the left and the right hand hold it, while it is carried.
    pub hands: Option<[Touch; 2]>,
}

/// An impulse for a loose body. Wake the body when you apply it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Push {
    /// The collider that was pushed.
    pub collider: ColliderId,
    /// Where.
    pub point: Vec3,
    /// In newton seconds.
    pub impulse: Vec3,
}
