//! A page's comment, which may set the hold and the queue: `#Q=[held](first)rest`. Another quiz may
//! follow after a `;`. Later pages go through them as tetris-fumen does.

use std::collections::VecDeque;

use percent_encoding::percent_decode;

use crate::engine::Piece;

#[derive(Clone, Default)]
pub(super) struct Quiz {
    pub held: Option<Piece>,
    first: Option<Piece>,
    rest: VecDeque<Piece>,
    /// What follows the `;`.
    later: Option<String>,
}

impl Quiz {
    /// `comment` is as a fumen stores it, with its signs escaped.
    pub fn read(comment: &[u8]) -> Option<Self> {
        let text = percent_decode(comment).decode_utf8_lossy();
        Self::parse(&text.replace(char::is_whitespace, "").to_uppercase())
    }

    fn parse(text: &str) -> Option<Self> {
        let (held, text) = text.strip_prefix("#Q=[")?.split_once("](")?;
        let (first, text) = text.split_once(')')?;
        let (rest, later) =
            text.split_once(';').map_or((text, None), |(rest, later)| (rest, Some(later)));
        let pieces = |letters: &str| -> VecDeque<Piece> {
            letters.bytes().map_while(Piece::from_letter).collect()
        };
        Some(Self {
            held: pieces(held).pop_back(),
            first: pieces(first).pop_back(),
            rest: pieces(rest),
            later: later.map(str::to_owned),
        })
    }

    pub fn queue(&self) -> Vec<Piece> {
        self.first.iter().chain(&self.rest).copied().collect()
    }

    /// As a page with no comment of its own shows it. When no piece is in play, the held one comes
    /// out, or else the next.
    pub fn with_a_piece_in_play(self) -> Self {
        let mut quiz = self.or_the_next_if_used_up();
        if quiz.first.is_none() {
            quiz.first = quiz.held.take().or_else(|| quiz.rest.pop_front());
        }
        quiz
    }

    fn or_the_next_if_used_up(self) -> Self {
        let is_used_up = self.held.is_none() && self.first.is_none() && self.rest.is_empty();
        if is_used_up {
            self.later.as_deref().and_then(Self::parse).unwrap_or_default()
        } else {
            self
        }
    }

    /// The quiz after a page that locks this piece, or none. A piece that is not in hand uses nothing up.
    pub fn after(self, locked: Option<Piece>) -> Self {
        let mut quiz = self.clone().or_the_next_if_used_up();
        let next = quiz.rest.pop_front();
        // tetris-fumen cannot reach past the piece in play for the last piece before a `;`.
        let may_take_the_next = (quiz.held.is_none() || quiz.first.is_none())
            && (quiz.later.is_none() || !quiz.rest.is_empty());
        if locked.is_none() {
            return self.with_a_piece_in_play();
        } else if locked == quiz.first {
            quiz.first = next;
        } else if locked == quiz.held {
            (quiz.held, quiz.first) = (quiz.first, next);
        } else if locked == next && may_take_the_next {
            (quiz.held, quiz.first) = (quiz.held.or(quiz.first), quiz.rest.pop_front());
        } else {
            return self.with_a_piece_in_play();
        }
        quiz
    }
}
