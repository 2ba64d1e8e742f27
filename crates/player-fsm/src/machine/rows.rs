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

/// Makes the functions `start` and `react` from the rows. Each takes the first row that fits, and
/// returns whether there was one. For tests, it also lists each row's `from`, `to` and label.
macro_rules! transitions {
    (
        starts { $($($from:ident)|+ => $To:ident, $start:path, $label:literal;)* }
        outcomes { $(
            $($after:ident)|+, $Outcome:ident $(($($value:ident),+))? => $Next:ident, $begin:path, $words:literal;
        )* }
    ) => {
        #[inline]
        pub(super) fn start(mode: &mut Mode, motor: &mut Motor) -> bool {
            let kind = mode.kind();
            $(if ($($from.includes(kind))||+) && let Some(entry) = $start(motor) {
                switch(mode, motor, Mode::$To(entry.value.into()), &entry.effects);
                return true;
            })*
            false
        }

        #[inline]
        pub(super) fn react(mode: &mut Mode, motor: &mut Motor, outcome: &Outcome) -> bool {
            let kind = mode.kind();
            $(if ($($after.includes(kind))||+)
                && let Outcome::$Outcome $(($($value),+))? = *outcome
                && let Some::<Entry<_>>(entry) = $begin(motor $($(, $value)+)?).into()
            {
                switch(mode, motor, Mode::$Next(entry.value.into()), &entry.effects);
                return true;
            })*
            false
        }

        #[cfg(test)]
        pub(super) const ARROWS: &[(&[&str], Kind, &str)] = &[
            $((&[$(stringify!($from)),+], $To, $label),)*
            $((&[$(stringify!($after)),+], $Next, $words),)*
        ];
    };
}

pub(super) use transitions;
