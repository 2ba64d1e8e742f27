//! Microseconds for a pose of 65 bones, beside the same character's tick on rapier.
//!
//! The last line is `worst N M`: the pose's time over the tick's, with its physics step and without,
//! for the work where each is greatest. An argument picks one work by its name.

#[allow(dead_code, reason = "the tests use more of it")]
#[path = "../tests/figure/rig.rs"]
mod rig;
#[allow(dead_code, reason = "the tests use more of it")]
#[path = "../tests/figure/schemes.rs"]
mod schemes;

use std::sync::Arc;
use std::time::{Duration, Instant};

use player_fsm::{Character, Command, Input, Moment, State, Tuning};
use pose_core::glam::{Quat, Vec3, vec3};
use pose_core::ledge_core::Capsule;
use pose_core::ledge_core::rapier::Sandbox;
use pose_core::ledge_core::rapier::rapier3d::prelude::RigidBodyHandle;
use pose_core::{Action, BodyPart, Clip, Cue, Motion, Poser, Repertoire, Style, Transform};

const DT: f32 = 1.0 / 60.0;
const TICKS: u16 = 120;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Work {
    Standing,
    StandingInAClip,
    Stairs,
    /// A clip moves every bone of its upper body.
    StairsWithAnAction,
    StairsFarAway,
    Hanging,
    Shimmying,
    Climbing,
}

struct Member {
    body: RigidBodyHandle,
    character: Character,
    command: Option<Command>,
    poser: Poser,
}

struct Crowd {
    work: Work,
    scene: Sandbox,
    tuning: Tuning,
    members: Vec<Member>,
}

impl Work {
    fn input(self, tick: u16) -> Input {
        let way = if tick < TICKS / 2 { 1.0 } else { -1.0 };
        let mut input = Input::moving(Vec3::Z * way * f32::from(self.state() == State::Walk));
        input.shimmy = way * f32::from(self == Self::Shimmying);
        input.climb = self == Self::Climbing;
        input
    }

    /// The state that it is in while it is timed.
    fn state(self) -> State {
        match self {
            Self::Standing | Self::StandingInAClip => State::Idle,
            Self::Stairs | Self::StairsWithAnAction | Self::StairsFarAway => State::Walk,
            Self::Hanging | Self::Shimmying => State::Hang,
            Self::Climbing => State::Climb,
        }
    }
}

/// A clip in which every bone turns a little.
fn fidget(seconds: f32, bones: &mut [Transform]) {
    for bone in bones.iter_mut() {
        bone.rotation *= Quat::from_rotation_x(0.05 * seconds.sin());
    }
}

impl Crowd {
    /// Each character has a lane of its own, and has settled in it.
    fn new(work: Work, size: u16) -> Self {
        let mut repertoire = Repertoire::new(rig::USUAL.model().figure());
        if work == Work::StandingInAClip {
            repertoire.set_clip(Motion::Idle, Style::Automatic, 2.0, fidget);
        }
        let mut action = Action::new("fidget", Clip::new(repertoire.figure(), 2.0, fidget));
        (action.part, action.is_looping) = (BodyPart::UpperBody, true);
        let (repertoire, mut scene) = (Arc::new(repertoire), Sandbox::default());
        let mut settings = player_fsm::Settings::default();
        settings.climb.seconds = f32::from(TICKS) * DT;
        let tuning = Tuning::scaled(&settings, 1.0);
        let capsule = Capsule {
            spine: tuning.capsule().spine(Vec3::ZERO, Vec3::Y),
            radius: tuning.capsule().radius,
        };
        let is_on_wall = matches!(work.state(), State::Hang | State::Climb);
        let member = |lane: u16| {
            let origin = Vec3::X * 8.0 * f32::from(lane);
            let mut block = |min: Vec3, max: Vec3| scene.add_block(origin + min, origin + max);
            block(vec3(-3.0, -1.0, -3.0), vec3(3.0, 0.0, 9.0));
            if is_on_wall {
                block(vec3(-3.0, 0.0, 0.4), vec3(3.0, 4.0, 3.0));
            }
            for step in (1..=12u8).filter(|_| work.state() == State::Walk).map(f32::from) {
                block(vec3(-1.0, 0.0, 0.5 + 0.3 * step), vec3(1.0, 0.17 * step, 9.0));
            }
            let (body, _) =
                scene.add_character(origin + Vec3::Y * 2.7 * f32::from(is_on_wall), capsule);
            let mut poser = Poser::new(repertoire.clone());
            if work == Work::StairsWithAnAction {
                poser.actions_mut().play(action.clone());
            }
            Member { body, character: Character::default(), command: None, poser }
        };
        let members = (0..size).map(member).collect();
        let mut crowd = Self { work, scene, tuning, members };
        crowd.scene.step(0.0);
        (0..60).for_each(|_| _ = crowd.advance(&Input::default()));
        crowd
    }

    /// The times of the ticks, of those and the physics step, and of the poses.
    fn advance(&mut self, input: &Input) -> [Duration; 3] {
        let (scene, tuning, start) = (&mut self.scene, &self.tuning, Instant::now());
        for Member { body, character, command, .. } in &mut self.members {
            let moment = Moment::new(
                scene.bodies[*body].translation(),
                scene.bodies[*body].linvel(),
                Vec3::Y,
                DT,
            );
            let command = command.insert(character.tick(
                &moment,
                input,
                tuning,
                &mut scene.world(Some(*body), &()),
            ));
            scene.bodies[*body].set_linvel(command.velocity, true);
        }
        let ticks = start.elapsed();
        scene.step(DT);
        let (with_step, start) = (start.elapsed(), Instant::now());
        for Member { body, character, command, poser } in &mut self.members {
            let mut cue = Cue::new(character, command.as_ref().expect("it has ticked"), tuning, DT);
            cue.is_far = self.work == Work::StairsFarAway;
            poser.pose(&cue, &mut scene.world(Some(*body), &()));
        }
        [ticks, with_step, start.elapsed()]
    }

    /// The same in microseconds, for one character and one tick.
    fn round(mut self) -> [f64; 3] {
        let mut sums = [Duration::ZERO; 3];
        for tick in 0..TICKS {
            let times = self.advance(&self.work.input(tick));
            sums = [0, 1, 2].map(|part| sums[part] + times[part]);
            let is_at_work = |it: &Member| it.character.state() == self.work.state();
            assert!(
                tick != TICKS / 4 || self.members.iter().all(is_at_work),
                "not {:?}",
                self.work
            );
        }
        sums.map(|sum| 1e6 * sum.as_secs_f64() / f64::from(TICKS) / self.members.len() as f64)
    }
}

fn main() {
    // `cargo test --benches` runs this too, and only wants to know that the crowds do their work.
    let is_real = std::env::args().any(|argument| argument == "--bench");
    let (size, rounds) = if is_real { (100, 15) } else { (2, 1) };
    println!("microseconds at 60 Hz: a tick with its step, without it, a pose, and that over each");
    let (mut worst, wanted) =
        ([0.0f64; 2], std::env::args().skip(1).find(|it| !it.starts_with('-')));
    for work in [
        Work::Standing,
        Work::StandingInAClip,
        Work::Stairs,
        Work::StairsWithAnAction,
        Work::StairsFarAway,
        Work::Hanging,
        Work::Shimmying,
        Work::Climbing,
    ] {
        if wanted.as_ref().is_some_and(|it| *it != format!("{work:?}")) {
            continue;
        }
        let mut costs: Vec<_> = (0..rounds).map(|_| Crowd::new(work, size).round()).collect();
        costs.sort_by(|a, b| (a[2] / a[1]).total_cmp(&(b[2] / b[1])));
        let [alone, tick, pose] = costs[rounds / 2];
        println!(
            "{tick:7.2} {alone:7.2} {pose:7.2} {:6.1} {:6.1}  {work:?}",
            pose / tick,
            pose / alone
        );
        worst = [worst[0].max(pose / tick), worst[1].max(pose / alone)];
    }
    println!("worst {:.1} {:.1}", worst[0], worst[1]);
}
