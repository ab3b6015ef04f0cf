//! The signs that may stand between a figure and its number.

use crate::word::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    More,
    AtLeast,
}

words!(Comparison {
    Equal => "=", Unequal => "!=", Less => "<", AtMost => "<=", More => ">", AtLeast => ">=", Equal => "==",
});

impl Comparison {
    pub fn holds(self, found: u64, wanted: u64) -> bool {
        match self {
            Self::Equal => found == wanted,
            Self::Unequal => found != wanted,
            Self::Less => found < wanted,
            Self::AtMost => found <= wanted,
            Self::More => found > wanted,
            Self::AtLeast => found >= wanted,
        }
    }
}
