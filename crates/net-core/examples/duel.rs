//! Two players and a crate on rapier, under ggrs. Every peer runs the whole game, and rolls all of it back.
//!
//! This is ggrs's sync test, which goes back on every frame and compares checksums. For a real game, start a peer-to-peer session
//! from the same builder and answer its requests in the same way. Between machines of different kinds, switch on the `deterministic` feature of `player-fsm`.

use ggrs::{Config, GgrsError, GgrsRequest, PredictRepeatLast, SessionBuilder};
use glam::{Vec3, vec3};
use ledge_core::rapier::Sandbox;
use ledge_core::rapier::rapier3d::prelude::{ColliderBuilder, RigidBodyBuilder, RigidBodyHandle};
use player_fsm::rapier::{ProxyKind, RapierCharacter};
use player_fsm::{Controller, Input, Profile, Settings};

const DT: f32 = 1.0 / 60.0;

/// A copy of this is all that a rollback needs.
#[derive(Clone)]
struct Game {
    scene: Sandbox,
    players: [RapierCharacter; 2],
    crate_body: RigidBodyHandle,
}

impl Config for Game {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    type State = Self;
    type Address = ();
}

impl Game {
    fn new() -> Self {
        let (mut scene, mut settings) = (Sandbox::default(), Settings::default());
        settings.carry.enabled = true;
        scene.add_block([-30.0, -1.0, -30.0], [30.0, 0.0, 30.0]);
        scene.add_block([-9.0, 0.0, 3.0], [9.0, 2.6, 9.0]);
        let crate_body = scene
            .add_body(
                RigidBodyBuilder::dynamic().translation(Vec3::Y * 0.3),
                ColliderBuilder::cuboid(0.3, 0.3, 0.3).mass(10.0),
            )
            .0;
        let players = [-1.0, 1.0].map(|side| {
            let controller =
                Controller::new(Vec3::X * side, Vec3::NEG_X * side, Profile::new(settings.clone()));
            RapierCharacter::new(
                controller,
                ProxyKind::Dynamic,
                &mut scene.bodies,
                &mut scene.colliders,
            )
        });
        scene.step(0.0);
        Self { scene, players, crate_body }
    }

    fn answer(&mut self, request: GgrsRequest<Self>) {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                cell.save(frame, Some(self.clone()), Some(self.checksum().into()))
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                if let Some(it) = cell.load() {
                    *self = it;
                }
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                for (player, (input, _)) in self.players.iter_mut().zip(inputs) {
                    player.step(&input, &self.scene.queries(), &(), DT);
                }
                for it in &mut self.players {
                    it.apply(&mut self.scene.bodies, &mut self.scene.colliders);
                }
                self.scene.step(DT);
            }
        }
    }

    fn checksum(&self) -> u32 {
        let pose = self.scene.bodies[self.crate_body].position();
        let state = (
            self.players.each_ref().map(|it| it.controller.snapshot()),
            pose.translation,
            pose.rotation,
        );
        crc32fast::hash(&serde_json::to_vec(&state).unwrap_or_default())
    }
}

/// One player throws the crate at the other, who then climbs out of the way. After that they chase each other.
fn input(player: usize, seconds: f32, game: &Game) -> Input {
    let [own, other] = [player, 1 - player].map(|it| game.players[it].controller.feet());
    let mut input = Input::default();
    match (player, seconds) {
        (0, ..3.0) => (input.carry, input.throw) = (seconds > 0.2, seconds > 1.5),
        (_, ..2.0) => {}
        (1, ..5.0) => (input.movement, input.jump, input.climb) = (Vec3::Z, own.z > 2.0, true),
        _ => {
            (input.movement, input.jump) =
                ((other - own + vec3(0.3, 0.0, 0.0)).normalize_or_zero(), seconds % 1.0 < 0.4)
        }
    }
    input
}

/// Plays for ten seconds. A test may look at the game after each request, or `meddle` with it.
fn play(mut meddle: impl FnMut(&mut Game)) -> Result<Game, GgrsError> {
    let (mut session, mut game) = (
        SessionBuilder::<Game>::new().with_check_distance(7).start_synctest_session()?,
        Game::new(),
    );
    for frame in 0..600u16 {
        for player in 0..2 {
            session.add_local_input(player, input(player, f32::from(frame) * DT, &game))?;
        }
        for request in session.advance_frame()? {
            game.answer(request);
            meddle(&mut game);
        }
    }
    Ok(game)
}

fn main() -> Result<(), GgrsError> {
    let game = play(|_| {})?;
    println!(
        "600 frames were played again and again, and always ended the same. The crate is at {:.2}.",
        game.scene.bodies[game.crate_body].translation()
    );
    Ok(())
}

#[test]
fn the_sync_test_passes() {
    let mut was_carried = false;
    let game = play(|game| was_carried |= game.players[0].controller.character().load().is_some())
        .unwrap();
    assert!(was_carried);
    assert!(game.players.iter().all(|it| it.controller.feet().z > 1.0));
}

#[test]
fn it_would_notice_a_state_that_is_not_rolled_back() {
    let mut calls = 0;
    let outcome = play(|game| {
        calls += 1;
        game.players[0].controller.set_time_scale(if calls % 100 == 0 { 0.5 } else { 1.0 });
    });
    assert!(matches!(outcome, Err(GgrsError::MismatchedChecksum { .. })));
}
