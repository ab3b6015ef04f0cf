//! Whether a game ranks. Nothing else decides it.

use crate::engine::{Kind, Mode};
use crate::replay::{Header, Origin};
use crate::word::words;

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

/// All that matters to whether a game ranks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RankFacts {
    pub kind: Kind,
    pub level: u32,
    pub origin: Origin,
    /// Whether its setup names no pieces, board or held piece.
    pub has_a_plain_setup: bool,
    pub was_played_here: bool,
    /// Whether the player knew its later pieces, from a race, a take-over or an earlier end to it.
    pub was_seen_ahead: bool,
    pub plays_as_recorded: bool,
    /// Whether it reached its goal, if it is against the clock, and otherwise any end.
    pub is_complete: bool,
    pub has_inputs: bool,
}

/// It displays in words that fit a narrow panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unranked {
    PlayedElsewhere,
    SeenAhead,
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

words!(Unranked {
    PlayedElsewhere => "it is not yours", SeenAhead => "it was seen ahead",
    Practice => "it is practice", NoTable => "it has no table", Raced => "it is a race",
    TakenOver => "it was taken over", KnownSeed => "its seed is known",
    HigherLevel => "not from level 1", Diverges => "it diverges",
    Unfinished => "it was not finished", NoInputs => "no key was pressed",
});

/// The first reason why a game does not rank, or `None` if it does.
pub(crate) fn why_unranked(game: RankFacts) -> Option<Unranked> {
    let reasons = [
        (!game.was_played_here, Unranked::PlayedElsewhere),
        (game.was_seen_ahead, Unranked::SeenAhead),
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
    /// The facts that a game with this header will have, if it is played here to a good end.
    pub fn at_best(header: &Header) -> Self {
        Self {
            kind: header.setup.kind(),
            level: header.setup.level(),
            origin: header.origin,
            has_a_plain_setup: header.setup.is_plain(),
            was_played_here: true,
            was_seen_ahead: false,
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
            (RankFacts { was_seen_ahead: true, ..fair }, SeenAhead),
            (RankFacts { plays_as_recorded: false, ..fair }, Diverges),
            (RankFacts { is_complete: false, ..fair }, Unfinished),
            (RankFacts { has_inputs: false, ..fair }, NoInputs),
        ] {
            assert_eq!(why_unranked(game), Some(wanted));
        }
    }
}
