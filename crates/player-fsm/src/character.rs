//! A character's state between ticks.

use glam::Vec3;
use ledge_core::{ClimbPath, ColliderId, Hold, PlatformTracker, Refusal, Touch};

use crate::machine::Mode;
use crate::motor::{Gait, LastTick, Launch, Load, Memory, Standing};

use crate::state::State;

/// The state of one character: a small value, apart from its settings and its body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Character {
    pub(crate) mode: Mode,
    pub(crate) memory: Memory,
}

impl Character {
    /// A character at rest that faces `heading`.
    pub fn new(heading: Vec3) -> Self {
        let memory = Memory { heading: heading.normalize_or(Vec3::Z), ..Memory::default() };
        Self { mode: Mode::default(), memory }
    }

    /// The same for one that is put where only a crouch fits. It stands up once it can.
    pub fn crouched(heading: Vec3) -> Self {
        let mut character = Self::new(heading);
        character.memory.crouched = true;
        character
    }

    /// Forgets everything transient, for a body that has been put somewhere else. A button that
    /// is still down does not count as pressed again.
    pub fn teleport(&mut self, heading: Vec3) {
        // The next tick then tells that it has dropped its load, and left the water if it has.
        let Memory { buttons, water_depth, is_submerged, load, .. } = self.memory;
        let load = load.map(|load| Load { is_lost: true, ..load });
        *self = Self::new(heading);
        self.memory = Memory { buttons, water_depth, is_submerged, load, ..self.memory };
    }

    /// The same, but it stands, so that ground under it is no landing. It stays crouched until it has room, and
    /// goes on measuring its platform.
    pub(crate) fn stand_still(&mut self, heading: Vec3) {
        let Memory { crouched, up, local_up, parent, is_carried, carrier_is_fixed, last, .. } =
            self.memory;
        let last = last.map(|last| LastTick { velocity: Vec3::ZERO, ..last });
        self.teleport(heading);
        self.memory = Memory { crouched, up, local_up, last, ..self.memory };
        self.memory = Memory { parent, is_carried, carrier_is_fixed, ..self.memory };
        let normal = up.normalize_or(Vec3::Y);
        self.mode = Mode::Walk(Standing { gap: 0.0, normal, lift_speed: 0.0, gait: Gait::Idle });
    }

    /// The body's next velocity will be no push, though it differs from the last command.
    pub(crate) fn forget_body_velocity(&mut self) {
        if let Some(last) = &mut self.memory.last {
            last.touching = true;
        }
    }

    /// Throws the character at `velocity` on the next tick, as a launch pad does.
    pub fn launch(&mut self, velocity: Vec3) {
        self.memory.launch = Launch::new(velocity, false).or(self.memory.launch);
    }

    /// Knocks the character off whatever it holds at `velocity`, and takes control away briefly.
    pub fn knock_back(&mut self, velocity: Vec3) {
        self.memory.launch = Launch::new(velocity, true).or(self.memory.launch);
    }

    /// What it is doing.
    pub fn state(&self) -> State {
        self.memory.shown(self.mode.state())
    }

    /// Whether it stands on walkable ground.
    pub fn is_grounded(&self) -> bool {
        self.mode.support().is_ground()
    }

    /// Whether it hangs from, climbs or rides something, which then fixes its place.
    pub fn is_holding_on(&self) -> bool {
        self.mode.support().is_attached()
    }

    /// Whether it is part of the way round a corner, which is a [`State::Hang`] too.
    pub fn is_cornering(&self) -> bool {
        matches!(self.mode, Mode::Corner(_))
    }

    /// Its velocity in the world, as last commanded.
    pub fn velocity(&self) -> Vec3 {
        self.memory.last.map_or(Vec3::ZERO, |last| last.velocity)
    }

    /// How far its latest tick has taken it.
    pub fn travel(&self) -> Vec3 {
        self.memory.last.map_or(Vec3::ZERO, |last| last.velocity * last.dt)
    }

    /// Its own velocity, without that of what carries it. Animate by this.
    pub fn own_velocity(&self) -> Vec3 {
        self.memory.velocity
    }

    /// The measured motion of the collider that carries it.
    pub fn platform(&self) -> Option<&PlatformTracker> {
        self.memory.parent.as_ref().filter(|_| self.memory.is_carried)
    }

    /// Where it faces.
    pub fn heading(&self) -> Vec3 {
        self.memory.heading
    }

    /// The collider that carries it: the one that it stands on or hangs from.
    pub fn parent(&self) -> Option<ColliderId> {
        self.platform().map(|parent| parent.collider())
    }

    /// The hold that it hangs in, climbs from, or lowers or hops to. It is in the parent's own
    /// space, which the pose of [`Command::anchor`](crate::Command::anchor) takes to the world.
    pub fn hold(&self) -> Option<Hold> {
        self.mode.hold()
    }

    /// The route of the soles in a climb, a lowering, a hop or a vault, in that same space.
    pub fn route(&self) -> Option<ClimbPath> {
        self.mode.route()
    }

    /// The point of the ladder, wall, pole or rail that it is on, in that same space. The normal is
    /// the level way out from the first three, and the way that a rail is being ridden.
    pub fn contact(&self) -> Option<Touch> {
        self.mode.contact()
    }

    /// The collider of the loose body that it carries.
    pub fn load(&self) -> Option<ColliderId> {
        self.memory.load.filter(|load| !load.is_lost).map(|load| load.collider)
    }

    /// How far above the soles the surface of the water is, up to the crown. It is 0 on dry land.
    pub fn water_depth(&self) -> f32 {
        self.memory.water_depth
    }

    /// Whether its head is under water.
    pub fn is_submerged(&self) -> bool {
        self.memory.is_submerged
    }

    /// Whether it is pushing at a lip that [`Input::climb`](crate::Input::climb) would mantle now,
    /// from the air or from the water. Raise that whenever this is true, and a push forward is all
    /// that a mantle takes.
    pub fn can_mantle(&self) -> bool {
        self.memory.can_mantle
    }

    /// Why the last move that was tried did not happen. A jump or a grab clears it.
    pub fn refusal(&self) -> Option<Refusal> {
        self.memory.refusal
    }
}

impl Default for Character {
    fn default() -> Self {
        Self::new(Vec3::Z)
    }
}
