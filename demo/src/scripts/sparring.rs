//! A ring with a sword and a dummy: an attack over any move, a lock-on, and going limp.

use std::sync::{Arc, Mutex};

use fyrox::gui::message::KeyCode;
use fyrox::resource::model::ModelResource;
use fyrox_adapter::input::{Binding, MouseButton, PadButton};
use fyrox_adapter::{
    ClipAction, GameButton, Humanoid, Joint, OrbitCamera, PlayerInput, Rules, Side, Situation,
};

use crate::prelude::*;

/// The clips of the sword's file, and the second at which each lands.
const BLOWS: [(&str, f32); 3] = [("Slash", 0.27), ("Backhand", 0.24), ("Chop", 0.42)];
/// A clip that was brought from elsewhere is taken to land at this second.
const USUAL_BLOW: f32 = 0.45;
/// The sword goes back to its stand from this many radii away.
const SWORD_RADII: f32 = 1.5;
/// A blow lands on a dummy that is this near, and within the angle that has this cosine.
const REACH: f32 = 1.9;
const ARC: f32 = 0.3;
/// How fast a blow sends the dummy away and up, and how fast the one that fells it does.
const FLINCH: [f32; 2] = [2.5, 0.0];
const FELLING: [f32; 2] = [4.0, 3.5];
const BLOW_SHAKE: f32 = 0.5;
const BLOWS_TO_FELL: u8 = 3;
const SECONDS_DOWN: f32 = 2.5;
/// A dummy that is this far from the middle walks back, at this share of its speed.
const STRAYED: f32 = 0.8;
const STROLL: f32 = 0.25;

/// Puts a sword in the hand of a player who comes near, and has a dummy take the blows.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7e3a91c4-25db-4f80-b6c7-d90f48e1a52b")]
#[visit(optional)]
pub struct Sparring {
    /// How near the player must be (m).
    pub radius: f32,
    /// A child of the stand, with its grip at its origin and its blade along +Y.
    pub sword: Handle<Node>,
    /// Where the sword is left.
    pub stand: Handle<Node>,
    /// The body of a character with a Humanoid.
    pub dummy: Handle<Node>,
    /// The file with the sword's clips.
    pub clips: Option<ModelResource>,
    #[reflect(hidden)]
    player: Handle<Node>,
    #[reflect(hidden)]
    blows: u8,
    #[reflect(hidden)]
    seconds_down: f32,
    #[reflect(hidden)]
    #[visit(skip)]
    lock_on: Option<Arc<Mutex<LockOn>>>,
}

/// Faces the dummy while the button is held.
#[derive(Debug, Default)]
struct LockOn {
    target: Option<Vec3>,
}

impl Rules for LockOn {
    fn adjust_input(&mut self, input: &mut Input, now: &Situation) {
        if let Some(target) = self.target.filter(|_| input.is_down(Sparring::LOCK_ON)) {
            input.face = Some(target - now.feet);
        }
    }
}

impl Sparring {
    /// The game's own buttons.
    pub const ATTACK: GameButton = GameButton(0);
    /// It is held.
    pub const LOCK_ON: GameButton = GameButton(1);
    /// It is pressed again to get up.
    pub const GO_LIMP: GameButton = GameButton(2);

    /// Binds those buttons, unless the player has some of its own.
    pub fn bind(input: &mut PlayerInput) {
        if input.bindings.game.is_empty() {
            *input.touch.game_labels = ["Sword", "Lock", "Limp"].map(str::to_owned).into();
            input.bindings.game.extend([
                Binding::new(&[KeyCode::KeyJ], PadButton::North).with_mouse(MouseButton::Left),
                Binding::new(&[KeyCode::KeyK], PadButton::RightStick)
                    .with_mouse(MouseButton::Right),
                Binding::new(&[KeyCode::KeyL], PadButton::LeftStick),
            ]);
        }
    }

    /// Gives the player its buttons, its blows and its lock-on.
    fn prepare(&mut self, graph: &mut Graph, player: Handle<Node>) -> GameResult {
        Self::bind(graph.try_get_script_of_mut(player)?);
        let humanoid = graph.try_get_script_of_mut::<Humanoid>(player)?;
        if humanoid.actions.is_empty() {
            humanoid.clip_files.push(self.clips.clone());
            humanoid.actions.extend(BLOWS.map(|(clip, second)| {
                ClipAction::new(clip).with_event("hit", second).with_button(Self::ATTACK)
            }));
        }
        for action in humanoid.actions.iter_mut().filter(|it| it.events.is_empty()) {
            *action = action.clone().with_event("hit", USUAL_BLOW);
        }
        let lock_on = self.lock_on.insert(Arc::default()).clone();
        graph.try_get_script_of_mut::<Character>(player)?.add_rules("lock-on", lock_on);
        Ok(())
    }

    /// Hands the sword to a player who is so many `radii` from the middle, or takes it back.
    fn arm(&self, graph: &mut Graph, player: Handle<Node>, radii: f32) {
        let is_on_stand = graph.try_get_node(self.sword).is_ok_and(|it| it.parent() == self.stand);
        if radii < 1.0 && is_on_stand {
            Humanoid::put_in_hand(graph, player, Side::Right, self.sword);
        } else if radii > SWORD_RADII && !is_on_stand && graph.is_valid_handle(self.sword) {
            graph.link_nodes(self.sword, self.stand);
            graph[self.sword].set_local_transform(Default::default());
        }
    }

    /// Has the dummy take any blow, get up after a fall, and go back to the `middle`.
    fn update_dummy(
        &mut self,
        graph: &mut Graph,
        middle: Vec3,
        blow: Option<Vec3>,
        watched: Option<Vec3>,
        dt: f32,
    ) -> GameResult {
        let home = (middle - world_position(graph, self.dummy)).with_y(0.0);
        let humanoid = graph.try_get_script_of_mut::<Humanoid>(self.dummy)?;
        let blow = blow.filter(|_| !humanoid.is_limp());
        self.blows += u8::from(blow.is_some());
        self.seconds_down = if humanoid.is_limp() { self.seconds_down + dt } else { 0.0 };
        let is_felled = self.blows >= BLOWS_TO_FELL;
        if is_felled {
            self.blows = 0;
            humanoid.go_limp();
        } else if blow.is_some() {
            humanoid.play("Flinch");
        } else if self.seconds_down > SECONDS_DOWN {
            humanoid.get_up();
        }
        humanoid.look_at(watched);

        let character = graph.try_get_script_of_mut::<Character>(self.dummy)?;
        if let Some(way) = blow {
            let [away, up] = if is_felled { FELLING } else { FLINCH };
            character.knock_back(way * away + Vec3::Y * up);
        }
        let is_walking = character.input().movement != Vec3::ZERO;
        let goes_home = home.length() > if is_walking { STRAYED / 4.0 } else { STRAYED };
        *character.input_mut() =
            Input::moving(home.normalize_or_zero() * STROLL * f32::from(goes_home));
        character.input_mut().face = watched.map(|it| it - (middle - home));
        Ok(())
    }
}

fn head_of(graph: &Graph, body: Handle<Node>) -> Option<Vec3> {
    Some(world_position(graph, graph.try_get_script_of::<Humanoid>(body).ok()?.bone(Joint::Head)?))
}

impl ScriptTrait for Sparring {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        let Some(player) = super::player(graph, &mut self.player) else { return Ok(()) };
        if self.lock_on.is_none() {
            self.prepare(graph, player)?;
        }
        let [middle, feet, dummy] =
            [context.handle, player, self.dummy].map(|it| world_position(graph, it));
        let is_in_ring = feet.distance(middle) < self.radius;
        self.arm(graph, player, feet.distance(middle) / self.radius);
        if let Some(mut lock_on) = self.lock_on.as_ref().and_then(|it| it.lock().ok()) {
            lock_on.target = is_in_ring.then_some(dummy);
        }

        let character = graph.try_get_script_of::<Character>(player)?;
        let (way, far) = (dummy - feet).normalize_and_length();
        let is_in_reach = far < REACH && way.dot(character.heading()) > ARC;
        let is_locked = is_in_ring && character.input().is_down(Self::LOCK_ON);
        let is_toggled = character.was_pressed(Self::GO_LIMP);
        let [own_head, dummys_head] =
            [player, self.dummy].map(|it| head_of(graph, it).filter(|_| is_in_ring));
        let humanoid = graph.try_get_script_of_mut::<Humanoid>(player)?;
        humanoid.look_at(dummys_head);
        match (is_toggled, humanoid.is_limp()) {
            (true, false) => humanoid.go_limp(),
            (true, true) => humanoid.get_up(),
            (false, _) => {}
        }
        let blow = (humanoid.has_fired("hit") && is_in_reach).then_some(way.with_y(0.0));
        let camera = *graph.try_get_script_of::<PlayerInput>(player)?.camera;
        if let Ok(camera) = graph.try_get_script_of_mut::<OrbitCamera>(camera) {
            *camera.lock_on = if is_locked { self.dummy } else { Handle::NONE };
            camera.shake(BLOW_SHAKE * f32::from(blow.is_some()));
        }
        let dt = step_seconds(graph, context.dt);
        self.update_dummy(graph, middle, blow, own_head, dt)
    }
}
