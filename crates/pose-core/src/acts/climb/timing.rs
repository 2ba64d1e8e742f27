//! The key poses of a climb and their times, which go from 0 to 1.

use glam::{Vec3, vec3};

use crate::figure::HEIGHT;
use crate::skeleton::Side;

/// When the leading foot is up, when the hands have left, and when the other foot is down.
pub(super) const FOOT_UP: f32 = 0.6;
pub(super) const HANDS_OFF: [f32; 2] = [0.63, 0.85];
pub(super) const STANDING: f32 = 0.98;
/// The latest time at which a mantle or a vault joins.
pub(super) const LATEST_START: f32 = 0.45;
/// When free knees begin to rise, are highest and are down again, and how far that takes the feet, in legs.
pub(super) const KNEE_DRIVE: [f32; 3] = [0.0, 0.15, 0.38];
pub(super) const DRIVEN_FOOT: Vec3 = vec3(0.0, 0.26, 0.16);
pub(super) const LEAD: Side = Side::Right;
/// A capsule whose top is lower than this is crouched.
pub(super) const CRAWL_CROWN: f32 = 0.8 * HEIGHT;
/// A moment of the pull or the press: its time, how far the shoulders are past the lip and over it in arms, and the lean in degrees.
pub(super) const PULLED: (f32, [f32; 2], f32) = (0.22, [-0.42, 0.0], 16.0);
pub(super) const CHEST_OVER: (f32, [f32; 2], f32) = (0.36, [-0.04, 0.56], 44.0);
pub(super) const PRESSED: (f32, [f32; 2], f32) = (0.48, [0.22, 0.93], 56.0);
/// The same for the hips, in legs from the ankle that is up, and at last from where they will stand.
pub(super) const SQUATTING: (f32, [f32; 2], f32) = (FOOT_UP + 0.01, [-0.4, 0.32], 72.0);
pub(super) const RISING: (f32, [f32; 2], f32) = (0.8, [-0.12, 0.62], 44.0);
pub(super) const UPRIGHT: (f32, [f32; 2], f32) = (1.0, [-0.035, -0.03], 6.0);
/// A pull raises the shoulders by at least this many arms, and keeps the trunk this far from the wall.
pub(super) const LEAST_PULL: f32 = 0.3;
pub(super) const TRUNK_GAP: f32 = 0.04;
/// A vault goes on from a crouch, which is this many legs lower and leans these degrees more.
pub(super) const VAULT_CROUCH: [f32; 2] = [0.22, 20.0];
/// Under a low roof it stays bent over: this many legs down, this many spines back, and with these two last leans.
pub(super) const CRAWL: [f32; 2] = [0.5, 0.2];
pub(super) const CRAWL_LEANS: [f32; 2] = [66.0, 52.0];
/// The time at which it joins, by the height of the shoulders over the lip in arms.
pub(super) const JOINING: [(f32, f32); 4] = [
    (-1.0, 0.0),
    (PULLED.1[1], PULLED.0),
    (CHEST_OVER.1[1], CHEST_OVER.0),
    (PRESSED.1[1], LATEST_START),
];
/// The time by the progress of a lowering. It squats while it turns round, and only then goes over.
pub(super) const LOWERING: [(f32, f32); 4] =
    [(0.0, 1.0), (0.33, HANDS_OFF[0]), (0.66, 0.34), (1.0, 0.0)];
/// The shares of a lean that the pelvis, the line of the back, the chest and the head take, and when the head leaves the hang's.
pub(super) const LEAN_SHARES: [f32; 4] = [0.68, 0.9, 1.08, 0.3];
pub(super) const LOOKING_IN: [f32; 2] = [0.05, 0.35];
/// The hips tip away from the leg that comes up, to make room for it: when that comes and goes, how far aside, and by what degrees.
pub(super) const TIPPING: [[f32; 2]; 2] = [[0.4, 0.56], [0.85, 0.62]];
pub(super) const TIP_ASIDE: f32 = 0.05;
pub(super) const TIP: [f32; 2] = [10.0, 14.0];

/// When the hands go from a hook to a press, how far the elbows are out meanwhile, and how much earlier the leading hand leaves.
pub(super) const PRESSING: [f32; 2] = [0.14, 0.38];
pub(super) const ELBOWS_OUT: [(f32, f32); 4] =
    [(0.0, 0.0), (PULLED.0, 0.45), (CHEST_OVER.0, 0.55), (0.55, 0.25)];
pub(super) const EARLY_HAND: f32 = 0.03;
/// A hand that has left swings forward by this share of the lean, and is spread and bent by these degrees.
pub(super) const FREE_ARM: Vec3 = vec3(0.7, 12.0, 25.0);

/// Feet that push on the wall are this far outside the hips and this many legs below them. A step up is this many arms high.
pub(super) const PUSHING: [f32; 2] = [0.04, 0.7];
pub(super) const STEP_UP: f32 = 0.85;
/// When that step is taken, how far it leaves the wall, and between what lengths of its leg a foot slips off.
pub(super) const STEPPING: [f32; 2] = [0.02, 0.2];
pub(super) const STEP_LIFT: f32 = 0.0625;
pub(super) const SLIPPING: [f32; 2] = [0.93, 1.25];
/// Where a foot trails from its hip, in legs, when the rear one kicks back and how far, how firmly the toes point, and the knee's swivel.
pub(super) const TRAILING: Vec3 = vec3(0.03, -0.95, -0.02);
pub(super) const KICKING: [f32; 2] = [0.3, FOOT_UP];
pub(super) const KICK: Vec3 = vec3(0.0, 0.04, -0.16);
pub(super) const TRAILING_AIM: f32 = 0.7;
pub(super) const TRAILING_KNEE: f32 = 0.2;
/// When the leading foot goes over the lip.
pub(super) const LEADING: [f32; 2] = [0.3, FOOT_UP + 0.02];
/// A leg cannot fold flat, so a foot goes this many legs round its hip, between these distances from that, until these shares of its way.
pub(super) const DETOUR: (f32, [f32; 2], [f32; 2]) = (0.36, [0.6, 0.1], [1.0, 0.7]);
/// The leading foot comes down this many legs and heels past the lip. Both are this many hips' widths out, on a top within this height.
pub(super) const FIRST_STEP: [f32; 2] = [0.14, 0.3];
pub(super) const STANCE: f32 = 1.15;
pub(super) const TOP_RANGE: f32 = 0.25;
/// There the toes are out by these degrees, and the knees by these radians.
pub(super) const TOE_OUT: f32 = 8.0;
pub(super) const KNEE_OUT: f32 = 0.1;
/// The shares of its way over the lip by which a foot has risen, and from which it goes in, and the legs by which it arches.
pub(super) const OVER: [f32; 3] = [0.8, 0.45, 0.1];
/// It keeps this share of its toes and this gap back from the wall, and the rear heel this many legs more, to spare its knee.
pub(super) const KEEP_BACK: [f32; 3] = [0.7, 0.05, 0.2];
/// The radians that a knee swings out on the way, those that the leading one adds, and the share of the way by which it has.
pub(super) const KNEE_SWING: [f32; 3] = [0.3, 0.45, 0.3];
