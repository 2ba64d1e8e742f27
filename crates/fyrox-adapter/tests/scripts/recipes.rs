//! The manual's recipes, as it prints them.

use std::path::Path;
use std::sync::{Arc, Mutex};

use fyrox::gui::key::KeyBinding;
use fyrox::gui::message::KeyCode;
use fyrox::plugin::error::GameResult;
use fyrox_adapter::input::{Action, Binding, MouseButton};

use crate::stage::*;

const LOCK_ON: GameButton = GameButton(0);

struct LockOn {
    target: Vec3,
}

impl Rules for LockOn {
    fn adjust_input(&mut self, input: &mut Input, now: &Situation) {
        if input.is_down(LOCK_ON) {
            input.face = Some(self.target - now.feet);
        }
    }
}

#[test]
fn a_lock_on_faces_its_target_while_it_strafes() {
    let mut stage = Stage::on_floor(PlayerBuilder::new());
    let controls = stage.controls();
    let right_click = Binding::default().with_mouse(MouseButton::Right);
    *controls.bindings.game = vec![right_click];
    let character = stage.character();
    let lock_on = Arc::new(Mutex::new(LockOn { target: Vec3::X * 5.0 }));
    character.add_rules("lock-on", lock_on.clone());
    lock_on.lock().unwrap().target = Vec3::X * 900.0;
    stage.controls().feed_mouse_button(MouseButton::Right, true);
    stage.controls().feed_key(KeyCode::KeyW, true);
    stage.run(1.0);
    near_point(stage.character().heading(), Vec3::X, 0.01);
    near_point(stage.character().velocity(), Vec3::Z * 5.0, 0.01);
}

struct Stamina {
    seconds: f32,
}

impl Rules for Stamina {
    fn adjust_input(&mut self, _: &mut Input, now: &Situation) {
        self.seconds = match now.state {
            State::Hang | State::Glide => self.seconds - now.dt,
            _ if now.is_grounded => 3.0,
            _ => self.seconds,
        };
    }

    fn forbids(&mut self, state: State, _: &Situation) -> bool {
        self.seconds <= 0.0 && matches!(state, State::Hang | State::Glide)
    }
}

#[test]
fn stamina_ends_a_hang() {
    let mut stage = Stage::hanging(npc()).0;
    stage.character().add_rules("stamina", Arc::new(Mutex::new(Stamina { seconds: 3.0 })));
    stage.watch(2.9, |stage| assert_eq!(stage.character().state(), State::Hang));
    stage.run(1.0);
    near(stage.feet().y, 0.0, 0.002);
}

fn fall_damage(character: &Character) -> f32 {
    let speed = |event: &Event| match *event {
        Event::Landed { speed, .. } => speed,
        Event::Grabbed | Event::Mounted | Event::Climbing | Event::Vaulting => {
            character.caught_speed()
        }
        _ => 0.0,
    };
    character.latest_events().iter().map(|event| (speed(event) - 15.0).max(0.0)).sum()
}

#[rstest]
#[case::a_landing(Vec3::Z * -9.0)]
#[case::a_catch(HANGING)]
fn a_fall_of_eighteen_metres_hurts(#[case] end: Vec3) {
    let (mut stage, mut damage) = (Stage::dropped(npc(), Stuff::Box).0, 0.0);
    stage.character().teleport(end + Vec3::Y * 18.0, Vec3::Z);
    stage.watch(2.0, |stage| damage += fall_damage(stage.character()));
    near(damage, (2.0f32 * 25.0 * 18.0).sqrt() - 15.0, 1.0);
}

fn play_cutscene(graph: &mut Graph, body: Handle<Node>, seconds: f32) -> GameResult {
    let character = graph.try_get_script_of_mut::<Character>(body)?;
    if seconds < 2.0 {
        character.suspend();
        graph[body].set_position(Vec3::new(seconds, 0.0, 0.0).into());
    } else {
        character.resume();
    }
    Ok(())
}

#[test]
fn a_cutscene_moves_it_and_hands_it_back() {
    let (mut stage, mut seconds) = (Stage::on_floor(npc()), 0.0);
    stage.input().movement = Vec3::Z;
    stage.watch(3.0, |stage| {
        let body = stage.player.body;
        play_cutscene(stage.graph(), body, seconds).unwrap();
        seconds += DT;
    });
    near(stage.feet().x, 2.0, 0.02);
    near_point(stage.character().velocity(), Vec3::Z * 5.0, 0.01);
}

fn save(character: &Character) -> Option<String> {
    serde_json::to_string(&character.snapshot()?).ok()
}

fn load(character: &mut Character, text: &str) -> Result<(), Box<dyn std::error::Error>> {
    Ok(character.restore(&serde_json::from_str(text)?)?)
}

#[test]
fn a_saved_game_hangs_where_it_did() {
    let text = save(Stage::hanging(npc()).0.character()).unwrap();
    let mut stage = Stage::dropped(npc(), Stuff::Box).0;
    load(stage.character(), &text).unwrap();
    stage.watch(0.5, |stage| assert_eq!(stage.character().state(), State::Hang));
    near_point(stage.feet(), HANGING, 0.002);
}

fn pace(character: &mut Character, seconds_since_hit: f32) {
    character.set_time_scale(match seconds_since_hit {
        ..0.1 => 0.0,
        ..1.1 => 0.25,
        _ => 1.0,
    });
}

#[test]
fn a_hit_stops_and_slows_a_walk() {
    let (mut stage, mut seconds) = (Stage::on_floor(npc()), DT / 2.0);
    stage.input().movement = Vec3::Z;
    stage.run(1.0);
    let start = stage.character().controller().feet();
    for _ in 0..126 {
        pace(stage.character(), seconds);
        stage.run(DT);
        seconds += DT;
    }
    near_point(stage.character().controller().feet() - start, Vec3::Z * 5.0 * 1.25, 0.002);
}

fn rebind_jump(controls: &mut PlayerInput, key: KeyCode, file: &Path) -> Result<(), FileError> {
    *controls.bindings.of_mut(Action::Jump).key = KeyBinding::Some(key);
    controls.bindings.save(file)
}

#[test]
fn a_rebound_key_jumps_in_the_next_game() {
    let folder = tempfile::tempdir().unwrap();
    let (file, [mut first, mut next]) =
        (folder.path().join("keys.toml"), [(); 2].map(|()| Stage::on_floor(PlayerBuilder::new())));
    rebind_jump(first.controls(), KeyCode::KeyJ, &file).unwrap();
    next.controls().bindings.load(&file).unwrap();
    next.controls().feed_key(KeyCode::KeyJ, true);
    near(next.peak(1.0), 1.2, 0.01);
}

const HOOK: GameButton = GameButton(1);

struct GrapplingHook {
    speed: f32,
}

impl Move for GrapplingHook {
    /// The hook's place on the collider that it has caught.
    type Memory = Vec3;

    fn check(&self, now: &Situation) -> Option<Start<Vec3>> {
        let (up, chest) = (now.probes.up(), now.feet + now.probes.up());
        let aim = now.was_pressed(HOOK).then(|| (now.heading + up).normalize())?;
        let hit = now.probes.solid_ray(chest, aim, 30.0)?;
        let hook = now.local_to(&hit.surface, hit.point);
        Some(Start::new(hook).holding(&hit.surface).firing(Event::Custom("hooked")))
    }

    fn step(&self, hook: &mut Vec3, motor: &mut Motor) -> Outcome {
        let now = motor.now();
        let rope = now.to_world(*hook) - (now.feet + now.probes.up());
        if !now.input.is_down(HOOK) || rope.length() < 1.5 {
            return Outcome::Finished;
        }
        motor.face(rope);
        motor.follow(rope.normalize() * self.speed)
    }

    fn pose(&self, hook: &Vec3, now: &Situation) -> MovePose {
        let hands = [None, Some(now.to_world(*hook))];
        MovePose { like: Some(State::Fall), hands, ..MovePose::default() }
    }
}

#[test]
fn a_hook_pulls_it_to_a_roof() {
    let mut stage = Stage::on_floor(npc());
    block(stage.graph(), Stuff::Box, [-9.0, 11.0, 5.0], [9.0, 12.0, 20.0]);
    let character = stage.character();
    character.add_move("hook", GrapplingHook { speed: 15.0 });
    stage.run(0.1);
    stage.input().set(HOOK, true);
    stage.run(0.5);
    near_point(stage.feet(), vec3(0.0, 1.0, 1.0).normalize() * 7.5, 0.01);
    stage.until(State::Idle);
}

const ROLL: GameButton = GameButton(2);

struct Roll {
    distance: f32,
    seconds: f32,
}

impl Move for Roll {
    /// The direction of the roll.
    type Memory = Vec3;

    fn check(&self, now: &Situation) -> Option<Start<Vec3>> {
        let direction = now.input.movement.normalize_or(now.heading);
        (now.was_pressed(ROLL) && now.is_grounded).then(|| Start::new(direction))
    }

    fn step(&self, direction: &mut Vec3, motor: &mut Motor) -> Outcome {
        if motor.seconds() + motor.now().dt / 2.0 > self.seconds {
            motor.set_velocity(Vec3::ZERO);
            return Outcome::Finished;
        }
        motor.face(*direction);
        motor.crouch(true);
        motor.walk(*direction * self.distance / self.seconds)
    }

    fn yields_to(&self, name: &str) -> bool {
        matches!(name, "jump" | "swim")
    }
}

#[test]
fn a_roll_goes_its_distance_under_a_beam() {
    let mut stage = Stage::on_floor(npc());
    block(stage.graph(), Stuff::Box, [-9.0, 1.4, 1.0], [9.0, 3.0, 2.0]);
    let character = stage.character();
    character.add_move("roll", Roll { distance: 3.0, seconds: 0.5 });
    stage.run(0.1);
    stage.input().set(ROLL, true);
    stage.until(State::Custom(CustomState::named("roll")));
    stage.until(State::Idle);
    near_point(stage.feet(), Vec3::Z * 3.0, 0.01);
}

#[test]
fn a_jump_comes_before_a_roll_that_is_put_after_it() -> Result<(), UnknownMove> {
    let (mut stage, roll) = (Stage::on_floor(npc()), Roll { distance: 3.0, seconds: 0.5 });
    let character = stage.character();
    character.moves_mut().add_at("roll", roll, Order::After("jump"))?;
    stage.run(0.1);
    stage.input().set(ROLL, true);
    stage.input().jump = true;
    stage.run(DT);
    assert_eq!(stage.character().state(), State::Jump);
    Ok(())
}
