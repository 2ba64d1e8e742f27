//! What the rows of the table mean, in code and in the manual's diagram.

use super::mode::Kind;

/// Moves that the table names together, one to a bit.
#[derive(Clone, Copy)]
pub(super) struct Group(u32);

impl Group {
    pub(super) const fn of(kinds: &[Kind]) -> Self {
        match kinds {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u32 | Self::of(rest).0),
        }
    }

    #[inline]
    pub(super) fn includes(self, kind: Kind) -> bool {
        self.0 >> kind as u32 & 1 == 1
    }
}

impl Kind {
    /// One move can stand wherever a group can.
    #[inline]
    pub(super) fn includes(self, kind: Self) -> bool {
        self == kind
    }
}

/// Makes the functions `start` and `react` from the rows. Each takes the first row that fits, and returns whether there
/// was one. For tests, it also lists the names, and each row's `from`, `to` and label.
macro_rules! transitions {
    (
        starts {
            $($name:literal, $($from:ident)|+ => $To:ident, $($check:ident)::+ $(.$method:ident)?, $label:literal;)*
        }
        outcomes {
            $(
                $($after:ident)|+, $Outcome:ident $(($($value:ident),+))? => $Next:ident,
                $begin:path, $words:literal;
            )*
        }
    ) => {
        /// A character with no moves of the game's own gets a copy of this that never asks for any.
        #[inline(always)]
        pub(super) fn start<const HAS_MOVES: bool>(
            machine: &mut Machine,
            own_kind: Kind,
            motor: &mut Motor,
        ) -> bool {
            let mut slot = 0;
            $(
                if HAS_MOVES && machine.start_games_move(slot, motor) {
                    return true;
                }
                let kind = if HAS_MOVES && own_kind == Kind::Custom { machine.kind_seen_by($name) } else { own_kind };
                if ($($from.includes(kind))||+) && let Some(start) = $($check)::+ $(.$method)?(&motor.now()) {
                    machine.switch(motor, start, |memory| Mode::$To(memory.into()));
                    return true;
                }
                slot += 1;
            )*
            HAS_MOVES && machine.start_games_move(slot, motor)
        }

        #[inline(always)]
        pub(super) fn react(
            machine: &mut Machine,
            kind: Kind,
            motor: &mut Motor,
            outcome: &Outcome,
        ) -> bool {
            $(if ($($after.includes(kind))||+)
                && let Outcome::$Outcome $(($($value),+))? = *outcome
                && let Some::<Start<_>>(start) = $begin(motor $($(, $value)+)?).into()
            {
                machine.switch(motor, start, |memory| Mode::$Next(memory.into()));
                return true;
            })*
            false
        }

        #[cfg(test)]
        pub(super) const NAMES: &[&str] = &[$($name,)*];

        #[cfg(test)]
        pub(super) const ARROWS: &[(&[&str], Kind, &str)] = &[
            $((&[$(stringify!($from)),+], $To, $label),)*
            (&["ANY"], Custom, "your move"),
            $((&[$(stringify!($after)),+], $Next, $words),)*
        ];
    };
}

pub(super) use transitions;
