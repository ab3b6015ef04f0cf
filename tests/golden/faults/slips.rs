//! State that wrongly survives an event, is wrongly lost at it, or wrongly grows.

use super::Fault;
use crate::reference::memory::{Event, Part, Slip};
use crate::reference::scoring::{Kind, Spin};

const PARTS: [Part; 9] = [
    Part::Timer,
    Part::Resets,
    Part::Fraction,
    Part::UpwardKicks,
    Part::Depth,
    Part::LastTurn,
    Part::Combo,
    Part::BackToBack,
    Part::MayHold,
];

/// For each part, whether it could be wrongly Kept, Lost or Raised. A letter is left out where
/// that is what the rules say.
#[rustfmt::skip]
const SLIPS: [(Event, &str); 28] = [
    //                         timer resets fraction kicks depth turn combo b2b hold
    (Event::Left,             "KL    KLR    L        LR    L     K    L     L   LR"),
    (Event::Right,            "KL    KLR    L        LR    L     K    L     L   LR"),
    (Event::Cw,               "KL    KLR    L        LR    L     K    L     L   LR"),
    (Event::Ccw,              "KL    KLR    L        LR    L     K    L     L   LR"),
    (Event::Flip,             "KL    KLR    L        LR    L     K    L     L   LR"),
    (Event::KickUp,           "KL    KLR    L        KLR   L     KR   -     -   -"),
    (Event::FlipUp,           "KL    KLR    L        KLR   L     K    -     -   -"),
    (Event::KickSideways,     "KL    KLR    L        LR    L     K    -     -   -"),
    (Event::KickDown,         "KL    KLR    L        LR    -     KR   -     -   -"),
    (Event::TurnToANewDepth,  "K     K      L        L     K     L    -     -   -"),
    (Event::DownToANewDepth,  "K     KR     L        L     K     K    L     L   LR"),
    (Event::DownToAnOldDepth, "L     LR     L        L     L     K    -     -   -"),
    (Event::FallToANewDepth,  "K     KR     L        L     K     K    L     L   LR"),
    (Event::FallToAnOldDepth, "L     LR     L        L     L     K    -     -   -"),
    (Event::TickInTheAir,     "L     L      -        L     L     L    L     L   LR"),
    (Event::TickAtRest,       "-     L      K        L     L     L    L     L   LR"),
    (Event::BlockedShift,     "L     LR     L        L     L     L    L     L   LR"),
    (Event::BlockedTurn,      "L     LR     L        LR    L     LR   L     L   LR"),
    (Event::BlockedFlip,      "L     LR     L        LR    L     LR   L     L   LR"),
    (Event::TurnOfAnO,        "L     LR     L        -     -     -    L     L   LR"),
    (Event::BlockedDown,      "L     LR     -        L     L     L    L     L   LR"),
    (Event::RefusedHold,      "L     LR     L        L     L     L    L     L   R"),
    (Event::FirstHold,        "K     K      K        K     K     K    L     LR  K"),
    (Event::SwappingHold,     "K     K      K        K     K     K    L     LR  K"),
    (Event::LockByDrop,       "K     K      K        K     K     K    -     -   K"),
    (Event::LockByTimer,      "K     K      -        K     K     K    KL    KL  K"),
    (Event::AllClear,         "-     -      -        -     -     -    L     KLR K"),
    (Event::NewLevel,         "-     -      -        -     -     -    L     L   -"),
];

pub fn all() -> Vec<Fault> {
    let mut faults = Vec::new();
    for (event, row) in SLIPS {
        for (part, letters) in PARTS.into_iter().zip(row.split_whitespace()) {
            for (slip, letter) in [(Slip::Kept, 'K'), (Slip::Lost, 'L'), (Slip::Raised, 'R')] {
                if letters.contains(letter) {
                    faults.push(Fault::Slip(slip, part, event));
                }
            }
        }
    }
    for kind in Kind::all() {
        let back_to_back = match kind {
            Kind(_, 0) => [Slip::Lost, Slip::Raised],
            _ if kind.is_hard() => [Slip::Kept, Slip::Lost],
            _ => [Slip::Kept, Slip::Raised],
        };
        let combo = [Slip::Kept, if kind.1 == 0 { Slip::Raised } else { Slip::Lost }];
        let event = Event::Lock(kind);
        faults.extend(back_to_back.map(|slip| Fault::Slip(slip, Part::BackToBack, event)));
        faults.extend(combo.map(|slip| Fault::Slip(slip, Part::Combo, event)));
        if kind.0 == Spin::Plain || kind.1 == 0 {
            faults.push(Fault::Slip(Slip::Kept, Part::MayHold, event));
        }
    }
    faults
}

/// The rule that a slip breaks, such as "a blocked shift keeps the fraction".
pub fn rule(slip: Slip, part: Part, event: Event) -> String {
    use Event::*;
    let is_turn = matches!(event, Cw | Ccw | Flip | KickUp | FlipUp | KickSideways | KickDown);
    let delays_the_lock = is_turn || matches!(event, Left | Right);
    let predicate = match (part, slip) {
        (Part::Timer, Slip::Kept) => "restarts the timer",
        (Part::Timer, _) if delays_the_lock => "needs a reset to restart the timer",
        (Part::Timer, _) => "keeps the timer",
        (Part::Resets, Slip::Kept) if delays_the_lock => "spends a reset",
        (Part::Resets, Slip::Kept) => "renews the resets",
        (Part::Resets, Slip::Lost) => "does not renew the resets",
        (Part::Resets, Slip::Raised) => "spends no extra reset",
        (Part::Fraction, Slip::Kept) => "clears the fraction",
        (Part::Fraction, _) => "keeps the fraction",
        (Part::UpwardKicks, Slip::Kept) if is_turn => "spends an upward kick",
        (Part::UpwardKicks, Slip::Kept) => "renews the upward kicks",
        (Part::UpwardKicks, Slip::Lost) => "does not renew the upward kicks",
        (Part::UpwardKicks, Slip::Raised) => "spends no extra upward kick",
        (Part::Depth, Slip::Kept) => "sets the depth",
        (Part::Depth, _) => "keeps the depth",
        (Part::LastTurn, Slip::Kept) if is_turn => "counts for a spin",
        (Part::LastTurn, Slip::Kept) => "ends a spin",
        (Part::LastTurn, Slip::Lost) => "keeps a spin",
        (Part::LastTurn, Slip::Raised) if is_turn => "remembers its test",
        (Part::LastTurn, Slip::Raised) => "makes no spin",
        (Part::Combo, Slip::Lost) => "keeps the combo",
        (Part::Combo, _) => "counts for the combo as any lock does",
        (Part::BackToBack, Slip::Kept) => "counts for back-to-back as any lock does",
        (Part::BackToBack, Slip::Lost) => "keeps back-to-back",
        (Part::BackToBack, Slip::Raised) => "does not start back-to-back",
        (Part::MayHold, Slip::Kept) if matches!(event, FirstHold | SwappingHold) => "closes hold",
        (Part::MayHold, Slip::Kept) => "opens hold",
        (Part::MayHold, Slip::Lost) => "leaves hold open",
        (Part::MayHold, Slip::Raised) => "does not open hold",
    };
    if let Lock(kind) = event {
        return format!("{} {predicate}", kind.name());
    }
    let mut subject = String::new();
    for letter in format!("{event:?}").chars() {
        if !letter.is_ascii_lowercase() {
            subject.push(' ');
        }
        subject.push(letter.to_ascii_lowercase());
    }
    format!("{} {predicate}", subject.trim_start())
}
