//! From a fumen, as people paste it, to a setup.

use super::page::{CELLS, COMMENT, DIGITS, Placement, ROWS, Sheet, UNCHANGED, cell_code};
use crate::engine::{Piece, Rules, Setup, is_full};
use crate::text::{counted, quoted};

/// Each version's marker, and the rows of its field. A `v`, `m` or `d` comes before the marker.
const VERSIONS: [(&str, usize); 2] = [("115@", ROWS), ("110@", 21)];

pub(crate) struct Imported {
    /// A modern game on the page's board, which starts with the page's piece if it has one.
    pub setup: Setup,
    pub full_rows: usize,
    pub pages: usize,
}

/// `page` counts from 1.
pub(crate) fn import(pasted: &str, page: usize) -> Result<Imported, String> {
    let text = percent_encoding::percent_decode_str(pasted).decode_utf8_lossy();
    let found =
        VERSIONS.iter().find_map(|(marker, rows)| Some((text.split_once(marker)?.1, *rows)));
    let Some((data, rows)) = found else {
        return Err(format!("{} is not a fumen: it has no `v115@` in it", quoted(pasted.trim())));
    };
    // The rest of a link, or the punctuation round it, ends the data.
    let data = data.split(['&', '#', '"', '\'', '`', '>', ')', ']']).next().unwrap_or(data);
    let data = data.trim().trim_end_matches(['.', ',', ';', '!']);
    // White space is usually a wrapped line, but it may be where the rest of a message starts.
    let first_word = data.split_whitespace().next().unwrap_or(data);
    read(data, rows, page).or_else(|error| read(first_word, rows, page).map_err(|_| error))
}

fn read(data: &str, rows: usize, wanted: usize) -> Result<Imported, String> {
    let digits = data.chars().filter(|c| *c != '?' && !c.is_whitespace()).map(|c| {
        let digit = DIGITS.iter().position(|&known| char::from(known) == c);
        digit.map(|digit| digit as u8).ok_or_else(|| {
            format!("{} cannot be part of a fumen; copy it again", quoted(c.to_string()))
        })
    });
    let digits: Vec<u8> = digits.collect::<Result<_, _>>()?;
    let mut reader = Reader { digits: &digits, field: Sheet::empty(rows), unchanged_pages: 0 };
    let (mut pages, mut found) = (0, None);
    while pages == 0 || !reader.digits.is_empty() {
        pages += 1;
        let broken = |cause: &str| format!("page {pages} of the fumen {cause}; copy it again");
        let (placement, flags) = reader.page().map_err(broken)?;
        if pages == wanted {
            found = Some((reader.field.clone(), placement));
        }
        let turned = reader.field.turn_page(placement, flags);
        turned.ok_or_else(|| broken("has a piece outside the field"))?;
    }
    let (field, placement) = found.ok_or_else(|| {
        format!("there is no page {wanted}; the fumen has {}", counted(pages, "page"))
    })?;

    let rows = field.above_floor().iter().copied();
    let board: Vec<_> = rows.clone().filter(|row| !is_full(row)).collect();
    let piece = placement.map(|placement| placement.piece);
    let setup = Setup::new(Rules::Modern).with_pieces(piece.as_slice());
    let setup = setup.with_rows(&board).map_err(|error| error.message)?;
    Ok(Imported { setup, full_rows: rows.filter(is_full).count(), pages })
}

struct Reader<'a> {
    digits: &'a [u8],
    field: Sheet,
    /// How many of the coming pages leave their field out.
    unchanged_pages: usize,
}

impl Reader<'_> {
    fn take(&mut self, len: usize) -> Result<&[u8], &'static str> {
        self.digits.split_off(..len).ok_or("is cut off")
    }

    fn number(&mut self, len: usize) -> Result<usize, &'static str> {
        Ok(self.take(len)?.iter().rev().fold(0, |number, &digit| number * 64 + usize::from(digit)))
    }

    fn page(&mut self) -> Result<(Option<Placement>, usize), &'static str> {
        match self.unchanged_pages.checked_sub(1) {
            Some(left) => self.unchanged_pages = left,
            None => self.change_field()?,
        }
        let (number, size) = (self.number(3)?, self.field.size());
        let (facing, position, flags) = (number / 8 % 4, number / 32 % size, number / 32 / size);
        if flags & COMMENT != 0 {
            let characters = self.number(2)?;
            self.take(characters.div_ceil(4) * 5)?;
        }
        let piece = Piece::from_letter(CELLS[number % 8]);
        Ok((piece.map(|piece| Placement { piece, facing, position }), flags))
    }

    fn change_field(&mut self) -> Result<(), &'static str> {
        const INVALID: &str = "has a field that makes no sense";
        let (size, mut done) = (self.field.size(), 0);
        while done < size {
            let run = self.number(2)?;
            let (change, len) = (run / size, run % size + 1);
            for cell in self.field.0.as_flattened_mut().get_mut(done..done + len).ok_or(INVALID)? {
                let code = (cell_code(*cell) + change).checked_sub(UNCHANGED);
                *cell = *code.and_then(|code| CELLS.get(code)).ok_or(INVALID)?;
            }
            done += len;
            if (change, len) == (UNCHANGED, size) {
                self.unchanged_pages = self.number(1)?;
            }
        }
        Ok(())
    }
}
