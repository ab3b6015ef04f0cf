//! What two machines say to each other: one JSON object a message. docs/reference/network.md has the protocol.

use serde::{Deserialize, Serialize};

use super::lockstep::MAX_KEYS_A_TICK;
use crate::engine::Action;
use crate::replay::Stroke;
use crate::text::quoted;
use crate::word::Word;

pub(super) const PROTOCOL: u32 = 1;
pub(crate) const MAX_MESSAGE_BYTES: usize = 4096;

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Message {
    /// Every later protocol must keep `protocol` and `rules`, so that a mismatch can be named.
    Hello {
        protocol: u32,
        /// The host names the rules of the match. A guest names `modern-1`, which every host knows.
        rules: String,
        /// These are all the rules that the sender can play a match by.
        #[serde(default)]
        known_rules: Vec<String>,
        #[serde(default)]
        name: String,
        /// Only the host's counts.
        #[serde(default)]
        first_to: u32,
    },
    /// The next match's seed is the exclusive or of both sides' numbers.
    Ready { seed: u64, knows_repeats: bool },
    /// All of the sender's keys in this tick. `lead` is how far that is ahead of the keys it has had.
    Keys { tick: u32, keys: Vec<String>, lead: i32 },
}

impl Message {
    pub fn read(text: &str) -> Result<Self, String> {
        if text.len() > MAX_MESSAGE_BYTES {
            return Err(format!("a message over the limit of {MAX_MESSAGE_BYTES} bytes"));
        }
        serde_json::from_str(text).map_err(|_| format!("{}, which is no message", quoted(text)))
    }

    pub fn text(&self) -> String {
        serde_json::to_string(self).expect("plain data is always valid JSON")
    }
}

/// Keys are spelt as in a script.
pub(super) fn strokes(keys: &[String]) -> Result<Vec<Stroke>, String> {
    if keys.len() > MAX_KEYS_A_TICK {
        return Err(format!("over {MAX_KEYS_A_TICK} keys in one tick"));
    }
    let stroke = |word: &str| match word.strip_prefix('+') {
        Some(held) => {
            Action::from_word(held).filter(|&it| Stroke::can_repeat(it)).map(Stroke::repeat)
        }
        None => Action::from_word(word).map(Stroke::press),
    };
    keys.iter()
        .map(|word| stroke(word).ok_or_else(|| format!("the unknown key {}", quoted(word))))
        .collect()
}
