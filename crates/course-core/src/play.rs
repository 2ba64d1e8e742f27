//! A course's player, its clock and its input.

use glam::{Quat, Vec3};
use parkour_moves::{Ceiling, PowerSlide, Push, Roll, Swing, WallRun};
use player_fsm::{GameButton, Input, Lane, Settings};

use crate::course::{Course, Keyframe, Move, Player};

/// A time this share of a tick after the tick's start still counts as that tick's.
const ROUNDING: f64 = 1e-3;

impl Course {
    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        (self.seconds * self.hz).round() as u64
    }

    /// Whether what happens at a `time` has happened at the start of the tick with this number, counted from 0.
    pub fn has_come(&self, time: f64, tick: f64) -> bool {
        time * self.hz <= tick + ROUNDING
    }

    /// Changes the `input` by the keyframes that come at a `tick`. The first takes any from before the start too.
    pub fn press(&self, tick: u64, input: &mut Input) {
        let come = |tick: u64| self.input.partition_point(|it| self.has_come(it.t, tick as f64));
        for it in &self.input[tick.checked_sub(1).map_or(0, come)..come(tick)] {
            it.apply(input);
        }
    }
}

impl Player {
    /// The way that it faces at first.
    pub fn heading(&self) -> Vec3 {
        Quat::from_rotation_y(self.yaw.to_radians()) * Vec3::Z
    }

    /// The plane that it is held to.
    pub fn lane(&self) -> Option<Lane> {
        self.lane.map(|[x, z]| Lane::new(self.feet.into(), Vec3::new(x, 0.0, z)))
    }

    /// Its settings, with only the moves that it lists.
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        let set = |setting: &mut f32, value: Option<f32>| *setting = value.unwrap_or(*setting);
        set(&mut settings.body.height, self.height);
        set(&mut settings.body.radius, self.radius);
        set(&mut settings.walk.speed, self.speed);
        set(&mut settings.walk.max_slope, self.max_slope);
        set(&mut settings.hang.shimmy_speed, self.shimmy_speed);
        set(&mut settings.jump.height, self.jump_height);
        set(&mut settings.air.gravity, self.gravity);
        set(&mut settings.climb.seconds, self.climb_seconds);
        (settings.body.step_height, settings.hang.reach) = (self.step_height, self.reach);

        let has = |wanted| self.moves.contains(&wanted);
        settings.corners.enabled = has(Move::Corners);
        settings.lower.enabled = has(Move::Lower);
        settings.hops.enabled = has(Move::Hops);
        settings.vault.enabled = has(Move::Vault);
        settings.run.enabled = has(Move::Run);
        settings.crouch.enabled = has(Move::Crouch);
        settings.air_jump.enabled = has(Move::AirJump);
        settings.spin.enabled = has(Move::Spin);
        settings.dash.enabled = has(Move::Dash);
        settings.swim.enabled = has(Move::Swim);
        settings.ladder.enabled = has(Move::Ladder);
        settings.pole.enabled = has(Move::Pole);
        settings.rail.enabled = has(Move::Rail);
        settings.glide.enabled = has(Move::Glide);
        settings.stomp.enabled = has(Move::Stomp);
        settings.bounce.enabled = has(Move::Bounce);
        settings.carry.enabled = has(Move::Carry);
        settings.crawl.enabled = has(Move::Crawl);
        (settings.wall_slide.enabled, settings.wall_jump.enabled) =
            (has(Move::WallJump), has(Move::WallJump));
        settings.moves.insert(WallRun { enabled: has(Move::WallRun), ..Default::default() });
        settings.moves.insert(PowerSlide { enabled: has(Move::PowerSlide), ..Default::default() });
        settings.moves.insert(Roll { enabled: has(Move::Roll), ..Default::default() });
        settings.moves.insert(Swing { enabled: has(Move::Swing), ..Default::default() });
        settings.moves.insert(Ceiling { enabled: has(Move::Ceiling), ..Default::default() });
        settings.moves.insert(Push { enabled: has(Move::Push), ..Default::default() });
        settings
    }
}

impl Keyframe {
    fn apply(&self, input: &mut Input) {
        input.movement = self.movement.map_or(input.movement, |[x, z]| Vec3::new(x, 0.0, z));
        input.shimmy = self.shimmy.unwrap_or(input.shimmy);
        input.ascend = self.ascend.unwrap_or(input.ascend);
        let buttons = [
            (&mut input.jump, self.jump),
            (&mut input.climb, self.climb),
            (&mut input.release, self.release),
            (&mut input.holding, self.holding),
            (&mut input.run, self.run),
            (&mut input.crouch, self.crouch),
            (&mut input.spin, self.spin),
            (&mut input.dash, self.dash),
            (&mut input.glide, self.glide),
            (&mut input.stomp, self.stomp),
            (&mut input.carry, self.carry),
            (&mut input.throw, self.throw),
        ];
        for (button, change) in buttons {
            *button = change.unwrap_or(*button);
        }
        if let Some(down) = self.roll {
            input.set(GameButton(Roll::default().button), down);
        }
    }
}
