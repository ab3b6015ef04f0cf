//! The board editor's screen.

use std::time::Duration;

use super::brush::Brush;
use super::puzzle_form::{ALL_CLEAR, MAX_PUZZLE_NAME, PuzzleForm, T_SPINS};
use super::sketch::{MAX_QUEUE, Sketch, letters_of, pieces_in};
use crate::engine::{Carried, FILLER, Piece, Rules};
use crate::home::problem::{Problem, shown};
use crate::home::settings::{Control, Key};
use crate::render::figures::seconds;
use crate::render::scene::{BoardView, Line, PAGE_COLUMNS, Pane, Scene, Target, Tone};
use crate::render::{Look, Style};
use crate::replay::{Claim, Goal, Header, Origin, Replay};
use crate::ui::learn::LessonQueue;
use crate::ui::work::{Solution, request};
use crate::ui::{
    CommandTable, Commands, Context, Cursor, Gesture, Job, Next, Plan, Route, Screen, Trigger,
    View, Viewing,
};
use crate::word::Word;

/// With no queue, a goal must be reached in this many of the seed's pieces, which a first all clear takes.
const RANDOM_PIECES: u32 = 10;
/// The menu counts a chain or a combo up to this, and then starts again from 0.
const LONGEST_STREAK: u32 = 12;
const PAINT: Trigger = Trigger::Keys(&[Key::SPACE, Key::PAD_SOUTH]);
const QUEUE: Trigger = Trigger::Keys(&[Key::Q]);
const HOLD: Trigger = Trigger::Keys(&[Key::H, Key::PAD_L1]);

enum EditorActivity {
    Drawing,
    InTheMenu,
    TypingTheQueue,
    Saving,
    /// A solution is shown, unless the job only checks a puzzle that has been saved.
    Solving {
        job: Job<Solution>,
        is_a_check: bool,
    },
}

pub(crate) struct Editor {
    activity: EditorActivity,
    brush: Brush,
    menu: Cursor,
    typed_queue: String,
    form: PuzzleForm,
    seed: u64,
}

impl Editor {
    pub fn new(context: &mut Context) -> Self {
        let (brush, menu, typed_queue, form) = Default::default();
        Self {
            activity: EditorActivity::Drawing,
            brush,
            menu,
            typed_queue,
            form,
            seed: context.random(),
        }
    }

    /// Makes a change to the drawing, which is one step to undo unless the paint key is still held.
    fn change(&mut self, context: &mut Context, change: impl FnOnce(&mut Brush, &mut Sketch)) {
        if !self.brush.is_down() {
            context.sketchbook.end_a_step();
        }
        self.activity = EditorActivity::Drawing;
        change(&mut self.brush, &mut context.sketchbook.now);
    }

    fn plan(&self, context: &Context) -> Result<Plan, Problem> {
        let start = Replay::from(context.sketchbook.now.setup(self.seed));
        Plan::take_over(&start, start.end())
            .map_err(|_| Problem::new("The board leaves no room for a piece."))
    }

    fn play(&mut self, context: &mut Context) -> Result<Route, Problem> {
        self.activity = EditorActivity::Drawing;
        Ok(Route::Practice(LessonQueue::from_the_editor(self.plan(context)?)))
    }

    fn puzzle(&self, claim: Claim, context: &Context) -> Replay {
        let sketch = &context.sketchbook.now;
        let goal = Some(Goal { claim, within: sketch.queue.is_empty().then_some(RANDOM_PIECES) });
        Replay::new(Header { goal, ..Header::new(sketch.setup(self.seed), Origin::Scripted) })
    }

    fn solve(
        &mut self,
        goals: &[Claim],
        is_a_check: bool,
        context: &Context,
    ) -> Result<(), Problem> {
        self.plan(context)?;
        let puzzles = goals.iter().map(|goal| self.puzzle(goal.clone(), context)).collect();
        self.activity = EditorActivity::Solving {
            job: request::solution(puzzles, context.runner()),
            is_a_check,
        };
        Ok(())
    }

    fn save(&mut self, context: &mut Context) -> Result<(), Problem> {
        self.plan(context)?;
        let (form, puzzle) = (&self.form, self.puzzle(self.form.goal(), context));
        let path = context.home.puzzles.save(&form.name, &puzzle)?;
        context.messages.note(format!("Saved {} among your puzzles", shown(&path)));
        self.solve(&[form.goal()], true, context)
    }

    fn type_the_queue(&mut self, context: &mut Context) {
        (self.activity, self.typed_queue) =
            (EditorActivity::TypingTheQueue, letters_of(&context.sketchbook.now.queue));
    }

    fn drawing_commands(commands: &mut Commands<Self>) {
        let directions = [
            (Trigger::Left, (-1, 0)),
            (Trigger::Right, (1, 0)),
            (Trigger::Up, (0, -1)),
            (Trigger::Down, (0, 1)),
        ];
        for (trigger, direction) in directions {
            commands
                .add(trigger, "", move |it, context| {
                    it.change(context, |brush, sketch| brush.step(direction, sketch))
                })
                .repeating(true);
        }
        commands
            .add(PAINT, "Paint", |it, context| it.change(context, Brush::put_down))
            .with_touch_button(8, "Paint");
        commands.add(Trigger::Keys(&[Key::TAB, Key::PAD_WEST]), "Colour", |it, _| {
            it.brush.take_the_next_colour()
        });
        commands.add(QUEUE, "Queue", Self::type_the_queue);
        commands.add(HOLD, "Hold", |it, context| {
            it.change(context, |_, sketch| sketch.hold_another(1))
        });
        let mirror = Trigger::Keys(&[Key::M, Key::PAD_R1]);
        commands
            .add(mirror, "Mirror", |it, context| it.change(context, |_, sketch| sketch.mirror()));
        let clear = Trigger::Keys(&[Key::DELETE, Key::PAD_NORTH]);
        commands
            .add(clear, "", |it, context| it.change(context, |_, sketch| sketch.clear_the_board()));
        commands.add(Trigger::Confirm, "Try", Self::play).or(Trigger::Keys(&[Key::PAD_START]));
        commands
            .add(Trigger::Back, "More", |it, _| {
                (it.activity, it.menu) = (EditorActivity::InTheMenu, Cursor::default())
            })
            .with_touch_button(0, "More");
        commands
            .control(Control::Undo, |_, context| context.sketchbook.undo())
            .hinted(true)
            .repeating(true);
        commands.control(Control::Redo, |_, context| context.sketchbook.redo()).repeating(true);
        commands.on_other_key(|it, key, _| match Piece::from_word(key.name()) {
            Some(piece) => it.brush.tile = piece.letter(),
            None if key == Key::G => it.brush.tile = FILLER,
            None => {}
        });
    }

    fn menu_commands(&self, commands: &mut Commands<Self>, context: &Context) {
        commands.menu_item("Draw", |it, _| it.activity = EditorActivity::Drawing).or(Trigger::Back);
        commands.menu_item("Play it", Self::play);
        commands
            .menu_item("Find an all clear", |it, context| it.solve(&[ALL_CLEAR], false, context));
        commands.menu_item("Find a T-spin", |it, context| it.solve(&T_SPINS, false, context));
        commands.menu_item("Copy as a fumen", |it, context| {
            let sketch = context.sketchbook.now.clone();
            it.activity = EditorActivity::Drawing;
            context.copy_and_save(&sketch.setup(it.seed).into(), "_fumen.txt", sketch.to_fumen());
        });
        commands.menu_item("Save as a puzzle", |it, _| {
            (it.activity, it.form) = (EditorActivity::Saving, PuzzleForm::default())
        });
        commands.menu_item("Type the queue", Self::type_the_queue);
        let hold = commands.menu_item("Hold", |_, context| context.sketchbook.now.hold_another(1));
        hold.with_value(context.sketchbook.now.held.map_or("none", Word::word));
        Self::rules_items(commands, &context.sketchbook.now);
        commands.menu_item("Mirror", |it, context| it.change(context, |_, sketch| sketch.mirror()));
        commands.menu_item("Clear the board", |it, context| {
            it.change(context, |_, sketch| sketch.clear_the_board())
        });
        commands.menu_item("Leave", |_, _| Next::Back);
        commands.menu(self.menu, |it| &mut it.menu);
    }

    fn rules_items(commands: &mut Commands<Self>, sketch: &Sketch) {
        let rules = commands.menu_item("Rules", |_, context| {
            context.sketchbook.end_a_step();
            context.sketchbook.now.switch_rules();
        });
        rules.with_value(sketch.rules().properties().name);
        let mut figure_item = |label: &str, figure: Carried, shown: String, next: u32| {
            let item = commands.menu_item(label, move |_, context| {
                context.sketchbook.end_a_step();
                context.sketchbook.now.carry(figure, next);
            });
            item.with_value(shown);
        };
        if sketch.rules().properties().has_chain {
            for (label, figure) in [("Chain", Carried::Chain), ("Combo", Carried::Combo)] {
                let value = sketch.carried(figure);
                let next = if value < LONGEST_STREAK { value + 1 } else { 0 };
                figure_item(label, figure, value.to_string(), next);
            }
        }
        if let ticks @ 1.. = sketch.carried(Carried::Elapsed) {
            figure_item("Reset the time", Carried::Elapsed, seconds(ticks), 0);
        }
    }

    /// Returns the drawing, with the queue as it is being typed.
    fn shown_sketch(&self, context: &Context) -> Sketch {
        let mut sketch = context.sketchbook.now.clone();
        if matches!(self.activity, EditorActivity::TypingTheQueue) {
            sketch.queue = pieces_in(&self.typed_queue);
        }
        sketch
    }

    fn card_lines(&self, sketch: &Sketch) -> Vec<Line> {
        let letters = letters_of(&sketch.queue);
        let queue = |text: &str| {
            Line::new("Queue", &text[text.len().saturating_sub(PAGE_COLUMNS - "Queue ".len())..])
        };
        match self.activity {
            EditorActivity::TypingTheQueue => vec![
                queue(&(letters + "_")).toned(Tone::Good),
                Line::new("Type I, J, L, O, S, T or Z", ""),
            ],
            EditorActivity::Solving { .. } => vec![Line::new("Thinking...", "")],
            _ => vec![queue(if letters.is_empty() { "random" } else { &letters })],
        }
    }
}

impl Screen for Editor {
    fn commands(&self, context: &Context) -> CommandTable {
        Commands::<Self>::table(|commands| {
            match self.activity {
                EditorActivity::Drawing => return Self::drawing_commands(commands),
                EditorActivity::InTheMenu => return self.menu_commands(commands, context),
                EditorActivity::Solving { .. } => {}
                EditorActivity::TypingTheQueue => {
                    commands.add(Trigger::Confirm, "Done", |it, context| {
                        let queue = pieces_in(&it.typed_queue);
                        it.change(context, |_, sketch| sketch.queue = queue);
                    });
                    commands.text_field(MAX_QUEUE, |it| &mut it.typed_queue);
                    commands.on_typed(|it, letter, _| {
                        it.typed_queue =
                            letters_of(&pieces_in(&format!("{}{letter}", it.typed_queue)))
                    });
                }
                EditorActivity::Saving => {
                    commands.option("Goal", false, |it, step, _| it.form.change_the_goal(step));
                    commands.add(Trigger::Confirm, "Save", Self::save);
                    commands.text_field(MAX_PUZZLE_NAME, |it| &mut it.form.name);
                }
            }
            commands.add(Trigger::Back, "Cancel", |it, _| it.activity = EditorActivity::Drawing);
        })
    }

    fn scene(&self, view: &View) -> Scene {
        let (sketch, mut scene) = (self.shown_sketch(view.context), Scene::new(view.room));
        let dialog = match self.activity {
            EditorActivity::InTheMenu => Some(("Board editor", vec![view.menu(self.menu)])),
            EditorActivity::Saving => Some((
                "Save as a puzzle",
                [self.form.panes(), vec![Pane::Rule, Pane::Hints(view.hints())]].concat(),
            )),
            _ => None,
        };
        let (game, previews) =
            (sketch.picture(self.seed), sketch.queue.len().checked_sub(1).unwrap_or(usize::MAX));
        // The piece in play would hide any cells that are painted under it.
        let hidden =
            game.piece_cells().into_iter().flatten().filter(|&(x, y)| game.cell(x, y).is_some());
        let outlines = hidden
            .map(|cell| (cell, Tone::Bad))
            .chain([(self.brush.cell, Tone::Selected)])
            .collect();
        // The cells must stay where they are under the brush, however high the drawing grows.
        let look = Look {
            style: Style::Modern,
            ghost: false,
            headroom: false,
            previews,
            ..view.context.look()
        };
        let layout =
            scene.add_board(0, BoardView { game, look, outlines, is_editable: dialog.is_none() });
        let rules = if sketch.rules() == Rules::League { "league rules" } else { "" };
        scene.add(layout.headline, Pane::Headline(Line::faint("Board editor", rules)));
        let mut card = vec![Pane::DenseText(self.card_lines(&sketch))];
        match dialog {
            Some((title, body)) => scene.add_dialog(&layout, title, body, &[]),
            None => {
                scene.add(
                    layout.palette,
                    Pane::Palette { chosen: self.brush.tile, has_patterns: look.patterns },
                );
                card.push(Pane::Hints(view.short_hints()));
            }
        }
        scene.add_card(&layout, card);
        scene.add_message(layout.message, view.message());
        scene
    }

    fn advance(&mut self, _: Duration, context: &mut Context) -> Next {
        if let Some(text) = context.sketchbook.text_to_save() {
            context.home.workspace.save_draft(&text);
        }
        let EditorActivity::Solving { job, is_a_check } = &mut self.activity else {
            return Next::Stay;
        };
        let (Some(solution), is_a_check) = (job.result(), *is_a_check) else { return Next::Stay };
        self.activity = EditorActivity::Drawing;
        let failure = match solution {
            Solution::Found { .. } if is_a_check => return Next::Stay,
            Solution::Found { game, .. } => return Next::Open(Route::Viewer(Viewing::of(game.0))),
            Solution::Impossible => "There is no way to it with these pieces.",
            Solution::NotFound => "No way to it was found.",
        };
        Next::Refuse(if is_a_check {
            format!("The puzzle is saved. {failure}")
        } else {
            failure.to_owned()
        })
    }

    fn release(&mut self, trigger: Trigger) {
        if trigger == PAINT {
            self.brush.lift();
        }
    }

    fn point(
        &mut self,
        gesture: Gesture,
        target: Option<Target>,
        context: &mut Context,
    ) -> Option<Next> {
        if gesture != Gesture::Drag {
            self.brush.end_the_drag();
        }
        match (gesture, target?) {
            (Gesture::Drag, Target::Cell(cell)) => {
                self.brush.drag_to(cell, &mut context.sketchbook.now)
            }
            (Gesture::Click | Gesture::RightClick, Target::Cell(cell)) => self
                .change(context, |brush, sketch| {
                    brush.click(cell, gesture == Gesture::RightClick, sketch)
                }),
            (Gesture::Click, Target::Colour(tile)) => self.brush.tile = tile,
            (Gesture::Click, Target::Hold) => return Some(Next::Run(HOLD)),
            (Gesture::Click, Target::Queue) => return Some(Next::Run(QUEUE)),
            _ => return None,
        }
        Some(Next::Stay)
    }

    fn paste(&mut self, text: &str, context: &mut Context) -> Option<Next> {
        let pasted = Sketch::from_fumen(text, context.sketchbook.now.rules()).ok()?;
        self.change(context, |_, sketch| *sketch = pasted);
        Some(Next::Stay)
    }
}
