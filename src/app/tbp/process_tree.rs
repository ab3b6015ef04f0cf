//! The processor time of a bot's running children, which waiting for the bot itself does not count.

use std::fs;
use std::time::Duration;

/// The unit of the times in `/proc`, which Linux keeps fixed whatever its own tick rate is.
const CLOCK_TICK: Duration = Duration::from_millis(10);

struct ProcessStat {
    id: u32,
    parent: u32,
    group: u32,
    /// The process's own time, and that of the children that it has waited for.
    clock_ticks: u32,
}

/// Returns the time taken so far by the process group that `leader` leads, and by the descendants
/// of its members. Only Linux tells this; elsewhere the result is zero.
pub(super) fn processor_time(leader: u32) -> Duration {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let processes = entries.filter_map(|entry| {
        let id: u32 = entry.file_name().to_str()?.parse().ok()?;
        parse_stat(id, &String::from_utf8_lossy(&fs::read(entry.path().join("stat")).ok()?))
    });
    time_of_tree(leader, processes.collect())
}

fn time_of_tree(leader: u32, mut others: Vec<ProcessStat>) -> Duration {
    let mut members: Vec<_> = others.extract_if(.., |it| it.group == leader).collect();
    let mut total = Duration::ZERO;
    while let Some(member) = members.pop() {
        total += CLOCK_TICK * member.clock_ticks;
        members.extend(others.extract_if(.., |it| it.parent == member.id));
    }
    total
}

fn parse_stat(id: u32, line: &str) -> Option<ProcessStat> {
    // The program's name comes in brackets, and may itself hold spaces and brackets.
    let after_the_name: Vec<&str> = line.rsplit_once(')')?.1.split_whitespace().collect();
    // The fields are numbered as in proc_pid_stat(5).
    let field = |number: usize| after_the_name.get(number - 3)?.parse::<u32>().ok();
    let clock_ticks = (14..=17).map(field).sum::<Option<u32>>()?;
    Some(ProcessStat { id, parent: field(4)?, group: field(5)?, clock_ticks })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_counts_orphans_in_the_group_and_descendants_that_left_it() {
        let process = |(id, parent, group, ticks): (u32, u32, u32, u32)| {
            let line =
                format!("{id} (a) b) S {parent} {group} 7 0 -1 0 9 9 9 9 {ticks} 1 1 1 20 0");
            parse_stat(id, &line).unwrap()
        };
        let (bot, orphan, own_group, its_child, stranger) =
            ((5, 2, 5, 7), (6, 1, 5, 97), (7, 5, 7, 997), (8, 7, 7, 9997), (9, 2, 9, 44));
        let all = [its_child, bot, orphan, own_group, stranger].map(process);
        assert_eq!(time_of_tree(5, all.into()), Duration::from_millis(111_100));
    }
}
