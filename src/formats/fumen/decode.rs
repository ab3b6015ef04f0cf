//! From a fumen, as people paste it, to a setup.

use super::find::{Found, find};
use super::page::{CELLS, COMMENT, NO_LOCK, PagePiece, Sheet, UNCHANGED, cell_code};
use super::quiz::Quiz;
use crate::engine::{EMPTY_ROW, Piece, Row, Rules, Setup, is_full};
use crate::text::{counted, quoted};

#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    /// Pages count from 1.
    pub page: usize,
    /// Whether the pieces of the pages after it are dealt too.
    pub later_pieces: bool,
}

pub(crate) struct ImportedFumen {
    /// A modern game on the page's board, which starts with its quiz or else its piece.
    pub setup: Setup,
    /// The page's board as it is drawn, top row first. Unlike the setup's, it keeps its full rows.
    pub rows: Vec<Row>,
    pub pages: usize,
    /// How many other fumens the text has, whole or not.
    pub others: usize,
}

impl ImportedFumen {
    /// Counts the rows that are drawn but are not in the setup.
    pub fn full_rows(&self) -> usize {
        self.rows.iter().filter(|row| is_full(row)).count()
    }
}

/// A fumen that was read to its end.
#[derive(Default)]
struct Book {
    pages: usize,
    /// Then it may really be cut off, and made whole by the words after it.
    runs_over_a_space: bool,
    /// The wanted page's field and quiz, if there is such a page.
    wanted: Option<(Sheet, Option<Quiz>)>,
    /// Each piece comes with the number of its page.
    pieces: Vec<(usize, Piece)>,
}

/// Takes the first whole fumen in the text.
pub(crate) fn import(pasted: &str, wanted: Wanted) -> Result<ImportedFumen, String> {
    let found = find(&percent_encoding::percent_decode_str(pasted).decode_utf8_lossy());
    let (mut doubtful, mut first_error) = (None, None);
    for fumen in &found {
        match read(fumen, wanted) {
            Ok(book) if book.runs_over_a_space => _ = doubtful.get_or_insert(book),
            Ok(book) => return book.into_import(wanted, found.len() - 1),
            Err(error) => _ = first_error.get_or_insert(error),
        }
    }
    if let Some(book) = doubtful {
        return book.into_import(wanted, found.len() - 1);
    }
    Err(first_error.unwrap_or_else(|| {
        format!("{} is not a fumen: it has no `v115@` in it", quoted(pasted.trim()))
    }))
}

/// It ends at the last gap that comes between two pages, since what follows may be a message.
fn read(fumen: &Found, wanted: Wanted) -> Result<Book, String> {
    let mut reader = Reader {
        digits: &fumen.digits,
        field: Sheet::empty(fumen.rows),
        unchanged_pages: 0,
        quiz: None,
        falling: None,
    };
    let (mut book, mut error) = (Book::default(), String::new());
    for page in 1.. {
        if let Err(cause) = reader.take_page(page, wanted.page, &mut book) {
            error = match fumen.stray {
                Some(c) if cause == CUT_OFF => {
                    format!("{} cannot be part of a fumen; copy it again", quoted(c.to_string()))
                }
                _ => format!("page {page} of the fumen {cause}; copy it again"),
            };
            break;
        }
        let taken = fumen.digits.len() - reader.digits.len();
        if reader.unchanged_pages == 0 && fumen.ends.binary_search(&taken).is_ok() {
            book.pages = page;
            book.runs_over_a_space = fumen.first_space.is_some_and(|space| space < taken);
        }
    }
    if book.pages == 0 { Err(error) } else { Ok(book) }
}

impl Book {
    fn into_import(self, wanted: Wanted, others: usize) -> Result<ImportedFumen, String> {
        let (Some((field, quiz)), true) = (self.wanted, wanted.page <= self.pages) else {
            let pages = counted(self.pages, "page");
            return Err(format!("there is no page {}; the fumen has {pages}", wanted.page));
        };
        let last = if wanted.later_pieces { self.pages } else { wanted.page };
        let pieces = self.pieces.iter().filter(|(page, _)| *page <= last).map(|(_, piece)| *piece);
        let (held, mut queue) = quiz.map(|quiz| (quiz.held, quiz.queue())).unwrap_or_default();
        // The pages use up a quiz's own pieces first.
        queue.extend(pieces.skip(queue.len() + usize::from(held.is_some())));

        let drawn = field.above_floor().iter().copied().skip_while(|row| *row == EMPTY_ROW);
        let rows: Vec<Row> = drawn.collect();
        let playable: Vec<Row> = rows.iter().copied().filter(|row| !is_full(row)).collect();
        let mut setup = Setup::new(Rules::Modern).with_pieces(&queue).with_rows(&playable);
        if let Some(piece) = held {
            setup = setup.and_then(|setup| setup.with_held(piece));
        }
        let setup = setup.map_err(|error| error.message)?;
        Ok(ImportedFumen { setup, rows, pages: self.pages, others })
    }
}

const CUT_OFF: &str = "is cut off";

struct Reader<'a> {
    digits: &'a [u8],
    field: Sheet,
    /// How many of the coming pages leave their field out.
    unchanged_pages: usize,
    /// A comment lasts until the next one.
    quiz: Option<Quiz>,
    /// The piece that the last page showed without locking it.
    falling: Option<Piece>,
}

impl Reader<'_> {
    fn take_page(
        &mut self,
        page: usize,
        wanted: usize,
        book: &mut Book,
    ) -> Result<(), &'static str> {
        let (placement, flags) = self.page()?;
        let locks = flags & NO_LOCK == 0;
        if page == wanted {
            let has_a_comment = flags & COMMENT != 0;
            let shown = |quiz: Quiz| if has_a_comment { quiz } else { quiz.with_a_piece_in_play() };
            book.wanted = Some((self.field.clone(), self.quiz.clone().map(shown)));
        }
        if let Some(PagePiece { piece, .. }) = placement {
            // A piece that is shown on its way down is dealt once.
            if page == wanted || (page > wanted && self.falling != Some(piece)) {
                book.pieces.push((page, piece));
            }
        }
        let piece = placement.map(|placement| placement.piece);
        self.falling = if locks { None } else { piece };
        // Only the wanted page's quiz is used, and a long fumen would copy it for every page.
        if locks && page < wanted {
            self.quiz = self.quiz.take().map(|quiz| quiz.after(piece));
        }
        self.field.turn_page(placement, flags).ok_or("has a piece outside the field")
    }

    /// Four characters to each five digits, in base 96 from the space.
    fn comment(&mut self) -> Result<Vec<u8>, &'static str> {
        let (len, mut text) = (self.number(2)?, Vec::new());
        while text.len() < len {
            let number = self.number(5)?;
            text.extend((0..4).map(|place| b' ' + (number / 96_usize.pow(place) % 96) as u8));
        }
        text.truncate(len);
        Ok(text)
    }

    fn take(&mut self, len: usize) -> Result<&[u8], &'static str> {
        self.digits.split_off(..len).ok_or(CUT_OFF)
    }

    fn number(&mut self, len: usize) -> Result<usize, &'static str> {
        Ok(self.take(len)?.iter().rev().fold(0, |number, &digit| number * 64 + usize::from(digit)))
    }

    fn page(&mut self) -> Result<(Option<PagePiece>, usize), &'static str> {
        match self.unchanged_pages.checked_sub(1) {
            Some(left) => self.unchanged_pages = left,
            None => self.change_field()?,
        }
        let (number, size) = (self.number(3)?, self.field.size());
        let (facing, position, flags) = (number / 8 % 4, number / 32 % size, number / 32 / size);
        if flags & COMMENT != 0 {
            self.quiz = Quiz::read(&self.comment()?);
        }
        let piece = Piece::from_letter(CELLS[number % 8]);
        Ok((piece.map(|piece| PagePiece { piece, facing, position }), flags))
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
