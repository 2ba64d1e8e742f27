//! Measuring a stepping clip: how fast it goes, and when each foot is down.

use glam::Vec3;

use crate::figure::Figure;
use crate::math::polyline;
use crate::posture::{End, Posture};

/// A sole that is lower than this is on the ground.
const TOUCHING: f32 = 0.035;
/// A clip whose feet go by more slowly than this steps on the spot.
const SLOWEST: f32 = 0.15;
/// A foot that goes back at this share of that speed is planted, and so is one that is slower than this in any other clip.
const PLANTED_SHARE: f32 = 0.3;
const CREEP: f32 = 0.7;
/// The cosine of the angle within which a way is taken to be straight ahead, back or aside.
const SQUARE: f32 = 0.97;

#[derive(Clone, Debug)]
pub(super) struct Steps {
    /// The way that it goes, and how fast a planted foot goes back.
    pub way: Vec3,
    pub speed: f32,
    /// The distance of two steps.
    pub stride: f32,
    /// How many times each foot steps, and the share of the clip at which the left one lands.
    pub cycles: f32,
    pub landing: f32,
}

/// The heel and the ball of a foot.
pub(super) fn sole(figure: &Figure, foot: &End) -> [Vec3; 2] {
    let build = &figure.build;
    [-build.heel, build.ball]
        .map(|ahead| foot.place + foot.turn * Vec3::new(0.0, -build.ankle_height, ahead))
}

fn height(figure: &Figure, foot: &End) -> f32 {
    let [heel, ball] = sole(figure, foot);
    heel.y.min(ball.y)
}

/// The height of the lower foot.
pub(super) fn lowest(figure: &Figure, posture: &Posture) -> f32 {
    height(figure, &posture.feet[0]).min(height(figure, &posture.feet[1]))
}

/// How far the lower end of a foot moves from one frame to the next.
pub(super) fn slip(figure: &Figure, from: &End, to: &End) -> Vec3 {
    let (from, to) = (sole(figure, from), sole(figure, to));
    let lower = usize::from(from[1].y + to[1].y < from[0].y + to[0].y);
    (to[lower] - from[lower]).with_y(0.0)
}

/// For each frame but the last, the velocity of each foot that is on the ground.
fn slips(figure: &Figure, postures: &[Posture], frame_seconds: f32) -> Vec<[Option<Vec3>; 2]> {
    let if_down = |pair: &[Posture], side: usize| {
        let (from, to) = (&pair[0].feet[side], &pair[1].feet[side]);
        let is_down = height(figure, from).midpoint(height(figure, to)) < TOUCHING;
        is_down.then(|| slip(figure, from, to) / frame_seconds)
    };
    postures.windows(2).map(|pair| [0, 1].map(|side| if_down(pair, side))).collect()
}

/// For each frame but the last, whether each foot stands still on the ground.
pub(super) fn standing(
    figure: &Figure,
    postures: &[Posture],
    frame_seconds: f32,
) -> Vec<[bool; 2]> {
    let is_still = |slip: Option<Vec3>| slip.is_some_and(|it| it.length() < CREEP);
    slips(figure, postures, frame_seconds).into_iter().map(|it| it.map(is_still)).collect()
}

/// How far a body must have gone by each frame for the feet of a clip that stays in place not to slide. While neither foot is
/// down, its velocity goes evenly from the one before to the one after.
pub(super) fn implied_path(figure: &Figure, postures: &[Posture], frame_seconds: f32) -> Vec<Vec3> {
    let bearing = |(pair, slips): (&[Posture], [Option<Vec3>; 2])| {
        let [left, right] = [0, 1]
            .map(|side| height(figure, &pair[0].feet[side]) + height(figure, &pair[1].feet[side]));
        slips[usize::from(right < left)].map(|slip| -slip)
    };
    let known = Vec::from_iter(
        postures.windows(2).zip(slips(figure, postures, frame_seconds)).map(bearing),
    );
    let known = Vec::from_iter(
        known.iter().enumerate().filter_map(|(frame, it)| Some((frame as f32, (*it)?))),
    );
    let velocity =
        |frame: usize| if known.len() > 1 { polyline(&known, frame as f32) } else { Vec3::ZERO };
    let mut place = Vec3::ZERO;
    let mut advance = |frame| {
        let next = place + velocity(frame) * frame_seconds;
        std::mem::replace(&mut place, next)
    };
    (0..postures.len()).map(&mut advance).collect()
}

impl Steps {
    /// With whether each foot is planted from each frame to the next. `None` if the `postures` of a clip do not step along.
    pub(super) fn measure(
        figure: &Figure,
        postures: &[Posture],
        seconds: f32,
    ) -> Option<(Self, Vec<[bool; 2]>)> {
        let count = postures.len() - 1;
        let slips = slips(figure, postures, seconds / count as f32);
        // Feet that skim the ground as they swing are fewer than those that bear on it.
        let ways = slips.iter().flatten().flatten().map(|slip| -slip.normalize_or_zero());
        let way = ways.sum::<Vec3>().try_normalize()?;
        let way = [Vec3::Z, Vec3::NEG_Z, Vec3::X, Vec3::NEG_X]
            .into_iter()
            .find(|it| it.dot(way) > SQUARE)
            .unwrap_or(way);
        let speeds = Vec::from_iter(
            slips.iter().map(|it| it.map(|slip| slip.map_or(0.0, |it| -it.dot(way)))),
        );
        let mut sorted =
            Vec::from_iter(speeds.iter().flatten().copied().filter(|&speed| speed > 0.0));
        sorted.sort_by(f32::total_cmp);
        let speed = *sorted.get(sorted.len() / 2).filter(|&&speed| speed > SLOWEST)?;
        let planted =
            Vec::from_iter(speeds.iter().map(|it| it.map(|own| own > PLANTED_SHARE * speed)));

        // In a side step the feet never pass each other, but still go ahead of their usual places by turns.
        let lead = |frame: usize| {
            way.dot(postures[frame % count].feet[0].place - postures[frame % count].feet[1].place)
        };
        let usual = (0..count).map(lead).sum::<f32>() / count as f32;
        let passes = Vec::from_iter(
            (0..count).filter(|&frame| lead(frame) <= usual && lead(frame + 1) > usual),
        );
        let first = *passes.first()?;
        let landing = (first + 1..=first + count).find(|frame| planted[frame % count][0])? % count;
        let cycles = passes.len() as f32;
        let (stride, landing) = (speed * seconds / cycles, landing as f32 / count as f32);
        Some((Self { way, speed, stride, cycles, landing }, planted))
    }
}
