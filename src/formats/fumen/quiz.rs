//! A page's comment, which may set the hold and the queue: `#Q=[held](first)rest`.

use std::collections::VecDeque;

use percent_encoding::percent_decode;

use crate::engine::Piece;

#[derive(Clone, Default)]
pub(super) struct Quiz {
    pub held: Option<Piece>,
    pub queue: VecDeque<Piece>,
}

impl Quiz {
    /// `comment` is as a fumen stores it, with its signs escaped.
    pub fn read(comment: &[u8]) -> Option<Self> {
        let text = percent_decode(comment).decode_utf8_lossy().replace(' ', "").to_uppercase();
        let (held, rest) = text.strip_prefix("#Q=[")?.split_once("](")?;
        let (first, rest) = rest.split_once(')')?;
        let pieces =
            |letters: &str| letters.bytes().map_while(Piece::from_letter).collect::<Vec<_>>();
        Some(Self {
            held: pieces(held).pop(),
            queue: [pieces(first), pieces(rest)].concat().into(),
        })
    }

    /// Goes on to the next page, on which this piece has been used, through the hold if need be.
    pub fn place(&mut self, piece: Piece) {
        if self.queue.front() == Some(&piece) {
            self.queue.pop_front();
        } else if self.held == Some(piece) {
            self.held = self.queue.pop_front();
        } else if self.held.is_none() && self.queue.get(1) == Some(&piece) {
            self.held = self.queue.pop_front();
            self.queue.pop_front();
        }
    }
}
