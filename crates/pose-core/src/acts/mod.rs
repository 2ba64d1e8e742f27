//! What the body does in each state, a file to an act.

mod air;
mod burden;
mod climb;
mod contact;
mod gait;
mod gaze;
mod gesture;
mod hang;
mod ragdoll;
mod reach;
mod ride;
mod room;
mod rungs;
mod stepping;
mod swim;
mod vault;
mod wall;

use air::{Air, Flight};
pub(crate) use burden::Burden;
use climb::Climb;
pub(crate) use gait::{Gait, Guide};
pub(crate) use gaze::Gaze;
pub(crate) use gesture::Gesture;
use glam::Vec3;
use hang::Hang;
use player_fsm::State;
use ragdoll::Ragdoll;
pub(crate) use ragdoll::{Limp, Rise};
pub(crate) use reach::Reach;
use ride::Ride;
pub(crate) use room::Room;
use swim::Swim;
use wall::OnWall;

use crate::figure::Figure;
use crate::posture::Posture;
use crate::senses::Senses;

/// Which act a state calls for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Gait,
    Air(Flight),
    Hang,
    Hop,
    Climb(State),
    OnWall(wall::Technique),
    Swim,
    Ride(State),
    Ragdoll,
    Rise,
}

impl Kind {
    pub(crate) fn of(senses: &Senses) -> Self {
        let on_lip = |kind| if senses.lip.is_some() { kind } else { Self::Air(Flight::Free) };
        match senses.state {
            _ if senses.move_pose.ragdoll => {
                senses.move_pose.progress.map_or(Self::Ragdoll, |_| Self::Rise)
            }
            State::Idle | State::Walk | State::Run | State::Crouch => Self::Gait,
            State::Hang => on_lip(Self::Hang),
            State::Hop => on_lip(Self::Hop),
            State::Climb | State::Lower | State::Vault => on_lip(Self::Climb(senses.state)),
            State::Slide => Self::Air(Flight::Slide),
            State::Spin => Self::Air(Flight::Spin),
            State::Dash => Self::Air(Flight::Dash),
            State::Glide => Self::Air(Flight::Glide),
            State::Stomp => Self::Air(Flight::Stomp),
            State::WallSlide => Self::OnWall(wall::Technique::Slide),
            State::Ladder => Self::OnWall(wall::Technique::Scale),
            State::Pole => Self::OnWall(wall::Technique::Shin),
            State::Swim => Self::Swim,
            State::Rail | State::ZipLine if senses.contact.is_some() => Self::Ride(senses.state),
            // A game's own move is posed by what is around it.
            State::Custom(_) if senses.ground().is_some() => Self::Gait,
            State::Custom(_) if wall::ahead(senses).is_some() => {
                Self::OnWall(wall::Technique::Scale)
            }
            State::Custom(_) if senses.top_near(Vec3::ZERO, 0.1).is_some() => Self::Gait,
            _ => Self::Air(Flight::Free),
        }
    }

    /// Whether the body is placed by a lip, rather than by its capsule.
    pub(crate) fn is_on_lip(self) -> bool {
        matches!(self, Self::Hang | Self::Climb(_))
    }

    pub(crate) fn is_ragdoll(self) -> bool {
        matches!(self, Self::Ragdoll | Self::Rise)
    }

    /// How long the body and the hands take to come from the act `before`, in seconds.
    pub(crate) fn blend_seconds(self, before: Self) -> [f32; 2] {
        match (before, self) {
            (_, Self::Ragdoll | Self::Rise) => [0.08, 0.08],
            (Self::Ragdoll, _) => [0.45, 0.45],
            (Self::Hop | Self::Climb(_), Self::Hang) => [0.15, 0.1],
            (_, Self::Hang) => [0.25, 0.13],
            (Self::Hang | Self::Climb(_), Self::Air(_)) => [0.3, 0.3],
            (Self::Air(_), Self::Gait) => [0.09, 0.22],
            (Self::Swim, _) | (_, Self::Swim) => [0.3, 0.3],
            _ => [0.16, 0.16],
        }
    }
}

#[derive(Clone, Debug)]
#[allow(
    clippy::large_enum_variant,
    reason = "a box would be an allocation in the middle of a pose"
)]
pub(crate) enum Act {
    Gait(Gait),
    Air(Air),
    Hang(Hang),
    Hop,
    Vault,
    Climb(Climb),
    OnWall(OnWall),
    Swim(Swim),
    Ride(Ride),
    Ragdoll(Ragdoll),
    Rise(Rise),
}

/// What an act takes over from.
pub(crate) struct Handover<'a> {
    pub act: Option<&'a Act>,
    pub posture: &'a Posture,
    /// The one before that, and the seconds between them.
    pub before: &'a (Posture, f32),
    /// The body's velocity until now.
    pub velocity: Vec3,
}

impl Act {
    pub(crate) fn begin(kind: Kind, figure: &Figure, senses: &Senses, from: &Handover) -> Self {
        match (kind, &senses.lip) {
            (Kind::Gait, _) => Self::Gait(Gait::begin(figure, senses, from)),
            (Kind::Air(how), _) => Self::Air(Air::begin(how, from)),
            (Kind::Hang, Some(lip)) => Self::Hang(Hang::begin(figure, senses, lip, from)),
            (Kind::Climb(State::Vault), Some(_)) if vault::goes_over(senses) => Self::Vault,
            (Kind::Climb(_), Some(lip)) => Self::Climb(Climb::begin(figure, senses, lip, from)),
            (Kind::OnWall(how), _) => Self::OnWall(OnWall::begin(how, figure, senses)),
            (Kind::Ragdoll, _) => {
                // A blow that sends it flying comes with the same tick.
                let velocity = if senses.velocity.length() > from.velocity.length() {
                    senses.velocity
                } else {
                    from.velocity
                };
                let ragdoll = Ragdoll::new(
                    figure,
                    senses,
                    [&from.before.0, from.posture],
                    from.before.1,
                    velocity,
                );
                Self::Ragdoll(if from.act.is_some() {
                    ragdoll
                } else {
                    ragdoll.settled(figure, senses)
                })
            }
            (Kind::Rise, _) => {
                let mut rise = Rise::new(&figure.build, from.posture);
                rise.carry(&senses.drift);
                Self::Rise(rise)
            }
            (Kind::Swim, _) => Self::Swim(Swim::default()),
            (Kind::Ride(_), _) => Self::Ride(Ride::begin(from)),
            (Kind::Hop | Kind::Hang | Kind::Climb(_), _) => Self::Hop,
        }
    }

    /// Keeps what is planted where it is, as the figure's space moves on.
    pub(crate) fn carry(&mut self, drift: &ledge_core::Pose) {
        match self {
            Self::Gait(gait) => gait.carry(drift),
            Self::Hang(hang) => hang.carry(drift),
            Self::OnWall(wall) => wall.carry(drift),
            Self::Ragdoll(ragdoll) => ragdoll.carry(drift),
            Self::Rise(rise) => rise.carry(drift),
            Self::Air(_)
            | Self::Hop
            | Self::Vault
            | Self::Climb(_)
            | Self::Swim(_)
            | Self::Ride(_) => {}
        }
    }

    /// The next posture. `None` if the act has lost what it needs.
    pub(crate) fn pose(
        &mut self,
        figure: &Figure,
        senses: &Senses,
        room: &Room,
        guide: &Guide,
    ) -> Option<Posture> {
        let lip = senses.lip.as_ref();
        Some(match self {
            Self::Gait(gait) => gait.pose(figure, senses, guide),
            Self::Air(air) => air.pose(figure, senses, room),
            Self::Hang(hang) => hang.pose(figure, senses, lip?),
            Self::Hop => hang::hop(figure, senses, lip?, &senses.route?),
            Self::Vault => vault::pose(figure, senses, lip?, &senses.route?),
            Self::Climb(climb) => climb.pose(figure, senses, lip?, &senses.route?),
            Self::OnWall(wall) => wall.pose(figure, senses),
            Self::Swim(swim) => swim.pose(figure, senses),
            Self::Ragdoll(ragdoll) => ragdoll.pose(figure, senses),
            Self::Rise(rise) => rise.pose(figure, senses),
            Self::Ride(ride) => ride.pose(figure, senses, &senses.contact?),
        })
    }

    pub(crate) fn gait(&self) -> Option<&Gait> {
        match self {
            Self::Gait(gait) => Some(gait),
            _ => None,
        }
    }
}
