//! Going over a lip: pull, press down, lean over, foot up, stand. A mantle and a vault join it part
//! of the way through, and a lowering plays it backward.
//!
//! It is laid out in the lip's own space, against a time from 0 to 1.

mod timing;

use glam::{Quat, Vec3, vec3};
use ledge_core::{ClimbPath, Pose};
use player_fsm::State;
use timing::*;

use super::contact::{POINTED_TOES, foot_on_ground, foot_on_wall, hand_on_lip, lifted};
use super::hang::{foothold, grip, hanging};
use super::{Act, Handover};
use crate::figure::{Build, Figure};
use crate::math::{bump, curve, mix, ramp, turned};
use crate::posture::{End, Posture, Spot};
use crate::senses::{Lip, Senses};
use crate::skeleton::{Extremity, Side};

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
    let under = |(time, [inward, up], lean): (f32, [f32; 2], f32)| {
        let (sin, cos) = (LEAN_SHARES[1] * lean).to_radians().sin_cos();
        (time, vec3(inward * arm - spine * sin, up * arm - spine * cos, lean))
    };
    let over = |(time, [inward, up], lean): (f32, [f32; 2], f32), from: Vec3| {
        (time, vec3(from.z + inward * leg, from.y + up * leg, lean))
    };
    let pulled = [
        PULLED.1[0].min(-(build.trunk_radius + TRUNK_GAP) / arm),
        ((hang.y + spine) / arm + LEAST_PULL).max(PULLED.1[1]),
    ];
    let ankle = foot + Vec3::Y * ankle_height;
    [
        (0.0, hang),
        under((PULLED.0, pulled, PULLED.2)),
        under(CHEST_OVER),
        under(PRESSED),
        over(SQUATTING, ankle),
        over(RISING, ankle),
        over(UPRIGHT, end + Vec3::Y * build.hips_height),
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
            foothold(build, senses, lip, hips, side.sign() * (build.hip_width + PUSHING[0]), drop)
                .map(|spot| localized(lip, spot))
        };
        let footholds = Side::BOTH.map(|side| {
            let mut last = *from.posture;
            last.carry(&lip.pose.inverse());
            match hang {
                Some((_, braced)) => Some(last.feet[side as usize]).filter(|_| braced > 0.5),
                None => wall(side, PUSHING[1]).map(|spot| foot_on_wall(build, &spot, side)),
            }
        });
        let grips =
            hang.map_or(Side::BOTH.map(|side| grip(build, senses, lip, side)), |hang| hang.0);
        let is_from_below = hang.is_some() || senses.state == State::Lower;
        // From the air or the ground, it joins where the shoulders are as high as they are now.
        let shoulders = lip.pose.to_local(figure.torso(from.posture).shoulders()).y / build.arm;
        let start = curve(&JOINING, shoulders);
        let braced = hang.map_or(f32::from(footholds.iter().all(Option::is_some)), |hang| hang.1);
        let hung = hanging(figure, &Pose::default(), lip.jut, braced, [0.0; 2]);
        Self {
            grips: grips.map(|spot| localized(lip, spot)),
            footholds,
            step_up: wall(LEAD, PUSHING[1] - STEP_UP * build.arm / build.leg.max(build.arm)),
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
        let time = if is_lowering {
            curve(&LOWERING, senses.progress())
        } else {
            mix(self.start, 1.0, senses.progress())
        };
        let standing = Side::BOTH.map(|side| self.standing(build, senses, lip, end, side));
        let mut keys = hips_keys(build, self.hang.0, standing[LEAD as usize].point, end);
        if senses.state == State::Vault {
            keys[6].1 += vec3(0.0, -VAULT_CROUCH[0] * build.leg, VAULT_CROUCH[1]);
        }
        if senses.crown() < CRAWL_CROWN {
            let hips = end.y + build.hips_height - CRAWL[0] * build.leg;
            keys[5].1 = vec3(keys[5].1.x, keys[5].1.y.min(hips), CRAWL_LEANS[0]);
            keys[6].1 = vec3(keys[6].1.x - CRAWL[1] * build.spine, hips, CRAWL_LEANS[1]);
        }
        let [inward, up, lean] = curve(&keys, time).to_array();

        let tip =
            TIPPING.map(|[from, to]| ramp(from, to, time)).iter().product::<f32>() * LEAD.sign();
        let middle = self.grips[0].point.midpoint(self.grips[1].point).x;
        let mut posture = Posture {
            hips: vec3(mix(middle, end.x, ramp(FOOT_UP, 1.0, time)) - TIP_ASIDE * tip, up, inward),
            pelvis: turned(0.0, LEAN_SHARES[0] * lean, 0.0)
                * turned(TIP[0] * tip, 0.0, TIP[1] * tip),
            chest: turned(0.0, LEAN_SHARES[2] * lean, 0.0),
            head: self.hang.1.lerp(
                turned(0.0, LEAN_SHARES[3] * lean, 0.0),
                ramp(LOOKING_IN[0], LOOKING_IN[1], time),
            ),
            ..Posture::default()
        };
        let torso = figure.torso(&posture);
        for side in Side::BOTH {
            let index = side as usize;
            let mut planted = hand_on_lip(
                build,
                &self.grips[index],
                Vec3::Z,
                ramp(PRESSING[0], PRESSING[1], time),
            );
            planted.swivel = curve(&ELBOWS_OUT, time);
            let free =
                figure.swung(&torso, Extremity::Hand, side, FREE_ARM.with_x(FREE_ARM.x * lean));
            let early = EARLY_HAND * f32::from(side == LEAD);
            posture.hands[index] =
                planted.lerp(&free, ramp(HANDS_OFF[0], HANDS_OFF[1], time + early));

            let hip = torso.root(Extremity::Foot, side).0;
            let mut below = self.below(build, hip, side, time);
            below.place.y = below.place.y.max(self.floor + build.ankle_height);
            let span = if side == LEAD { LEADING } else { [FOOT_UP, STANDING] };
            let share = ((time - span[0]) / (span[1] - span[0])).clamp(0.0, 1.0);
            let mut foot = over_the_lip(build, &below, &standing[index], side, share);
            let (detour, [far, near], [end, ending]) = DETOUR;
            let nearness = ramp(far, near, (foot.place - hip).with_x(0.0).length() / build.leg);
            foot.place.x += side.sign() * detour * build.leg * nearness * ramp(end, ending, share);
            posture.feet[index] = foot;
        }

        // Until the body has turned to face the wall, the pose is turned back with it.
        let unturned = if is_lowering { lip.pose.rotation.conjugate() } else { Quat::IDENTITY };
        let axis = posture.hips.lerp(end, ramp(HANDS_OFF[0], HANDS_OFF[1], time)).with_y(0.0);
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
            let inward = if side == LEAD {
                end.z.min(FIRST_STEP[0] * build.leg + FIRST_STEP[1] * build.heel)
            } else {
                end.z
            };
            let point = vec3(
                end.x + side.sign() * STANCE * build.hip_width,
                end.y * inward / end.z.max(f32::EPSILON),
                inward,
            );
            let top = senses.top_near(lip.pose.to_world(point), TOP_RANGE);
            top.map_or(Spot { point, normal: Vec3::Y, collider }, |top| localized(lip, top))
        })
    }

    /// A foot that is still under the lip: pushing on the wall while it can reach, and then trailing.
    fn below(&self, build: &Build, hip: Vec3, side: Side, time: f32) -> End {
        let kick = ramp(KICKING[0], KICKING[1], time) * f32::from(side != LEAD);
        // With no wall to push on, the knees are driven up to help the pull.
        let drive = bump(KNEE_DRIVE, time) * f32::from(self.footholds[side as usize].is_none());
        let place = hip
            + (TRAILING.with_x(TRAILING.x * side.sign()) + KICK * kick + DRIVEN_FOOT * drive)
                * build.leg;
        let trailing = End {
            place,
            turn: turned(0.0, POINTED_TOES, 0.0),
            aim: TRAILING_AIM,
            swivel: TRAILING_KNEE,
            ..End::default()
        };
        let Some(first) = self.footholds[side as usize] else { return trailing };
        let pushing = match self.step_up.filter(|_| side == LEAD) {
            Some(spot) => {
                let share = ramp(STEPPING[0], STEPPING[1], time);
                let end = first.lerp(&foot_on_wall(build, &spot, side), share);
                lifted(end, share > 0.0 && share < 1.0, spot.normal * STEP_LIFT * arch(share))
            }
            None => first,
        };
        pushing.lerp(
            &trailing,
            ramp(SLIPPING[0], SLIPPING[1], pushing.place.distance(hip) / build.leg),
        )
    }
}

/// A parabola from 0 through 1 to 0.
fn arch(share: f32) -> f32 {
    1.0 - (2.0 * share - 1.0).powi(2)
}

/// A foot on its way from `below` to the `top`. It rises clear of the lip before it goes in.
fn over_the_lip(build: &Build, below: &End, top: &Spot, side: Side, share: f32) -> End {
    let standing = End {
        swivel: KNEE_OUT,
        ..foot_on_ground(build, top, turned(TOE_OUT * side.sign(), 0.0, 0.0), 0.0)
    };
    let mut end = below.lerp(&standing, ramp(0.0, 1.0, share));
    let (rise, entry) = (ramp(0.0, OVER[0], share), ramp(OVER[1], 1.0, share));
    let (arch, leads) = (arch(share), f32::from(side == LEAD));
    let back = KEEP_BACK[0] * build.toe + KEEP_BACK[1] + KEEP_BACK[2] * build.leg * (1.0 - leads);
    let outside = below.place.z.min(mix(below.place.z, -back, arch));
    end.place.y = mix(below.place.y, standing.place.y, rise) + OVER[2] * build.leg * arch * rise;
    end.place.z = mix(outside, standing.place.z, entry);
    end.swivel += KNEE_SWING[0] * arch + KNEE_SWING[1] * leads * ramp(0.0, KNEE_SWING[2], share);
    end.hold *= 1.0 - arch;
    End { on: if share >= 1.0 { standing.on } else { below.on.filter(|_| share <= 0.0) }, ..end }
}
