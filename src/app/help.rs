//! `--help`, with the commands grouped by who uses them.

use clap::CommandFactory;

use super::cli::Cli;

const GROUPS: [(&str, &[&str]); 3] = [
    ("For players", &["play", "host", "join", "replay", "review", "list", "tidy", "completions"]),
    (
        "For studying and sharing games",
        &["import", "insights", "show", "log", "solve", "share", "export", "fumen", "convert"],
    ),
    ("For testers and bot writers", &["verify", "diff", "shrink", "bot", "duel", "tbp"]),
];

/// clap can only list commands under one heading, so the lists are written into its template.
pub(super) fn grammar() -> clap::Command {
    let grammar = Cli::command();
    let style = *grammar.get_styles().get_header();
    let mut template = "{about-with-newline}\n{usage-heading} {usage}\n".to_owned();
    for (heading, names) in GROUPS {
        template += &format!("\n{style}{heading}:{style:#}\n");
        for command in names.iter().filter_map(|name| grammar.find_subcommand(name)) {
            template += &format!(
                "  {:13}{}\n",
                command.get_name(),
                command.get_about().unwrap_or_default()
            );
        }
    }
    grammar
        .help_template(template + &format!("\n{style}Options:{style:#}\n{{options}}{{after-help}}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_in_one_group() {
        let (grammar, mut grouped) = (Cli::command(), GROUPS.map(|(_, names)| names).concat());
        let mut all: Vec<&str> = grammar.get_subcommands().map(clap::Command::get_name).collect();
        grouped.sort_unstable();
        all.sort_unstable();
        assert_eq!(grouped, all);
    }
}
