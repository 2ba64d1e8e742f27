//! One pose, from top to bottom, and all that it keeps for the next.

use glam::Vec3;
use ledge_core::Pose;

use crate::acts::{Act, Burden, Gaze, Gesture, Handover, Kind, Room};
use crate::clip::{Actions, Base, Layer, Repertoire};
use crate::fade::Fade;
use crate::posture::{Posture, Spot};
use crate::senses::{Senses, Space};
use crate::steady::Steady;

/// What a teleport forgets.
#[derive(Clone, Debug)]
pub(crate) struct Live {
    pub space: Space,
    pub kind: Kind,
    act: Act,
    room: Room,
    burden: Burden,
    gaze: Gaze,
    gesture: Gesture,
    steady: Steady,
    pub posture: Posture,
    /// The one before that, and the seconds between them.
    before: (Posture, f32),
    /// Those two, oldest first, before a gaze or a gesture bent them. Both go on through a change of act, so a fade must
    /// not bring them in again.
    unbent: [Option<Posture>; 2],
    velocity: Vec3,
    fade: Option<Fade>,
    /// What each hand and foot is planted on.
    pub planted: [Option<Spot>; 4],
}

/// The clips that are laid over a pose.
pub(crate) struct Clips<'a> {
    pub repertoire: &'a Repertoire,
    pub layer: &'a mut Layer,
    pub actions: &'a mut Actions,
    pub base: &'a mut Base,
}

impl Live {
    pub(crate) fn begin(repertoire: &Repertoire, senses: &Senses, space: Space) -> Self {
        let (figure, kind, velocity) = (repertoire.figure(), Kind::of(senses), Vec3::ZERO);
        let (posture, before) = (figure.at_ease(), (figure.at_ease(), senses.dt));
        let from = Handover { act: None, posture: &posture, before: &before, velocity };
        Self {
            space,
            kind,
            act: Act::begin(kind, figure, senses, &from),
            room: Room::default(),
            burden: Burden::default(),
            gaze: Gaze::default(),
            gesture: Gesture::default(),
            steady: Steady::default(),
            posture,
            before,
            unbent: [None; 2],
            velocity,
            fade: None,
            planted: [Some(Spot::default()); 4],
        }
    }

    /// Carries what is planted into the new `space`, and starts the act that is now called for.
    pub(crate) fn go_on(
        &mut self,
        repertoire: &Repertoire,
        senses: &Senses,
        space: Space,
    ) -> &mut Self {
        let kind = Kind::of(senses);
        self.space = space;
        self.act.carry(&senses.drift);
        // A body that a lip holds stays where it is, and any other goes with its capsule.
        if kind.is_on_lip() {
            self.posture.carry(&senses.drift);
            self.unbent[1].iter_mut().for_each(|it| it.carry(&senses.drift));
        }
        if (kind.is_on_lip() || kind == Kind::Rise)
            && let Some(fade) = &mut self.fade
        {
            fade.carry(&senses.drift);
        }
        if kind == self.kind {
            return self;
        }
        let [before, posture] = if kind.is_ragdoll() { [None; 2] } else { self.unbent };
        let (mut posture, mut before, dt) =
            (posture.unwrap_or(self.posture), before.unwrap_or(self.before.0), self.before.1);
        let from = Handover {
            act: Some(&self.act),
            posture: &self.posture,
            before: &self.before,
            velocity: self.velocity,
        };
        self.act = Act::begin(kind, repertoire.figure(), senses, &from);
        if kind.is_on_lip() {
            // Its speed is then wanted against the lip, and no longer against the capsule.
            before.carry(&senses.drift);
            before.carry(&Pose {
                position: -self.velocity * dt * f32::from(!self.kind.is_on_lip()),
                ..Pose::default()
            });
        } else {
            for end in posture.ends_mut() {
                end.hold = 0.0;
            }
        }
        if kind == Kind::Rise {
            posture.carry(&senses.drift);
            before = posture;
        }
        self.fade = Some(Fade::new([&before, &posture], dt, kind.blend_seconds(self.kind)));
        self.kind = kind;
        self
    }

    /// Makes the next posture. A `rough` one pays no heed to walls. It fails if the act has lost what it needs.
    pub(crate) fn pose(&mut self, senses: &Senses, clips: Clips, is_rough: bool) -> Option<()> {
        let Clips { repertoire, layer, actions, base } = clips;
        let (figure, is_ragdoll) = (repertoire.figure(), self.kind.is_ragdoll());
        if is_rough {
            self.room = Room::default();
        } else {
            self.room.look(self.kind, senses);
        }
        let guide = layer.guide(repertoire, senses);
        let posed = self.act.pose(figure, senses, &self.room, &guide).filter(Posture::is_finite)?;
        base.clear();
        let mut posture = layer.play(repertoire, senses, &self.act, &posed, base);
        self.fade.take_if(|fade| !fade.apply(&mut posture, senses.dt));
        self.burden.bear(figure, senses, &mut posture);
        let overlaid = actions.lay_over(figure, senses, self.kind, &mut posture, base);
        let is_bent =
            !is_ragdoll && (self.gaze.is_active(senses) || self.gesture.is_active(senses));
        self.unbent = [self.unbent[1], is_bent.then_some(posture)];
        if is_bent {
            self.gaze.apply(figure, senses, &mut posture);
            self.gesture.apply(figure, senses, overlaid.of_move > 0.0, &mut posture);
        }
        let room = Some(&self.room)
            .filter(|_| layer.is_adapted(repertoire) && self.kind != Kind::Ragdoll && !is_rough);
        let freedom = if self.kind == Kind::Ragdoll || self.gesture.is_tumbling() {
            1.0
        } else {
            overlaid.weight
        };
        self.steady.settle(figure, senses, room, freedom, &mut posture);
        if !posture.is_finite() {
            return None;
        }

        let mut ends = posed.ends();
        self.planted = std::array::from_fn(|_| ends.next().and_then(|end| end.on));
        if let Act::Gait(gait) = &mut self.act
            && overlaid.has_feet
        {
            gait.adopt(&posture.feet);
            layer.unlock();
        }
        (self.before, self.velocity) = ((self.posture, senses.dt), senses.velocity);
        self.posture = posture;
        Some(())
    }
}
