//! The one queue of messages for the player.

use std::cell::RefCell;
use std::fmt::Display;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq)]
enum Level {
    /// Good news, shown until the next key.
    Note,
    /// Why a key did nothing, shown until the next key.
    Refusal,
    /// Something that is wrong in the home. It is shown, and printed on standard error too.
    Warning,
}

struct QueuedMessage {
    level: Level,
    text: String,
    is_shown: bool,
    is_printed: bool,
}

/// Every clone is a handle to the same queue.
#[derive(Clone, Default)]
pub(crate) struct Messages(Rc<RefCell<Vec<QueuedMessage>>>);

impl Messages {
    pub fn note(&self, text: impl Display) {
        self.add(Level::Note, text.to_string());
    }

    pub fn refuse(&self, text: impl Display) {
        self.add(Level::Refusal, text.to_string());
    }

    /// A warning that comes again is shown again, but printed only once.
    pub fn warn(&self, text: impl Display) {
        self.add(Level::Warning, text.to_string());
    }

    fn add(&self, level: Level, text: String) {
        let mut queue = self.0.borrow_mut();
        match queue.iter_mut().find(|it| it.level == Level::Warning && it.text == text) {
            Some(earlier) => earlier.is_shown = true,
            None => queue.push(QueuedMessage { level, text, is_shown: true, is_printed: false }),
        }
    }

    fn shown(&self, level: Level) -> Vec<String> {
        let queue = self.0.borrow();
        queue
            .iter()
            .filter(|it| it.is_shown && it.level == level)
            .map(|it| it.text.clone())
            .collect()
    }

    /// Returns the latest refusal, or else the first warning.
    pub fn bad_news(&self) -> Option<String> {
        self.shown(Level::Refusal).pop().or(match &self.shown(Level::Warning)[..] {
            [] => None,
            [only] => Some(only.clone()),
            all @ [first, ..] => Some(format!("1 of {}: {first}", all.len())),
        })
    }

    pub fn good_news(&self) -> Option<String> {
        self.shown(Level::Note).pop()
    }

    /// Takes everything off the screen.
    pub fn dismiss(&self) {
        let mut queue = self.0.borrow_mut();
        queue.retain(|it| it.level == Level::Warning);
        queue.iter_mut().for_each(|it| it.is_shown = false);
    }

    /// Returns the warnings that have not been taken before.
    pub fn take_warnings(&self) -> Vec<String> {
        let mut queue = self.0.borrow_mut();
        let new = queue.iter_mut().filter(|it| it.level == Level::Warning && !it.is_printed);
        new.map(|it| {
            it.is_printed = true;
            it.text.clone()
        })
        .collect()
    }
}
