//! Every number in the rules, a little too high and a little too low.

use super::Fault;
use crate::reference::Mode;
use crate::reference::modern::GRAVITY;
use crate::reference::scoring::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    ClassicSpawnColumn(char),
    ClassicSpawnRow(char),
    ClassicDownPoints,
    ClassicFirstTurningRow,
    ClassicLastTurningRow,
    ClassicFallPeriod,
    ClassicTopRow,
    ClassicPoints(usize),
    TopRow,
    SpawnColumn(char),
    SpawnRow,
    MostUpwardKicks,
    MostResets,
    LockDelay,
    DownPoints,
    DropPoints,
    Gravity(usize),
    Corners,
    Points(Kind),
    AllClearPoints(usize),
    BackToBackAllClearPoints,
    ComboPoints,
    LockOutRow,
    LinesALevel,
    HighestLevel(Mode),
    LineGoal(Mode),
    UltraTicks,
    DefaultGarbage,
    FirstFill,
    FillAfterAClear,
    FillOtherwise,
    DigGoal,
    RiseDelay,
    MostRising,
    BackToBackAttack,
    AllClearAttack,
    Attack(Kind),
    ComboAttack(usize),
}

pub fn all() -> Vec<Fault> {
    use Number::*;
    let mut numbers = vec![
        ClassicDownPoints,
        ClassicFirstTurningRow,
        ClassicLastTurningRow,
        ClassicFallPeriod,
        ClassicTopRow,
        TopRow,
        SpawnRow,
        MostUpwardKicks,
        MostResets,
        LockDelay,
        DownPoints,
        DropPoints,
        Corners,
        BackToBackAllClearPoints,
        ComboPoints,
        LockOutRow,
        LinesALevel,
        UltraTicks,
        DefaultGarbage,
        FirstFill,
        FillAfterAClear,
        FillOtherwise,
        DigGoal,
        RiseDelay,
        MostRising,
        BackToBackAttack,
        AllClearAttack,
    ];
    for kind in "IJLOSTZ".chars() {
        numbers.extend([ClassicSpawnColumn(kind), ClassicSpawnRow(kind), SpawnColumn(kind)]);
    }
    numbers.extend((0..=4).map(ClassicPoints));
    numbers.extend((1..=4).map(AllClearPoints));
    numbers.extend(Kind::all().into_iter().map(Points));
    numbers.extend(Kind::all().into_iter().map(Attack));
    numbers.extend((0..=11).map(ComboAttack));
    numbers.extend([Mode::Endless, Mode::Marathon].map(HighestLevel));
    numbers.extend([Mode::Marathon, Mode::Sprint].map(LineGoal));

    let mut faults: Vec<_> =
        numbers.into_iter().flat_map(|number| [-1, 1].map(|by| Fault::Off(number, by))).collect();
    for level in 1..=20 {
        faults.extend([-1, 1].map(|way| Fault::Off(Gravity(level), least_seen(level, way))));
    }
    faults
}

/// The least change of a level's gravity, one way, that moves the piece at some tick of a long fall.
fn least_seen(level: usize, way: i64) -> i64 {
    // From the spawn there are 19 rows to fall. The fastest levels need a piece that has climbed.
    let rows = if level < 19 { 19 } else { 37 };
    let gravity = GRAVITY[level - 1];
    let fallen = |gravity: i64, ticks: i64| (gravity * ticks / 65536).min(rows);
    let ticks = 1..=rows * 65536 / gravity + 1;
    let shows = |by: &i64| ticks.clone().any(|it| fallen(gravity, it) != fallen(gravity + by, it));
    (1..).map(|by| by * way).find(shows).unwrap()
}
