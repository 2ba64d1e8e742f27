//! Feeling the world from the rig's space.

use std::cell::RefCell;

use arrayvec::ArrayVec;
use glam::Vec3;
use ledge_core::{BodyKind, Capsule, Filter, World};

use super::OrbitSettings;
use super::focus::Focus;
use crate::easing::{ramp, within};
use crate::subject::Subject;

/// The shares of the subject's height at which it is looked for.
const HEAD: f32 = 0.92;
const CHEST: f32 = 0.7;
/// A ray goes past at most this many thin things.
const MOST_THIN: u8 = 4;
/// A square post that is seen from its corner spans this many of its widths.
const THIN_SPAN: f32 = 1.5;
/// The radius of the ball that feels for its neighbours beyond that span, as a share of it.
const NEIGHBOURHOOD: f32 = 0.33;
/// The cosine of the most glancing angle at which a wall's margin is still reckoned in full.
const GLANCING: f32 = 0.4;
/// The share of its radius by which the eye must clear what it flies past.
const GRAZING: f32 = 0.8;
/// Between these distances from the body's axis, the model fades in.
const FADING: [f32; 2] = [0.45, 0.9];
/// The overlay shows the first so many rays of a look round.
pub(super) const MOST_SHOWN: usize = 24;

/// A ray that the camera has cast, in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Probe {
    /// Where it began.
    pub from: Vec3,
    /// How far it got.
    pub to: Vec3,
    /// Something stopped it.
    pub is_blocked: bool,
}

/// What a ray or a ball has met, in the rig's space.
#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    pub distance: f32,
    pub normal: Vec3,
    pub kind: BodyKind,
}

pub(super) struct Sight<'a> {
    world: &'a dyn World,
    filter: Filter,
    focus: Focus,
    thin_width: f32,
    /// Thin things hide the subject after all.
    pub sees_thin: bool,
    /// The radius of the ball that the eye is.
    pub margin: f32,
    pub feet: Vec3,
    pub chest: Vec3,
    pub head: Vec3,
    pub probes: RefCell<ArrayVec<Probe, MOST_SHOWN>>,
}

impl<'a> Sight<'a> {
    /// `near` is the distance from the eye to a corner of its near plane, in metres.
    pub(super) fn new(
        world: &'a dyn World,
        settings: &OrbitSettings,
        focus: Focus,
        subject: &Subject,
        near: f32,
    ) -> Self {
        let [feet, chest, head] =
            [0.0, CHEST, HEAD].map(|share| focus.to_rig(subject.point_at(share)));
        let (filter, margin) =
            (Filter::scenery(settings.wall_layers), settings.wall_margin.max(near / focus.scale));
        Self {
            world,
            filter,
            focus,
            thin_width: settings.thin_width,
            sees_thin: true,
            margin,
            feet,
            chest,
            head,
            probes: RefCell::default(),
        }
    }

    fn obstacle(&self, hit: ledge_core::Hit) -> Option<Obstacle> {
        let Focus { rotation, scale, .. } = self.focus;
        let obstacle = Obstacle {
            distance: hit.distance / scale,
            normal: rotation.conjugate() * hit.normal,
            kind: hit.surface.body_kind,
        };
        (obstacle.normal + obstacle.distance).is_finite().then_some(obstacle)
    }

    /// The first solid along a unit `way`.
    pub(super) fn ray(&self, from: Vec3, way: Vec3, range: f32) -> Option<Obstacle> {
        let Focus { rotation, scale, .. } = self.focus;
        self.obstacle(self.world.cast_ray(
            self.focus.to_world(from),
            rotation * way,
            range * scale,
            &self.filter,
        )?)
    }

    /// The first solid that the eye would meet along a unit `way`.
    pub(super) fn sweep(&self, from: Vec3, way: Vec3, range: f32) -> Option<Obstacle> {
        self.sweep_wide(from, way, range, 0.0)
    }

    /// The same for a ball whose radius is `berth` more.
    pub(super) fn sweep_wide(
        &self,
        from: Vec3,
        way: Vec3,
        range: f32,
        berth: f32,
    ) -> Option<Obstacle> {
        let Focus { rotation, scale, .. } = self.focus;
        self.obstacle(self.world.cast_capsule(
            self.ball(from).inflated(berth * scale),
            rotation * way,
            range * scale,
            &self.filter,
        )?)
    }

    fn ball(&self, centre: Vec3) -> Capsule {
        Capsule::sphere(self.focus.to_world(centre), self.margin * self.focus.scale)
    }

    /// The move that takes an eye at `place` out of all that it overlaps.
    pub(super) fn way_out(&self, place: Vec3) -> Vec3 {
        let mut push = Vec3::ZERO;
        self.world.contacts(self.ball(place), 0.0, &self.filter, &mut |hit| {
            let Some(Obstacle { distance, normal, .. }) = self.obstacle(hit) else { return };
            push += normal * (-distance - push.dot(normal)).max(0.0);
        });
        push
    }

    /// The first solid along a unit `way` that is not thin.
    fn screen(&self, from: Vec3, way: Vec3, range: f32) -> Option<Obstacle> {
        let (mut gone, mut found) = (0.0, None);
        for passed in 0..=MOST_THIN {
            found = self
                .ray(from + way * gone, way, range - gone)
                .map(|it| Obstacle { distance: gone + it.distance, ..it });
            let is_thin = |it: &Obstacle| {
                passed < MOST_THIN
                    && !self.sees_thin
                    && self.is_thin(from + way * it.distance, it.normal)
            };
            let Some(hit) = found.filter(is_thin) else { break };
            (gone, found) = (hit.distance + THIN_SPAN * self.thin_width, None);
            if gone >= range {
                break;
            }
        }
        let [from, to] = [from, from + way * found.map_or(range, |it| it.distance)]
            .map(|it| self.focus.to_world(it));
        _ = self.probes.borrow_mut().try_push(Probe { from, to, is_blocked: found.is_some() });
        found
    }

    /// Whether a surface with this `normal` at `point` is that of a post or a bar, with open space all round it.
    fn is_thin(&self, point: Vec3, normal: Vec3) -> bool {
        let (side, span) =
            (normal.cross(Vec3::Y).normalize_or(Vec3::X), THIN_SPAN * self.thin_width);
        // The bars of a grille together are a wall. A ray would slip between them, so a ball feels for the next.
        let has_no_neighbour = |aside: Vec3| {
            let radius = NEIGHBOURHOOD * span;
            let from = point + aside * (span + radius) + normal * span / 2.0;
            self.is_passable(from, -normal, THIN_SPAN * span, radius)
        };
        let is_ringed = |aside: Vec3| {
            let [left, right] = [aside, -aside].map(|it| point + (it + normal / 2.0) * span);
            let is_free = |from, way, spans: f32| self.ray(from, way, spans * span).is_none();
            is_free(left, -normal, THIN_SPAN)
                && is_free(right, -normal, THIN_SPAN)
                && is_free(left - normal * THIN_SPAN * span, -aside, 2.0)
                && has_no_neighbour(aside)
                && has_no_neighbour(-aside)
        };
        span > 0.0 && (is_ringed(side) || is_ringed(side.cross(normal)))
    }

    /// Whether a ball of this `radius` meets nothing along a unit `way`.
    fn is_passable(&self, from: Vec3, way: Vec3, range: f32, radius: f32) -> bool {
        let Focus { rotation, scale, .. } = self.focus;
        let ball = Capsule::sphere(self.focus.to_world(from), radius * scale);
        self.world.cast_capsule(ball, rotation * way, range * scale, &self.filter).is_none()
    }

    /// The share of the way from the `head` to an `eye` that the eye can have, with the head in sight.
    pub(super) fn room(&self, head: Vec3, eye: Vec3) -> f32 {
        let (way, far) = (eye - head).normalize_and_length();
        let free = |hit: Obstacle| hit.distance - self.margin / hit.normal.dot(-way).max(GLANCING);
        self.screen(head, way, far + self.margin)
            .map_or(1.0, |hit| within(free(hit) / far, 0.0, 1.0))
    }

    /// The same for the head where it is now, and only as far as the eye's ball can get. A slit is no window to film through.
    pub(super) fn passage(&self, eye: Vec3) -> f32 {
        let (way, far) = (eye - self.head).normalize_and_length();
        let Some(hit) = (far > 0.0).then(|| self.sweep(self.head, way, far)).flatten() else {
            return 1.0;
        };
        // A ball that is caught between two bars cannot step aside from either.
        let stop = self.head + way * hit.distance;
        let gets_by = self.is_thin(stop - hit.normal * self.margin, hit.normal)
            && self.is_passable(stop, hit.normal, self.margin, GRAZING * self.margin);
        if gets_by { self.room(self.head, eye) } else { hit.distance / far }
    }

    /// Whether the eye can fly straight between two points. It may graze what it can slide past.
    pub(super) fn is_open(&self, from: Vec3, to: Vec3) -> bool {
        let (way, far) = (to - from).normalize_and_length();
        far == 0.0 || self.is_passable(from, way, far, GRAZING * self.margin)
    }

    /// Whether nothing but thin things is between two points.
    pub(super) fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let (way, far) = (to - from).normalize_and_length();
        far == 0.0 || self.screen(from, way, far).is_none()
    }

    /// How far `point` is from the line between the subject's soles and its head, and which way.
    pub(super) fn beside_body(&self, point: Vec3) -> (Vec3, f32) {
        (point - self.feet.with_y(point.y.max(self.feet.y).min(self.head.y))).normalize_and_length()
    }

    /// How much of the subject an `eye` is far enough away to show.
    pub(super) fn opacity(&self, eye: Vec3) -> f32 {
        ramp(FADING[0], FADING[1], self.beside_body(eye).1)
    }

    /// The nearest place that is a `radius` clear of the surface of any water, and whether that is under it.
    pub(super) fn off_the_surface(&self, place: Vec3, radius: f32) -> (Vec3, bool) {
        // In deep water, the surface is found at the top of the range.
        match self.water_near(place, radius).map(|surface| (surface, place.y < surface)) {
            Some((surface, true)) => (place.with_y(surface - radius), true),
            Some((surface, false)) => (place.with_y(surface + radius), false),
            None => (place, false),
        }
    }

    /// The height of any surface of water within `range` above or below `place`.
    pub(super) fn water_near(&self, place: Vec3, range: f32) -> Option<f32> {
        let (Focus { rotation, scale, .. }, top, mut found) =
            (self.focus, place + Vec3::Y * range, None);
        self.world.volumes(
            self.focus.to_world(top),
            rotation * Vec3::NEG_Y,
            2.0 * range * scale,
            &mut |volume, [entry, _]| {
                if volume.is_water {
                    found = Some(found.unwrap_or(f32::MIN).max(top.y - entry / scale));
                }
            },
        );
        found
    }
}
