//! How a screen writes its table of commands, and the commands that many screens share.

use std::any::Any;
use std::marker::PhantomData;
use std::rc::Rc;

use super::table::{Command, CommandTable, Handler, Listing};
use super::trigger::Trigger;
use crate::engine::{Rules, Seat};
use crate::home::settings::{Control, Key};
use crate::study::course::CourseLesson;
use crate::ui::cursor::PAGE_LINES;
use crate::ui::{Context, Cursor, IS_IN_A_BROWSER, Next, Route, Screen};
use crate::word::Word;

/// The table of a screen of type `S`, while it is being written. A command may return a [`Next`],
/// nothing, or a `Result` whose error is shown to the player.
pub(crate) struct Commands<S> {
    table: CommandTable,
    screen: PhantomData<S>,
}

/// It finds a part of a screen, such as its cursor.
pub(crate) type Part<S, T> = fn(&mut S) -> &mut T;

fn handler<S: Screen, T, R: Into<Next>>(
    run: impl Fn(&mut S, T, &mut Context) -> R + 'static,
) -> Handler<T> {
    Rc::new(move |screen: &mut dyn Any, value, context| {
        let screen = screen.downcast_mut().expect("a table is used only on its own screen");
        run(screen, value, context).into()
    })
}

impl<S: Screen> Commands<S> {
    /// Returns the table that `write` fills.
    pub fn table(write: impl FnOnce(&mut Self)) -> CommandTable {
        let mut commands = Self { table: CommandTable::default(), screen: PhantomData };
        write(&mut commands);
        commands.table
    }

    fn push(&mut self, label: String, listing: Listing, run: Handler<()>) -> &mut Command {
        let (triggers, commands) = (Vec::new(), &mut self.table.commands);
        commands.push(Command {
            label,
            triggers,
            listing,
            value: None,
            repeats: false,
            touch_button: None,
            run,
        });
        commands.last_mut().expect("it was just added")
    }

    pub fn add<R: Into<Next>>(
        &mut self,
        trigger: Trigger,
        label: impl ToString,
        run: impl Fn(&mut S, &mut Context) -> R + 'static,
    ) -> &mut Command {
        let run = handler(move |screen, (), context| run(screen, context));
        let command = self.push(label.to_string(), Listing::Hint, run).or(trigger);
        command.touch_button = trigger.touch_button();
        command
    }

    /// Gives another trigger to the command that has `trigger`, and a hint, since nobody would guess it.
    pub fn also(&mut self, trigger: Trigger, other: Trigger) {
        if let Some(command) =
            self.table.commands.iter_mut().find(|it| it.triggers.contains(&trigger))
        {
            command.or(other).hinted(true);
        }
    }

    pub fn back(&mut self) -> &mut Command {
        self.add(Trigger::Back, "Back", |_, _| Next::Back)
    }

    pub fn help(&mut self) -> &mut Command {
        let keys = Trigger::Keys(&[Key::F1, Key::H, Key::SLASH, Key::PAD_SELECT]);
        self.add(keys, "Help", |_, _| Next::Help)
    }

    /// Adds Left and Right, which call `change` with -1 and 1.
    pub fn option<R: Into<Next>>(
        &mut self,
        label: &str,
        repeats: bool,
        change: impl Fn(&mut S, isize, &mut Context) -> R + Clone + 'static,
    ) {
        for (trigger, step) in [(Trigger::Left, -1), (Trigger::Right, 1)] {
            let change = change.clone();
            self.add(trigger, label, move |screen, context| change(screen, step, context))
                .repeating(repeats);
        }
    }

    /// Adds Up, Down, clicks and swipes for a list. Where a line has several commands, the first click should only choose it.
    pub fn short_list(&mut self, len: usize, cursor: Part<S, Cursor>, opens_at_first_click: bool) {
        for (trigger, step) in [(Trigger::Up, -1), (Trigger::Down, 1)] {
            self.add(trigger, "Choose", move |screen, _| cursor(screen).step(step, len))
                .repeating(true)
                .hinted(false);
        }
        self.table.on_scroll =
            Some(handler(move |screen, lines, _| cursor(screen).scroll(lines, len)));
        self.table.on_item = Some(handler(move |screen, item: usize, _| {
            let opens = opens_at_first_click || cursor(screen).chosen(len) == item;
            cursor(screen).go_to(item, len);
            if opens { Next::Run(Trigger::Confirm) } else { Next::Stay }
        }));
    }

    /// Adds the commands of a [short list](Self::short_list), and keys that move by a page or to an end.
    pub fn list(&mut self, len: usize, cursor: Part<S, Cursor>, opens_at_first_click: bool) {
        self.short_list(len, cursor, opens_at_first_click);
        let jumps: [(&[Key], isize); 4] = [
            (&[Key::PAGE_UP, Key::PAD_L1], -(PAGE_LINES as isize)),
            (&[Key::PAGE_DOWN, Key::PAD_R1], PAGE_LINES as isize),
            (&[Key::HOME], isize::MIN),
            (&[Key::END], isize::MAX),
        ];
        for (keys, distance) in jumps {
            self.add(Trigger::Keys(keys), "", move |screen, _| cursor(screen).jump(distance, len))
                .repeating(true);
        }
    }

    /// Adds a line to the screen's menu. Call [`menu`](Self::menu) after the last line.
    pub fn menu_item<R: Into<Next>>(
        &mut self,
        label: impl ToString,
        run: impl Fn(&mut S, &mut Context) -> R + 'static,
    ) -> &mut Command {
        self.push(
            label.to_string(),
            Listing::Menu,
            handler(move |screen, (), context| run(screen, context)),
        )
    }

    pub fn settings_item(&mut self) {
        self.menu_item("Settings", |_, _| Next::Open(Route::Settings(None)));
    }

    pub fn lesson_item(&mut self, lesson: &'static CourseLesson) {
        self.menu_item(format!("Lesson: {}", lesson.title), move |_, _| {
            Route::Course(Some(lesson))
        });
    }

    pub fn title_item(&mut self) -> &mut Command {
        self.menu_item("Menu", |_, _| Next::Title)
    }

    /// A page cannot quit. Q is a short cut only if no game uses that key.
    pub fn quit_item(&mut self, context: &Context) {
        if !IS_IN_A_BROWSER {
            let quit = self.menu_item("Quit blocktape", |_, _| Next::Quit);
            quit.triggers.extend((!context.settings().keys.has(Key::Q)).then_some(Trigger::QUIT));
        }
    }

    /// Adds the keys that work the menu. They go first, so that they work whatever else is bound to them.
    pub fn menu(&mut self, now: Cursor, cursor: Part<S, Cursor>) {
        let mut others = std::mem::take(&mut self.table.commands);
        for item in others.iter_mut().filter(|command| command.triggers.contains(&Trigger::Back)) {
            item.touch_button = Trigger::Back.touch_button();
        }
        let items: Vec<&Command> = others.iter().filter(|it| it.listing == Listing::Menu).collect();
        self.short_list(items.len(), cursor, true);
        // A menu may open at a tap on Drop, so OK keeps out of Drop's place, where a second tap would land.
        self.add(Trigger::Confirm, "Go", |_, _| ()).with_touch_button(8, "OK").run =
            Rc::clone(&items[now.chosen(items.len())].run);
        self.table.commands.extend(others);
    }

    fn move_triggers(rules: Rules, seat: Option<Seat>) -> impl Iterator<Item = (Trigger, Control)> {
        let moves =
            Control::values().filter(move |it| it.action().is_some() && it.is_used_in(rules));
        moves.map(move |control| (Trigger::Move(seat, control), control))
    }

    /// Adds the moves of a game. The controller passes them to the screen's live game.
    pub fn moves(&mut self, rules: Rules, seat: Option<Seat>) {
        for (trigger, control) in Self::move_triggers(rules, seat) {
            let label = if control == Control::Turn { "Turn" } else { control.label() };
            self.add(trigger, label, |_, _| ()).hinted(false);
        }
    }

    /// Makes the keys of a game do nothing, since just after its end they were still meant for it.
    pub fn ignore_moves(&mut self, rules: Rules, seat: Option<Seat>) {
        self.table.ignored.extend(Self::move_triggers(rules, seat).map(|(trigger, _)| trigger));
    }

    /// Adds a command for one of the controls that the settings give keys to.
    pub fn control<R: Into<Next>>(
        &mut self,
        control: Control,
        run: impl Fn(&mut S, &mut Context) -> R + 'static,
    ) -> &mut Command {
        let command = self.add(Trigger::Control(control), control.label(), run).hinted(false);
        // Whatever the bindings are, there must be a way to the menu.
        command.triggers.extend((control == Control::Pause).then_some(Trigger::Keys(&[Key::ESC])));
        command
    }

    pub fn on_other_key<R: Into<Next>>(
        &mut self,
        run: impl Fn(&mut S, Key, &mut Context) -> R + 'static,
    ) {
        self.table.on_other_key = Some(handler(run));
    }

    pub fn on_typed<R: Into<Next>>(
        &mut self,
        run: impl Fn(&mut S, char, &mut Context) -> R + 'static,
    ) {
        self.table.on_typed = Some(handler(run));
    }

    /// Adds typing, erasing and clearing for a text of at most this many characters.
    pub fn text_field(
        &mut self,
        most: usize,
        text: impl Fn(&mut S) -> &mut String + Copy + 'static,
    ) {
        self.add(Trigger::Keys(&[Key::BACKSPACE]), "", move |screen, _| _ = text(screen).pop())
            .repeating(true);
        self.add(Trigger::Keys(&[Key::DELETE]), "Clear", move |screen, _| text(screen).clear());
        self.on_typed(move |screen, character, _| match text(screen) {
            text if text.chars().count() < most => {
                text.push(character);
                Next::Stay
            }
            _ => Next::Refuse(format!("It can have at most {most} characters.")),
        });
        self.table.takes_text = true;
    }
}
