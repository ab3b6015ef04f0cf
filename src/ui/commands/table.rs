//! A screen's commands, and the ways of finding one.

use std::any::Any;
use std::rc::Rc;

use super::trigger::{BROWSERS_KEYS, Trigger};
use crate::home::settings::{Control, Key};
use crate::render::scene::Hint;
use crate::ui::input::DeviceInput;
use crate::ui::{Context, IS_IN_A_BROWSER, Next};

const TOUCH_BUTTONS: usize = 15;
/// These keys work in menus, but would only lengthen a hint.
const UNHINTED_KEYS: [Key; 7] = [
    Key::NUMPAD_ENTER,
    Key::BACKSPACE,
    Key::SLASH,
    Key::STICK_LEFT,
    Key::STICK_RIGHT,
    Key::STICK_UP,
    Key::STICK_DOWN,
];

/// A function that is given the screen, some value, and the context.
pub(crate) type Handler<T> = Rc<dyn Fn(&mut dyn Any, T, &mut Context) -> Next>;

#[derive(Clone)]
pub(crate) struct Command {
    /// A command with an empty label is not shown anywhere.
    pub label: String,
    /// The first trigger identifies the command while its key is held.
    pub triggers: Vec<Trigger>,
    pub listing: Listing,
    /// A line of a menu may show the value of the setting that it changes.
    pub value: Option<String>,
    /// Whether holding its key runs it again and again.
    pub repeats: bool,
    pub(super) touch_button: Option<(usize, &'static str)>,
    pub run: Handler<()>,
}

/// Where a screen shows a command. The help shows them all.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Listing {
    Hint,
    Menu,
    OnlyInHelp,
}

#[derive(Default)]
pub(crate) struct CommandTable {
    /// If two commands have the same key or touch button, the earlier one gets it.
    pub commands: Vec<Command>,
    /// The keys of these triggers do nothing, whatever command has them.
    pub(super) ignored: Vec<Trigger>,
    /// It is given the number of a line that was clicked.
    pub on_item: Option<Handler<usize>>,
    /// It is given the lines that a finger has dragged the list by.
    pub on_scroll: Option<Handler<isize>>,
    /// It is given a key that no command has.
    pub on_other_key: Option<Handler<Key>>,
    pub on_typed: Option<Handler<char>>,
    /// Whether a text is being typed, so that a paste is typed too and a phone offers its keyboard.
    pub takes_text: bool,
}

impl Command {
    /// Adds another trigger.
    pub fn or(&mut self, trigger: Trigger) -> &mut Self {
        self.triggers.push(trigger);
        self
    }

    pub fn repeating(&mut self, repeats: bool) -> &mut Self {
        self.repeats = repeats;
        self
    }

    pub fn hinted(&mut self, is_hinted: bool) -> &mut Self {
        self.listing = if is_hinted { Listing::Hint } else { Listing::OnlyInHelp };
        self
    }

    pub fn with_value(&mut self, value: impl ToString) -> &mut Self {
        self.value = Some(value.to_string());
        self
    }

    pub fn with_touch_button(&mut self, place: usize, label: &'static str) -> &mut Self {
        self.touch_button = Some((place, label));
        self
    }

    pub fn trigger(&self) -> Option<Trigger> {
        self.triggers.first().copied()
    }
}

impl CommandTable {
    fn number_for(&self, input: DeviceInput, context: &Context) -> Option<usize> {
        self.commands.iter().position(|command| match input {
            DeviceInput::TouchButton(place) => command.touch_button.is_some_and(|it| it.0 == place),
            _ => command.triggers.iter().any(|trigger| trigger.matches(input, context)),
        })
    }

    pub fn for_input(&self, input: DeviceInput, context: &Context) -> Option<&Command> {
        Some(&self.commands[self.number_for(input, context)?])
    }

    pub fn for_trigger(&self, trigger: Trigger) -> Option<&Command> {
        self.commands.iter().find(|command| command.triggers.contains(&trigger))
    }

    /// A finger may still be aiming at a button of the game, so all touch buttons are ignored
    /// while the game's keys are.
    pub fn ignores(&self, input: DeviceInput, context: &Context) -> bool {
        let is_a_touch = matches!(input, DeviceInput::TouchButton(_));
        self.ignored.iter().any(|trigger| is_a_touch || trigger.matches(input, context))
    }

    fn moves(&self) -> impl Iterator<Item = Trigger> {
        self.commands.iter().filter_map(Command::trigger).filter(|it| it.as_move().is_some())
    }

    /// Whether a game is being played.
    pub fn has_moves(&self) -> bool {
        self.moves().next().is_some()
    }

    pub fn has_two_players(&self) -> bool {
        let mut triggers = self.moves().chain(self.ignored.iter().copied());
        triggers.any(|trigger| matches!(trigger, Trigger::Move(Some(_), _)))
    }

    /// Whether the key is a move of a game that is in play, or that has only just ended.
    pub fn plays_with(&self, key: Key, context: &Context) -> bool {
        let mut triggers = self.moves().chain(self.ignored.iter().copied());
        triggers.any(|trigger| trigger.matches(DeviceInput::Key(key), context))
    }

    pub fn plays_with_ctrl(&self, context: &Context) -> bool {
        [Key::LEFT_CTRL, Key::RIGHT_CTRL].into_iter().any(|key| self.plays_with(key, context))
    }

    pub fn has_control(&self, control: Control) -> bool {
        self.for_trigger(Trigger::Control(control)).is_some()
    }

    /// Returns the label of each touch button, which is empty where there is a gap.
    #[cfg_attr(not(feature = "browser"), allow(dead_code))]
    pub fn touch_buttons(&self) -> [&'static str; TOUCH_BUTTONS] {
        std::array::from_fn(|place| {
            let mut buttons = self.commands.iter().filter_map(|command| command.touch_button);
            buttons.find(|it| it.0 == place && self.ignored.is_empty()).map_or("", |it| it.1)
        })
    }

    /// Returns a command's label, with the keys that reach it on the device that is in use.
    pub fn hint(&self, number: usize, context: &Context) -> Hint {
        let (command, mut keys) = (&self.commands[number], Vec::new());
        for (trigger, device) in
            command.triggers.iter().filter_map(|&it| Some(it).zip(context.device))
        {
            let is_rebindable = matches!(trigger, Trigger::Control(_) | Trigger::Move(..));
            for key in trigger.keys(device, context) {
                let is_worth_naming = (is_rebindable || !UNHINTED_KEYS.contains(&key))
                    && context.keyboard.sends(key)
                    && !(IS_IN_A_BROWSER && BROWSERS_KEYS.contains(&key));
                if is_worth_naming
                    && self.number_for(DeviceInput::Key(key), context) == Some(number)
                    && !keys.contains(&(key.label(), number))
                {
                    keys.push((key.label(), number));
                }
            }
        }
        Hint { label: command.label.clone(), keys, command: number }
    }

    /// Returns the hints of the commands that pass a test. Neighbours with one label share a hint.
    pub fn hints(&self, is_wanted: impl Fn(&Command) -> bool, context: &Context) -> Vec<Hint> {
        let mut hints: Vec<Hint> = Vec::new();
        for (number, command) in self.commands.iter().enumerate() {
            let hint = self.hint(number, context);
            // On a touch screen a hint is itself a button, so it needs no key.
            let is_usable = match context.device {
                Some(_) => !hint.keys.is_empty(),
                None => command.touch_button.is_none(),
            };
            match hints.last_mut() {
                _ if hint.label.is_empty() || !is_usable || !is_wanted(command) => {}
                Some(last) if last.label == hint.label => last.keys.extend(hint.keys),
                _ => hints.push(hint),
            }
        }
        hints
    }
}
