//! Measuring a stepping clip: how fast it goes, and when each foot is down.

use glam::Vec3;

use crate::figure::Figure;
use crate::posture::{End, Posture};

/// A sole that is lower than this is on the ground.
const TOUCHING: f32 = 0.035;
/// A clip whose feet go by more slowly than this steps on the spot.
const SLOWEST: f32 = 0.15;

#[derive(Clone, Debug)]
pub(super) struct Steps {
    /// How fast a planted foot goes back.
    pub speed: f32,
    /// The distance of two steps.
    pub stride: f32,
    /// How many times each foot steps, and the share of the clip at which the left one lands.
    pub cycles: f32,
    pub landing: f32,
    /// Whether each foot is planted from each frame to the next.
    planted: Vec<[bool; 2]>,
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

impl Steps {
    /// `None` if the `postures` of a clip do not step forward.
    pub(super) fn measure(figure: &Figure, postures: &[Posture], seconds: f32) -> Option<Self> {
        let count = postures.len() - 1;
        let speed_if_down = |pair: &[Posture], side: usize| {
            let (from, to) = (&pair[0].feet[side], &pair[1].feet[side]);
            let is_down = height(figure, from).midpoint(height(figure, to)) < TOUCHING;
            Some(-slip(figure, from, to).z * count as f32 / seconds)
                .filter(|&speed| is_down && speed > 0.0)
        };
        let speeds: Vec<_> =
            postures.windows(2).map(|pair| [0, 1].map(|side| speed_if_down(pair, side))).collect();
        let mut sorted: Vec<_> = speeds.iter().flatten().flatten().copied().collect();
        sorted.sort_by(f32::total_cmp);
        let speed = *sorted.get(sorted.len() / 2).filter(|&&speed| speed > SLOWEST)?;
        let planted: Vec<_> = speeds
            .iter()
            .map(|it| it.map(|own| own.is_some_and(|own| own > 0.3 * speed)))
            .collect();

        let lead = |frame: usize| {
            postures[frame % count].feet[0].place.z - postures[frame % count].feet[1].place.z
        };
        let passes: Vec<_> =
            (0..count).filter(|&frame| lead(frame) <= 0.0 && lead(frame + 1) > 0.0).collect();
        let first = *passes.first()?;
        let landing = (first + 1..=first + count).find(|frame| planted[frame % count][0])? % count;
        let cycles = passes.len() as f32;
        Some(Self {
            speed,
            stride: speed * seconds / cycles,
            cycles,
            landing: landing as f32 / count as f32,
            planted,
        })
    }

    pub(super) fn planted(&self, share: f32) -> [bool; 2] {
        self.planted[((share * self.planted.len() as f32) as usize).min(self.planted.len() - 1)]
    }
}
