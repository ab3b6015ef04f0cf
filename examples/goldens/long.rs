//! Whole games by the restless player, which use everything at once and reach each mode's goal.

use super::{expect, text};
use crate::dice::Dice;
use crate::player::Player;
use crate::reference::script::Script;
use crate::reference::{Model, Setup};

pub struct Wish {
    comment: &'static str,
    setup: &'static str,
    pieces: i64,
    /// The player fidgets with one piece in this many.
    calm: u32,
    /// Of the game at its end, and the lines that it had before its last lock.
    is_met: fn(&Model, i64) -> bool,
}

pub const WISHES: [(&str, Wish); 10] = [
    (
        "classic-plays-on",
        Wish {
            comment: "Classic has no goal and no levels, however long it lasts.",
            setup: "rules classic",
            pieces: 200,
            calm: 3,
            is_met: |game, _| game.is_playing(),
        },
    ),
    (
        "endless-plays-on",
        Wish {
            comment: "Endless passes 150 lines, and its level stops at 20.",
            setup: "rules modern level 5 pieces TTTT board XXXX...... XXX...XXXX XXXX.XXXXX \
                    XX........ X......... X.XXXXXXXX X..XXXXXXX X.XXXXXXXX end",
            pieces: 450,
            calm: 4,
            is_met: |game, _| game.is_playing() && game.lines >= 165,
        },
    ),
    (
        "marathon-finishes-at-150-lines",
        Wish {
            comment: "A marathon plays on at 149 lines, and finishes at 150.",
            setup: "rules modern mode marathon level 7",
            pieces: 450,
            calm: 4,
            is_met: |game, before| (before, game.lines) == (149, 150),
        },
    ),
    (
        "marathon-finishes-past-150-lines",
        Wish {
            comment: "A marathon finishes with a clear that takes it past 150 lines.",
            setup: "rules modern mode marathon pieces TT board XXXX...... XXX...XXXX XXXX.XXXX. end",
            pieces: 450,
            calm: 6,
            is_met: |game, _| game.lines > 150,
        },
    ),
    (
        "sprint-finishes-at-40-lines",
        Wish {
            comment: "A sprint plays on at 39 lines, and finishes at 40.",
            setup: "rules modern mode sprint level 2",
            pieces: 150,
            calm: 1,
            is_met: |game, before| (before, game.lines) == (39, 40),
        },
    ),
    (
        "sprint-finishes-past-40-lines",
        Wish {
            comment: "A sprint finishes with a clear that takes it past 40 lines.",
            setup: "rules modern mode sprint level 12",
            pieces: 150,
            calm: 2,
            is_met: |game, _| game.lines > 40,
        },
    ),
    (
        "ultra-has-no-line-goal",
        Wish {
            comment: "Ultra keeps its level past 150 lines, and finishes on tick 7200.",
            setup: "rules modern mode ultra level 3",
            pieces: 900,
            calm: 5,
            is_met: |game, _| game.lines > 150 && game.tick == 7200,
        },
    ),
    (
        "dig-finishes-with-its-last-row",
        Wish {
            comment: "A dig has no line goal, keeps its level, and finishes with its last garbage row.",
            setup: "rules modern mode dig garbage 60 level 2",
            pieces: 700,
            calm: 5,
            is_met: |game, _| game.lines > 150 && game.view().value("status") == "finished",
        },
    ),
    (
        "practice-plays-on",
        Wish {
            comment: "Practice has no goal and no gravity, and keeps its level.",
            setup: "rules modern mode practice level 15 held T",
            pieces: 400,
            calm: 4,
            is_met: |game, _| game.is_playing() && game.lines > 150,
        },
    ),
    (
        "dig-has-18-rows-by-default",
        Wish {
            comment: "With no `garbage`, a dig finishes with its 18th row.",
            setup: "rules modern mode dig",
            pieces: 120,
            calm: 5,
            is_met: |game, _| game.view().value("status") == "finished",
        },
    ),
];

impl Wish {
    pub fn search(&self) -> String {
        (1..).find_map(|seed| self.try_seed(seed)).unwrap()
    }

    fn try_seed(&self, seed: u64) -> Option<String> {
        let setup = Setup { seed, ..Script::read(self.setup).unwrap().setup };
        let mut player = Player::new(&setup, Dice::new(seed));
        player.is_careful = true;
        player.play(self.pieces, self.calm);
        let (game, mut steps) = (player.model, player.steps);
        let (mut model, mut before) = (Model::new(&setup, None), 0);
        for step in &steps {
            let (pieces, lines) = (model.pieces, model.lines);
            model.run(step);
            if model.pieces > pieces {
                before = lines;
            }
        }
        steps.extend(
            ["score", "lines", "level", "attack", "dug", "status"]
                .map(|subject| expect(subject, &game)),
        );
        (self.is_met)(&game, before).then(|| text(self.comment, &setup, &steps))
    }
}
