//! The one thing to say after a game, and the lesson that teaches it.

use super::{COURSE, CourseLesson, Performance};
use crate::engine::{Action, Lock, Mode, Status};
use crate::replay::Replay;
use crate::text::counted;
use crate::word::{Word, words};

/// A shorter game shows too little to speak of holds, clears or keys.
const TELLING_PIECES: u32 = 20;

/// Each topic is spelt as the id of its lesson.
#[derive(Clone, Copy, PartialEq)]
enum TipTopic {
    Moving,
    Turning,
    Cancelling,
    DeepDigging,
    FlatStacking,
    Digging,
    Holding,
    Finesse,
    PlanningAhead,
    Quads,
    Spins,
    Openers,
}

words!(TipTopic {
    Moving => "move", Turning => "turn", Cancelling => "cancel", DeepDigging => "dig-deep",
    FlatStacking => "flat", Digging => "dig-four", Holding => "hold", Finesse => "finesse",
    PlanningAhead => "two-rows", Quads => "quad", Spins => "t-spin", Openers => "opener",
});

pub(crate) struct Tip {
    pub sentence: String,
    pub lesson: &'static CourseLesson,
}

impl Tip {
    /// Returns the most basic thing that the game shows its player to lack. It needs no search, so
    /// the results can show it at once.
    pub fn for_game(replay: &Replay) -> Self {
        let (topic, sentence) = first_weakness(replay);
        let lesson =
            COURSE.iter().find(|it| it.id == topic.word()).expect("every tip names a lesson");
        Self { sentence, lesson }
    }
}

fn first_weakness(replay: &Replay) -> (TipTopic, String) {
    let (game, locks): (_, Vec<Lock>) = (replay.last(), replay.locks().collect());
    let Performance { pieces, gaps_made, clumsy_pieces, .. } = Performance::of(replay, false);
    let never = |actions: &[Action]| {
        game.rules().allows(actions[0])
            && !replay.inputs().iter().any(|input| actions.contains(&input.action()))
    };
    let small_clears = locks.iter().filter(|lock| lock.rows() < 4 && !lock.is_spin());
    let small_lines: u32 = small_clears.map(Lock::rows).sum();
    let spins = locks.iter().filter(|lock| lock.is_spin_clear()).count() as u32;
    let (is_telling, is_lost) = (pieces >= TELLING_PIECES, game.status() == Status::Over);
    let is_a_race = replay.setup().kind().is_against_the_clock();
    let of_the_pieces = |count: u32| format!("{count} of your {}", counted(pieces, "piece"));

    if never(&[Action::Left, Action::Right]) {
        (TipTopic::Moving, "Move the pieces sideways to fill whole rows.".into())
    } else if never(&[Action::Ccw, Action::Cw, Action::Flip]) {
        (TipTopic::Turning, "You never turned a piece. Turn them to make them fit.".into())
    } else if never(&[Action::Drop]) {
        (TipTopic::Moving, "Hard drop places a piece at once, with no waiting.".into())
    } else if is_lost && game.risen() >= 6 && game.cancelled() == 0 {
        (
            TipTopic::Cancelling,
            format!("{} rose, and you cancelled none. Attack back.", counted(game.risen(), "line")),
        )
    } else if game.mode() == Some(Mode::Dig) {
        (
            TipTopic::DeepDigging,
            format!(
                "You dug {} with {}. Keep the next hole open.",
                counted(game.dug(), "row"),
                counted(pieces, "piece")
            ),
        )
    } else if gaps_made.saturating_sub(2 * spins) * 8 > pieces {
        (
            TipTopic::FlatStacking,
            format!("{} covered an empty cell. Stack flat.", of_the_pieces(gaps_made)),
        )
    } else if is_lost && game.risen() >= 6 {
        (
            TipTopic::Digging,
            format!(
                "{} of garbage lifted you. Dig before you build.",
                counted(game.risen(), "row")
            ),
        )
    } else if is_telling && never(&[Action::Hold]) {
        (TipTopic::Holding, "You never used Hold. It saves a piece that does not fit.".into())
    } else if !game.rules().properties().has_srs || !is_telling {
        (TipTopic::FlatStacking, "A flat stack has a place for every piece.".into())
    } else if is_a_race && clumsy_pieces > 0 {
        (TipTopic::Finesse, format!("{} took more keys than needed.", of_the_pieces(clumsy_pieces)))
    } else if is_a_race {
        (
            TipTopic::PlanningAhead,
            "Your keys were clean. To gain time, plan from the next pieces.".into(),
        )
    } else if 2 * small_lines > game.lines() {
        (
            TipTopic::Quads,
            format!(
                "{small_lines} of your {} went in small clears. Quads pay more.",
                counted(game.lines(), "line")
            ),
        )
    } else if spins == 0 {
        (TipTopic::Spins, "You made no spin. A T-spin double sends as much as a quad.".into())
    } else {
        (
            TipTopic::Openers,
            format!("You made {}. An opener gives you one from the start.", counted(spins, "spin")),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_basic_lack_is_named() {
        let clean_rows = "left 4 drop  left 2 drop  drop  right 2 drop  right 4 cw drop ".repeat(4);
        let squares = format!("rules modern pieces {}", "O".repeat(30));
        for (script, lesson) in [
            ("rules modern  drop drop".to_owned(), "move"),
            ("rules modern  left drop".to_owned(), "turn"),
            ("rules modern  left cw lock".to_owned(), "move"),
            ("rules modern mode dig  left cw drop".to_owned(), "dig-deep"),
            ("rules modern  pieces SZSZ  cw ccw left drop drop drop".to_owned(), "flat"),
            (
                format!(
                    "rules modern mode versus  left cw incoming 30 wait 40 {}",
                    "drop ".repeat(4)
                ),
                "cancel",
            ),
            (format!("{squares} {clean_rows}"), "hold"),
            (format!("{squares} hold {clean_rows}"), "quad"),
            (format!("{squares} mode sprint repeats known hold {clean_rows}"), "finesse"),
        ] {
            assert_eq!(Tip::for_game(&script.parse().unwrap()).lesson.id, lesson, "{script}");
        }
    }

    #[test]
    fn every_topic_has_its_lesson() {
        for topic in TipTopic::values() {
            assert!(COURSE.iter().any(|lesson| lesson.id == topic.word()), "{topic}");
        }
    }
}
