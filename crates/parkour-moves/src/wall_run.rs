//! A run along any wall.

use std::f32::consts::{PI, TAU};

use player_fsm::glam::{Vec3, vec3};
use player_fsm::ledge_core::{BodyKind, ColliderId, Hit, Objection, Refusal};
use player_fsm::*;
use serde::{Deserialize, Serialize};

/// The stick must point at the wall by at least this many degrees. Pulled this many degrees away, it ends the run.
const LEAST_ANGLE: f32 = 3.0;
const PULL_ANGLE: f32 = 30.0;
/// The sine of the most that a wall may lean, and the cosine of the sharpest bend that is followed.
const LEAN_SINE: f32 = 0.26;
const BEND_COSINE: f32 = 0.8;
/// How fast, per second, the body closes on the wall and comes to its speed.
const SETTLE_RATE: f32 = 12.0;
/// A step that gets less than this share of its way has met an obstacle.
const BLOCKED_SHARE: f32 = 0.5;
/// How long a leap cannot be steered back, in seconds.
const LEAP_SECONDS: f32 = 0.15;
/// A wall is followed back to an earlier run in steps of this many body radii, and in no more than so many.
const TRACING: (f32, f32) = (1.6, 32.0);
/// A follower means to meet the wall this many of its heights past the edge.
const FOLLOWER_LEAD: f32 = 1.4;
/// The figure takes two steps in this many seconds, and passes a foot by this far, for a body 1.8 m tall.
const STRIDE_SECONDS: f32 = 0.52;
const STANCE: f32 = 0.8;
/// The heights at which a wall is felt, as shares of the body's.
const HIPS: f32 = 0.45;
const SHOULDERS: f32 = 0.85;

move_settings! {
    /// A run along any wall that a running jump meets at a slant.
    pub struct WallRun as "wall_run" {
        /// Whether the character runs on walls.
        enabled: bool = false;
        /// The longest that one run lasts.
        seconds: f32 = 1.1, 0.05, 60.0, "s";
        /// The share of the running speed that it needs to begin.
        least_pace: f32 = 0.68, 0.0, 1.0, "ratio";
        /// The most that the stick may point into the wall. Any more is a jump at it.
        max_angle: f32 = 50.0, 5.0, 80.0, "°";
        /// How fast it rises at first.
        rising_speed: f32 = 2.0, 0.0, 100.0, "m/s";
        /// The gravity on the wall.
        gravity: f32 = 5.0, 0.0, 1000.0, "m/s²";
        /// How high a leap off the wall goes.
        leap_height: f32 = 1.0, 0.0, 100.0, "m";
        /// How fast it goes away from the wall.
        leap_speed: f32 = 4.0, 0.0, 100.0, "m/s";
        /// The most runs between two landings. Each needs another wall.
        count: u8 = 4, 1.0, 255.0, "number";
    }
}

/// What a run remembers.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Run {
    /// The level way out from the wall.
    normal: Vec3,
    /// Its own velocity on the wall.
    velocity: Vec3,
    /// The latest point of this wall and that of the one before, each in its collider's space.
    walls: [(ColliderId, Vec3); 2],
    /// How many runs there have been since the last landing.
    count: u8,
}

impl WallRun {
    /// The character is too slow.
    pub const TOO_SLOW: Objection =
        Objection("it goes at {measured} m/s; a wall run needs {allowed} m/s");
    /// It comes at the wall too squarely.
    pub const HEAD_ON: Objection =
        Objection("it heads {measured}° into the wall; a wall run allows {allowed}°");
    /// It has run on this wall already.
    pub const SAME_WALL: Objection = Objection("it has run on this wall since it last landed");
    /// It has had all its runs.
    pub const SPENT: Objection =
        Objection("it has had its {allowed} wall runs since it last landed");

    /// Begins on a wall that is at hand. The `last` run is one since the last landing.
    fn begin(&self, now: &Situation, last: Option<&Run>) -> Option<Start<Run>> {
        let is_flying = matches!(now.state, State::Jump | State::Fall | State::Spin);
        let stick = now.input.movement.try_normalize().filter(|_| is_flying)?;
        let left = now.probes.up().cross(stick);
        let wall = [left, -left].into_iter().find_map(|side| {
            let touched = now.probes.wall(now.feet, side)?;
            let wall =
                face(now, -touched.normal, SHOULDERS).and(face(now, -touched.normal, HIPS))?;
            (angle_into(&wall, stick) > LEAST_ANGLE).then_some(wall)
        })?;
        let velocity = now.velocity_against(&wall.surface);
        now.accept(self.judge(now, &wall, velocity, last))?;
        let place = (wall.surface.collider, now.local_to(&wall.surface, wall.point));
        let rising = velocity.dot(now.probes.up()).max(self.rising_speed);
        let run = Run {
            normal: wall.normal,
            velocity: now.probes.horizontal(velocity) + now.probes.up() * rising,
            walls: [place, last.map_or(place, |it| it.walls[0])],
            count: last.map_or(1, |it| it.count.saturating_add(1)),
        };
        Some(Start::new(run).holding(&wall.surface))
    }

    fn judge(
        &self,
        now: &Situation,
        wall: &Hit,
        velocity: Vec3,
        last: Option<&Run>,
    ) -> Result<(), Refusal> {
        let (way, speed) = now.probes.horizontal(velocity).normalize_and_length();
        let angle = angle_into(wall, now.input.movement).max(angle_into(wall, way));
        let least = self.least_pace * now.tuning.run_speed();
        match last {
            _ if now.has_full_hands() => Err(Refusal::HandsFull),
            _ if angle > self.max_angle => Err(Self::HEAD_ON.raise(angle, self.max_angle)),
            _ if way.dot(now.input.movement) <= 0.0 => Err(Self::TOO_SLOW.raise(0.0, least)),
            _ if speed < least => Err(Self::TOO_SLOW.raise(speed, least)),
            Some(last) if last.count >= self.count => {
                Err(Self::SPENT.raise(0.0, self.count.into()))
            }
            Some(last) if last.walls.iter().any(|it| goes_back_to(now, wall, it)) => {
                Err(Self::SAME_WALL.raise(0.0, 0.0))
            }
            _ => Ok(()),
        }
    }

    /// The velocity for the coming step, along a wall with this `normal`.
    fn next_velocity(&self, now: &Situation, Run { normal, velocity, .. }: &Run) -> Vec3 {
        let (up, rising) = (now.probes.up(), velocity.dot(now.probes.up()));
        let (along, speed) =
            now.probes.horizontal(*velocity).reject_from_normalized(*normal).normalize_and_length();
        let speed = speed + (now.tuning.run_speed() - speed) * (SETTLE_RATE * now.dt).min(1.0);
        // A jump that meets the wall early rises no higher for that.
        let rising = match rising > self.rising_speed {
            true => {
                (rising - now.gravity() * now.dt).max(self.rising_speed - self.gravity * now.dt)
            }
            false => rising - self.gravity * now.dt,
        };
        along * speed + up * rising
    }
}

/// The upright scenery that is within an arm's length `toward` a direction, at a `height`. Its normal is level.
fn face(now: &Situation, toward: Vec3, height: f32) -> Option<Hit> {
    let (probes, body) = (&now.probes, now.probes.body());
    let origin = now.feet + probes.up() * body.crown * height;
    let mut hit =
        probes.solid_ray(origin, probes.horizontal(toward).try_normalize()?, 2.2 * body.radius)?;
    let is_wall = hit.normal.dot(probes.up()).abs() < LEAN_SINE
        && matches!(hit.surface.body_kind, BodyKind::Fixed | BodyKind::Kinematic);
    hit.normal = probes.horizontal(hit.normal).try_normalize()?;
    is_wall.then_some(hit)
}

/// The degrees by which a level `way` points into a `wall`.
fn angle_into(wall: &Hit, way: Vec3) -> f32 {
    math::asin((-way.normalize_or_zero().dot(wall.normal)).clamp(-1.0, 1.0)).to_degrees()
}

/// Whether a `wall` goes on unbroken to the place of an earlier run. Colliders cannot tell, since a wall may be many and a level one.
fn goes_back_to(now: &Situation, wall: &Hit, &(collider, local): &(ColliderId, Vec3)) -> bool {
    let Some(state) = now.probes.collider_state(collider) else { return false };
    let (earlier, spacing) = (state.pose.to_world(local), TRACING.0 * now.probes.body().radius);
    let steps = (earlier.distance(wall.point) / spacing).ceil().clamp(1.0, TRACING.1);
    (0..steps as u8).all(|step| {
        let before = wall.point.lerp(earlier, f32::from(step) / steps) + wall.normal * spacing;
        // A ray may fall into a seam.
        let ball = ledge_core::Capsule::sphere(before, spacing / 4.0);
        now.probes.solid_cast(ball, -wall.normal, 1.6 * spacing).is_some()
    })
}

impl Move for WallRun {
    type Memory = Run;

    fn check(&self, now: &Situation) -> Option<Start<Run>> {
        self.begin(now, None)
    }

    fn is_remembered(&self) -> bool {
        true
    }

    fn check_again(&self, last: &Run, _: f32, now: &Situation) -> Option<Start<Run>> {
        self.begin(now, Some(last))
    }

    fn step(&self, run: &mut Run, motor: &mut Motor) -> Outcome {
        let now = motor.now();
        let (up, dt, is_leaping) =
            (now.probes.up(), now.dt, now.jump_pressed && motor.seconds() > 0.0);
        let wall =
            face(&now, -run.normal, HIPS).filter(|it| it.normal.dot(run.normal) > BEND_COSINE);
        // The whole body feels a wall where a ray finds a seam or a groove.
        let has_wall = wall.is_some() || now.probes.wall(now.feet, -run.normal).is_some();
        let is_left = now.presses().release
            || now.has_full_hands()
            || now.input.movement.dot(run.normal) > math::sin(PULL_ANGLE.to_radians())
            || now.input.movement.normalize_or_zero().dot(now.heading) < -0.5
                && motor.seconds() > 0.0;
        let spare = wall.map_or(0.0, |it| {
            it.distance - now.probes.body().radius - 2.0 * now.probes.body().margin()
        });
        run.normal = wall.map_or(run.normal, |it| it.normal);
        run.velocity = self.next_velocity(&now, run);
        if is_leaping {
            motor.set_velocity(run.velocity + run.normal * self.leap_speed);
            motor.lock_steering(LEAP_SECONDS);
            return motor.jump(self.leap_height);
        }
        if !has_wall || is_left || motor.seconds() + dt / 2.0 > self.seconds {
            motor.set_velocity(run.velocity);
            return Outcome::Finished;
        }
        if let Some(wall) = wall {
            motor.hold_on(&wall.surface);
            run.walls[0] = (wall.surface.collider, motor.to_local(wall.point));
        }
        let (start, along) = (motor.now().feet, run.velocity.reject_from_normalized(up));
        motor.face(along);
        match motor.follow(run.velocity - run.normal * spare.max(0.0) * SETTLE_RATE.min(dt.recip()))
        {
            Outcome::Continued
                if (motor.now().feet - start).dot(along)
                    < BLOCKED_SHARE * along.length_squared() * dt =>
            {
                Outcome::Finished
            }
            outcome => {
                // A roof may have stopped its rise.
                run.velocity = along + up * motor.now().velocity.dot(up);
                outcome
            }
        }
    }

    fn yields_to(&self, name: &str) -> bool {
        name == "swim"
    }

    fn end_event(&self, _: Option<ReleaseCause>) -> Option<Event> {
        Some(Event::Custom("left_wall"))
    }

    /// It leans out from the wall, and each foot in turn stays on that as the body passes.
    fn pose(&self, run: &Run, now: &Situation) -> MovePose {
        let (body, out) =
            (now.probes.body(), now.probes.up().cross(now.heading).dot(run.normal).signum());
        let wall = face(now, -run.normal, HIPS).map_or(body.radius, |it| it.distance) / body.scale;
        let stance =
            (STANCE * body.scale / (now.velocity.length() * STRIDE_SECONDS)).clamp(0.1, 0.5);
        let phase = |side: f32| (now.seconds() / STRIDE_SECONDS + side / 4.0).rem_euclid(1.0);
        let foot = |side: f32| {
            let swing = ((phase(side) - stance) / (1.0 - stance)).max(0.0);
            let (lift, ahead) = (
                math::sin(PI * swing),
                if swing > 0.0 {
                    -0.5 * math::cos(PI * swing) - 0.3 * math::sin(TAU * swing)
                } else {
                    0.5 - phase(side) / stance
                },
            );
            // The foot that is nearer to the wall lands higher on it.
            Some(now.at(vec3(
                out * (0.08 - wall + 0.2 * lift),
                0.24 - 0.1 * side * out + 0.28 * lift,
                ahead * STANCE - 0.05,
            )))
        };
        let hand = |side: f32| {
            let ahead = -math::cos(TAU * phase(side) + 0.6);
            Some(now.at(vec3(
                0.3 * out + 0.27 * side,
                1.08 + 0.12 * ahead - 0.08 * side * out,
                0.2 + 0.28 * ahead,
            )))
        };
        MovePose {
            like: Some(State::Fall),
            hips: Some(now.at(vec3(0.13 * out, 0.9, 0.0))),
            spine: Some(now.at(vec3(0.33 * out, 1.0, 0.28)) - now.feet),
            hands: [hand(1.0), hand(-1.0)],
            feet: [foot(1.0), foot(-1.0)],
            camera: CameraHint {
                facing: Some(now.heading - run.normal * 0.2),
                offset: run.normal * body.radius * 2.0,
            },
            ..MovePose::default()
        }
    }

    fn clip(&self) -> Option<&str> {
        Some("Wall Run")
    }

    fn objections(&self) -> &[Objection] {
        &[Self::TOO_SLOW, Self::HEAD_ON, Self::SAME_WALL, Self::SPENT]
    }

    fn routing(&self) -> Option<&dyn Routing> {
        Some(self)
    }
}

impl Routing for WallRun {
    /// It is worth trying where a wall goes on beside a drop.
    fn suggest(&self, edge: &Edge) -> Option<Suggestion> {
        let (probes, body) = (&edge.probes, edge.tuning.body());
        let (lead, left) = (FOLLOWER_LEAD * body.crown, probes.up().cross(edge.way));
        let ahead = edge.feet + edge.way * lead + probes.up() * body.crown;
        let wall = [left, -left]
            .into_iter()
            .filter(|_| !edge.is_at_wall)
            .find_map(|side| probes.solid_ray(ahead, side, lead).filter(|it| it.distance > 0.0))?;
        let normal = probes.horizontal(wall.normal).try_normalize()?;
        let (along, aside) = (
            edge.way.reject_from_normalized(normal).try_normalize()?,
            (edge.feet - wall.point).dot(normal),
        );
        let start = edge.feet + normal * (2.5 * body.radius - aside);
        let longest = lead + edge.tuning.run_speed() * (self.seconds + edge.tuning.jump_seconds());
        (edge.faces(along) && aside < 0.7 * lead).then(|| Suggestion {
            way: (along * lead - normal * (aside - body.radius).max(body.radius)).normalize(),
            landing: [start + along * lead, start + along * longest],
            rise: edge.tuning.highest_lip(),
        })
    }

    fn steer(&self, passage: &Passage) -> Option<Input> {
        let (seconds, (way, far)) = (passage.seconds?, passage.ahead());
        let (along, speed) =
            passage.velocity.reject_from_normalized(passage.up).normalize_and_length();
        let glide = passage.flight_seconds(passage.velocity.dot(passage.up)).unwrap_or(0.0) * speed;
        let mut input = Input::moving(along);
        input.run = true;
        input.release =
            far < (glide / 2.0).max(passage.tuning.body().radius) || way.dot(along) < 0.0;
        input.jump = seconds > 0.9 * self.seconds && far > glide;
        Some(input)
    }
}

#[cfg(test)]
mod tests {
    use crate::stage::*;

    /// It has a face at x = 0.
    const WALL: Block = [[0.0, -1.0, -20.0], [1.0, 40.0, 60.0]];

    fn leaping(hz: f32, degrees: f32, blocks: &[Block]) -> Stage {
        let mut stage = Stage::new(hz, running(degrees).movement * -6.0 - Vec3::X * 0.3, blocks);
        stage.input = running(degrees);
        stage.run(0.55);
        stage.input.jump = true;
        stage
    }

    #[rstest]
    fn it_runs_its_time_along_a_wall_of_pieces(
        #[values(30.0, 60.0, 120.0)] hz: f32,
        #[values(10.0, 40.0)] degrees: f32,
    ) {
        let pieces = (0..20u8)
            .map(f32::from)
            .map(|z| [[0.0, -9.0, z * 2.0 - 9.0], [1.0, 9.0, z * 2.0 - 7.02]]);
        let mut stage = leaping(
            hz,
            degrees,
            &Vec::from_iter(pieces.chain([[[-9.0, -1.0, -9.0], [0.0, 0.0, -1.0]]])),
        );
        stage.until(|it| it.name() == "wall_run");
        let start = stage.feet().z;
        near(stage.until(|it| it.name() != "wall_run"), 1.1, 1.5 / hz);
        near(stage.feet().z - start, 1.1 * RUN, 0.4);
        stage.run(1.0);
        assert_eq!(stage.count("wall_run"), 1);
    }

    #[test]
    fn a_wall_gives_one_run_between_landings_however_it_is_left() {
        let mut stage = leaping(60.0, 20.0, &[FLOOR, WALL]);
        stage.until(|it| it.name() == "wall_run");
        stage.input.jump = false;
        stage.run(0.3);
        stage.press(|it| it.jump = true);
        stage.until(|it| it.refusal() == "it has run on this wall since it last landed");
        stage.until(Stage::is_grounded);
        assert_eq!(stage.count("wall_run"), 1);
        stage.input.jump = true;
        stage.until(|it| it.name() == "wall_run");
    }

    /// Between two walls it could otherwise climb for ever.
    #[rstest]
    #[case::whole(vec![WALL], 2)]
    #[case::broken(vec![[[0.0, -1.0, -20.0], [1.0, 40.0, 4.0]], [[0.0, -1.0, 6.0], [1.0, 40.0, 60.0]]], 3)]
    fn each_wall_of_an_alley_gives_one_run(#[case] mut blocks: Vec<Block>, #[case] runs: usize) {
        blocks.extend([FLOOR, [[-3.0, -1.0, 0.0], [-2.0, 40.0, 60.0]]]);
        let mut stage = leaping(60.0, 15.0, &blocks);
        stage.until(|it| it.name() == "wall_run");
        for side in [-1.0, 1.0, -1.0, 1.0] {
            stage.input.jump = false;
            stage.run(0.2);
            stage.input = running(side * 20.0);
            stage.input.jump = stage.name() == "wall_run";
            stage.run(0.45);
        }
        assert_eq!(stage.count("wall_run"), runs, "{:?}", stage.moves);
    }

    #[test]
    fn a_jump_at_a_wall_is_no_run() {
        let mut stage = leaping(60.0, 60.0, &[FLOOR, WALL]);
        stage.until(|it| it.refusal() == "it heads 60° into the wall; a wall run allows 50°");
        stage.until(Stage::is_grounded);
        assert_eq!(stage.count("wall_run"), 0);
    }

    #[test]
    fn it_catches_a_lip_that_lies_across_its_way() {
        let mut stage = leaping(60.0, 15.0, &[FLOOR, WALL, [[-9.0, 0.0, 4.0], [0.0, 2.6, 9.0]]]);
        stage.until(|it| it.name() == "hang");
        assert_eq!(stage.count("wall_run"), 1);
    }
}
