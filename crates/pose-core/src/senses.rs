//! What a pose is made from: a character's tick and its world, in the figure's space.

use glam::{Quat, Vec3};
use ledge_core::{
    Bounds, Capsule, ClimbPath, ColliderId, Handholds, Hold, MaterialId, Pose, Probes, Touch, World,
};
use player_fsm::{Character, Command, Event, MovePose, State, Tuning};

use crate::figure::HEIGHT;
use crate::manner::Manner;
use crate::math::aimed;
use crate::posture::Spot;
use crate::targets::Targets;

/// The fastest that the figure turns, in radians per second. It only smooths an about-face.
const FASTEST_TURN: f32 = 16.0;
/// How fast a spin goes round.
const TWIRL_SPEED: f32 = 14.0;
/// A body that is this far from where its velocity took it was teleported.
const LONGEST_SLIP: f32 = 1.0;
/// The clock begins again after this many seconds, before a float gets too coarse for it.
const LONGEST_CLOCK: f64 = 3600.0;

/// One tick of a character, to be posed once physics has taken that step.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Cue<'a> {
    /// The character, as that tick left it.
    pub character: &'a Character,
    /// What the tick returned.
    pub command: &'a Command,
    /// What it was ticked with.
    pub tuning: &'a Tuning,
    /// The length of the tick, in seconds.
    pub dt: f32,
    /// How tall the figure is drawn, in metres. It begins as the body's height.
    pub height: f32,
    /// The figure is far away or out of sight, so a rough pose will do, ten times a second. It begins as `false`.
    pub is_far: bool,
}

impl<'a> Cue<'a> {
    /// The cue for a figure that is as tall as the body.
    pub fn new(
        character: &'a Character,
        command: &'a Command,
        tuning: &'a Tuning,
        dt: f32,
    ) -> Self {
        Self { character, command, tuning, dt, height: tuning.body().crown, is_far: false }
    }

    /// Whether the figure is hardly seen by a camera at `eye`, whose `focal` length is one over the tangent of half its vertical field of view.
    /// `is_in_view` tells whether a sphere with a centre and a radius reaches into the picture.
    pub fn is_far_from(
        &self,
        eye: Vec3,
        focal: f32,
        is_in_view: impl FnOnce(Vec3, f32) -> bool,
    ) -> bool {
        /// A figure that is less than this share of a picture's height is far.
        const SMALLEST: f32 = 0.035;
        /// One that is out of the picture may still cast its shadow there, or be turned to, within this many of its heights.
        const NEAR: f32 = 4.0;
        let middle = self.command.feet + self.command.up * self.height / 2.0;
        let heights = eye.distance(middle) / self.height;
        focal / (2.0 * heights) < SMALLEST
            || !(heights < NEAR || is_in_view(middle, 1.5 * self.height))
    }

    /// Where nearly all of a pose's rays will lie.
    pub(crate) fn surroundings(&self) -> Bounds {
        let (feet, up) = (self.command.feet, self.command.up * self.height);
        Bounds::between(feet + 0.2 * up, feet + 0.6 * up).inflated(0.52 * self.height)
    }
}

/// What a poser keeps for its game, beside the character.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wishes {
    pub clock: f64,
    pub manner: Manner,
    pub targets: Targets,
}

/// Where the figure's space is in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Space {
    pub pose: Pose,
    /// Metres in each of its units.
    pub scale: f32,
    /// What carries it, and that collider's pose.
    parent: Option<(ColliderId, Pose)>,
    /// The heading and the up of its character.
    stance: [Vec3; 2],
}

impl Space {
    /// Whether the character of `cue` has been teleported, since this figure was last `drawn`.
    pub(crate) fn is_left_behind(&self, drawn: Vec3, cue: &Cue) -> bool {
        let (command, expected) = (cue.command, drawn + cue.character.travel());
        let is_carried = command.relocate && self.parent.is_some() && command.anchor.is_some();
        !(is_carried || expected.distance(command.feet) < LONGEST_SLIP * cue.height / HEIGHT)
    }

    /// Where a figure that keeps its pose is for `cue`. It turns only as a platform turns its character.
    pub(crate) fn held(&self, cue: &Cue) -> Pose {
        let (&Command { feet, heading, up, .. }, then) = (cue.command, self.stance);
        let turn = ([heading, up] != then)
            .then(|| aimed(heading, up) * aimed(then[0], then[1]).conjugate());
        Pose { position: feet, rotation: turn.unwrap_or_default() * self.pose.rotation }
    }

    /// The space for `cue`, and how what was still in the `last` one has moved in it. There is no
    /// such drift at the start. It turns on from where it was last `drawn`, and one that `twirls` goes round and round.
    pub(crate) fn next(
        last: Option<&Self>,
        drawn: Option<Quat>,
        cue: &Cue,
        world: &dyn World,
        twirls: bool,
    ) -> (Self, Option<Pose>) {
        let (command, scale) = (cue.command, cue.height / HEIGHT);
        let twirled = |last: &Self| {
            last.pose.rotation * Quat::from_rotation_y(TWIRL_SPEED * cue.dt) * Vec3::Z
        };
        let heading = last
            .filter(|_| twirls)
            .map_or(command.heading, twirled)
            .reject_from_normalized(command.up);
        let facing = aimed(heading, command.up);
        let rotation = drawn.map_or(facing, |it| it.rotate_towards(facing, FASTEST_TURN * cue.dt));
        let space = Self {
            pose: Pose { position: command.feet, rotation: rotation.normalize() },
            scale,
            parent: command.anchor.map(|anchor| (anchor.collider, anchor.pose)),
            stance: [command.heading, command.up],
        };
        let drift = last.map(|last| {
            let carried = last.carried(cue, world).unwrap_or(Pose {
                position: command.feet - cue.character.own_velocity() * cue.dt,
                rotation: last.pose.rotation,
            });
            Pose {
                position: space.to_figure(carried.position),
                rotation: space.pose.rotation.conjugate() * carried.rotation,
            }
        });
        (space, drift)
    }

    /// Where its parent has taken it by now.
    fn carried(&self, cue: &Cue, world: &dyn World) -> Option<Pose> {
        let ((id, before), anchor) = (self.parent?, cue.command.anchor?);
        let state = || Probes::new(world, cue.tuning.body(), cue.command.up).collider_state(id);
        let now = if anchor.collider == id { anchor.pose } else { state()?.pose };
        let belt = cue.command.ground.and_then(|_| state()).map_or(Vec3::ZERO, |state| state.belt);
        let position = before.carry_to(&now, self.pose.position) + belt * cue.dt;
        Some(Pose { position, rotation: before.turn_to(&now) * self.pose.rotation })
    }

    fn to_figure(self, point: Vec3) -> Vec3 {
        self.pose.to_local(point) / self.scale
    }

    fn pose_in_figure(self, pose: MovePose) -> MovePose {
        pose.mapped(|it| self.to_figure(it), |it| self.pose.rotation.conjugate() * it)
    }

    pub(crate) fn to_world(self, point: Vec3) -> Vec3 {
        self.pose.to_world(point * self.scale)
    }
}

/// A lip that the body hangs from, climbs or is bound for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lip {
    /// Its origin is on the lip, and its +Z goes level into the wall.
    pub pose: Pose,
    /// How far out from the lip the wall under it may stand.
    pub jut: f32,
    pub hands: [Spot; 2],
}

pub(crate) struct Senses<'a> {
    probes: Probes<'a>,
    world: &'a dyn World,
    space: Space,
    cue: &'a Cue<'a>,
    pub dt: f32,
    /// Seconds for motions that repeat. It begins again each hour.
    pub clock: f32,
    pub manner: Manner,
    pub targets: Targets,
    pub state: State,
    /// How the ground or the ledge has moved since the last pose.
    pub drift: Pose,
    /// The body's velocity against it.
    pub velocity: Vec3,
    pub lip: Option<Lip>,
    pub route: Option<ClimbPath>,
    /// The point of the ladder, wall, pole or rail that the body is on.
    pub contact: Option<Spot>,
    /// What a move of the game's own asks for.
    pub move_pose: MovePose,
}

impl<'a> Senses<'a> {
    pub(crate) fn new(
        cue: &'a Cue,
        world: &'a dyn World,
        space: Space,
        drift: Pose,
        wishes: &Wishes,
    ) -> Self {
        let (Targets { look, aim, hands }, near) = (wishes.targets, |it: Option<Vec3>| {
            Some(space.to_figure(it?)).filter(|it| it.length_squared().is_finite())
        });
        let command = cue.command;
        let probes = Probes::new(world, cue.tuning.body(), command.up).ignoring_characters();
        // The hands go round a load, and are not kept out of it.
        let load = command.load.and_then(|load| probes.bulk(load.collider));
        let mut senses = Self {
            probes: probes.carrying(load.map(|it| it.body)),
            world,
            space,
            cue,
            dt: cue.dt,
            clock: (wishes.clock % LONGEST_CLOCK) as f32,
            manner: wishes.manner.checked(),
            targets: Targets { look: near(look), aim: near(aim), hands: hands.map(near) },
            state: command.pose.and_then(|it| it.like).unwrap_or(cue.character.state()),
            drift,
            velocity: -drift.position / cue.dt,
            lip: None,
            route: None,
            contact: None,
            move_pose: command.pose.map(|it| space.pose_in_figure(it)).unwrap_or_default(),
        };
        if let Some(anchor) = command.anchor {
            senses.contact = cue
                .character
                .contact()
                .map(|touch| senses.spot(touch.transformed(&anchor.pose), anchor.collider));
            senses.route = cue.character.route().map(|route| {
                let route = route.transformed(&anchor.pose);
                let [start, bend, end] =
                    [route.start, route.bend, route.end].map(|it| space.to_figure(it));
                ClimbPath { start, bend, end }
            });
            senses.lip = match cue.character.hold() {
                Some(hold) => Some(senses.lip_of(&hold.transformed(&anchor.pose), anchor.collider)),
                None => senses.route.map(|route| senses.lip_under(&route, anchor.collider)),
            };
        }
        senses
    }

    pub(crate) fn is_in_game_move(&self) -> bool {
        self.cue.command.pose.is_some()
    }

    fn spot(&self, touch: Touch, collider: ColliderId) -> Spot {
        Spot {
            point: self.space.to_figure(touch.point),
            normal: self.space.pose.rotation.conjugate() * touch.normal,
            collider,
        }
    }

    fn lip_of(&self, hold: &Hold, collider: ColliderId) -> Lip {
        let (to_figure, body) = (self.space.pose.rotation.conjugate(), self.probes.body());
        let inward = (to_figure * -hold.normal).with_y(0.0);
        // A mantle's hold is as far off as the body happened to be.
        let is_hung_from = self.cue.command.climb_start.is_some() || self.state != State::Climb;
        let jut = (hold.standoff - body.radius - 2.0 * body.margin()).max(0.0) / self.space.scale;
        Lip {
            pose: Pose {
                position: self.space.to_figure(hold.lip),
                rotation: aimed(inward, Vec3::Y),
            },
            jut: if is_hung_from { jut } else { 0.0 },
            hands: self
                .cue
                .command
                .hands
                .unwrap_or(hold.hands)
                .map(|hand| self.spot(hand, collider)),
        }
    }

    /// A vault keeps no hold, so its lip is felt for.
    fn lip_under(&self, route: &ClimbPath, collider: ColliderId) -> Lip {
        let rotation = aimed((route.end - route.bend).with_y(0.0), Vec3::Y);
        let ahead = rotation * Vec3::Z;
        let wall = self.ray(route.bend - Vec3::Y * 0.1, ahead, 3.0 * self.radius());
        let edge = route.bend
            + ahead * wall.map_or(self.radius(), |it| (it.point - route.bend).dot(ahead));
        let top = |place: Vec3| {
            self.top_near(place, 0.3).unwrap_or(Spot { point: place, normal: Vec3::Y, collider })
        };
        let hands = [0.2, -0.2].map(|left| top(edge + rotation * Vec3::new(left, 0.0, 0.04)));
        let position = edge.with_y(hands[0].point.y.midpoint(hands[1].point.y));
        Lip { pose: Pose { position, rotation }, jut: 0.0, hands }
    }

    /// The first solid along a ray, unless the ray begins inside it.
    pub(crate) fn ray(&self, origin: Vec3, direction: Vec3, range: f32) -> Option<Spot> {
        let (space, turn): (_, Quat) = (self.space, self.space.pose.rotation);
        let hit = self.probes.solid_ray(
            space.to_world(origin),
            (turn * direction).normalize(),
            range * space.scale,
        );
        hit.filter(|hit| hit.distance > 0.0).map(|hit| Spot {
            point: origin + direction * hit.distance / space.scale,
            normal: turn.conjugate() * hit.normal,
            collider: hit.surface.collider,
        })
    }

    /// The first solid that a ball meets on its way from one point to another.
    pub(crate) fn ball(&self, [from, to]: [Vec3; 2], radius: f32) -> Option<Spot> {
        let (space, (way, far)) = (self.space, (to - from).normalize_and_length());
        let ball = Capsule::sphere(space.to_world(from), radius * space.scale);
        let hit = self.probes.solid_cast(ball, space.pose.rotation * way, far * space.scale)?;
        let normal = space.pose.rotation.conjugate() * hit.normal;
        Some(Spot { point: space.to_figure(hit.point), normal, collider: hit.surface.collider })
    }

    /// Whether nothing solid is within `margin` of the box round some `points`, as far as is known at a glance.
    pub(crate) fn is_open(&self, points: [Vec3; 4], margin: f32) -> bool {
        let [a, b, c, d] = points.map(|it| self.space.to_world(it));
        let bounds = Bounds::between(a, b)
            .joined(&Bounds::between(c, d))
            .inflated(margin * self.space.scale);
        self.world.open_space(bounds).is_some_and(|open| open.contains(&bounds))
    }

    /// What could be stood on or held within `range` above or below `place`.
    pub(crate) fn top_near(&self, place: Vec3, range: f32) -> Option<Spot> {
        self.ray(place + Vec3::Y * range, Vec3::NEG_Y, 2.0 * range).filter(|top| top.normal.y > 0.5)
    }

    /// The height of the floor under the capsule, or that of the lowest that could matter.
    pub(crate) fn floor(&self) -> f32 {
        let (above, lowest) = (self.step_height(), -0.4);
        self.ray(Vec3::Y * above, Vec3::NEG_Y, above - lowest)
            .map_or(lowest, |floor| floor.point.y.min(0.0))
    }

    /// The collider under the body.
    pub(crate) fn ground(&self) -> Option<ColliderId> {
        self.cue.command.ground.map(|ground| ground.surface.collider)
    }

    pub(crate) fn ground_normal(&self) -> Option<Vec3> {
        self.cue.command.ground.map(|ground| self.space.pose.rotation.conjugate() * ground.normal)
    }

    pub(crate) fn material(&self, collider: ColliderId) -> MaterialId {
        self.probes.collider_state(collider).map(|state| state.material).unwrap_or_default()
    }

    /// Where the hands hold what they carry.
    pub(crate) fn load(&self) -> Option<[Spot; 2]> {
        let load = self.cue.command.load?;
        Some(load.hands?.map(|hand| self.spot(hand, load.collider)))
    }

    /// Whether what the body climbs is a ladder, and not a wall.
    pub(crate) fn is_on_ladder(&self) -> bool {
        let (command, reach) = (self.cue.command, self.cue.tuning.reach());
        let face = self.probes.feel_face(command.feet, -command.heading, 0.0, reach);
        face.and_then(|it| self.probes.handholds(&it)) == Some(Handholds::Ladder)
    }

    pub(crate) fn has_thrown(&self) -> bool {
        self.cue.command.events().iter().any(|event| matches!(event, Event::Threw(_)))
    }

    /// The height of the water's surface, unless that is over the head.
    pub(crate) fn surface(&self) -> Option<f32> {
        let character = self.cue.character;
        (!character.is_submerged()).then(|| character.water_depth() / self.space.scale)
    }

    pub(crate) fn radius(&self) -> f32 {
        self.probes.body().radius / self.space.scale
    }

    pub(crate) fn step_height(&self) -> f32 {
        self.probes.body().step_height / self.space.scale
    }

    /// The height of the capsule's top, which a crouch lowers.
    pub(crate) fn crown(&self) -> f32 {
        self.cue.command.capsule.crown() / self.space.scale
    }

    /// How fast the figure turns to the left, in radians per second.
    pub(crate) fn turning(&self) -> f32 {
        -2.0 * self.drift.rotation.y * self.drift.rotation.w.signum() / self.dt
    }

    /// The acceleration of a fall.
    pub(crate) fn gravity(&self) -> f32 {
        self.sized(self.cue.tuning.speed_to_rise(1.0).powi(2) / 2.0)
    }

    /// The length of `metres` in the figure's space.
    pub(crate) fn sized(&self, metres: f32) -> f32 {
        metres / self.space.scale
    }

    pub(crate) fn progress(&self) -> f32 {
        self.cue.command.progress
    }

    /// How fast it met the ground, if it has just landed.
    pub(crate) fn landing(&self) -> Option<f32> {
        self.cue.command.events().iter().find_map(|event| match event {
            Event::Landed { speed, .. } => Some(speed / self.space.scale),
            _ => None,
        })
    }
}
