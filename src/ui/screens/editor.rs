//! The board editor: drawing a position, and then playing, solving, sharing or saving it.

use std::time::Duration;

use super::editor_menu::{self, ALL_CLEAR, Item, PuzzleForm, T_SPINS};
use crate::engine::Piece;
use crate::export::Export;
use crate::home::problem::shown;
use crate::home::settings::Control;
use crate::render::scene::{Line, PANEL_COLUMNS, Scene, Target, Tone};
use crate::render::{Look, Style};
use crate::replay::{Claim, Goal, Header, Origin, Replay};
use crate::ui::brush::Brush;
use crate::ui::context::Context;
use crate::ui::course::Course;
use crate::ui::event::Gesture;
use crate::ui::intent::Intent;
use crate::ui::job::Job;
use crate::ui::keymap::Keymap;
use crate::ui::list::List;
use crate::ui::plan::Plan;
use crate::ui::question;
use crate::ui::screen::{Next, Route, Screen, Viewing};
use crate::ui::sketch::{MAX_QUEUE, Sketch};
use crate::ui::solving::Solution;
use crate::word::Word;

/// With no queue, a goal must be reached in so many of the seed's pieces, which a first all clear takes.
const RANDOM_PIECES: u32 = 10;

enum Activity {
    Drawing,
    InTheMenu(List),
    TypingTheQueue,
    Saving(PuzzleForm),
    /// The way that it finds is shown, unless it only checks a puzzle that has been saved.
    Solving {
        job: Job<Solution>,
        is_a_check: bool,
    },
}

pub(super) struct Editor {
    activity: Activity,
    brush: Brush,
    seed: u64,
}

impl Editor {
    pub fn new(context: &mut Context) -> Self {
        Self { activity: Activity::Drawing, brush: Brush::default(), seed: (context.seeds)() }
    }

    fn puzzle(&self, claim: Claim, context: &Context) -> Replay {
        let sketch = &context.sketchbook.now;
        let goal = Some(Goal { claim, within: sketch.queue.is_empty().then_some(RANDOM_PIECES) });
        Replay::new(Header { goal, ..Header::new(sketch.setup(self.seed), Origin::Scripted) })
    }

    fn solve(&mut self, goals: &[Claim], is_a_check: bool, context: &Context) {
        let puzzles = goals.iter().map(|goal| self.puzzle(goal.clone(), context)).collect();
        self.activity =
            Activity::Solving { job: question::solution(puzzles, &*context.runner), is_a_check };
    }

    fn choose(&mut self, item: Item, context: &mut Context) -> Next {
        let start = Replay::from(context.sketchbook.now.setup(self.seed));
        let plan = Plan::take_over(&start, start.end());
        self.activity = Activity::Drawing;
        match (item, plan) {
            (Item::Play | Item::AllClear | Item::TSpin | Item::Puzzle, Err(_)) => {
                context.messages.refuse("The board leaves no room for a piece.")
            }
            (Item::Play, Ok(plan)) => {
                return Next::Open(Route::Practice(Course::from_the_editor(plan)));
            }
            (Item::AllClear, _) => self.solve(&[ALL_CLEAR], false, context),
            (Item::TSpin, _) => self.solve(&T_SPINS, false, context),
            (Item::Fumen, _) => context.export(Export::Position, &start),
            (Item::Puzzle, _) => self.activity = Activity::Saving(PuzzleForm::default()),
            (Item::Queue, _) => self.activity = Activity::TypingTheQueue,
            (Item::Hold, _) => context.sketchbook.now.hold_another(true),
            (Item::Mirror, _) => context.sketchbook.now.mirror(),
            (Item::Clear, _) => context.sketchbook.now.clear_the_board(),
            (Item::Leave, _) => return Next::Back,
            (Item::Draw, _) => {}
        }
        Next::Stay
    }

    fn draw(&mut self, intent: Intent, context: &mut Context) -> Next {
        let book = &mut context.sketchbook;
        if !self.brush.is_down() {
            book.end_a_step();
        }
        match intent {
            Intent::Confirm => return self.choose(Item::Play, context),
            Intent::Queue => return self.choose(Item::Queue, context),
            Intent::Back => self.activity = Activity::InTheMenu(List::default()),
            Intent::Control(Control::Hold) => book.now.hold_another(true),
            Intent::Control(Control::Undo) => book.undo(),
            Intent::Control(Control::Redo) => book.redo(),
            Intent::Mirror => book.now.mirror(),
            Intent::Reset => book.now.clear_the_board(),
            _ => self.brush.press(intent, &mut book.now),
        }
        Next::Stay
    }

    fn save(&mut self, form: &PuzzleForm, context: &mut Context) {
        match context.store.save_puzzle(&form.name, &self.puzzle(form.goal(), context)) {
            Ok(path) => {
                context.messages.note(format!("Saved {} among your puzzles", shown(&path)));
                self.solve(&[form.goal()], true, context);
            }
            Err(problem) => context.messages.refuse(problem),
        }
    }

    fn card(&self, context: &Context) -> Vec<Line> {
        let key = |intent: Intent| {
            let keys = self.keymap().keys(&[intent], context.bindings());
            keys.split(", ").next().unwrap_or_default().to_owned()
        };
        let hints = |hints: &[(Intent, &str)]| {
            let phrases = hints
                .iter()
                .map(|&(intent, what)| (key(intent), what))
                .filter(|it| !it.0.is_empty());
            Line::new(
                phrases.map(|(key, what)| format!("{key}: {what}")).collect::<Vec<_>>().join("  "),
                "",
            )
            .toned(Tone::Faint)
        };
        let letters: String =
            context.sketchbook.now.queue.iter().map(|piece| piece.word()).collect();
        let queue = |letters: &str| {
            Line::new(
                "Queue",
                &letters[letters.len().saturating_sub(PANEL_COLUMNS - "Queue ".len())..],
            )
        };
        let settled_queue = queue(if letters.is_empty() { "random" } else { &letters });
        match self.activity {
            Activity::TypingTheQueue => vec![
                queue(&(letters + "_")).toned(Tone::Good),
                Line::new("Type I, J, L, O, S, T or Z", ""),
                hints(&[(Intent::Confirm, "done"), (Intent::Reset, "clear")]),
            ],
            Activity::Solving { .. } => {
                vec![Line::new("Thinking...", ""), hints(&[(Intent::Back, "stop")])]
            }
            Activity::InTheMenu(_) | Activity::Saving(_) => {
                vec![settled_queue]
            }
            Activity::Drawing => vec![
                settled_queue,
                hints(&[(Intent::Paint, "paint"), (Intent::NextColour, "colour")]),
                hints(&[
                    (Intent::Queue, "queue"),
                    (Intent::Control(Control::Hold), "hold"),
                    (Intent::Mirror, "mirror"),
                ]),
                hints(&[
                    (Intent::Control(Control::Undo), "undo"),
                    (Intent::Confirm, "try"),
                    (Intent::Back, "more"),
                ]),
            ],
        }
    }
}

fn add_to_the_queue(text: &str, sketch: &mut Sketch) {
    sketch
        .queue
        .extend(text.bytes().filter_map(|letter| Piece::from_letter(letter.to_ascii_uppercase())));
    sketch.queue.truncate(MAX_QUEUE);
}

impl Screen for Editor {
    fn scene(&self, context: &Context) -> Scene {
        let sketch = &context.sketchbook.now;
        let previews = sketch.queue.len().checked_sub(1).unwrap_or(usize::MAX);
        let panel = match &self.activity {
            Activity::InTheMenu(list) => Some(editor_menu::menu(*list, sketch)),
            Activity::Saving(form) => Some(form.panel(context)),
            _ => None,
        };
        let game = sketch.picture(self.seed);
        // The piece in play would hide any cells that are painted under it.
        let hidden =
            game.piece_cells().into_iter().flatten().filter(|&(x, y)| game.cell(x, y).is_some());
        let outlines = hidden
            .map(|cell| (cell, Tone::Bad))
            .chain([(self.brush.cell, Tone::Selected)])
            .collect();
        Scene {
            game: Some(game),
            look: Look { style: Style::Modern, ghost: false, previews, ..context.settings.look() },
            headline: Some(Line::new("Board editor", "").toned(Tone::Faint)),
            brush: panel.is_none().then_some(self.brush.tile),
            outlines,
            card: self.card(context),
            panel,
            warning: context.warning(),
            note: context.note(),
            ..Scene::default()
        }
    }

    fn keymap(&self) -> Keymap {
        match self.activity {
            Activity::Drawing | Activity::Solving { .. } => Keymap::Editor,
            Activity::InTheMenu(_) => Keymap::Menu,
            Activity::TypingTheQueue | Activity::Saving(_) => Keymap::Text,
        }
    }

    fn press(&mut self, intent: Intent, context: &mut Context) -> Next {
        let book = &mut context.sketchbook;
        match (std::mem::replace(&mut self.activity, Activity::Drawing), intent) {
            (Activity::TypingTheQueue, Intent::Back) => book.cancel_the_step(),
            (Activity::Drawing, _) => return self.draw(intent, context),
            (_, Intent::Back) | (Activity::TypingTheQueue, Intent::Confirm) => {}
            (Activity::Solving { .. }, _) => return self.draw(intent, context),
            (Activity::InTheMenu(list), Intent::Confirm) if list.item::<Item>() != Item::Hold => {
                book.end_a_step();
                return self.choose(list.item(), context);
            }
            (Activity::InTheMenu(mut list), _) => {
                if list.item::<Item>() == Item::Hold
                    && matches!(intent, Intent::Left | Intent::Right | Intent::Confirm)
                {
                    book.now.hold_another(intent != Intent::Left);
                }
                list.steer(intent, Item::WORDS.len());
                self.activity = Activity::InTheMenu(list);
            }
            (Activity::TypingTheQueue, _) => {
                match intent {
                    Intent::Type(letter) => add_to_the_queue(&letter.to_string(), &mut book.now),
                    Intent::Erase => _ = book.now.queue.pop(),
                    Intent::Reset => book.now.queue.clear(),
                    _ => {}
                }
                self.activity = Activity::TypingTheQueue;
            }
            (Activity::Saving(form), Intent::Confirm) => self.save(&form, context),
            (Activity::Saving(mut form), _) => {
                form.press(intent);
                self.activity = Activity::Saving(form);
            }
        }
        Next::Stay
    }

    fn release(&mut self, intent: Intent) {
        if intent == Intent::Paint {
            self.brush.lift();
        }
    }

    fn repeats(&self, intent: Intent) -> bool {
        let steers = matches!(intent, Intent::Up | Intent::Down | Intent::Left | Intent::Right);
        steers || matches!(intent, Intent::Erase | Intent::Control(Control::Undo | Control::Redo))
    }

    fn has_undo(&self) -> bool {
        self.keymap() == Keymap::Editor
    }

    fn point(
        &mut self,
        gesture: Gesture,
        target: Option<&Target>,
        context: &mut Context,
    ) -> Option<Next> {
        if !matches!(self.activity, Activity::Drawing) && gesture == Gesture::Drag {
            return None;
        } else if gesture != Gesture::Drag {
            self.brush.end_the_drag();
        }
        let intent = match (gesture, target?) {
            (Gesture::Drag, &Target::Cell(cell)) => {
                self.brush.drag_to(cell, &mut context.sketchbook.now);
                return Some(Next::Stay);
            }
            (Gesture::Click | Gesture::RightClick, &Target::Cell(_)) => Intent::Other,
            (Gesture::Click, &Target::Colour(tile)) => Intent::Colour(tile),
            (Gesture::Click, Target::Hold) => Intent::Control(Control::Hold),
            (Gesture::Click, Target::Queue) => Intent::Queue,
            _ => return None,
        };
        context.messages.dismiss();
        self.activity = Activity::Drawing;
        let next = self.draw(intent, context);
        if let Some(&Target::Cell(cell)) = target {
            self.brush.click(cell, gesture == Gesture::RightClick, &mut context.sketchbook.now);
        }
        Some(next)
    }

    fn paste(&mut self, text: &str, context: &mut Context) -> bool {
        match (&mut self.activity, Plan::from_fumen(text)) {
            (_, Ok(plan)) => {
                context.sketchbook.open(Sketch::of(plan.past(&mut context.seeds).0.setup()));
                self.activity = Activity::Drawing;
            }
            (Activity::TypingTheQueue, _) => add_to_the_queue(text, &mut context.sketchbook.now),
            (_, Err(_)) => return false,
        }
        true
    }

    fn advance(&mut self, _: Duration, context: &mut Context) -> Next {
        let Activity::Solving { job, is_a_check } = &mut self.activity else { return Next::Stay };
        let (Some(solution), is_a_check) = (job.result(), *is_a_check) else { return Next::Stay };
        self.activity = Activity::Drawing;
        let failure = match solution {
            Solution::Found { .. } if is_a_check => return Next::Stay,
            Solution::Found { game, .. } => return Next::Open(Route::Viewer(Viewing::of(game.0))),
            Solution::Impossible => "There is no way to it with these pieces.",
            Solution::NotFound => "No way to it was found.",
        };
        context.messages.refuse(if is_a_check {
            format!("The puzzle is saved. {failure}")
        } else {
            failure.to_owned()
        });
        Next::Stay
    }

    fn lose_focus(&mut self) {
        self.brush.lift();
    }
}
