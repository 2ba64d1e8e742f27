//! Reading a course, and refusing one that cannot be played.

use std::ops::RangeInclusive;
use std::path::Path;

use gameplay_core::files::{self, FileError};
use player_fsm::ledge_core::Polyline;

use crate::course::{Course, Keyframe, MOST_TRIANGLES, Motion, Player, Shape, Solid};

const MOST_BYTES: usize = 256 << 20;
const HZ: RangeInclusive<f64> = 1.0..=2000.0;
const SECONDS: RangeInclusive<f64> = 0.001..=86_400.0;
const SIZE: RangeInclusive<f32> = 0.001..=10_000.0;
/// Beyond this, single precision is coarser than the gap that the body keeps from walls.
const PLACE: RangeInclusive<f32> = -20_000.0..=20_000.0;
const ANGLE: RangeInclusive<f32> = -100_000.0..=100_000.0;
const SPEED: RangeInclusive<f32> = -1000.0..=1000.0;
const FACTOR: RangeInclusive<f32> = 0.0..=100.0;
const MASS: RangeInclusive<f32> = 0.001..=1e6;
const TIME: RangeInclusive<f64> = -86_400.0..=86_400.0;

/// The course's name for each setting that it can give.
const PLAYER_FIELDS: [(&str, &str, &str); 10] = [
    ("height", "body", "height"),
    ("radius", "body", "radius"),
    ("step_height", "body", "step_height"),
    ("reach", "hang", "reach"),
    ("speed", "walk", "speed"),
    ("shimmy_speed", "hang", "shimmy_speed"),
    ("jump_height", "jump", "height"),
    ("gravity", "air", "gravity"),
    ("max_slope", "walk", "max_slope"),
    ("climb_seconds", "climb", "seconds"),
];

type Checked = Result<(), FileError>;

impl Course {
    /// Reads the course file at `path`.
    ///
    /// # Errors
    /// Its first fault, with the field.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let text = files::read(path, MOST_BYTES)?;
        let course: Self = files::from_versioned_json(&text)?;
        files::check_format(&course.format)?;
        within("hz", course.hz, &HZ)?;
        within("seconds", course.seconds, &SECONDS)?;
        let triangles: usize =
            course.solids.iter().flat_map(|it| &it.triangles).map(Vec::len).sum();
        if triangles > MOST_TRIANGLES {
            let reason =
                format!("they have {triangles} triangles, but may have at most {MOST_TRIANGLES}");
            return Err(FileError::in_field("solids", reason));
        }
        course.player.check().map_err(|error| under("player", error))?;
        for (index, solid) in course.solids.iter().enumerate() {
            solid.check().map_err(|error| under(&format!("solids[{index}]"), error))?;
        }
        let mut earliest = *TIME.start();
        for (index, keyframe) in course.input.iter().enumerate() {
            keyframe.check(earliest).map_err(|error| under(&format!("input[{index}]"), error))?;
            earliest = keyframe.t;
        }
        Ok(course)
    }
}

impl Player {
    fn check(&self) -> Checked {
        all_within("feet", self.feet, &PLACE)?;
        within("yaw", self.yaw, &ANGLE)?;
        all_within("goal", self.goal.unwrap_or_default(), &PLACE)?;
        if self.lane.is_some_and(|[x, z]| !x.hypot(z).is_normal()) {
            return Err(FileError::in_field("lane", "it is no direction"));
        }
        let settings = self.settings();
        for error in settings.errors() {
            let field =
                PLAYER_FIELDS.iter().find(|field| (field.1, field.2) == (error.group, error.name));
            within(
                field.map_or(error.name, |field| field.0),
                error.value,
                &(error.least..=error.most),
            )?;
        }
        let height = settings.body.height;
        if let Some(radius) = self.radius.filter(|&radius| radius > height / 2.0) {
            return Err(FileError::in_field(
                "radius",
                format_args!("it is {radius}, but must be at most half of the height of {height}"),
            ));
        }
        if let Some(step) = self.step_height.filter(|&step| step >= height) {
            return Err(FileError::in_field(
                "step_height",
                format_args!("it is {step}, but must be under the height of {height}"),
            ));
        }
        Ok(())
    }
}

impl Solid {
    fn check(&self) -> Checked {
        all_within("at", self.at, &PLACE)?;
        all_within("turn", self.turn, &ANGLE)?;
        self.motion.iter().try_for_each(Motion::check).map_err(|error| under("motion", error))?;
        self.check_marks()?;
        let (is_mesh, is_line) = (self.shape == Shape::Triangles, self.shape.is_line());
        let fields = [
            ("size", self.size.is_some(), !is_mesh && !is_line),
            ("vertices", self.vertices.is_some(), is_mesh || is_line),
            ("triangles", self.triangles.is_some(), is_mesh),
        ];
        if let Some(&(field, is_given, _)) =
            fields.iter().find(|(_, is_given, is_needed)| is_given != is_needed)
        {
            let reason = if is_given {
                "this shape takes none"
            } else {
                "it is missing, and this shape needs it"
            };
            return Err(FileError::in_field(field, reason));
        }
        self.size.map_or_else(|| self.check_mesh(), |size| self.check_size(size))
    }

    fn check_marks(&self) -> Checked {
        for (field, factor) in [
            ("grip", self.grip),
            ("speed_factor", self.speed_factor),
            ("gravity_factor", self.gravity_factor),
        ] {
            within(field, factor.unwrap_or(1.0), &FACTOR)?;
        }
        within("mass", self.mass.unwrap_or(1.0), &MASS)?;
        all_within("flow", self.flow.unwrap_or_default(), &SPEED)?;
        let is_hollow = self.mesh || self.vertices.is_some();
        let faults = [
            (
                "shape",
                self.is_volume() && is_hollow,
                "a volume needs a shape with an inside, which a mesh or a line has not",
            ),
            (
                "mass",
                self.mass.is_some() && (self.motion.is_some() || self.is_volume() || is_hollow),
                "a loose body can have no motion, and be no volume, mesh or line",
            ),
            (
                "gravity_factor",
                self.gravity_factor.is_some() && self.gravity.is_none(),
                "it needs a `gravity`",
            ),
            ("pushable", self.pushable && self.mass.is_none(), "it needs a `mass`"),
            ("monkey_bars", self.monkey_bars && self.pushable, "it is a block to push already"),
            ("climbable", self.climbable && self.ladder, "it is a ladder already"),
            (
                "pole",
                self.pole && (self.ladder || self.climbable),
                "it is a ladder or a climbable wall already",
            ),
        ];
        faults
            .into_iter()
            .find(|fault| fault.1)
            .map_or(Ok(()), |(field, _, reason)| Err(FileError::in_field(field, reason)))
    }

    fn check_mesh(&self) -> Checked {
        let (vertices, triangles) = self.mesh();
        for (index, point) in vertices.iter().enumerate() {
            all_within("", *point, &PLACE)
                .map_err(|it| FileError::in_field(format!("vertices[{index}]"), it.reason))?;
        }
        for (index, triangle) in triangles.iter().enumerate() {
            if let Some(corner) = triangle.iter().find(|&&corner| corner as usize >= vertices.len())
            {
                let reason = format!(
                    "it names vertex {corner}, but there are {}, counted from 0",
                    vertices.len()
                );
                return Err(FileError::in_field(format!("triangles[{index}]"), reason));
            }
        }
        let hangs =
            matches!(vertices, [a, b] if (a[0] - b[0]).hypot(a[2] - b[2]) < 1e-3 && a[1] > b[1]);
        if self.shape == Shape::Rope && !hangs {
            return Err(FileError::in_field(
                "vertices",
                "a rope needs two: its anchor, and its end straight below that",
            ));
        }
        if self.shape.is_line() {
            at_most("vertices", vertices.len(), Polyline::MOST_POINTS)?;
            if vertices.windows(2).all(|pair| pair[0] == pair[1]) {
                return Err(FileError::in_field("vertices", "a line needs two that differ"));
            }
        } else if triangles.is_empty() {
            return Err(FileError::in_field(
                "triangles",
                "it is empty, and a mesh needs at least one",
            ));
        }
        Ok(())
    }

    fn check_size(&self, size @ [x, y, z]: [f32; 3]) -> Checked {
        all_within("size", size, &SIZE)?;
        let differ = |a: f32, b: f32| (a - b).abs() > 1e-4 * a;
        let fault = match self.shape {
            Shape::Sphere if differ(x, y) || differ(x, z) => {
                Some(("size", "a sphere must be the same size on every axis"))
            }
            Shape::Cylinder | Shape::Capsule if differ(x, z) => {
                Some(("size", "a round solid must be the same size on X and Z"))
            }
            Shape::Capsule if y < x && differ(x, y) => {
                Some(("size", "a capsule must be at least as tall as it is wide"))
            }
            Shape::Sphere | Shape::Cylinder | Shape::Capsule if self.mesh => {
                Some(("mesh", "only a box can be built as a mesh"))
            }
            _ => None,
        };
        fault.map_or(Ok(()), |(field, reason)| Err(FileError::in_field(field, reason)))
    }
}

impl Motion {
    fn check(&self) -> Checked {
        all_within("velocity", self.velocity, &SPEED)?;
        all_within("sway", self.sway, &PLACE)?;
        within("period", self.period, &SECONDS)?;
        within("spin", self.spin as f32, &ANGLE)?;
        within("start", self.start, &TIME)?;
        within("ease", self.ease, &(0.0..=*TIME.end()))
    }
}

impl Keyframe {
    fn check(&self, earliest: f64) -> Checked {
        within("t", self.t, &TIME)?;
        if self.t < earliest {
            let reason = format!(
                "it is {}, but the keyframe before is at {earliest}; they must be in order of time",
                self.t
            );
            return Err(FileError::in_field("t", reason));
        }
        // The slack allows for a diagonal written with two decimals.
        if let Some(length) = self.movement.map(|[x, z]| x.hypot(z)).filter(|&length| length > 1.01)
        {
            return Err(FileError::in_field(
                "move",
                format_args!("its length is {length}, but must be at most 1"),
            ));
        }
        within("ascend", self.ascend.unwrap_or(0.0), &(-1.0..=1.0))?;
        within("shimmy", self.shimmy.unwrap_or(0.0), &(-1.0..=1.0))
    }
}

fn within<T: PartialOrd + std::fmt::Display>(
    field: &str,
    value: T,
    range: &RangeInclusive<T>,
) -> Checked {
    if range.contains(&value) {
        return Ok(());
    }
    Err(FileError::in_field(
        field,
        format_args!("it is {value}, but must be from {} to {}", range.start(), range.end()),
    ))
}

fn all_within(field: &str, values: [f32; 3], range: &RangeInclusive<f32>) -> Checked {
    values.into_iter().try_for_each(|value| within(field, value, range))
}

fn at_most(field: &str, count: usize, most: usize) -> Checked {
    if count <= most {
        return Ok(());
    }
    Err(FileError::in_field(
        field,
        format_args!("it has {count} entries, but may have at most {most}"),
    ))
}

fn under(parent: &str, error: FileError) -> FileError {
    FileError::in_field(format!("{parent}.{}", error.field.unwrap_or_default()), error.reason)
}
