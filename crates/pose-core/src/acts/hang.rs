//! Hanging from a lip, going hand over hand along it, and hopping to another.

use std::f32::consts::PI;

use glam::{Quat, Vec3, vec3};
use ledge_core::{ClimbPath, Pose};

use super::contact::{foot_on_wall, hand_on_lip, lifted};
use super::stepping::{Pair, Rhythm};
use super::{Act, Handover};
use crate::figure::{Build, Figure};
use crate::math::{Spring, follow, mix, ramp, turned};
use crate::posture::{Posture, Spot};
use crate::senses::{Lip, Senses};
use crate::skeleton::{Extremity, Side};

/// A limb is planted for over half of its cycle, so the other is never off with it.
const DUTY: f32 = 0.58;
/// A lip that is slower than this, against the body, is not being shimmied along.
const STILL_SPEED: f32 = 0.1;
/// A hand and a foot that are this far from their places take a step.
const ASTRAY: [f32; 2] = [0.07, 0.14];
/// How far behind the lip a wall can be and still brace the feet.
const BRACE_DEPTH: f32 = 0.22;
/// How far above or below its line a lip is still the same one.
const LIP_STEP: f32 = 0.14;

/// The lean of a free hang, and that of a braced one with legs as long as the spine, in degrees. Braced, the pelvis is tucked
/// under by this many, and the arms slant out by this many radians.
const FREE_LEAN: f32 = -3.0;
const BRACED_LEAN: f32 = 8.0;
const TUCK: f32 = 12.0;
const BRACED_SLANT: f32 = 0.2;
/// In legs, how far braced feet are below the hips and how far either way from that, and the share of the latter in a shimmy.
const FOOT_DROP: [f32; 2] = [0.73, 0.16];
const SHIMMY_STAGGER: f32 = 0.6;
/// How far outside the hips they are, at rest and in a shimmy.
const FOOT_WIDTH: [f32; 2] = [0.04, 0.09];

#[derive(Clone, Debug)]
pub(crate) struct Hang {
    hands: Pair,
    /// What each hand is on, or is bound for, and the way in from the edge there.
    grips: [(Spot, Vec3); 2],
    /// Where the lip's own places for the hands were, and how fast they go along it.
    homes: [Vec3; 2],
    velocities: [Vec3; 2],
    feet: Pair,
    footholds: [Spot; 2],
    /// From 0 for a free hang to 1 for feet on the wall.
    braced: f32,
    /// The height of the floor, or one that is out of the feet's way.
    floor: f32,
    /// Toward the wall, in radians, and down.
    swing: Spring,
    dip: Spring,
    /// The speed to the left, smoothed, and the body's lag behind it.
    pace: f32,
    roll: f32,
    seconds: f32,
}

/// The trunk under a lip at `pose`, with arms and legs that dangle.
pub(super) fn hanging(
    figure: &Figure,
    pose: &Pose,
    jut: f32,
    braced: f32,
    [swing, roll]: [f32; 2],
) -> Posture {
    let build = &figure.build;
    // Braced feet push the hips out, the more so the longer the legs are.
    let lean = mix(FREE_LEAN, BRACED_LEAN * build.leg / build.spine.max(0.4), braced);
    let grip = Spot { point: Vec3::ZERO, normal: Vec3::Y, collider: Default::default() };
    let wrists = hand_on_lip(build, &grip, Vec3::Z, 0.0).place;
    let pendulum = Quat::from_rotation_z(roll) * Quat::from_rotation_x(-swing);
    let mut posture = Posture {
        pelvis: pendulum
            * turned(0.0, lean - TUCK * braced - 0.5 * swing.to_degrees(), 0.6 * roll.to_degrees()),
        chest: pendulum * turned(0.0, lean, 0.0),
        head: turned(0.0, -0.35 * build.hang.to_angle().to_degrees(), 0.0),
        ..Posture::default()
    };
    let slant = (build.hang.to_angle() - BRACED_SLANT * braced).max(build.hang.to_angle().min(0.8));
    let arms = vec3(0.0, -slant.sin(), -slant.cos()) * build.hang.length() - Vec3::Z * 0.7 * jut;
    // The weight pulls the shoulders up round the ears.
    let sunk = Vec3::Y * build.shrug * slant.sin().powi(3);
    figure.put_shoulders(&mut posture, wrists + pendulum * (arms - sunk));
    let torso = figure.torso(&posture);
    for side in Side::BOTH {
        let degrees = vec3(7.0 + 5.0 * side.sign() + lean, 3.0, 24.0 + 8.0 * side.sign());
        let foot = &mut posture.feet[side as usize];
        *foot = figure.swung(&torso, Extremity::Foot, side, degrees);
        (foot.turn, foot.aim) = (turned(0.0, 55.0, 0.0), 0.6);
    }
    posture.carry(pose);
    posture
}

/// The lip's place for a hand, moved out for broad shoulders if the lip goes on that far.
pub(super) fn grip(build: &Build, senses: &Senses, lip: &Lip, side: Side) -> Spot {
    let (own, outward) = (lip.hands[side as usize], lip.pose.rotation * Vec3::X * side.sign());
    let extra =
        1.1 * build.shoulder_width - lip.hands[0].point.distance(lip.hands[1].point).max(0.4) / 2.0;
    if extra < 0.02 { own } else { along_lip(senses, &own, outward * extra) }
}

/// The place `offset` along the lip `from` a hold, or as much of the way as there is lip.
fn along_lip(senses: &Senses, from: &Spot, offset: Vec3) -> Spot {
    let over = from.point + Vec3::Y * LIP_STEP / 2.0;
    let (way, far) = offset.normalize_and_length();
    let free = senses
        .ray(over, way, far + 0.06)
        .map_or(far, |wall| (wall.point.distance(over) - 0.06).max(0.0));
    let tries = [1.0, 0.6, 0.3].into_iter();
    tries
        .filter_map(|share| senses.top_near(from.point + way * free * share, LIP_STEP))
        .next()
        .unwrap_or(*from)
}

/// Where a foot meets the wall, `left` of the middle of a body that hangs with its hips at `hips`.
pub(super) fn foothold(
    build: &Build,
    senses: &Senses,
    lip: &Lip,
    hips: Vec3,
    left: f32,
    drop: f32,
) -> Option<Spot> {
    let (inward, out) = (lip.pose.rotation * Vec3::Z, senses.radius() + lip.jut);
    let height = lip.pose.to_local(hips).y - drop * build.leg;
    let origin = lip.pose.to_world(vec3(left, height, -out));
    senses
        .ray(origin, inward, out + BRACE_DEPTH * build.leg)
        .filter(|wall| wall.normal.dot(inward) < -0.4)
}

/// How far below the hips a braced foot is, in legs. One leg is long and pushes, and the other is drawn up.
fn foot_drop(side: Side, pace: f32) -> f32 {
    let [drop, stagger] = FOOT_DROP;
    drop - stagger * side.sign() * mix(1.0, SHIMMY_STAGGER, pace.abs().min(1.0))
}

fn foot_width(build: &Build, pace: f32) -> f32 {
    build.hip_width + build.leg * mix(FOOT_WIDTH[0], FOOT_WIDTH[1], pace.abs().min(1.0))
}

impl Hang {
    pub(super) fn begin(figure: &Figure, senses: &Senses, lip: &Lip, from: &Handover) -> Self {
        let (build, inward) = (&figure.build, lip.pose.rotation * Vec3::Z);
        let grips = Side::BOTH.map(|side| (grip(build, senses, lip, side), inward));
        let homes = grips.map(|grip| grip.0.point);
        let hips = hanging(figure, &lip.pose, lip.jut, 1.0, [0.0; 2]).hips;
        let found = Side::BOTH.map(|side| {
            foothold(
                build,
                senses,
                lip,
                hips,
                side.sign() * foot_width(build, 0.0),
                foot_drop(side, 0.0),
            )
        });
        let footholds =
            found.map(|found| found.unwrap_or(Spot { point: hips, normal: -inward, ..grips[0].0 }));
        let is_braced = found.iter().all(Option::is_some);
        let is_caught = matches!(from.act, Some(Act::Air(_) | Act::Hop | Act::OnWall(_)));
        let blow = if is_caught { from.velocity.clamp_length_max(9.0) } else { Vec3::ZERO };
        Self {
            hands: Pair::planted(homes),
            grips,
            homes,
            velocities: [Vec3::ZERO; 2],
            feet: Pair::planted(footholds.map(|spot| spot.point)),
            footholds,
            braced: f32::from(is_braced && !is_caught),
            floor: 0.0,
            swing: Spring::kicked((0.3 * blow.dot(inward).max(0.0) + 0.25 * blow.y.abs()).min(1.9)),
            dip: Spring::kicked(0.3 * blow.y.abs()),
            pace: 0.0,
            roll: 0.0,
            seconds: 0.0,
        }
    }

    pub(super) fn carry(&mut self, drift: &Pose) {
        self.hands.carry(drift);
        self.feet.carry(drift);
        for side in 0..2 {
            let (grip, inward) = &mut self.grips[side];
            self.homes[side] = drift.to_world(self.homes[side]);
            for vector in [
                &mut grip.normal,
                inward,
                &mut self.footholds[side].normal,
                &mut self.velocities[side],
            ] {
                *vector = drift.rotation * *vector;
            }
        }
    }

    /// Where the hands are, and how braced the feet are.
    pub(super) fn holds(&self) -> ([Spot; 2], f32) {
        (
            [0, 1].map(|side| Spot { point: self.hands.limbs[side].place, ..self.grips[side].0 }),
            self.braced,
        )
    }

    pub(super) fn pose(&mut self, figure: &Figure, senses: &Senses, lip: &Lip) -> Posture {
        let (build, dt, left) = (&figure.build, senses.dt, lip.pose.rotation * Vec3::X);
        self.seconds = (self.seconds + dt) % 1000.0;
        let rhythm = self.move_hands(build, senses, lip);
        follow(&mut self.pace, (self.velocities[0] + self.velocities[1]).dot(left) / 2.0, 8.0, dt);
        // The body trails the hands, and sags on the side whose hand is off.
        let sag = self.hands.limbs[0].lift() - self.hands.limbs[1].lift();
        follow(
            &mut self.roll,
            -mix(0.09, 0.035, self.braced) * self.pace.clamp(-1.5, 1.5) - 0.05 * sag,
            14.0,
            dt,
        );
        let breath = 0.012 * (self.seconds * 2.1).sin();
        let swing = self.swing.advance(0.85, mix(0.22, 0.8, self.braced), dt)
            * mix(1.0, 0.3, self.braced)
            + breath;

        let mut posture = hanging(figure, &lip.pose, lip.jut, self.braced, [swing, self.roll]);
        let (grips, _) = self.holds();
        let spread =
            grips[0].point.midpoint(grips[1].point) - self.homes[0].midpoint(self.homes[1]);
        let moving = ramp(0.0, 0.6, self.pace.abs());
        // Arms that are a little bent can reach along the lip.
        let rise = 0.1 * build.arm * moving - build.arm * self.dip.advance(2.0, 0.5, dt).min(0.05);
        posture.shift(spread * 0.5 + Vec3::Y * rise);
        posture.head = turned(50.0 * moving * self.pace.signum(), 8.0 * moving, 0.0) * posture.head;
        posture.chest = turned(8.0 * moving * self.pace.signum(), 0.0, 0.0) * posture.chest;
        posture.hands = [0, 1].map(|side| {
            let (hand, inward) = (self.hands.limbs[side], self.grips[side].1);
            let mut end = hand_on_lip(build, &grips[side], inward, 0.0);
            end.curl *= 1.0 - 0.6 * hand.lift();
            lifted(end, hand.swing.is_some(), (Vec3::Y * 0.04 - inward * 0.025) * hand.lift())
        });
        self.move_feet(build, senses, lip, &rhythm, &mut posture);
        posture
    }

    fn move_hands(&mut self, build: &Build, senses: &Senses, lip: &Lip) -> Rhythm {
        let homes = Side::BOTH.map(|side| grip(build, senses, lip, side));
        for (side, home) in homes.iter().enumerate() {
            let velocity = ((home.point - self.homes[side]) / senses.dt).clamp_length_max(6.0);
            follow(&mut self.velocities[side], velocity, 30.0, senses.dt);
            self.homes[side] = home.point;
        }
        let (speed, left) = (
            self.velocities[0].length().midpoint(self.velocities[1].length()),
            lip.pose.rotation * Vec3::X,
        );
        let travel = (0.68 * build.arm).min(0.38);
        let seconds =
            (travel / (speed * DUTY).max(1e-3)).clamp(0.26, mix(0.45, 0.85, ramp(0.0, 0.4, speed)));
        let rhythm = Rhythm { seconds, duty: DUTY, glide: 0.0, is_moving: speed > STILL_SPEED };
        let is_astray = [0, 1].map(|side| {
            self.hands.limbs[side].place.distance(self.homes[side]) > ASTRAY[0] + 0.02 * side as f32
        });
        let first = Side::BOTH[usize::from(self.velocities[0].dot(left) < 0.0)];
        let mut bound_for = homes;
        self.hands.advance(&rhythm, (first, is_astray), senses.dt, |side, seconds_left| {
            let (index, velocity) = (side as usize, self.velocities[side as usize]);
            // The hands keep apart, or the one behind would land on the one ahead.
            let apart = velocity.normalize_or_zero()
                * velocity.dot(left).signum()
                * side.sign()
                * 0.15
                * travel
                * ramp(0.0, 0.6, speed);
            bound_for[index] = along_lip(
                senses,
                &homes[index],
                velocity * (0.5 * DUTY * seconds + seconds_left) + apart,
            );
            bound_for[index].point
        });
        for ((grip, inward), (hand, goal)) in
            self.grips.iter_mut().zip(self.hands.limbs.iter().zip(bound_for))
        {
            if hand.share > 0.0 {
                *grip = Spot {
                    normal: grip.normal.lerp(goal.normal, hand.share).normalize_or(Vec3::Y),
                    ..goal
                };
                *inward =
                    inward.lerp(lip.pose.rotation * Vec3::Z, hand.share).normalize_or(Vec3::Z);
            }
        }
        rhythm
    }

    fn move_feet(
        &mut self,
        build: &Build,
        senses: &Senses,
        lip: &Lip,
        rhythm: &Rhythm,
        posture: &mut Posture,
    ) {
        let (hips, pace, left) = (posture.hips, self.pace, lip.pose.rotation * Vec3::X);
        let place = |side: Side, ahead: f32| {
            foothold(
                build,
                senses,
                lip,
                hips,
                side.sign() * foot_width(build, pace) + ahead,
                foot_drop(side, pace),
            )
        };
        let homes = Side::BOTH.map(|side| {
            // At an outer corner there is wall only near the middle.
            let inward = |share: f32| place(side, -side.sign() * foot_width(build, pace) * share);
            inward(0.0).or_else(|| rhythm.is_moving.then(|| inward(0.6).or_else(|| inward(1.0)))?)
        });
        // One foothold is enough to keep a brace, so that a corner or a gap does not drop the legs.
        let found = homes.iter().flatten().count();
        let is_braced = found == 2 || (found == 1 && self.braced > 0.5 && rhythm.is_moving);
        follow(&mut self.braced, f32::from(is_braced), 9.0, senses.dt);
        let floor = if self.braced < 0.9 { senses.floor() } else { 0.0 };
        follow(&mut self.floor, floor, 15.0, senses.dt);
        let fallback = |side: Side| Spot {
            point: posture.feet[side as usize].place.with_y(self.feet.limbs[side as usize].place.y),
            normal: lip.pose.rotation * Vec3::NEG_Z,
            ..self.footholds[side as usize]
        };
        let homes = Side::BOTH.map(|side| homes[side as usize].unwrap_or(fallback(side)));
        if self.braced < 0.05 {
            (self.feet, self.footholds) = (Pair::planted(homes.map(|home| home.point)), homes);
        }
        let is_astray = [0, 1].map(|side| {
            self.feet.limbs[side].place.distance(homes[side].point) > ASTRAY[1] * build.leg
        });
        let speed = (self.velocities[0] + self.velocities[1]).dot(left) / 2.0;
        let seconds =
            rhythm.seconds.min((0.75 * build.leg / (speed.abs() * DUTY).max(1e-3)).max(0.24));
        let first = Side::BOTH[usize::from(speed < 0.0)];
        let mut bound_for = homes;
        self.feet.advance(
            &Rhythm { seconds, ..*rhythm },
            (first, is_astray),
            senses.dt,
            |side, seconds_left| {
                let ahead = speed * (0.5 * DUTY * seconds + seconds_left);
                bound_for[side as usize] = place(side, ahead)
                    .or_else(|| place(side, ahead / 2.0))
                    .unwrap_or(homes[side as usize]);
                bound_for[side as usize].point
            },
        );
        for side in Side::BOTH {
            let (foot, hold, goal) = (
                self.feet.limbs[side as usize],
                &mut self.footholds[side as usize],
                bound_for[side as usize],
            );
            let normal = hold.normal.lerp(goal.normal, foot.share).normalize_or(goal.normal);
            *hold = Spot { point: foot.place, normal, collider: goal.collider };
            let end = lifted(
                foot_on_wall(build, hold, side),
                foot.swing.is_some(),
                (normal + Vec3::Y * 0.6) * 0.06 * foot.lift(),
            );
            let free = &mut posture.feet[side as usize];
            // Free legs lag behind the swing, and stay off any floor.
            free.place -= lip.pose.rotation * Vec3::Z * 0.09 * build.leg * self.swing.speed;
            free.place.y = free.place.y.max(self.floor + build.ankle_height + 0.6 * build.toe);
            *free = free.lerp(&end, ramp(0.05, 0.9, self.braced));
        }
    }
}

/// A hop keeps the shape of a hang, pulled up and tucked, and reaches for the `lip` ahead.
pub(super) fn hop(figure: &Figure, senses: &Senses, lip: &Lip, route: &ClimbPath) -> Posture {
    let (build, progress) = (&figure.build, senses.progress());
    let (flight, arrival) = ((PI * progress).sin(), ramp(0.55, 1.0, progress));
    let from_end = lip.pose.rotation.conjugate() * (lip.pose.position - route.end);
    let pose = Pose { position: from_end, rotation: Quat::IDENTITY };
    let roll = (-0.03 * senses.velocity.x).clamp(-0.25, 0.25) * flight;
    let mut posture = hanging(figure, &pose, lip.jut, 0.6, [0.0, roll]);
    posture.shift(Vec3::Y * 0.3 * build.arm * flight);
    for side in Side::BOTH {
        let (index, goal) = (side as usize, grip(build, senses, lip, side));
        let own = pose.to_world(lip.pose.to_local(goal.point))
            + vec3(0.0, 0.25 * build.arm, -0.06) * flight;
        let point = own.move_towards(goal.point, 0.4 * build.arm * arrival);
        let hand = hand_on_lip(build, &Spot { point, normal: Vec3::Y, ..goal }, Vec3::Z, 0.0);
        posture.hands[index] =
            crate::posture::End { hold: 0.0, on: None, curl: hand.curl * (1.0 - flight), ..hand };
        posture.feet[index].place.y += (0.2 + 0.08 * side.sign()) * build.leg * flight;
    }
    posture
}
