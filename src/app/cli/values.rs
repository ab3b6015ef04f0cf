//! The kinds of value that several options take.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::app::times::ticks;
use crate::engine::{Kind, Mode, Rules};
use crate::ui::{MAX_SPEED, MIN_SPEED};
use crate::word::Word;

pub(super) fn word<T: Word + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::words()).try_map(|word| T::from_word(word).ok_or("unknown word"))
}

/// Parses the name of a rule set that has matches, which are also the ones that bots play.
pub(super) fn match_rules(text: &str) -> Result<Rules, &'static str> {
    let rules = Rules::from_word(text).ok_or("use modern or league")?;
    let has_matches = rules.properties().modes.contains(&Mode::Versus);
    has_matches
        .then_some(rules)
        .ok_or("these rules have no matches and no bots; use modern or league")
}

pub(super) fn title() -> impl TypedValueParser<Value = &'static str> {
    let known = |word: String| Kind::titles().find(|title| title.eq_ignore_ascii_case(&word));
    PossibleValuesParser::new(Kind::titles()).try_map(move |word| known(word).ok_or("unknown word"))
}

pub(super) fn speed(text: &str) -> Result<f64, String> {
    let speed = text.trim_end_matches(['x', '×']).parse().ok();
    let allowed = speed.filter(|speed| (MIN_SPEED..=MAX_SPEED).contains(speed));
    allowed.ok_or_else(|| format!("use a number from {MIN_SPEED} to {MAX_SPEED}"))
}

pub(super) fn milliseconds(text: &str) -> Result<u64, &'static str> {
    let number = text.trim_end_matches("ms").parse().ok();
    number.filter(|&it| it <= 60_000).ok_or("use milliseconds from 0 to 60000")
}

pub(super) fn pace(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|pace| (0.1..=30.0).contains(pace))
        .ok_or("use a number from 0.1 to 30")
}

/// One side of a match.
#[derive(Args)]
pub(crate) struct Side {
    /// In a match, the player to follow, by number or by name [default: 1, or a shared code's side]
    #[arg(long, value_name = "N")]
    pub player: Option<String>,
    /// In a TETR.IO match, the round [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub round: Option<u16>,
}

/// A moment of a game.
#[derive(Args)]
#[group(id = "when", multiple = false)]
pub(crate) struct When {
    /// After the actions stamped with this time
    #[arg(long, value_name = "T", value_parser = ticks)]
    pub at: Option<u32>,
    /// Just after this many pieces have locked; 0 is before any action
    #[arg(long, value_name = "N")]
    pub piece: Option<u32>,
}

impl When {
    pub fn is_given(&self) -> bool {
        self.at.or(self.piece).is_some()
    }
}
