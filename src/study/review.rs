//! All that the coach has to say of a game.

use super::advice::seconds_lost;
use super::figures::Figures;
use super::marks::{Flaw, Mark};

pub(crate) struct Review {
    pub figures: Figures,
    /// In order of piece. A piece's mistake comes before its other marks.
    pub marks: Vec<Mark>,
    /// Up to three things that cost the most, a sentence or two each.
    pub advice: Vec<String>,
}

impl Review {
    /// The marks to retry from this one on, one to a piece.
    pub fn to_retry_from(&self, first: usize) -> impl Iterator<Item = &Mark> {
        let pieces = self.marks[first..].chunk_by(|a, b| a.piece() == b.piece());
        pieces.map(|marks| self.mistake_or(&marks[0]))
    }

    /// The marks to retry for the pieces that cost the most: at most so many, in order.
    pub fn costliest(&self, most: usize) -> Vec<&Mark> {
        let mut weighed: Vec<(f64, &Mark)> =
            seconds_lost(&self.figures, &self.marks).into_iter().zip(&self.marks).collect();
        weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut marks: Vec<&Mark> = Vec::new();
        for (_, mark) in weighed {
            if marks.len() < most && marks.iter().all(|it| it.piece() != mark.piece()) {
                marks.push(self.mistake_or(mark));
            }
        }
        marks.sort_by_key(|mark| mark.piece());
        marks
    }

    /// The mistake of this mark's piece, if it has one. Nobody should drill the keys to a bad place.
    fn mistake_or<'a>(&'a self, mark: &'a Mark) -> &'a Mark {
        let first = &self.marks[self.marks.partition_point(|it| it.piece() < mark.piece())];
        if matches!(first.flaw, Flaw::Mistake(_)) { first } else { mark }
    }
}
