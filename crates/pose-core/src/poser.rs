//! One character's pose, from tick to tick.

use std::sync::Arc;

use arrayvec::ArrayVec;
use glam::{Quat, Vec3};
use ledge_core::{ColliderId, MaterialId, Pose, World};
use player_fsm::{CustomState, MoveSet, State};

use crate::acts::{Kind, Limp, Rise};
use crate::clip::{Actions, Base, Layer, Motion, Playback, Repertoire};
use crate::figure::HEIGHT;
use crate::live::{Clips, Live};
use crate::manner::Manner;
use crate::math::aimed;
use crate::posture::Posture;
use crate::senses::{Cue, Senses, Space, Wishes};
use crate::skeleton::{Extremity, Joint, Side, Transform};
use crate::targets::Targets;

/// A shorter tick is a pause.
const SHORTEST_TICK: f32 = 1e-5;
/// In this many seconds, a figure gets from standing into any pose.
const SETTLING_SECONDS: f32 = 0.5;
/// A figure that is far away is posed once in this many seconds.
const FAR_SECONDS: f32 = 0.099;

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
    wishes: Wishes,
    layer: Layer,
    actions: Actions,
    base: Base,
    /// The move for a figure that is limp, and that move as the character was last given it.
    limp: [Option<Limp>; 2],
    /// The seconds since a far figure was last posed, and where it has gone meanwhile.
    skipped: Option<(f32, Pose)>,
    bones: Vec<Pose>,
    transforms: Vec<Transform>,
    plants: ArrayVec<Plant, 4>,
}

impl Poser {
    /// A poser whose figure stands at ease.
    pub fn new(repertoire: impl Into<Arc<Repertoire>>) -> Self {
        let repertoire = repertoire.into();
        let figure = repertoire.figure();
        let (mut base, mut bones) = (Base::new(figure), figure.rest().to_vec());
        let mut transforms: Vec<_> = figure.rest_transforms().collect();
        figure.solve(&figure.at_ease(), base.composed(figure), &mut bones, &mut transforms);
        Self {
            live: None,
            wishes: Wishes::default(),
            layer: Layer::default(),
            actions: Actions::default(),
            base,
            limp: [None; 2],
            skipped: None,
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
            // The next `drive` takes away the moves that the character was given.
            self.actions.stop(|_| true);
            let (actions, limp) = (std::mem::take(&mut self.actions), [None, self.limp[1]]);
            *self = Self { actions, limp, ..Self::new(repertoire) };
        }
    }

    /// Poses the figure for a tick, in the `world` as that tick's physics step left it. A cue that is
    /// absurd leaves it as it is. One of no length, as in a hit-stop, only takes it to where its character is, unless it has no pose yet.
    pub fn pose(&mut self, cue: &Cue, world: &mut dyn World) {
        self.plants.clear();
        self.actions.forget_events();
        if !((0.0..f32::MAX).contains(&cue.dt) && (1e-3..1e6).contains(&cue.height)) {
            return;
        }
        let last = self.live.as_ref().zip(self.drawn());
        if last.is_some_and(|(live, at)| live.space.is_left_behind(at.0.position, cue)) {
            self.reset();
        }
        if cue.dt < SHORTEST_TICK {
            return self.hold_still(cue, world);
        }
        let drawn = self.drawn().map(|it| it.0.rotation);
        self.wishes.clock += f64::from(cue.dt);
        let progress = cue.command.pose.and_then(|it| it.progress);
        self.actions.advance(cue.character.state(), progress, cue.dt);
        // A blow must land where it is seen to, though its dealer is behind the camera.
        let is_rough = cue.is_far && self.actions.playing().all(|it| it.action.is_looping);
        let dt = self.skipped.take().map_or(0.0, |it| it.0) + cue.dt;
        if is_rough && dt < FAR_SECONDS && self.live.is_some() {
            let (position, rotation) =
                (cue.command.feet, aimed(cue.command.heading, cue.command.up));
            self.skipped = Some((dt, Pose { position, rotation }));
        } else if self.pose_now(&Cue { dt, ..*cue }, world, drawn, is_rough).is_none() {
            self.reset();
        }
    }

    /// With no pose to hold, as after a load, it takes one as if a moment had passed.
    fn hold_still(&mut self, cue: &Cue, world: &mut dyn World) {
        if let Some(live) = &self.live {
            self.skipped = Some((self.skipped.map_or(0.0, |it| it.0), live.space.held(cue)));
        } else if self.pose_now(&Cue { dt: SETTLING_SECONDS, ..*cue }, world, None, false).is_none()
        {
            self.reset();
        }
        self.plants.clear();
    }

    fn pose_now(
        &mut self,
        cue: &Cue,
        world: &mut dyn World,
        drawn: Option<Quat>,
        is_rough: bool,
    ) -> Option<()> {
        world.focus(cue.surroundings());
        let Self { repertoire, layer, actions, base, .. } = self;
        let twirls = cue.character.state() == State::Spin && !repertoire.has(Motion::Spin);
        let last = self.live.as_ref().map(|live| &live.space);
        let (space, drift) = Space::next(last, drawn, cue, world, twirls);
        let senses = &Senses::new(cue, world, space, drift.unwrap_or_default(), &self.wishes);
        let live = match (&mut self.live, drift) {
            (Some(live), Some(_)) => live.go_on(repertoire, senses, space),
            (live, _) => live.insert(Live::begin(repertoire, senses, space)),
        };
        let were_planted = live.planted.map(|it| it.is_some());
        live.pose(senses, Clips { repertoire, layer, actions, base }, is_rough)?;

        let limbs = Posture::LIMBS.into_iter().zip(live.planted).zip(were_planted);
        self.plants.extend(limbs.filter_map(|(((extremity, side), spot), was_planted)| {
            let (spot, collider) = spot.filter(|_| !was_planted).map(|it| (it, it.collider))?;
            let (point, normal) = (space.to_world(spot.point), space.pose.rotation * spot.normal);
            Some(Plant {
                extremity,
                side,
                point,
                normal,
                collider,
                material: senses.material(collider),
            })
        }));
        let figure = repertoire.figure();
        figure.solve(&live.posture, base.composed(figure), &mut self.bones, &mut self.transforms);
        Some(())
    }

    /// Keeps the moves that the figure needs among the `moves` of its character, which is in `state`: one for an action's root
    /// motion, and one for going limp. Call this after each tick.
    pub fn drive(&mut self, moves: &mut MoveSet, state: State) {
        self.actions.drive(moves, state, self.drawn().map_or(1.0, |it| it.1));
        let ([limp, given], is_in_it) =
            (&mut self.limp, state == State::Custom(CustomState::named(Limp::NAME)));
        if let Some(Limp::GettingUp { offset, heading }) = limp {
            match &self.live {
                _ if !is_in_it => *limp = None,
                Some(live) if live.kind == Kind::Ragdoll => {
                    let (space, lying) = (
                        live.space,
                        *Rise::new(&self.repertoire.figure().build, &live.posture).space(),
                    );
                    *offset = space.to_world(lying.position) - space.pose.position;
                    *heading = space.pose.rotation * lying.rotation * Vec3::Z;
                }
                _ => {}
            }
        }
        match *limp {
            _ if limp == given => {}
            Some(limp) => moves.add(Limp::NAME, limp),
            None => _ = moves.remove(Limp::NAME),
        }
        *given = *limp;
    }

    /// Takes those moves away, before the poser is dropped or put to another character.
    pub fn release(&mut self, moves: &mut MoveSet) {
        self.actions.stop(|_| true);
        self.limp[0] = None;
        self.drive(moves, State::Idle);
    }

    /// The clips that the game plays on top.
    pub fn actions(&self) -> &Actions {
        &self.actions
    }

    /// The same, to play or stop one.
    pub fn actions_mut(&mut self) -> &mut Actions {
        &mut self.actions
    }

    /// What the figure looks at, aims at and reaches for.
    pub fn targets_mut(&mut self) -> &mut Targets {
        &mut self.wishes.targets
    }

    /// Changes how it carries itself.
    pub fn set_manner(&mut self, manner: Manner) {
        self.wishes.manner = manner;
    }

    /// Makes the figure a ragdoll, with the momentum that it has, and stops its actions. Its character takes no input until
    /// it has [got up](Self::get_up).
    pub fn go_limp(&mut self) {
        self.limp[0] = Some(Limp::Down);
        self.actions.stop(|_| true);
    }

    /// Has a figure that is limp get up from where it lies, once it has come to rest.
    pub fn get_up(&mut self) {
        if self.limp[0] == Some(Limp::Down) {
            self.limp[0] = Some(Limp::GettingUp { offset: Vec3::ZERO, heading: Vec3::ZERO });
        }
    }

    /// Whether it has gone limp, and has yet to be on its feet again.
    pub fn is_limp(&self) -> bool {
        self.limp[0].is_some()
    }

    /// Whether the latest call of [`pose`](Self::pose) only moved the model as a whole, since it is far away.
    pub fn has_skipped(&self) -> bool {
        self.skipped.is_some()
    }

    /// Makes the next pose start afresh. A teleport of over a metre is noticed without this.
    pub fn reset(&mut self) {
        (self.live, self.skipped) = (None, None);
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
        let space = self.live.as_ref()?.space;
        Some((self.skipped.map_or(space.pose, |it| it.1), space.scale))
    }
}
