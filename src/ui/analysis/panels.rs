//! The text of the analysis board's tabs.

use super::figures;
use super::filter::MoveFilter;
use super::line::{LineCursor, clear_in_words, game_before, option_among_others, option_in_words};
use super::screen::{AnalysisBoard, Tab};
use crate::engine::Lock;
use crate::render::figures::seconds;
use crate::render::scene::{Line, PAGE_COLUMNS, Target, TextRow, Tone};
use crate::search::Move;
use crate::study::{Assessment, Finding, Grade, Yardstick};
use crate::text::capitalised;
use crate::word::Word;

/// A panel that is this high has the list of moves above the move in view.
const HEIGHT_FOR_A_LIST: usize = 15;
/// The move in view and its options get this many rows under the list, or this many in a tall panel.
const MOVE_ROWS: [usize; 2] = [10, 14];
const SHOWN_OPTIONS: usize = 5;

pub(super) fn tone_of_grade(grade: Grade) -> Tone {
    match grade {
        Grade::Best => Tone::Good,
        Grade::Good => Tone::Plain,
        Grade::Inaccuracy => Tone::Selected,
        Grade::Mistake | Grade::Blunder => Tone::Bad,
    }
}

/// Returns the sign that chess players give such a move.
fn sign_of(grade: Grade) -> &'static str {
    match grade {
        Grade::Best | Grade::Good => "",
        Grade::Inaccuracy => "?!",
        Grade::Mistake => "?",
        Grade::Blunder => "??",
    }
}

/// Returns a line such as `#42 J: blunder`, which ends with the cost.
pub(super) fn heading_of_a_move(lock: &Lock, verdict: Option<&Assessment>) -> Line {
    let name = format!("#{} {}", lock.number(), lock.piece());
    match verdict {
        None => Line::faint(name, "thinking..."),
        Some(verdict) if !verdict.is_judged => Line::faint(name, ""),
        Some(verdict) => {
            let cost = (verdict.grade >= Grade::Inaccuracy).then(|| verdict.cost_in_words());
            let cost = cost.unwrap_or_default().replace("about ", "-");
            Line::new(format!("{name}: {}", verdict.grade.word()), cost)
                .toned(tone_of_grade(verdict.grade))
        }
    }
}

fn cost_as_a_number(cost: f32, yardstick: Yardstick) -> String {
    match yardstick.in_own_unit(cost) {
        cost @ 10.0.. => format!("-{cost:.0}"),
        cost @ 0.05.. => format!("-{cost:.1}"),
        _ => "0".to_owned(),
    }
}

/// The piece shows whether a move holds, so that word is the first to go from a long line.
fn option_line(words: String, cost: String) -> Line {
    let fits = words.len() + cost.len() <= PAGE_COLUMNS;
    Line::new(if fits { words } else { words.replace("hold, ", "") }, cost)
}

/// Joins sections with an empty row between them, if that still fits the height.
fn spaced(sections: Vec<Vec<TextRow>>, height: usize) -> Vec<TextRow> {
    let sections: Vec<Vec<TextRow>> =
        sections.into_iter().filter(|rows| !rows.is_empty()).collect();
    let with_gaps = sections.join(&TextRow::default());
    if with_gaps.len() <= height { with_gaps } else { sections.concat() }
}

impl AnalysisBoard {
    /// Returns the rows of the chosen tab, for a panel that has room for so many.
    pub(super) fn panel(&self, height: usize) -> Vec<TextRow> {
        match self.tab {
            Tab::Story => self.story(height),
            Tab::List => self.list(height),
            Tab::Figures => self.figures(height, self.scroll),
            Tab::Move if height < HEIGHT_FOR_A_LIST || self.side.moves.is_empty() => {
                self.move_in_view(height)
            }
            Tab::Move => {
                let rows = MOVE_ROWS[usize::from(height > HEIGHT_FOR_A_LIST)];
                let mut list = self.list(height - rows - 1);
                list.resize(height - rows, TextRow::default());
                [list, self.move_in_view(rows)].concat()
            }
        }
    }

    pub(super) fn figures(&self, height: usize, scroll: usize) -> Vec<TextRow> {
        let mut lines: Vec<Line> = figures::lines(&self.side).into_iter().skip(scroll).collect();
        if lines.len() > height {
            lines.truncate(height - 1);
            lines.push(Line::faint("...", ""));
        }
        lines.into_iter().map(TextRow::from).collect()
    }

    fn comment(&self) -> Vec<TextRow> {
        let comment = self.side.replay().comment();
        comment
            .map(|text| TextRow::paragraph(&format!("\"{text}\""), Tone::Note))
            .unwrap_or_default()
    }

    fn story(&self, height: usize) -> Vec<TextRow> {
        let (side, replay, review) = (&self.side, self.side.replay(), self.side.so_far());
        let mut top: Vec<TextRow> = Vec::new();
        if !replay.is_a_match() {
            top.push(figures::result(side).into());
        }
        for (n, sentence) in review.story(&replay.header().players).iter().enumerate() {
            top.extend(TextRow::paragraph(
                sentence,
                if n == 0 { Tone::Selected } else { Tone::Plain },
            ));
        }
        if top.is_empty() {
            top.push(
                Line::new("Nobody won.", seconds(side.end_tick())).toned(Tone::Selected).into(),
            );
        }
        if let Some(accuracy) = side.review.finished().and_then(|review| review.accuracy()) {
            top.push(Line::new("Accuracy", format!("{accuracy:.1}")).toned(Tone::Good).into());
        }
        let advice = side.review.finished().filter(|_| !replay.is_a_match());
        let advice =
            advice.iter().flat_map(|review| &review.advice).flat_map(|words| Line::bullet(words));
        let advice: Vec<TextRow> = advice.map(TextRow::from).collect();
        let room = height.saturating_sub(top.len() + advice.len());
        let mut sections = vec![top, self.key_moments(room), advice, self.comment()];
        let both_players: Vec<TextRow> =
            figures::of_both_players(side).into_iter().map(TextRow::from).collect();
        if sections.iter().map(Vec::len).sum::<usize>() + both_players.len() + 2 <= height {
            sections.push(both_players);
        }
        spaced(sections, height)
    }

    /// Each moment gets a second row for its reason if there is room.
    fn key_moments(&self, room: usize) -> Vec<TextRow> {
        let (side, moments) = (&self.side, self.side.key_moments());
        let heading = match (side.review.percent(), moments.is_empty()) {
            _ if !side.so_far().is_graded => return Vec::new(),
            (Some(percent), _) => Line::faint("What mattered, so far", format!("{percent}%")),
            (None, true) => Line::new("No move cost much.", "").toned(Tone::Good),
            (None, false) => Line::faint("What mattered most", ""),
        };
        let mut rows = vec![heading.into()];
        for &index in &moments {
            let lines = match side.review.verdict(index).filter(|_| room > 2 * moments.len()) {
                None => vec![self.line_of_a_move(index)],
                Some(verdict) => {
                    let reason =
                        verdict.reasons.first().map_or("another move was better", |it| it.phrase());
                    let heading = heading_of_a_move(&side.moves[index].lock, Some(verdict));
                    vec![heading, Line::new(format!("  {}", capitalised(reason)), "")]
                }
            };
            let link = |line| TextRow::link(line, Target::Item(index), index == side.index());
            rows.extend(lines.into_iter().map(link));
        }
        rows
    }

    /// Returns the filter's name and the moves around the one in view.
    fn list(&self, height: usize) -> Vec<TextRow> {
        let (index, shown) = (self.side.index(), height - 1);
        let (len, middle) = match self.filter {
            MoveFilter::All => (self.side.moves.len(), index),
            _ => {
                let next = self.marks.iter().position(|mark| mark.piece() as usize > index);
                (
                    self.marks.len(),
                    self.place_among_the_marks().or(next).unwrap_or(self.marks.len()),
                )
            }
        };
        let first = middle.saturating_sub(shown / 2).min(len.saturating_sub(shown));
        let row = |place: usize| {
            let mark = self.marks.get(place).filter(|_| self.filter != MoveFilter::All);
            let item = mark.map_or(place, |mark| mark.piece() as usize - 1);
            let line = match mark.filter(|mark| mark.assessment().is_none()) {
                Some(mark) => {
                    let text = match mark.finding {
                        Finding::Finesse { faults, .. } => {
                            crate::text::counted(faults, "extra key")
                        }
                        _ => mark.finding.explanation(&mark.lock)[0].to_lowercase(),
                    };
                    Line::new(format!("{:>3} {}    {text}", mark.piece(), mark.lock.piece()), "")
                }
                None => self.line_of_a_move(item),
            };
            TextRow::link(line, Target::Item(item), item == index)
        };
        let heading =
            TextRow::link(Line::faint(format!("< {} >", self.filter), len), Target::Filter, false);
        [heading].into_iter().chain((first..len.min(first + shown)).map(row)).collect()
    }

    /// Returns a line such as `42 J ?? covers cells`, which ends with the move's attack.
    fn line_of_a_move(&self, index: usize) -> Line {
        let lock = &self.side.moves[index].lock;
        let verdict = self.side.review.verdict(index).filter(|verdict| verdict.is_judged);
        let reason = verdict.and_then(|it| it.reasons.first()).map(|it| it.phrase().to_owned());
        let text = reason.or(clear_in_words(lock)).or(verdict.map(|it| it.grade.word().to_owned()));
        let sign = verdict.map_or("", |verdict| sign_of(verdict.grade));
        let left =
            format!("{:>3} {} {sign:2} {}", lock.number(), lock.piece(), text.unwrap_or_default());
        let attack = if lock.attack() > 0 { format!("+{}", lock.attack()) } else { String::new() };
        Line::new(left, attack).toned(verdict.map_or(Tone::Faint, |it| tone_of_grade(it.grade)))
    }

    /// Returns what there is to say of the move in view, and under that its options.
    fn move_in_view(&self, height: usize) -> Vec<TextRow> {
        let (mut about, advice) = match self.line {
            Some(line) => (self.step_of_a_line(line), Vec::new()),
            None => self.verdict_in_words(),
        };
        let options = self.option_rows();
        if self.shows_the_comment {
            about = [self.comment(), about].concat();
        }
        if about.len() + advice.len() + options.len() < height {
            about.extend(advice);
        }
        // The options keep the bottom rows, so that they stay under the mouse while a line is shown.
        let options_height = (SHOWN_OPTIONS + 1).min(height - 3);
        if !self.shows_the_comment || about.len() < height - options_height {
            about.resize(height - options_height, TextRow::default());
        }
        [about, options].concat()
    }

    /// Returns the grade with its reason, and the advice.
    fn verdict_in_words(&self) -> (Vec<TextRow>, Vec<TextRow>) {
        let side = &self.side;
        let Some(played) = side.played() else {
            let text = match (side.moves.is_empty(), side.game().piece()) {
                (true, Some(piece)) => format!("Where should the {piece} go?"),
                _ => "The end of the game.".to_owned(),
            };
            return (TextRow::paragraph(&text, Tone::Faint), Vec::new());
        };
        let mark = self.place_among_the_marks().map(|place| &self.marks[place]);
        let (heading, why, advice) =
            match (mark.filter(|it| it.assessment().is_none()), side.verdict()) {
                (Some(mark), _) => {
                    let heading =
                        format!("#{} {}: {}", mark.piece(), mark.lock.piece(), mark.finding.name());
                    let texts = mark.finding.explanation(&mark.lock);
                    let rows = texts.map(|text| TextRow::paragraph(&text, Tone::Plain)).concat();
                    return (
                        [vec![Line::new(heading, "").toned(Tone::Selected).into()], rows].concat(),
                        Vec::new(),
                    );
                }
                (None, None) if !side.so_far().is_graded => (
                    self.line_of_a_move(side.index()),
                    "This game's moves are not graded.".to_owned(),
                    "",
                ),
                (None, verdict) => (
                    heading_of_a_move(&played.lock, verdict),
                    verdict.map(|it| format!("{}.", it.why())).unwrap_or_default(),
                    verdict.and_then(|it| it.reasons.first()).map_or("", |reason| reason.advice()),
                ),
            };
        let about = [vec![heading.into()], TextRow::paragraph(&why, Tone::Plain)].concat();
        (about, TextRow::paragraph(advice, Tone::Faint))
    }

    fn step_of_a_line(&self, LineCursor { option, step }: LineCursor) -> Vec<TextRow> {
        let line = &self.options()[option].line;
        let game = game_before(self.side.game(), line, step);
        let place = format!("move {} of {}", step + 1, line.len());
        let attack = line[step].make(&mut game.clone()).map_or(0, |lock| lock.attack());
        let attack = if attack > 0 { format!(", attack {attack}") } else { String::new() };
        let words = capitalised(&format!("{}{attack}.", option_in_words(&game, line[step])));
        let heading = Line::new(format!("Option {}", option + 1), place).toned(Tone::Good);
        [vec![heading.into()], TextRow::paragraph(&words, Tone::Plain)].concat()
    }

    /// The played move is starred among the options, or comes after them if it is none of them.
    fn option_rows(&self) -> Vec<TextRow> {
        let (game, options, verdict) = (self.side.game(), self.options(), self.side.verdict());
        if options.is_empty() {
            return Vec::new();
        }
        let yardstick = Yardstick::of(&game);
        let played_place =
            options.iter().position(|it| verdict.is_some_and(|own| own.played == it.line[0]));
        let shown: Vec<Move> =
            options.iter().map(|it| it.line[0]).chain(verdict.map(|it| it.played)).collect();
        let describe = |step: Move| option_among_others(&game, step, &shown);
        let mut rows = vec![Line::faint("Options", format!("cost in {}", yardstick.unit())).into()];
        for (n, option) in options.iter().enumerate() {
            let (sign, tone) = match verdict.filter(|_| played_place == Some(n)) {
                Some(verdict) => ('*', tone_of_grade(verdict.grade)),
                None => ('.', if n == 0 { Tone::Good } else { Tone::Plain }),
            };
            let words = format!("{}{sign} {}", n + 1, describe(option.line[0]));
            let line = option_line(words, cost_as_a_number(option.cost, yardstick)).toned(tone);
            rows.push(TextRow::link(
                line,
                Target::Choice(n),
                self.line.is_some_and(|it| it.option == n),
            ));
        }
        if let (Some(verdict), None) = (verdict, played_place) {
            let words = format!(" * {}", describe(verdict.played));
            let line = option_line(words, cost_as_a_number(verdict.cost, yardstick));
            let target = Target::Item(self.side.index());
            rows.push(TextRow::link(line.toned(tone_of_grade(verdict.grade)), target, false));
        }
        rows
    }
}
