//! One character's pose, from tick to tick.

use std::f32::consts::TAU;
use std::sync::Arc;

use arrayvec::ArrayVec;
use glam::{Quat, Vec3};
use ledge_core::{FrameId, Pose, World};
use player_fsm::State;

use crate::acts::{Act, Handover, Kind, Room};
use crate::clip::{Layer, Motion, Repertoire};
use crate::figure::HEIGHT;
use crate::math::{follow, ramp};
use crate::posture::Posture;
use crate::senses::{Cue, Senses, Space};
use crate::skeleton::{Extremity, Joint, Side, Transform};

/// A shorter tick is a pause.
const SHORTEST_TICK: f32 = 1e-5;
/// How fast a spin goes round, in radians per second.
const TWIRL_SPEED: f32 = 14.0;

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
    pub frame: FrameId,
}

/// Poses one character's figure. Characters of one kind can share a [`Repertoire`].
#[derive(Clone, Debug)]
pub struct Poser {
    repertoire: Arc<Repertoire>,
    live: Option<Live>,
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
    posture: Posture,
    velocity: Vec3,
    fade: Option<Fade>,
    /// How far round a spin has turned the figure.
    twirl: f32,
    is_planted: [bool; 4],
}

/// The last posture of an act that has ended.
#[derive(Clone, Copy, Debug)]
struct Fade {
    posture: Posture,
    seconds: f32,
    /// How long the body and the hands take.
    lengths: [f32; 2],
}

impl Poser {
    /// A poser whose figure is in its bind pose.
    pub fn new(repertoire: impl Into<Arc<Repertoire>>) -> Self {
        let repertoire = repertoire.into();
        let figure = repertoire.figure();
        Self {
            live: None,
            layer: Layer::new(figure),
            bones: figure.rest().to_vec(),
            transforms: figure.rest_transforms().collect(),
            plants: ArrayVec::new(),
            repertoire,
        }
    }

    /// Its figure and its clips.
    pub fn repertoire(&self) -> &Repertoire {
        &self.repertoire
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
        let (space, drift) = Space::next(self.live.as_ref().map(|live| &live.space), cue, world);
        let senses = &Senses::new(cue, world, space, drift.unwrap_or_default());
        let live = match (&mut self.live, drift) {
            (Some(live), Some(_)) => live.go_on(repertoire, senses, space),
            (live, _) => live.insert(Live::begin(repertoire, senses, space)),
        };

        live.room.look(live.kind, senses);
        let posed = live.act.pose(figure, senses, &live.room, &layer.guide(repertoire, senses));
        let Some(posed) = posed.filter(Posture::is_finite) else { return self.reset() };
        let mut posture = layer.play(repertoire, senses, &live.act, &posed);
        live.blend(&mut posture, senses.dt);
        if layer.is_adapted(repertoire) {
            live.room.fit(figure, &mut posture);
        }
        if !posture.is_finite() {
            return self.reset();
        }
        (live.posture, live.velocity) = (posture, senses.velocity);
        live.twirl(senses, layer.motion() != Some(Motion::Spin));
        live.note_plants(&posed, &mut self.plants);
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

    fn drawn(&self) -> Option<(Pose, f32)> {
        let Live { space, twirl, .. } = self.live.as_ref()?;
        Some((
            Pose { rotation: space.pose.rotation * Quat::from_rotation_y(*twirl), ..space.pose },
            space.scale,
        ))
    }
}

impl Live {
    fn begin(repertoire: &Repertoire, senses: &Senses, space: Space) -> Self {
        let (figure, kind) = (repertoire.figure(), Kind::of(senses));
        let posture = figure.posture_of(figure.rest());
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
            posture,
            velocity,
            fade: None,
            twirl: 0.0,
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
            self.fade.iter_mut().for_each(|fade| fade.posture.carry(&senses.drift));
        }
        if kind != self.kind {
            let from =
                Handover { act: Some(&self.act), posture: &self.posture, velocity: self.velocity };
            self.act = Act::begin(kind, repertoire.figure(), senses, &from);
            let mut posture = self.posture;
            if !kind.is_on_lip() {
                posture.ends_mut().for_each(|end| end.hold = 0.0);
            }
            self.fade =
                Some(Fade { posture, seconds: 0.0, lengths: kind.blend_seconds(self.kind) });
            self.kind = kind;
        }
        self
    }

    fn blend(&mut self, posture: &mut Posture, dt: f32) {
        let Some(fade) = &mut self.fade else { return };
        fade.seconds += dt;
        let [body, hands] = fade.lengths.map(|length| ramp(0.0, length, fade.seconds));
        let hands = [0, 1].map(|side| fade.posture.hands[side].lerp(&posture.hands[side], hands));
        *posture = Posture { hands, ..fade.posture.lerp(posture, body) };
        self.fade.take_if(|fade| fade.lengths.iter().all(|&length| fade.seconds >= length));
    }

    /// Turns the figure round in a spin, and afterwards on or back to face ahead.
    fn twirl(&mut self, senses: &Senses, is_posed: bool) {
        if senses.state == State::Spin && is_posed {
            self.twirl = (self.twirl + TWIRL_SPEED * senses.dt) % TAU;
        } else if self.twirl != 0.0 {
            let (before, ahead) = (self.twirl, if self.twirl > 0.4 * TAU { TAU } else { 0.0 });
            follow(&mut self.twirl, ahead, 20.0, senses.dt);
            let step = TWIRL_SPEED * senses.dt;
            self.twirl = self.twirl.clamp(before - step, before + step);
            if (self.twirl - ahead).abs() < 1e-3 {
                self.twirl = 0.0;
            }
        }
    }

    fn note_plants(&mut self, posed: &Posture, plants: &mut ArrayVec<Plant, 4>) {
        let limbs = Posture::LIMBS.into_iter().zip(&mut self.is_planted);
        for (((extremity, side), was_planted), end) in limbs.zip(posed.ends()) {
            if let Some(spot) = end.on.filter(|_| !*was_planted) {
                let (point, normal) =
                    (self.space.to_world(spot.point), self.space.pose.rotation * spot.normal);
                plants.push(Plant { extremity, side, point, normal, frame: spot.frame });
            }
            *was_planted = end.on.is_some();
        }
    }
}
