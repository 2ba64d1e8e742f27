//! Which settings a part of a map rests on, so that a change of the others leaves it be.

use player_fsm::{Character, CustomState, State};

use crate::agent::Agent;

/// What some rehearsals went through.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Usage(u32);

impl Usage {
    /// They came to where a plain walk ends, and from there any way of leaping may be of use.
    pub(crate) const EDGE: Self = Self(1 << 31);
    /// The game vetoed something, and may allow that by now.
    pub(crate) const VETO: Self = Self(1 << 30);
    pub(crate) const ALL: Self = Self(u32::MAX);

    fn state(state: State) -> Self {
        Self(1 << state.index())
    }

    pub(crate) fn of(character: &Character) -> Self {
        Self::state(character.state())
            .or(Self::state(State::Swim).only_if(character.water_depth() > 0.0))
    }

    pub(crate) fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn only_if(self, holds: bool) -> Self {
        Self(self.0 * u32::from(holds))
    }

    /// What may go otherwise for the `new` agent than for the `old`.
    pub(crate) fn changed(old: &Agent, new: &Agent) -> Self {
        let (a, b) = (&old.settings, &new.settings);
        if (&a.body, &a.layers, &a.lift, old.scale, old.up)
            != (&b.body, &b.layers, &b.lift, new.scale, new.up)
            || a.walk.max_slope != b.walk.max_slope
            || old.rules != new.rules
            || !old.confines.are_like(&new.confines, old.up)
        {
            return Self::ALL;
        }
        // A move's numbers matter where it was made, and its switch wherever it might be.
        macro_rules! moves {
            ($($group:ident: $state:expr),*) => {
                [$($state.only_if(a.$group != b.$group && (a.$group.enabled || b.$group.enabled))
                    .or(Self::EDGE.only_if(a.$group.enabled != b.$group.enabled))),*]
            };
        }
        let (on, edge) = (Self::state, Self::EDGE);
        let moves = moves![
            hang: edge, mantle: edge, run: edge, air_jump: edge, wall_jump: edge, crawl: edge,
            hops: on(State::Hang), climb: on(State::Climb), lower: on(State::Lower), vault: edge,
            crouch: edge, spin: on(State::Spin), dash: on(State::Dash), wall_slide: on(State::WallSlide),
            swim: on(State::Swim), ladder: on(State::Ladder), pole: on(State::Pole),
            rail: on(State::Rail).or(on(State::ZipLine)), glide: on(State::Glide)
        ];
        let leaps = (
            &a.walk,
            &a.air,
            &a.jump,
            &a.corners,
            &a.bounce,
            &a.wind,
            &a.contact,
            old.has_full_hands,
        ) != (
            &b.walk,
            &b.air,
            &b.jump,
            &b.corners,
            &b.bounce,
            &b.wind,
            &b.contact,
            new.has_full_hands,
        );
        let own = edge
            .or(on(State::Custom(CustomState(0))))
            .only_if((&a.moves, &old.moves) != (&b.moves, &new.moves));
        // A rail may begin anywhere.
        let rails = on(State::Walk).only_if(b.rail.enabled && !a.rail.enabled);
        moves.into_iter().fold(edge.only_if(leaps).or(rails).or(own), Self::or)
    }
}
