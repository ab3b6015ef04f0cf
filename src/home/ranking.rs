//! Whether a game ranks. Nothing else decides it.

use crate::engine::{Kind, Mode};
use crate::replay::{Header, Origin};

/// Each kind of game that has a table of best results.
pub(crate) const TABLES: [Kind; 10] = [
    Kind::CLASSIC,
    Kind::modern(Mode::Marathon),
    Kind::modern(Mode::Sprint),
    Kind::sprint(20),
    Kind::sprint(100),
    Kind::modern(Mode::Ultra),
    Kind::modern(Mode::Endless),
    Kind::dig(10),
    Kind::dig(18),
    Kind::dig(100),
];

/// A game's place among the best from 1, or none if it is not good enough; or why it does not rank.
pub(crate) type Rank = Result<Option<usize>, Unranked>;

/// All that matters to whether a game ranks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RankFacts {
    pub kind: Kind,
    pub level: u32,
    pub origin: Origin,
    /// Whether its setup names no pieces, board or held piece.
    pub has_a_plain_setup: bool,
    pub was_played_here: bool,
    /// Whether the same game has been played to an end before, as in another running copy.
    pub has_ended_before: bool,
    pub plays_as_recorded: bool,
    /// Whether it reached its goal, if it is against the clock, and otherwise any end.
    pub is_complete: bool,
    pub has_inputs: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unranked {
    PlayedElsewhere,
    EndedBefore,
    Practice,
    NoTable,
    Raced,
    TakenOver,
    KnownSeed,
    HigherLevel,
    Diverges,
    Unfinished,
    NoInputs,
}

impl Unranked {
    /// Explains the reason to a newcomer, in words that are true both before and after the game.
    pub fn sentence(self) -> &'static str {
        match self {
            Self::PlayedElsewhere => "Only games that you play here count for your scores.",
            Self::EndedBefore => {
                "You had already finished this game once, perhaps in another window. Only the first ending counts."
            }
            Self::Practice => "Practice does not count for your scores.",
            Self::NoTable => "No scores are kept for this kind of game.",
            Self::Raced => "A race does not count for your scores.",
            Self::TakenOver => {
                "A game does not count for your scores if you take it over, or have seen its later pieces."
            }
            Self::KnownSeed => {
                "The pieces can be known in advance, so this does not count for your scores."
            }
            Self::HigherLevel => "Only games that start at level 1 count for your scores.",
            Self::Diverges => {
                "The recording does not play back correctly, so it cannot count for your scores."
            }
            Self::Unfinished => "Only games that reach their goal count for your scores.",
            Self::NoInputs => "A game in which you press no key does not count for your scores.",
        }
    }
}

/// Returns the first reason why a game does not rank, or `None` if it does.
pub(crate) fn why_unranked(game: RankFacts) -> Option<Unranked> {
    let reasons = [
        (!game.was_played_here, Unranked::PlayedElsewhere),
        (game.has_ended_before, Unranked::EndedBefore),
        (game.kind.mode() == Mode::Practice, Unranked::Practice),
        (!TABLES.contains(&game.kind), Unranked::NoTable),
        (game.origin == Origin::Raced, Unranked::Raced),
        (game.origin == Origin::TakenOver, Unranked::TakenOver),
        (!game.origin.is_first_try() || !game.has_a_plain_setup, Unranked::KnownSeed),
        (game.level != 1, Unranked::HigherLevel),
        (!game.plays_as_recorded, Unranked::Diverges),
        (!game.is_complete, Unranked::Unfinished),
        (!game.has_inputs, Unranked::NoInputs),
    ];
    reasons.into_iter().find(|(applies, _)| *applies).map(|(_, reason)| reason)
}

impl RankFacts {
    /// Returns the facts that a game with this header will have, if it is played here to a good end.
    pub fn at_best(header: &Header) -> Self {
        Self {
            kind: header.setup.kind(),
            level: header.setup.level(),
            origin: header.origin,
            has_a_plain_setup: header.setup.is_plain(),
            was_played_here: true,
            has_ended_before: false,
            plays_as_recorded: true,
            is_complete: true,
            has_inputs: true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Unranked::*;
    use super::*;
    use crate::replay::Replay;

    fn facts(script: &str) -> RankFacts {
        RankFacts::at_best(script.parse::<Replay>().unwrap().header())
    }

    #[test]
    fn how_a_game_starts_decides_whether_it_may_rank() {
        for (script, wanted) in [
            ("origin fresh", None),
            ("origin fresh rules modern mode sprint", None),
            ("origin fresh rules modern mode sprint lines 20", None),
            ("origin fresh rules modern mode sprint lines 21", Some(NoTable)),
            ("origin continued rules modern mode ultra", None),
            ("origin fresh rules modern mode dig garbage 100", None),
            ("origin fresh rules modern mode dig garbage 7", Some(NoTable)),
            ("origin fresh rules modern mode practice", Some(Practice)),
            ("origin fresh rules league", Some(Practice)),
            ("origin fresh rules league mode versus", Some(NoTable)),
            ("origin fresh rules modern level 2", Some(HigherLevel)),
            ("origin raced", Some(Raced)),
            ("origin taken-over", Some(TakenOver)),
            ("origin seeded", Some(KnownSeed)),
            ("origin scripted", Some(KnownSeed)),
            ("origin imported rules modern mode sprint source jstris", Some(KnownSeed)),
            ("origin fresh pieces I", Some(KnownSeed)),
            ("origin fresh board XXXXXXXXX. end", Some(KnownSeed)),
            ("origin fresh rules modern held I", Some(KnownSeed)),
        ] {
            assert_eq!(why_unranked(facts(script)), wanted, "{script}");
        }
    }

    #[test]
    fn what_happens_to_it_can_only_take_the_rank_away() {
        let fair = facts("origin fresh");
        for (game, wanted) in [
            (RankFacts { was_played_here: false, ..fair }, PlayedElsewhere),
            (RankFacts { has_ended_before: true, ..fair }, EndedBefore),
            (RankFacts { plays_as_recorded: false, ..fair }, Diverges),
            (RankFacts { is_complete: false, ..fair }, Unfinished),
            (RankFacts { has_inputs: false, ..fair }, NoInputs),
        ] {
            assert_eq!(why_unranked(game), Some(wanted));
        }
    }
}
