//! One character's pose, from tick to tick.

use std::sync::Arc;

use arrayvec::ArrayVec;
use glam::Vec3;
use ledge_core::{ColliderId, MaterialId, Pose, World};
use player_fsm::State;

use crate::acts::{Act, Burden, Gesture, Handover, Kind, Room};
use crate::clip::{Layer, Motion, Playback, Repertoire};
use crate::fade::Fade;
use crate::figure::HEIGHT;
use crate::manner::Manner;
use crate::posture::Posture;
use crate::senses::{Cue, Senses, Space};
use crate::skeleton::{Extremity, Joint, Side, Transform};
use crate::steady::Steady;

/// A shorter tick is a pause.
const SHORTEST_TICK: f32 = 1e-5;

/// A footstep, or a hand that was put down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plant {
    /// A hand or a foot.
    pub extremity: Extremity,
    /// Which one.
    pub side: Side,
    /// Where, in the world.
    pub point: Vec3,
    /// The surface's normal there.
    pub normal: Vec3,
    /// The collider.
    pub collider: ColliderId,
    /// What that is made of.
    pub material: MaterialId,
}

/// Poses one character's figure. Characters of one kind can share a [`Repertoire`].
#[derive(Clone, Debug)]
pub struct Poser {
    repertoire: Arc<Repertoire>,
    live: Option<Live>,
    clock: f64,
    layer: Layer,
    bones: Vec<Pose>,
    transforms: Vec<Transform>,
    plants: ArrayVec<Plant, 4>,
}

/// What a teleport forgets.
#[derive(Clone, Debug)]
struct Live {
    space: Space,
    kind: Kind,
    act: Act,
    room: Room,
    burden: Burden,
    gesture: Gesture,
    steady: Steady,
    posture: Posture,
    /// The one before that, and the seconds between them.
    before: (Posture, f32),
    velocity: Vec3,
    fade: Option<Fade>,
    is_planted: [bool; 4],
}

impl Poser {
    /// A poser whose figure stands at ease.
    pub fn new(repertoire: impl Into<Arc<Repertoire>>) -> Self {
        let repertoire = repertoire.into();
        let figure = repertoire.figure();
        let (layer, mut bones) = (Layer::new(figure), figure.rest().to_vec());
        let mut transforms: Vec<_> = figure.rest_transforms().collect();
        figure.solve(&figure.at_ease(), layer.base(figure), &mut bones, &mut transforms);
        Self {
            live: None,
            clock: 0.0,
            layer,
            bones,
            transforms,
            plants: ArrayVec::new(),
            repertoire,
        }
    }

    /// Its figure and its clips.
    pub fn repertoire(&self) -> &Repertoire {
        &self.repertoire
    }

    /// Goes on with other clips. With another figure, it starts afresh.
    pub fn set_repertoire(&mut self, repertoire: impl Into<Arc<Repertoire>>) {
        let repertoire = repertoire.into();
        if repertoire.figure().rest() == self.repertoire.figure().rest() {
            self.repertoire = repertoire;
        } else {
            *self = Self::new(repertoire);
        }
    }

    /// Poses the figure for a tick, in the `world` as that tick's physics step left it. A cue that is
    /// absurd, or has no length, leaves the pose as it is.
    pub fn pose(&mut self, cue: &Cue, world: &mut dyn World) {
        self.plants.clear();
        if !((SHORTEST_TICK..f32::MAX).contains(&cue.dt) && (1e-3..1e6).contains(&cue.height)) {
            return;
        }
        world.focus(cue.surroundings());
        let (repertoire, layer) = (&*self.repertoire, &mut self.layer);
        let figure = repertoire.figure();
        let twirls = cue.character.state() == State::Spin && !repertoire.has(Motion::Spin);
        let last = self.live.as_ref().map(|live| &live.space);
        let (space, drift) = Space::next(last, cue, world, twirls);
        self.clock += f64::from(cue.dt);
        let mut senses = Senses::new(cue, world, space, drift.unwrap_or_default());
        (senses.clock, senses.manner) = ((self.clock % 3600.0) as f32, Manner::default().checked());
        let senses = &senses;
        let live = match (&mut self.live, drift) {
            (Some(live), Some(_)) => live.go_on(repertoire, senses, space),
            (live, _) => live.insert(Live::begin(repertoire, senses, space)),
        };

        live.room.look(live.kind, senses);
        let posed = live.act.pose(figure, senses, &live.room, &layer.guide(repertoire, senses));
        let Some(posed) = posed.filter(Posture::is_finite) else { return self.reset() };
        let mut posture = layer.play(repertoire, senses, &live.act, &posed);
        live.fade.take_if(|fade| !fade.apply(&mut posture, senses.dt));
        live.gesture.apply(figure, senses, &mut posture);
        live.burden.bear(figure, senses, &mut posture);
        let room = Some(&live.room).filter(|_| layer.is_adapted(repertoire));
        live.steady.settle(figure, senses, room, &mut posture);
        if !posture.is_finite() {
            return self.reset();
        }
        (live.before, live.velocity) = ((live.posture, senses.dt), senses.velocity);
        live.posture = posture;
        live.note_plants(senses, &posed, &mut self.plants);
        figure.solve(&posture, layer.base(figure), &mut self.bones, &mut self.transforms);
    }

    /// Makes the next pose start afresh. A teleport of over a metre is noticed without this.
    pub fn reset(&mut self) {
        self.live = None;
    }

    /// Each bone's transform under its parent, in the order of the skeleton.
    pub fn transforms(&self) -> &[Transform] {
        &self.transforms
    }

    /// The transform in the world for the model, which is the parent of the skeleton's roots. There
    /// is none until it has been posed.
    pub fn model_transform(&self) -> Option<Transform> {
        let (pose, scale) = self.drawn()?;
        let standing = self.repertoire.figure().standing(HEIGHT * scale);
        let (translation, rotation) =
            (pose.to_world(standing.translation), pose.rotation * standing.rotation);
        Some(Transform { translation, rotation, scale: standing.scale })
    }

    /// Where a joint is in the world, if the figure has it and has been posed.
    pub fn joint(&self, joint: Joint) -> Option<Vec3> {
        let (bone, (pose, scale)) = (self.repertoire.figure().joints().get(joint)?, self.drawn()?);
        Some(pose.to_world(self.bones[bone].position * scale))
    }

    /// The hands and feet that the latest pose put down.
    pub fn plants(&self) -> &[Plant] {
        &self.plants
    }

    /// The motion whose clip is playing, if any is.
    pub fn clip(&self) -> Option<Motion> {
        self.layer.motion()
    }

    /// How far that clip has got, for an engine to play its other tracks by.
    pub fn playback(&self) -> Option<Playback> {
        self.layer.playback()
    }

    /// Takes up the clip of `motion` at the `clock` of an earlier [playback](Poser::playback), as after a load.
    pub fn resume_clip(&mut self, motion: Motion, clock: f32) {
        if self.repertoire.has(motion) && clock.is_finite() {
            self.layer.resume(motion, clock);
        }
    }

    fn drawn(&self) -> Option<(Pose, f32)> {
        self.live.as_ref().map(|live| (live.space.pose, live.space.scale))
    }
}

impl Live {
    fn begin(repertoire: &Repertoire, senses: &Senses, space: Space) -> Self {
        let (figure, kind) = (repertoire.figure(), Kind::of(senses));
        let posture = figure.at_ease();
        let act = Act::begin(
            kind,
            figure,
            senses,
            &Handover { act: None, posture: &posture, velocity: Vec3::ZERO },
        );
        let (room, velocity) = (Room::default(), Vec3::ZERO);
        Self {
            space,
            kind,
            act,
            room,
            burden: Burden::default(),
            gesture: Gesture::default(),
            steady: Steady::default(),
            posture,
            before: (posture, senses.dt),
            velocity,
            fade: None,
            is_planted: [true; 4],
        }
    }

    /// Carries what is planted into the new `space`, and starts the act that is now called for.
    fn go_on(&mut self, repertoire: &Repertoire, senses: &Senses, space: Space) -> &mut Self {
        let kind = Kind::of(senses);
        self.space = space;
        self.act.carry(&senses.drift);
        // A body that a lip holds stays where it is, and any other goes with its capsule.
        if kind.is_on_lip() {
            self.posture.carry(&senses.drift);
            self.fade.iter_mut().for_each(|fade| fade.carry(&senses.drift));
        }
        if kind != self.kind {
            let from =
                Handover { act: Some(&self.act), posture: &self.posture, velocity: self.velocity };
            self.act = Act::begin(kind, repertoire.figure(), senses, &from);
            let mut posture = self.posture;
            if !kind.is_on_lip() {
                posture.ends_mut().for_each(|end| end.hold = 0.0);
            }
            let (mut before, dt) = self.before;
            if kind.is_on_lip() {
                // Its speed is then wanted against the lip, and no longer against the capsule.
                before.carry(&senses.drift);
                before.carry(&Pose {
                    position: -self.velocity * dt * f32::from(!self.kind.is_on_lip()),
                    ..Pose::default()
                });
            }
            self.fade = Some(Fade::new([&before, &posture], dt, kind.blend_seconds(self.kind)));
            self.kind = kind;
        }
        self
    }

    fn note_plants(&mut self, senses: &Senses, posed: &Posture, plants: &mut ArrayVec<Plant, 4>) {
        let limbs = Posture::LIMBS.into_iter().zip(&mut self.is_planted);
        for (((extremity, side), was_planted), end) in limbs.zip(posed.ends()) {
            if let Some(spot) = end.on.filter(|_| !*was_planted) {
                let (point, normal) =
                    (self.space.to_world(spot.point), self.space.pose.rotation * spot.normal);
                plants.push(Plant {
                    extremity,
                    side,
                    point,
                    normal,
                    collider: spot.collider,
                    material: senses.material(spot.collider),
                });
            }
            *was_planted = end.on.is_some();
        }
    }
}
