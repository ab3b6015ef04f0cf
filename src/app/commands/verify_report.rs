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
use crate::testing::Fault;
use crate::testing::bless::Change;

const NO_GAMES: &str = "no games here; it has no .replay or .script file";

pub(super) enum FileResult {
    Passed,
    Blessed(Vec<Change>),
    Failed(Vec<Fault>),
    NoGames,
    Unreadable(Problem),
}

impl FileResult {
    pub fn exit_status(&self) -> ExitStatus {
        match self {
            Self::Passed | Self::Blessed(_) => ExitStatus::Fine,
            Self::Failed(_) | Self::NoGames => ExitStatus::Failed,
            Self::Unreadable(_) => ExitStatus::BadInput,
        }
    }

    fn status(&self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Blessed(_) => "blessed",
            Self::Failed(_) | Self::NoGames => "failed",
            Self::Unreadable(_) => "error",
        }
    }
}

#[derive(Serialize)]
struct Totals {
    passed: usize,
    failed: usize,
    blessed: usize,
    errors: usize,
}

/// Counts the outcomes, and sends the errors to standard error.
fn sum_up(outcomes: &[(PathBuf, FileResult)]) -> Totals {
    for (_, outcome) in outcomes {
        if let FileResult::Unreadable(problem) = outcome {
            output::error(problem);
        }
    }
    let [passed, failed, blessed, errors] = ["passed", "failed", "blessed", "error"]
        .map(|status| outcomes.iter().filter(|(_, outcome)| outcome.status() == status).count());
    Totals { passed, failed, blessed, errors }
}

pub(super) fn print_text(outcomes: &[(PathBuf, FileResult)]) -> Result<()> {
    let colour = output::wants_colour();
    for (path, outcome) in outcomes {
        let name = shown(path);
        let place = |line: Option<u32>| line.map_or(name.clone(), |line| format!("{name}:{line}"));
        match outcome {
            FileResult::Passed | FileResult::Unreadable(_) => {}
            FileResult::Blessed(changes) => {
                output::print(format!("{name}: blessed\n"))?;
                for Change { line, summary, details } in changes {
                    output::print(format!("{}: {summary}\n{details}", place(*line)))?;
                }
            }
            FileResult::NoGames => output::print(format!("{name}: {NO_GAMES}\n"))?,
            FileResult::Failed(faults) => {
                for fault in faults {
                    let (summary, boards) = (fault.summary(), fault.details(colour));
                    output::print(format!("{}: {summary}\n{boards}", place(fault.line())))?;
                }
            }
        }
    }
    let Totals { passed, failed, blessed, errors } = sum_up(outcomes);
    let mut summary = format!("{passed} passed, {failed} failed");
    for (count, label) in [(blessed, "blessed"), (errors, "with errors")] {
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
    status: &'static str,
    faults: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    changes: Vec<Value>,
}

pub(super) fn print_json(outcomes: &[(PathBuf, FileResult)]) -> Result<()> {
    let file = |(path, outcome): &(PathBuf, FileResult)| FileReport {
        path: shown(path),
        status: outcome.status(),
        changes: match outcome {
            FileResult::Blessed(changes) => {
                changes.iter().map(|it| json!({"line": it.line, "message": it.summary})).collect()
            }
            _ => Vec::new(),
        },
        faults: match outcome {
            FileResult::Passed | FileResult::Blessed(_) => Vec::new(),
            FileResult::Failed(faults) => faults.iter().map(fault_json).collect(),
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
