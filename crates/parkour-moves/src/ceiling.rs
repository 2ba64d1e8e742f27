//! Hand over hand under monkey bars.

use player_fsm::glam::{Quat, Vec3, vec3};
use player_fsm::ledge_core::{Capsule, Hit, Probes, Refusal, Tag};
use player_fsm::*;
use serde::{Deserialize, Serialize};

/// The cosine of the steepest underside that is held.
const SLOPE_COSINE: f32 = 0.85;
/// How fast, per second, the body comes to its height and its speed.
const SETTLE_RATE: f32 = 12.0;
/// How fast it turns, in radians per second.
const TURN_SPEED: f32 = 5.0;
/// At an edge it tries these turns, in degrees, and so goes on along that.
const TURNS: [f32; 5] = [0.0, 35.0, -35.0, 65.0, -65.0];
/// For a body 1.8 m tall: how far a hand is to the side, how far ahead it takes hold, and how far it dips on its way.
const HAND_ASIDE: f32 = 0.17;
const HAND_LEAD: f32 = 0.36;
const HAND_DIP: f32 = 0.14;
/// A hand moves once it is this far from its place, and takes this many seconds.
const HAND_SLACK: f32 = 0.2;
const HAND_SECONDS: f32 = 0.3;
/// A follower looks no further along the bars than this many of its radii.
const FOLLOWER_RANGE: u8 = 54;
/// It looks along them at these turns from its way, in degrees.
const FOLLOWER_TURNS: [f32; 5] = [0.0, 10.0, -10.0, 20.0, -20.0];

move_settings! {
    /// Hand over hand under a surface with the tag `bars`, which is caught by jumping up to it.
    pub struct Ceiling as "ceiling" {
        /// Whether the character takes hold of such surfaces.
        enabled: bool = true;
        /// How fast it goes.
        speed: f32 = 1.5, 0.0, 100.0, "m/s";
        /// How far under the bars the crown hangs.
        gap: f32 = 0.25, 0.03, 10.0, "m";
        /// From how much further below it takes hold.
        reach: f32 = 0.15, 0.0, 10.0, "m";
        /// How long after it has let go it takes hold again, with no landing between.
        again_seconds: f32 = 0.5, 0.0, 10.0, "s";
    }
}

/// What the hands remember. Places are measured from the point above the crown, so they pass from one collider to the next.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Hands {
    places: [Vec3; 2],
    /// The hand that has moved last, and how far it has got from 0 to 1.
    moving: u8,
    progress: f32,
}

impl Ceiling {
    /// The word that marks a surface as bars.
    pub const TAG: &str = "bars";

    /// The bars that are at most `range` above the crown of a body at `feet`. The distance is from the crown.
    fn above(probes: &Probes, feet: Vec3, range: f32) -> Option<Hit> {
        let (up, body) = (probes.up(), probes.body());
        let (head, is_bars) = (feet + up * (body.crown - body.radius), |it: &Hit| {
            it.surface.tag == Tag::named(Self::TAG)
        });
        let mut hit = match probes.solid_ray(head, up, body.radius + range) {
            Some(hit) => Some(hit).filter(|it| -it.normal.dot(up) > SLOPE_COSINE),
            // Real bars have gaps between them.
            None => probes
                .solid_cast(Capsule::sphere(head, body.radius * 0.7), up, body.radius * 0.3 + range)
                .filter(|it| it.normal.dot(up) < 0.0),
        }
        .filter(is_bars)?;
        hit.distance = (hit.point - feet).dot(up) - body.crown;
        Some(hit)
    }

    /// The nearest to a `wanted` velocity that stays under the bars.
    fn kept_under(&self, now: &Situation, wanted: Vec3) -> Vec3 {
        let (way, speed) = wanted.normalize_and_length();
        let foresight = now.probes.body().radius + speed * now.dt;
        let turned = TURNS
            .into_iter()
            .filter(|_| speed > 0.0)
            .map(|it| Quat::from_axis_angle(now.probes.up(), it.to_radians()) * way);
        let mut open = turned.filter(|&it| {
            Self::above(&now.probes, now.feet + it * foresight, self.range(&now.probes)).is_some()
        });
        open.next().map_or(Vec3::ZERO, |it| it * it.dot(wanted))
    }

    /// How far above the crown bars are felt for, once they are held.
    fn range(&self, probes: &Probes) -> f32 {
        self.gap + self.reach + probes.body().radius
    }
}

impl Hands {
    /// Where a `hand` belongs, for a body that goes at this share of its `pace`.
    fn home(now: &Situation, hand: u8, pace: Vec3) -> Vec3 {
        now.at(Vec3::X * if hand == 0 { HAND_ASIDE } else { -HAND_ASIDE }) - now.feet
            + pace * HAND_LEAD * now.probes.body().scale
    }

    /// Leaves the hands behind by the body's `travel`, and brings one on.
    fn advance(&mut self, now: &Situation, travel: Vec3, pace: Vec3) {
        self.places = self.places.map(|it| it - travel);
        let left = (1.0 - self.progress) * HAND_SECONDS;
        if left > 0.0 {
            let place = &mut self.places[usize::from(self.moving & 1)];
            *place = place.lerp(Self::home(now, self.moving, pace), (now.dt / left).min(1.0));
            self.progress = (self.progress + now.dt / HAND_SECONDS).min(1.0);
            return;
        }
        let off = |hand: u8| self.places[usize::from(hand)].distance(Self::home(now, hand, pace));
        let hand = u8::from(off(1) > off(0));
        if off(hand) > HAND_SLACK * now.probes.body().scale {
            (self.moving, self.progress) = (hand, 0.0);
        }
    }
}

impl Move for Ceiling {
    type Memory = Hands;

    fn check(&self, now: &Situation) -> Option<Start<Hands>> {
        let is_flying = matches!(now.state, State::Jump | State::Fall | State::Spin | State::Glide);
        let bars =
            is_flying.then(|| Self::above(&now.probes, now.feet, self.gap + self.reach))??;
        now.accept(if now.has_full_hands() { Err(Refusal::HandsFull) } else { Ok(()) })?;
        let places = [0, 1].map(|hand| Hands::home(now, hand, Vec3::ZERO));
        Some(Start::new(Hands { places, moving: 0, progress: 1.0 }).holding(&bars.surface))
    }

    fn is_remembered(&self) -> bool {
        true
    }

    fn check_again(&self, _: &Hands, seconds: f32, now: &Situation) -> Option<Start<Hands>> {
        (seconds > self.again_seconds).then(|| self.check(now))?
    }

    fn step(&self, hands: &mut Hands, motor: &mut Motor) -> Outcome {
        let now = motor.now();
        let Situation { feet, dt, input: &input, .. } = now;
        let is_left = now.presses().release
            || now.has_full_hands()
            || (now.jump_pressed && motor.seconds() > 0.0);
        let Some(bars) =
            Self::above(&now.probes, feet, self.range(&now.probes)).filter(|_| !is_left)
        else {
            return Outcome::Finished;
        };
        let (up, share) = (now.probes.up(), (SETTLE_RATE * dt).min(1.0));
        let level = now.probes.horizontal(now.velocity).clamp_length_max(2.0 * self.speed);
        let level = self
            .kept_under(&now, level.move_towards(input.movement * self.speed, self.speed * share));
        motor.hold_on(&bars.surface);
        motor.turn_toward(input.face.unwrap_or(input.movement), TURN_SPEED * dt);
        let outcome = motor.follow(level + up * (bars.distance - self.gap) * share / dt);
        let now = motor.now();
        let travel = now.probes.horizontal(now.feet - feet);
        hands.advance(
            &now,
            travel,
            (travel / dt / self.speed.max(f32::EPSILON)).clamp_length_max(1.0),
        );
        outcome
    }

    fn yields_to(&self, name: &str) -> bool {
        name == "swim"
    }

    fn end_event(&self, _: Option<ReleaseCause>) -> Option<Event> {
        Some(Event::Custom("left_bars"))
    }

    /// The body swings under the hand that holds, and the other leg kicks to balance that.
    fn pose(&self, hands: &Hands, now: &Situation) -> MovePose {
        let (up, body) = (now.probes.up(), now.probes.body());
        let lift = math::sin(hands.progress * std::f32::consts::PI);
        let side = if hands.moving == 0 { lift } else { -lift };
        let hand = |hand: u8| {
            let feet = now.feet + hands.places[usize::from(hand)];
            let gap = Self::above(&now.probes, feet, self.range(&now.probes))
                .map_or(self.gap, |it| it.distance);
            Some(
                feet + up
                    * (body.crown + gap
                        - HAND_DIP * body.scale * lift * f32::from(hand == hands.moving)),
            )
        };
        MovePose {
            like: Some(State::Fall),
            grip: Grip::Round(up.cross(now.heading)),
            hands: [hand(0), hand(1)],
            hips: Some(now.at(vec3(-0.07 * side, 0.8, 0.0))),
            spine: Some(now.at(vec3(0.0, 1.0, -0.06)) - now.feet),
            feet: [
                Some(now.at(vec3(0.08 - 0.1 * side, 0.06, -0.1 - 0.22 * side))),
                Some(now.at(vec3(-0.08 - 0.1 * side, 0.05, -0.06 + 0.22 * side))),
            ],
            camera: CameraHint { facing: None, offset: -up * body.radius },
            ..MovePose::default()
        }
    }

    fn clip(&self) -> Option<&str> {
        Some("Monkey Bars")
    }

    fn routing(&self) -> Option<&dyn Routing> {
        Some(self)
    }
}

impl Routing for Ceiling {
    /// It is worth trying where bars go on over a drop.
    fn suggest(&self, edge: &Edge) -> Option<Suggestion> {
        let (probes, body) = (&edge.probes, edge.tuning.body());
        let reach = edge.tuning.jump_height() + self.gap + self.reach;
        let along = |from: Vec3, way: Vec3| {
            (0..FOLLOWER_RANGE).map(move |step| from + way * body.radius * f32::from(step))
        };
        let mut near =
            along(edge.feet, edge.way).take(if edge.is_at_wall { 0 } else { 9 }).step_by(2);
        let (first, rise) =
            near.find_map(|it| Some((it, Self::above(probes, it, reach)?.distance - self.gap)))?;
        let run = |degrees: f32| {
            let (way, mut rise) =
                (Quat::from_axis_angle(probes.up(), degrees.to_radians()) * edge.way, rise);
            let under = |feet: &Vec3| {
                Self::above(probes, *feet + probes.up() * rise, self.range(probes))
                    .map(|it| rise += it.distance - self.gap)
                    .is_some()
            };
            let last = along(first, way).take_while(under).last().unwrap_or(first);
            (way, last, rise)
        };
        // Bars seldom run just the way that the walk to the edge has gone.
        let progress = |it: &(Vec3, Vec3, f32)| (it.1 - first).dot(edge.way);
        let (way, last, rise) = FOLLOWER_TURNS.map(run).into_iter().reduce(|best, it| {
            if progress(&it) > progress(&best) + body.radius { it } else { best }
        })?;
        Some(Suggestion {
            way,
            landing: [first + way * body.crown / 2.0, last + way * body.crown / 2.0],
            rise: rise.max(body.step_height),
        })
    }

    fn steer(&self, passage: &Passage) -> Option<Input> {
        let (seconds, (way, far)) = (passage.seconds?, passage.ahead());
        let is_stopped =
            seconds > self.again_seconds && passage.velocity.dot(way) < self.speed / 10.0;
        let mut input = Input::moving(way);
        input.release = far < passage.tuning.body().radius || is_stopped;
        Some(input)
    }
}

#[cfg(test)]
mod tests {
    use super::Ceiling;
    use crate::stage::*;

    fn under(hz: f32, bars: impl IntoIterator<Item = Block>, tag: &str) -> Stage {
        let mut stage = Stage::new(hz, Vec3::ZERO, &[FLOOR]);
        for it in bars {
            stage.add(RigidBodyBuilder::fixed(), it, tag);
        }
        stage.run(0.2);
        stage.input.jump = true;
        stage.run(0.8);
        stage
    }

    #[rstest]
    fn it_crosses_real_rungs_to_the_last_and_drops(#[values(30.0, 60.0, 120.0)] hz: f32) {
        let rungs = (0..=10u8)
            .map(|it| 0.3 * f32::from(it))
            .map(|z| [[-0.6, 2.8, z - 0.02], [0.6, 2.84, z + 0.02]]);
        let mut stage = under(hz, rungs, Ceiling::TAG);
        stage.input.movement = Vec3::Z;
        stage.watch(3.0, |it| near(it.feet().y, 2.8 - 0.25 - 1.8, 0.01));
        near(stage.feet().z, 3.0, 0.3);
        stage.press(|it| it.release = true);
        stage.until(Stage::is_grounded);
        assert_eq!(stage.count("ceiling"), 1);
    }

    #[test]
    fn a_hand_that_holds_does_not_slide() {
        let mut stage = under(60.0, [[[-9.0, 2.8, -9.0], [9.0, 3.0, 9.0]]], Ceiling::TAG);
        let hands = |stage: &Stage| {
            stage.hero.controller.command().unwrap().pose.unwrap().hands.map(Option::unwrap)
        };
        let mut last = hands(&stage);
        stage.input.movement = vec3(0.6, 0.0, 0.8);
        stage.watch(3.0, |it| {
            let (before, now) = (std::mem::replace(&mut last, hands(it)), hands(it));
            assert!(
                (0..2).any(|hand| before[hand].distance(now[hand]) < 1e-3
                    && (now[hand].y - 2.8).abs() < 1e-3),
                "{before:?} {now:?}"
            );
            assert!(now.iter().all(|hand| (*hand - it.feet()).with_y(0.0).length() < 0.55));
        });
        near(stage.velocity().length(), 1.5, 1e-3);
    }

    #[test]
    fn a_plain_roof_is_not_held() {
        assert_eq!(under(60.0, [[[-9.0, 2.8, -9.0], [9.0, 3.0, 9.0]]], "").count("ceiling"), 0);
    }
}
