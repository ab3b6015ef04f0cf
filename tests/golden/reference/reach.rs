//! Everywhere that the falling piece can go within one tick.

use std::collections::HashSet;

use super::memory::Memory;
use super::{Falling, Model, Move};

pub struct Place {
    pub piece: Falling,
    pub memory: Memory,
    pub path: Vec<Move>,
}

/// Nearest first. A place that is reached both by a turn and otherwise is listed twice.
pub fn places(model: &Model) -> Vec<Place> {
    let moves: &[Move] = if model.is_classic() {
        &[Move::Ccw, Move::Left, Move::Right, Move::Down]
    } else {
        &[Move::Cw, Move::Ccw, Move::Flip, Move::Left, Move::Right, Move::Down]
    };
    let mut scout = model.clone();
    let mut places = vec![Place { piece: model.piece, memory: model.memory, path: Vec::new() }];
    let mut seen = HashSet::new();
    let mut done = 0;
    while done < places.len() {
        for &action in moves {
            (scout.piece, scout.memory) = (places[done].piece, places[done].memory);
            scout.apply(action);
            if scout.piece != places[done].piece && seen.insert((scout.piece, scout.spin())) {
                let path = [places[done].path.as_slice(), &[action]].concat();
                places.push(Place { piece: scout.piece, memory: scout.memory, path });
            }
        }
        done += 1;
    }
    places
}
