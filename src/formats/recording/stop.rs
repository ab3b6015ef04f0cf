//! Why reading a recording stops early.

use crate::replay::Refusal;

pub(super) enum Stop {
    CutOff,
    Damage(&'static str),
    /// Such as `mode 9`: something whole that this release has no meaning for.
    Unknown(String),
    Limit(Refusal),
}

pub(super) const BAD_RECORD: Stop = Stop::Damage("the record that starts there is not a valid one");

impl Stop {
    pub fn unknown(noun: &str, code: u8) -> Self {
        Self::Unknown(format!("{noun} {code}"))
    }
}

/// The value that has this code in a table.
pub(super) fn look_up<T: Copy>(table: &[T], noun: &str, code: u8) -> Result<T, Stop> {
    table.get(usize::from(code)).copied().ok_or_else(|| Stop::unknown(noun, code))
}

pub(super) fn code_of<T: PartialEq>(table: &[T], value: T) -> u8 {
    table.iter().position(|known| *known == value).expect("every value has a code") as u8
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        if refusal == Refusal::NotInTheRules { BAD_RECORD } else { Self::Limit(refusal) }
    }
}
