//! Paths through points, for rails and side-scrollers.

use glam::Vec3;

/// A path of straight pieces. A place on it is the number of a piece, plus the share of that piece
/// that lies behind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Polyline<'a> {
    pub(crate) points: &'a [Vec3],
    pub(crate) is_loop: bool,
}

/// A path that a character rides, in its sensor's own space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rail<'a> {
    /// Where the soles or the hands go.
    pub line: Polyline<'a>,
    /// It is a zip line, which is hung from.
    pub by_hands: bool,
    /// It is a rope, which hangs loose from its first point and is not ridden.
    pub is_slack: bool,
}

impl<'a> Rail<'a> {
    /// A rail that is ridden on the feet, or else `by_hands`.
    pub fn new(line: Polyline<'a>, by_hands: bool) -> Self {
        Self { line, by_hands, is_slack: false }
    }

    /// The half extents of a box for a sensor that holds a line through these `points`. A character takes hold from inside that.
    pub fn sensor_for(points: impl IntoIterator<Item = Vec3>) -> Vec3 {
        const MARGIN: f32 = 2.0;
        points.into_iter().map(Vec3::abs).fold(Vec3::ZERO, Vec3::max) + MARGIN
    }

    /// A rope that hangs from the first of two `ends`, and is as long as they are apart.
    pub fn rope(ends: &'a [Vec3; 2]) -> Self {
        Self { line: Polyline::new(ends, false), by_hands: true, is_slack: true }
    }
}

impl<'a> Polyline<'a> {
    /// Points past this many are left out.
    pub const MOST_POINTS: usize = 4096;

    /// The path through `points`, and back to the first if it `is_loop`.
    pub fn new(points: &'a [Vec3], is_loop: bool) -> Self {
        Self { points: &points[..points.len().min(Self::MOST_POINTS)], is_loop }
    }

    /// The ends of each piece.
    pub fn pieces(&self) -> impl Iterator<Item = [Vec3; 2]> + use<'a> {
        let line = *self;
        (0..line.count()).map(move |index| line.piece(index))
    }

    /// The point at a `place`, and the path's direction there. `None` if it has no length there.
    pub fn at(&self, place: f32) -> Option<(Vec3, Vec3)> {
        let (index, share) = self.split(place)?;
        let [from, to] = self.piece(index);
        Some((from.lerp(to, share), (to - from).try_normalize()?))
    }

    /// The place that is `distance` further on, or back if that is negative. Also returns how much
    /// of the distance was left when the path ended.
    pub fn advance(&self, mut place: f32, distance: f32) -> (f32, f32) {
        let Some((mut index, mut share)) = self.split(place) else { return (place, distance) };
        let (count, is_onward, mut left) = (self.count(), distance >= 0.0, distance.abs());
        for _ in 0..=count {
            let [from, to] = self.piece(index);
            let length = from.distance(to);
            if length > 0.0 {
                let step = left.min(length * if is_onward { 1.0 - share } else { share });
                // A share of 1 would be the start of the next piece, which may have no length.
                place = (index as f32 + share + step.copysign(distance) / length)
                    .clamp(index as f32, (index as f32 + 1.0).next_down());
                left -= step;
            }
            let is_last = index == if is_onward { count - 1 } else { 0 };
            if left <= 0.0 || (is_last && !self.is_loop) {
                break;
            }
            index = (index + if is_onward { 1 } else { count - 1 }) % count;
            share = if is_onward { 0.0 } else { 1.0 };
        }
        (place, left.copysign(distance))
    }

    /// The place that is nearest to a `segment`, and how near that is.
    pub fn nearest(&self, segment: [Vec3; 2]) -> Option<(f32, f32)> {
        let pieces = self.pieces().enumerate().filter(|(_, [from, to])| from != to);
        let places = pieces.map(|(index, piece)| {
            let (share, distance) = closest(piece, segment);
            ((index as f32 + share).min((index as f32 + 1.0).next_down()), distance)
        });
        places.filter(|it| it.1.is_finite()).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn count(&self) -> usize {
        self.points.len().saturating_sub(usize::from(!self.is_loop))
    }

    fn piece(&self, index: usize) -> [Vec3; 2] {
        [self.points[index], self.points[(index + 1) % self.points.len()]]
    }

    fn split(&self, place: f32) -> Option<(usize, f32)> {
        (0.0..self.count() as f32).contains(&place).then(|| (place as usize, place.fract()))
    }
}

/// The share along `piece` of its nearest point to `other`, and the distance between the two.
fn closest([start, end]: [Vec3; 2], [from, to]: [Vec3; 2]) -> (f32, f32) {
    let (along, across, offset) = (end - start, to - from, from - start);
    let share_of = |way: Vec3, point: Vec3| {
        (point.dot(way) / way.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
    };
    // Seen along the other segment, that is a point.
    let flat = |vector: Vec3| vector.reject_from_normalized(across.normalize_or_zero());
    let guess = share_of(flat(along), flat(offset));
    let point = offset + across * share_of(across, along * guess - offset);
    let share = share_of(along, point);
    (share, point.distance(along * share))
}
