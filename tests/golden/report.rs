//! The golden games on the real engine, and a short account of what broke.

use std::sync::LazyLock;

use blocktape::Replay;

use crate::faults::{Fault, catalogue};
use crate::games::{self, Golden};
use crate::reference::script::Step;
use crate::reference::view::View;

/// More names than this would only bury the first.
const LISTED: usize = 4;

static FAILURES: LazyLock<Vec<Failure>> = LazyLock::new(|| {
    let mut failures: Vec<_> = games::all().into_iter().filter_map(Failure::of).collect();
    failures.sort_by_cached_key(Failure::breadth);
    failures
});

/// Other tests of the engine stand back while this is false, since they would only add noise.
pub fn goldens_pass() -> bool {
    FAILURES.is_empty()
}

struct Failure {
    golden: Golden,
    /// What `verify` says of it.
    message: String,
    line: Option<usize>,
}

impl Failure {
    fn of(golden: Golden) -> Option<Self> {
        let (message, line) = match Replay::load(golden.bytes.as_slice()) {
            Ok(replay) => replay.verify().err().map(|it| (it.to_string(), it.line()))?,
            Err(error) => (error.to_string(), error.line()),
        };
        let line = line.map(|line| line as usize);
        // A board is blamed on its first line, and ends some lines later.
        let steps = golden.script.iter().flat_map(|script| &script.steps);
        let line = line.and_then(|line| steps.map(|(end, _)| *end).find(|end| *end >= line));
        Some(Self { golden, message, line })
    }

    /// The less that has happened before a failure, the fewer rules can be to blame.
    fn breadth(&self) -> (i64, usize, i64) {
        let Some((script, line)) = self.golden.script.as_ref().zip(self.line) else {
            return (i64::MAX, 0, 0);
        };
        let steps = script.steps.iter().filter(|(at, _)| *at <= line);
        let steps = steps.filter(|(_, step)| !matches!(step, Step::Expect(..))).count();
        let model = script.played_to(line, None);
        (model.pieces, steps, model.tick)
    }

    fn lines(&self) -> impl Iterator<Item = &str> {
        str::from_utf8(&self.golden.bytes).unwrap_or_default().lines()
    }

    fn reference(&self, fault: Option<Fault>) -> Option<View> {
        Some(self.golden.script.as_ref()?.played_to(self.line?, fault).view())
    }

    fn found(&self) -> Option<View> {
        let start: Vec<&str> = self.lines().take(self.line?).collect();
        let steps = self.golden.script.iter().flat_map(|script| &script.steps);
        let players = steps.take_while(|(line, _)| Some(*line) <= self.line).filter_map(
            |(_, step)| match step {
                Step::Player(number) => Some(*number as u32),
                _ => None,
            },
        );
        let replay =
            start.join("\n").parse::<Replay>().ok()?.as_player(players.last().unwrap_or(1))?;
        Some(View::of_real(&replay.last()))
    }

    fn place(&self) -> String {
        self.line.map_or(self.golden.to_string(), |line| format!("{}:{line}", self.golden))
    }

    fn account(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some((wanted, found)) = self.reference(None).zip(self.found()) {
            lines = View::differences(&wanted, &found);
        }
        if lines.is_empty() {
            return self.message.lines().map(str::to_owned).collect();
        }
        lines.push(format!("at: {}", self.lines().nth(self.line.unwrap() - 1).unwrap()));
        lines.extend(self.lines().take_while(|it| it.starts_with('#')).map(str::to_owned));
        lines
    }
}

/// The catalogue's faults that put the reference engine in the same wrong states, and in no others.
fn suspects(failures: &[Failure]) -> Vec<Fault> {
    let mut suspects = catalogue();
    for failure in failures.iter().take(LISTED) {
        let found = failure.found();
        suspects.retain(|&fault| failure.reference(Some(fault)) == found);
    }
    for golden in games::all() {
        let passes = failures.iter().all(|failure| failure.golden.path != golden.path);
        if let Some(script) = golden.script
            && passes
        {
            suspects.retain(|&fault| script.first_failure(Some(fault)).is_none());
        }
    }
    if failures[0].reference(None) == failures[0].found() { Vec::new() } else { suspects }
}

#[test]
fn every_game_passes_its_own_checks() {
    let Some((first, others)) = FAILURES.split_first() else { return };
    let mut report = format!("{}\n  {}\n", first.place(), first.account().join("\n  "));
    for fault in suspects(&FAILURES).iter().take(LISTED) {
        report += &format!("The engine acts as if it had the fault {fault:?}\n");
    }
    if !others.is_empty() {
        let next: Vec<_> = others.iter().take(LISTED).map(Failure::place).collect();
        report += &format!("Other games that fail, of {}:\n  {}", others.len(), next.join("\n  "));
    }
    panic!("{report}");
}
