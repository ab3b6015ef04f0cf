//! What `blocktape verify` prints.

use std::path::PathBuf;

use serde::Serialize;
use serde_json::{Value, json};

use super::{ExitStatus, show};
use crate::app::output;
use crate::app::paths::shown;
use crate::engine::Row;
use crate::home::problem::{Problem, Result};
use crate::replay::Claim;
use crate::testing::bless::Change;
use crate::testing::{Fault, Verdict};

const NO_GAMES: &str = "no games here; it has no .replay or .script file";

pub(super) enum FileResult {
    /// With what `--bless` changed before the verdict.
    Checked {
        verdict: Verdict,
        changes: Vec<Change>,
    },
    NoGames,
    Unreadable(Problem),
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum FileStatus {
    Passed,
    Failed,
    Blessed,
    KnownFailure,
    Error,
}

impl FileResult {
    pub fn exit_status(&self) -> ExitStatus {
        match self.status() {
            FileStatus::Passed | FileStatus::Blessed | FileStatus::KnownFailure => ExitStatus::Fine,
            FileStatus::Failed => ExitStatus::Failed,
            FileStatus::Error => ExitStatus::BadInput,
        }
    }

    pub fn status(&self) -> FileStatus {
        match self {
            Self::Checked { verdict: Verdict::Failed(_), .. } | Self::NoGames => FileStatus::Failed,
            Self::Checked { verdict: Verdict::KnownFailure(_), .. } => FileStatus::KnownFailure,
            Self::Checked { changes, .. } if changes.is_empty() => FileStatus::Passed,
            Self::Checked { .. } => FileStatus::Blessed,
            Self::Unreadable(_) => FileStatus::Error,
        }
    }

    fn changes(&self) -> &[Change] {
        if let Self::Checked { changes, .. } = self { changes } else { &[] }
    }

    fn faults(&self) -> &[Fault] {
        match self {
            Self::Checked {
                verdict: Verdict::Failed(faults) | Verdict::KnownFailure(faults),
                ..
            } => faults,
            _ => &[],
        }
    }

    /// All that is wrong with the file of this name, in whole lines.
    pub fn complaints(&self, name: &str, colour: bool) -> String {
        let lines = |fault: &Fault| {
            format!("{}: {}\n{}", place(name, fault.line()), fault.summary(), fault.details(colour))
        };
        match self {
            Self::Checked { .. } => self.faults().iter().map(lines).collect(),
            Self::NoGames => format!("{name}: {NO_GAMES}\n"),
            Self::Unreadable(problem) => format!("{problem}\n"),
        }
    }
}

fn place(name: &str, line: Option<u32>) -> String {
    line.map_or(name.to_owned(), |line| format!("{name}:{line}"))
}

#[derive(Serialize)]
pub(super) struct Totals {
    passed: usize,
    pub failed: usize,
    blessed: usize,
    pub known_failures: usize,
    pub errors: usize,
}

impl Totals {
    pub fn of(outcomes: &[(PathBuf, FileResult)]) -> Self {
        let count =
            |status: FileStatus| outcomes.iter().filter(|(_, it)| it.status() == status).count();
        Self {
            passed: count(FileStatus::Passed),
            failed: count(FileStatus::Failed),
            blessed: count(FileStatus::Blessed),
            known_failures: count(FileStatus::KnownFailure),
            errors: count(FileStatus::Error),
        }
    }
}

/// Counts the outcomes, and sends the errors to standard error.
fn sum_up(outcomes: &[(PathBuf, FileResult)]) -> Totals {
    for (_, outcome) in outcomes {
        if let FileResult::Unreadable(problem) = outcome {
            output::error(problem);
        }
    }
    Totals::of(outcomes)
}

pub(super) fn print_text(outcomes: &[(PathBuf, FileResult)]) -> Result<()> {
    let colour = output::wants_colour();
    for (path, outcome) in outcomes {
        let name = shown(path);
        if !outcome.changes().is_empty() {
            output::print(format!("{name}: blessed\n"))?;
        }
        for Change { line, summary, details } in outcome.changes() {
            output::print(format!("{}: {summary}\n{details}", place(&name, *line)))?;
        }
        match outcome.status() {
            FileStatus::Failed => output::print(outcome.complaints(&name, colour))?,
            FileStatus::KnownFailure => output::print(format!("{name}: a known failure\n"))?,
            _ => {}
        }
    }
    let Totals { passed, failed, blessed, known_failures, errors } = sum_up(outcomes);
    let mut summary = format!("{passed} passed, {failed} failed");
    for (count, label) in
        [(blessed, "blessed"), (known_failures, "known to fail"), (errors, "with errors")]
    {
        if count > 0 {
            summary += &format!(", {count} {label}");
        }
    }
    output::print(summary + "\n")
}

#[derive(Serialize)]
struct ReportJson {
    #[serde(flatten)]
    totals: Totals,
    files: Vec<FileReport>,
}

#[derive(Serialize)]
struct FileReport {
    path: String,
    status: FileStatus,
    faults: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    changes: Vec<Value>,
}

pub(super) fn print_json(outcomes: &[(PathBuf, FileResult)]) -> Result<()> {
    let file = |(path, outcome): &(PathBuf, FileResult)| FileReport {
        path: shown(path),
        status: outcome.status(),
        changes: outcome
            .changes()
            .iter()
            .map(|it| json!({"line": it.line, "message": it.summary}))
            .collect(),
        faults: match outcome {
            FileResult::Checked { .. } => outcome.faults().iter().map(fault_json).collect(),
            FileResult::NoGames => vec![json!({"kind": "no-games", "message": NO_GAMES})],
            FileResult::Unreadable(problem) => {
                vec![json!({"kind": "error", "message": problem.to_string(), "line": problem.line})]
            }
        },
    };
    output::print_json(&ReportJson {
        totals: sum_up(outcomes),
        files: outcomes.iter().map(file).collect(),
    })
}

fn fault_json(fault: &Fault) -> Value {
    let mut value = match fault {
        Fault::Expect { wanted, found, .. } => json!({
            "kind": "expect",
            "subject": wanted.subject(),
            "wanted": claim_json(wanted),
            "found": claim_json(found),
        }),
        Fault::Diverged(divergence) => json!({
            "kind": "diverged",
            "piece": divergence.piece(),
            "last_good_board": rows_json(divergence.before.stack()),
            "log": divergence.log,
            "before": show::state(&divergence.before),
            "after": show::state(&divergence.after),
        }),
        Fault::CutOff { byte, .. } => json!({"kind": "cut-off", "byte": byte}),
        Fault::Blocked(_) => json!({"kind": "blocked"}),
        Fault::NothingToCheck => json!({"kind": "nothing-to-check"}),
        Fault::NoLongerFails => json!({"kind": "no-longer-fails"}),
    };
    value["message"] = fault.summary().into();
    value["line"] = fault.line().into();
    value["tick"] = fault.tick().into();
    if let Some(seat) = fault.seat() {
        value["player"] = seat.number().into();
    }
    value
}

fn claim_json(claim: &Claim) -> Value {
    match claim {
        Claim::Figure(_, value) => (*value).into(),
        Claim::Board(rows) => rows_json(rows),
        Claim::Cells(cells) => json!(cells),
        Claim::Winner(winner) => show::winner_json(*winner),
        _ => claim.value().into(),
    }
}

fn rows_json(rows: &[Row]) -> Value {
    rows.iter().map(|row| String::from_utf8_lossy(row)).collect()
}
