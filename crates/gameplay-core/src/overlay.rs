//! Drawing what a character senses, with any engine's lines.

use std::f32::consts::{PI, TAU};
use std::fmt::Write;

use camera_core::Orbit;
use glam::Vec3;
use nav_core::{Leg, LinkKind};
use player_fsm::Controller;
use player_fsm::ledge_core::{Capsule, Cast, ColliderId};

const BODY: [u8; 3] = [0, 255, 0];
const MOTION: [u8; 3] = [255; 3];
const LEAP: [u8; 3] = [255, 255, 0];
const NORMAL: [u8; 3] = [255, 0, 0];
/// For a cast that is clear, and for one that hits.
const CASTS: [[u8; 3]; 2] = [[120, 200, 255], [255, 69, 0]];
const SIGHTS: [[u8; 3]; 2] = [[190, 160, 255], [255, 90, 200]];

/// What draws lines in the world.
pub trait Pen {
    /// The engine's type for a colour.
    type Color: Copy;

    /// The colour with these sRGB parts.
    fn color(parts: [u8; 3]) -> Self::Color;

    /// A straight line.
    fn line(&mut self, from: Vec3, to: Vec3, color: Self::Color);

    /// Lines through `points` in turn.
    fn path(&mut self, points: impl IntoIterator<Item = Vec3>, color: Self::Color) {
        let mut last = None;
        for point in points {
            if let Some(last) = last.replace(point) {
                self.line(last, point, color);
            }
        }
    }

    /// A small star that marks a point.
    fn mark(&mut self, point: Vec3, size: f32, color: Self::Color) {
        for axis in Vec3::AXES {
            self.line(point - axis * size, point + axis * size, color);
        }
    }

    /// A circle about `axis`, which has length 1.
    fn circle(&mut self, centre: Vec3, axis: Vec3, radius: f32, color: Self::Color) {
        let (a, b) = axis.any_orthonormal_pair();
        self.arc(centre, a * radius, b * radius, TAU, color);
    }

    /// The outline of a capsule or a sphere.
    fn capsule(&mut self, capsule: Capsule, color: Self::Color) {
        let Capsule { spine: [low, high], radius } = capsule;
        let axis = (high - low).normalize_or(Vec3::Y);
        let (a, b) = axis.any_orthonormal_pair();
        for (centre, outward) in [(low, -axis), (high, axis)] {
            self.circle(centre, axis, radius, color);
            for side in [a, b] {
                self.arc(centre, side * radius, outward * radius, PI, color);
            }
        }
        for side in [a, -a, b, -b] {
            self.line(low + side * radius, high + side * radius, color);
        }
    }

    /// An arc that begins at `from` and turns `toward` another offset from its `centre`.
    fn arc(&mut self, centre: Vec3, from: Vec3, toward: Vec3, angle: f32, color: Self::Color) {
        const PARTS: u8 = 20;
        let angles = (0..=PARTS).map(|part| angle * f32::from(part) / f32::from(PARTS));
        self.path(angles.map(|angle| centre + from * angle.cos() + toward * angle.sin()), color);
    }
}

/// Draws a character whose soles are at `feet`, and the `casts` of its latest step.
pub fn draw_character<P: Pen>(pen: &mut P, controller: &Controller, feet: Vec3, casts: &[Cast]) {
    for cast in casts {
        let (start, color) =
            (cast.shape.spine[0], P::color(CASTS[usize::from(cast.hit.is_some())]));
        pen.line(start, start + cast.motion, color);
        if cast.shape.radius > 0.0 && cast.hit.is_some() {
            pen.capsule(cast.shape.moved(cast.motion), color);
        }
        if let Some(hit) = cast.hit {
            pen.line(hit.point, hit.point + hit.normal * 0.15, P::color(NORMAL));
        }
    }
    let Some(command) = controller.command() else { return };
    let capsule =
        Capsule { spine: command.capsule.spine(feet, command.up), radius: command.capsule.radius };
    pen.capsule(capsule, P::color(BODY));
    pen.line(capsule.spine[0], capsule.spine[0] + command.velocity * 0.2, P::color(MOTION));
    let pairs = [command.hands, command.braced_feet, command.load.and_then(|load| load.hands)];
    let contact = controller
        .character()
        .contact()
        .zip(command.anchor)
        .map(|(it, anchor)| it.transformed(&anchor.pose));
    for touch in pairs.into_iter().flatten().flatten().chain(contact) {
        pen.mark(touch.point, 0.08, P::color(BODY));
    }
}

/// Draws a camera's probes. Seen from there, one that ends at the eye would only be a streak across the picture.
pub fn draw_sight<P: Pen>(pen: &mut P, camera: &Orbit) {
    let eye = camera.picture().map_or(Vec3::ZERO, |it| it.pose.position);
    for probe in
        camera.probes().iter().filter(|it| it.from.distance(eye).min(it.to.distance(eye)) > 1.0)
    {
        let color = P::color(SIGHTS[usize::from(probe.is_blocked)]);
        pen.line(probe.from, probe.to, color);
        pen.mark(probe.to, 0.05, color);
    }
}

/// Draws a `route` that begins at `from`. A walk is white, and anything else is yellow.
pub fn draw_route<P: Pen>(pen: &mut P, mut from: Vec3, route: impl Iterator<Item = Leg>) {
    let lift = Vec3::Y * 0.1;
    for leg in route {
        let color = P::color(if leg.link_kind == LinkKind::Walk { MOTION } else { LEAP });
        pen.line(std::mem::replace(&mut from, leg.end) + lift, leg.end + lift, color);
        pen.mark(leg.end + lift, 0.08, color);
    }
}

/// A few lines on a character and its `camera`. `name_of` tells what the body of a collider is called.
pub fn describe(
    controller: &Controller,
    camera: Option<&Orbit>,
    name_of: impl Fn(ColliderId) -> Option<String>,
) -> String {
    let (character, velocity) = (controller.character(), controller.character().velocity());
    let mut text = format!(
        "state  {}\nvelocity  {velocity:.2}   {:.2} m/s\n",
        controller.move_name(),
        velocity.length()
    );
    let ground = controller.command().and_then(|it| it.ground).map(|it| {
        format!(
            "gap {:.3} m, slope {:.0}°",
            it.gap,
            it.normal.angle_between(controller.body_up()).to_degrees()
        )
    });
    let head = if character.is_submerged() { ", head under" } else { "" };
    let lines = [
        ("ground", ground),
        ("parent", character.parent().and_then(&name_of)),
        (
            "water",
            Some(character.water_depth())
                .filter(|it| *it > 0.0)
                .map(|it| format!("{it:.2} m deep{head}")),
        ),
        ("carrying", character.load().and_then(&name_of)),
        ("refused", controller.explain_refusal()),
        ("camera", camera.map(|it| it.reason().describe().to_owned())),
    ];
    for (label, value) in lines {
        if let Some(it) = value {
            _ = writeln!(text, "{label}  {it}");
        }
    }
    text
}
