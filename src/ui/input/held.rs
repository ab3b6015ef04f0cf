//! The keys and buttons that are down, and the repeat of a held key in a menu.

use std::time::Duration;

use super::DeviceInput;
use crate::engine::{Action, Seat};
use crate::home::settings::{Control, Key};
use crate::replay::Stroke;
use crate::ui::commands::Command;
use crate::ui::{CommandTable, Context, Trigger};

const MENU_REPEAT_DELAY: Duration = Duration::from_millis(350);
const MENU_REPEAT_PERIOD: Duration = Duration::from_millis(60);

#[derive(Default)]
pub(crate) struct HeldInputs {
    /// They are in the order in which they were pressed.
    held: Vec<HeldInput>,
    repeating: Option<MenuRepeat>,
}

struct HeldInput {
    input: DeviceInput,
    /// The trigger of the command that it ran, if it ran one.
    trigger: Option<Trigger>,
    age: Duration,
}

struct MenuRepeat {
    trigger: Trigger,
    until_next: Duration,
    count: u32,
}

impl HeldInputs {
    pub fn contains(&self, input: DeviceInput) -> bool {
        self.held.iter().any(|held| held.input == input)
    }

    pub fn inputs(&self) -> Vec<DeviceInput> {
        self.held.iter().map(|held| held.input).collect()
    }

    pub fn press(&mut self, input: DeviceInput, command: Option<&Command>) {
        let trigger = command.and_then(Command::trigger);
        self.held.push(HeldInput { input, trigger, age: Duration::ZERO });
        self.repeating = trigger
            .filter(|_| command.is_some_and(|command| command.repeats))
            .map(|trigger| MenuRepeat { trigger, until_next: MENU_REPEAT_DELAY, count: 0 });
    }

    /// Returns the trigger that is let go, unless another key still holds it.
    pub fn release(&mut self, input: DeviceInput) -> Option<Trigger> {
        let index = self.held.iter().position(|held| held.input == input)?;
        let trigger = self.held.remove(index).trigger?;
        if self.held.iter().any(|held| held.trigger == Some(trigger)) {
            return None;
        }
        self.repeating.take_if(|repeat| repeat.trigger == trigger);
        Some(trigger)
    }

    pub fn is_repeating(&self) -> bool {
        self.repeating.is_some()
    }

    pub fn stop_repeating(&mut self) {
        self.repeating = None;
    }

    /// Returns the trigger that is due to repeat, and how many times it has repeated now.
    pub fn advance(&mut self, elapsed: Duration) -> Option<(Trigger, u32)> {
        self.held.iter_mut().for_each(|held| held.age += elapsed);
        let repeat = self.repeating.as_mut()?;
        let is_due = repeat.until_next < elapsed;
        repeat.until_next = repeat.until_next.checked_sub(elapsed).unwrap_or(MENU_REPEAT_PERIOD);
        repeat.count += u32::from(is_due);
        is_due.then_some((repeat.trigger, repeat.count))
    }

    /// Recognises Ctrl-Z and Ctrl-Y, unless Ctrl and the letter are two different moves of the game.
    pub fn undo_shortcut(&self, input: DeviceInput, command: Option<&Command>) -> Option<Control> {
        let find = |test: fn(Key) -> bool| {
            self.held.iter().find(|held| held.input.key().is_some_and(test))
        };
        let ctrl = find(|key| key.is_ctrl() || key.is_super())?;
        let moves = [ctrl.trigger, command.and_then(Command::trigger)].map(|it| it?.as_move());
        match (input.key()?, moves) {
            (_, [Some(first), Some(second)]) if first != second => None,
            (Key::Z, _) if find(Key::is_shift).is_none() => Some(Control::Undo),
            (Key::Z | Key::Y, _) => Some(Control::Redo),
            _ => None,
        }
    }

    /// Returns the moves that the held keys make in a game that has just started, with how long
    /// each key has been down. A key that worked a menu may slide the piece, but does not turn it.
    pub fn moves(
        &mut self,
        table: &CommandTable,
        context: &Context,
    ) -> Vec<(Option<Seat>, Action, Duration)> {
        let move_of = |held: &mut HeldInput| {
            let trigger = table.for_input(held.input, context)?.trigger()?;
            let (seat, action) = trigger.as_move()?;
            let has_worked_a_menu = held.trigger.is_some_and(|it| it.as_move().is_none());
            (Stroke::can_repeat(action) || !has_worked_a_menu).then(|| {
                held.trigger = Some(trigger);
                (seat, action, held.age)
            })
        };
        self.held.iter_mut().filter_map(move_of).collect()
    }
}
