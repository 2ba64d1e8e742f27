//! Going over a lip: pull, press down, lean over, foot up, stand. A mantle and a vault join it part
//! of the way through, and a lowering plays it backward.
//!
//! It is laid out in the lip's own space, against a time from 0 to 1.

use glam::{Quat, Vec3, vec3};
use ledge_core::{ClimbPath, Pose};
use player_fsm::State;

use super::contact::{foot_on_ground, foot_on_wall, hand_on_lip, lifted};
use super::hang::{foothold, grip, hanging};
use super::{Act, Handover};
use crate::figure::{Build, Figure, HEIGHT};
use crate::math::{bump, curve, mix, ramp, turned};
use crate::posture::{End, Posture, Spot};
use crate::senses::{Lip, Senses};
use crate::skeleton::{Extremity, Side};

/// When the leading foot is up, when the hands have left, and when the other foot is down.
const FOOT_UP: f32 = 0.6;
const HANDS_OFF: [f32; 2] = [0.63, 0.85];
const STANDING: f32 = 0.98;
/// The latest time at which a mantle or a vault joins.
const LATEST_START: f32 = 0.45;
/// When free knees begin to rise, are highest and are down again, and how far that takes the feet, in legs.
const KNEE_DRIVE: [f32; 3] = [0.0, 0.15, 0.38];
const DRIVEN_FOOT: Vec3 = vec3(0.0, 0.26, 0.16);
const LEAD: Side = Side::Right;
/// A capsule whose top is lower than this is crouched.
const CRAWL_CROWN: f32 = 0.8 * HEIGHT;

#[derive(Clone, Debug)]
pub(crate) struct Climb {
    /// In the lip's space.
    grips: [Spot; 2],
    /// Where the feet push on the wall at first, and where the leading one steps up to, if it is there.
    footholds: [Option<End>; 2],
    step_up: Option<Spot>,
    /// Where they stand at last, once the route is known.
    standing: [Option<Spot>; 2],

    /// The hips' place and the trunk's lean, and the turn of the head, in the hang that it starts from.
    hang: (Vec3, Quat),
    /// The height of the floor that the feet stay off.
    floor: f32,
    start: f32,
}

fn localized(lip: &Lip, spot: Spot) -> Spot {
    Spot {
        point: lip.pose.to_local(spot.point),
        normal: lip.pose.rotation.conjugate() * spot.normal,
        ..spot
    }
}

/// The hips' place inward and upward, and the trunk's lean in degrees, through the climb.
fn hips_keys(build: &Build, hang: Vec3, foot: Vec3, end: Vec3) -> [(f32, Vec3); 7] {
    let Build { arm, leg, spine, ankle_height, .. } = *build;
    let under = |inward: f32, up: f32, lean: f32| {
        let (sin, cos) = (0.9 * lean).to_radians().sin_cos();
        vec3(inward - spine * sin, up - spine * cos, lean)
    };
    let pulled = (hang.y + spine + 0.3 * arm).max(0.0);
    [
        (0.0, hang),
        (0.22, under(-(0.42 * arm).max(build.trunk_radius + 0.04), pulled, 16.0)),
        (0.36, under(-0.04 * arm, 0.56 * arm, 44.0)),
        (0.48, under(0.22 * arm, 0.93 * arm, 56.0)),
        (FOOT_UP + 0.01, vec3(foot.z - 0.4 * leg, foot.y + ankle_height + 0.32 * leg, 72.0)),
        (0.8, vec3(foot.z - 0.12 * leg, foot.y + ankle_height + 0.62 * leg, 44.0)),
        (1.0, vec3(end.z - 0.03, end.y + build.hips_height - 0.03 * leg, 6.0)),
    ]
}

impl Climb {
    pub(super) fn begin(figure: &Figure, senses: &Senses, lip: &Lip, from: &Handover) -> Self {
        let build = &figure.build;
        let hang = match from.act {
            Some(Act::Hang(hang)) => Some(hang.holds()),
            _ => None,
        };
        let hips = hanging(figure, &lip.pose, lip.jut, 1.0, [0.0; 2]).hips;
        let wall = |side: Side, drop| {
            foothold(build, senses, lip, hips, side.sign() * (build.hip_width + 0.04), drop)
                .map(|spot| localized(lip, spot))
        };
        let footholds = Side::BOTH.map(|side| {
            let mut last = *from.posture;
            last.carry(&lip.pose.inverse());
            match hang {
                Some((_, braced)) => Some(last.feet[side as usize]).filter(|_| braced > 0.5),
                None => wall(side, 0.7).map(|spot| foot_on_wall(build, &spot, side)),
            }
        });
        let grips =
            hang.map_or(Side::BOTH.map(|side| grip(build, senses, lip, side)), |hang| hang.0);
        let is_from_below = hang.is_some() || senses.state == State::Lower;
        // From the air or the ground, it joins where the shoulders are as high as they are now.
        let shoulders = lip.pose.to_local(figure.torso(from.posture).shoulders()).y / build.arm;
        let start =
            curve(&[(-1.0, 0.0), (0.0, 0.22), (0.56, 0.36), (0.93, LATEST_START)], shoulders);
        let braced = hang.map_or(f32::from(footholds.iter().all(Option::is_some)), |hang| hang.1);
        let hung = hanging(figure, &Pose::default(), lip.jut, braced, [0.0; 2]);
        Self {
            grips: grips.map(|spot| localized(lip, spot)),
            footholds,
            step_up: wall(LEAD, 0.7 - 0.85 * build.arm / build.leg.max(build.arm)),
            standing: [None; 2],
            hang: (
                vec3(hung.hips.z, hung.hips.y, 2.0 * hung.chest.x.asin().to_degrees()),
                hung.head,
            ),
            floor: match (senses.state, senses.route) {
                (State::Lower, Some(route)) => lip.pose.to_local(route.end).y,
                _ => senses.floor() - lip.pose.position.y,
            },
            start: if is_from_below { 0.0 } else { start },
        }
    }

    pub(super) fn pose(
        &mut self,
        figure: &Figure,
        senses: &Senses,
        lip: &Lip,
        route: &ClimbPath,
    ) -> Posture {
        let (build, is_lowering) = (&figure.build, senses.state == State::Lower);
        let end = lip.pose.to_local(if is_lowering { route.start } else { route.end });
        let time = match is_lowering {
            // It squats while it turns round, and only then goes over.
            true => curve(
                &[(0.0, 1.0), (0.33, HANDS_OFF[0]), (0.66, 0.34), (1.0, 0.0)],
                senses.progress(),
            ),
            false => mix(self.start, 1.0, senses.progress()),
        };
        let standing = Side::BOTH.map(|side| self.standing(build, senses, lip, end, side));
        let mut keys = hips_keys(build, self.hang.0, standing[LEAD as usize].point, end);
        if senses.state == State::Vault {
            // It goes on from a crouch, and never stands up.
            keys[6].1 += vec3(0.0, -0.22 * build.leg, 20.0);
        }
        if senses.crown() < CRAWL_CROWN {
            // Under a low roof it stays bent over.
            let hips = end.y + build.hips_height - 0.5 * build.leg;
            keys[5].1 = vec3(keys[5].1.x, keys[5].1.y.min(hips), 66.0);
            keys[6].1 = vec3(keys[6].1.x - 0.2 * build.spine, hips, 52.0);
        }
        let [inward, up, lean] = curve(&keys, time).to_array();

        // The hips tip away from the leg that comes up, to make room for it.
        let tip = ramp(0.4, 0.56, time) * ramp(0.85, 0.62, time) * LEAD.sign();
        let middle = self.grips[0].point.midpoint(self.grips[1].point).x;
        let mut posture = Posture {
            hips: vec3(mix(middle, end.x, ramp(0.6, 1.0, time)) - 0.05 * tip, up, inward),
            pelvis: turned(0.0, 0.68 * lean, 0.0) * turned(10.0 * tip, 0.0, 14.0 * tip),
            chest: turned(0.0, 1.08 * lean, 0.0),
            head: self.hang.1.lerp(turned(0.0, 0.3 * lean, 0.0), ramp(0.05, 0.35, time)),
            ..Posture::default()
        };
        let torso = figure.torso(&posture);
        for side in Side::BOTH {
            let index = side as usize;
            let mut planted =
                hand_on_lip(build, &self.grips[index], Vec3::Z, ramp(0.14, 0.38, time));
            planted.swivel = curve(&[(0.0, 0.0), (0.22, 0.45), (0.36, 0.55), (0.55, 0.25)], time);
            let free = figure.swung(&torso, Extremity::Hand, side, vec3(0.7 * lean, 12.0, 25.0));
            // The hand beside the leading foot leaves first.
            let early = if side == LEAD { 0.03 } else { 0.0 };
            posture.hands[index] =
                planted.lerp(&free, ramp(HANDS_OFF[0], HANDS_OFF[1], time + early));

            let hip = torso.root(Extremity::Foot, side).0;
            let mut below = self.below(build, hip, side, time);
            below.place.y = below.place.y.max(self.floor + build.ankle_height);
            let span = if side == LEAD { [0.3, FOOT_UP + 0.02] } else { [FOOT_UP, STANDING] };
            let share = ((time - span[0]) / (span[1] - span[0])).clamp(0.0, 1.0);
            let mut foot = over_the_lip(build, &below, &standing[index], side, share);
            // It goes round the hip, since a leg cannot fold flat.
            let nearness = ramp(0.6, 0.1, (foot.place - hip).with_x(0.0).length() / build.leg);
            foot.place.x += side.sign() * 0.36 * build.leg * nearness * ramp(1.0, 0.7, share);
            posture.feet[index] = foot;
        }

        // Until the body has turned to face the wall, the pose is turned back with it.
        let unturned = if is_lowering { lip.pose.rotation.conjugate() } else { Quat::IDENTITY };
        let axis = posture.hips.lerp(end, ramp(HANDS_OFF[0], 0.85, time)).with_y(0.0);
        posture.carry(&Pose { position: axis - unturned * axis, rotation: unturned });
        posture.carry(&lip.pose);
        for spot in posture.ends_mut().filter_map(|end| end.on.as_mut()) {
            (spot.point, spot.normal) =
                (lip.pose.to_world(spot.point), lip.pose.rotation * spot.normal);
        }
        posture
    }

    /// Where a foot comes to stand: the leading one just past the lip, and the other at the `end`.
    fn standing(
        &mut self,
        build: &Build,
        senses: &Senses,
        lip: &Lip,
        end: Vec3,
        side: Side,
    ) -> Spot {
        let collider = self.grips[0].collider;
        *self.standing[side as usize].get_or_insert_with(|| {
            let inward =
                if side == LEAD { end.z.min(0.14 * build.leg + 0.3 * build.heel) } else { end.z };
            let point = vec3(
                end.x + side.sign() * 1.15 * build.hip_width,
                end.y * inward / end.z.max(1e-3),
                inward,
            );
            let top = senses.top_near(lip.pose.to_world(point), 0.25);
            top.map_or(Spot { point, normal: Vec3::Y, collider }, |top| localized(lip, top))
        })
    }

    /// A foot that is still under the lip: pushing on the wall while it can reach, and then trailing.
    fn below(&self, build: &Build, hip: Vec3, side: Side, time: f32) -> End {
        let kick = ramp(0.3, 0.6, time) * if side == LEAD { 0.0 } else { 0.16 };
        // With no wall to push on, the knees are driven up to help the pull.
        let drive = bump(KNEE_DRIVE, time) * f32::from(self.footholds[side as usize].is_none());
        let place = hip
            + (vec3(0.03 * side.sign(), -0.95 + 0.25 * kick, -0.02 - kick) + DRIVEN_FOOT * drive)
                * build.leg;
        let trailing =
            End { place, turn: turned(0.0, 55.0, 0.0), aim: 0.7, swivel: 0.2, ..End::default() };
        let Some(first) = self.footholds[side as usize] else { return trailing };
        let pushing = match self.step_up.filter(|_| side == LEAD) {
            Some(spot) => {
                let share = ramp(0.02, 0.2, time);
                let end = first.lerp(&foot_on_wall(build, &spot, side), share);
                lifted(end, share > 0.0 && share < 1.0, spot.normal * 0.25 * share * (1.0 - share))
            }
            None => first,
        };
        pushing.lerp(&trailing, ramp(0.93, 1.25, pushing.place.distance(hip) / build.leg))
    }
}

/// A foot on its way from `below` to the `top`. It rises clear of the lip before it goes in.
fn over_the_lip(build: &Build, below: &End, top: &Spot, side: Side, share: f32) -> End {
    let standing =
        End { swivel: 0.1, ..foot_on_ground(build, top, turned(8.0 * side.sign(), 0.0, 0.0), 0.0) };
    let mut end = below.lerp(&standing, ramp(0.0, 1.0, share));
    let (rise, entry) = (ramp(0.0, 0.8, share), ramp(0.45, 1.0, share));
    let arch = 4.0 * share * (1.0 - share);
    // The heel of the trailing foot kicks back, or its knee would scrape the lip.
    let back = 0.7 * build.toe + 0.05 + if side == LEAD { 0.0 } else { 0.2 * build.leg };
    let outside = below.place.z.min(mix(below.place.z, -back, arch));
    end.place.y = mix(below.place.y, standing.place.y, rise) + 0.1 * build.leg * arch * rise;
    end.place.z = mix(outside, standing.place.z, entry);
    end.swivel += if side == LEAD { 0.45 * ramp(0.0, 0.3, share) + 0.3 * arch } else { 0.3 * arch };
    end.hold *= 1.0 - arch;
    End { on: if share >= 1.0 { standing.on } else { below.on.filter(|_| share <= 0.0) }, ..end }
}
