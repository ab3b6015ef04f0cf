//! The misread rules and wrong numbers of `league-1`. Each bug is named for what then happens.

use super::Fault;
use super::bugs::bugs;
use crate::reference::Move;
use crate::reference::scoring::Kind;

bugs! {
    LeagueBug:

    // Spawning.
    NoPieceIsLifted, HeldPieceIsNotLifted, LiftNeedsNoClear, LiftFollowsAnyEarlierClear,
    LiftIsOneRowAtMost, LiftGoesAboveTheWholeStack, PieceWithNoRoomPlaysOn, HeldPieceStaysHigh,
    SpawnMovesDownWhereverItFits, OnlyTheMiddleColumnsKeepASpawnHigh, HiddenCellsLetASpawnMoveDown,
    SpawnRowsScore, LockAboveTheFieldEnds,

    // Turning.
    OTurnsInPlace, IGetsEveryHalfTurnTest, HalfTurnsIgnoreTheUpwardLimit,

    // Spins.
    SpinNeedsNoTurn, HalfTurnMakesNoSpin, ImmobileTIsNoSpin, ImmobileTIsAlwaysMini,
    ImmobileTIsFull, TMustBeImmobile, OtherPiecesSpinByCorners, ImmobileSpinNeedsAKick,
    DeepKickNeedsNoCorners, StraightDeepKickIsFull, ShallowKickIsFull, FifthTestUpwardIsFull,
    FifthTestOfAHalfTurnIsFull, OtherPiecesAreNamedAsT,

    // The chain and points.
    AllClearBreaksTheChain, AllClearOnlyKeepsTheChain, HardAllClearAddsTwo, HoldBreaksTheChain,
    BackToBackNeedsAHardClear, LockWithNoRowsIsBackToBack, AllClearScoresAsInModern,
    BackToBackMultipliesTheAllClearPoints, BackToBackMultipliesTheComboPoints,
    AllClearReplacesThePoints, LevelMultipliesNothing, LevelSparesTheAllClearPoints,
    LockWithNoRowsKeepsTheCombo,

    // Attacks.
    GrowthRoundsToNearest, AttacksShrinkBeforeThreeMinutes, TicksCountInPractice,
    TicksDoNotCountInVersus, SurgeDoesNotGrow, AllClearDoesNotGrow, ComboFloorDoesNotGrow,
    ComboSparesTheBackToBackLine, ComboFloorIsAdded,
    ComboMultipliesTheSurge, SurgeReplacesTheClear, SurgeIsNotInTheTotal, SurgeIsOneAttack,
    SurgeComesLast, SurgeSendsTheRestFirst, AllClearComesFirst, AllClearReplacesTheClear,
    AttacksOfALockAreJoined, LevelMultipliesTheAttack,

    // The line for clearing garbage.
    GarbageBonusForAnyClear, GarbageBonusForAPlainAllClear, GarbageBonusOnlyForQuads,
    GarbageBonusNeedsNoGarbage, GarbageBonusForGarbageThatStays, GarbageBonusForEachRow,
    GarbageBonusNeedsEveryRow, GarbageBonusGrows, GarbageBonusIsItsOwnAttack,

    // The opening.
    OpeningNeverEnds, OpeningCountsOnlyClears, OpeningIgnoresWhatWasSent,
    OpeningNeedsMoreThanWasSent, OpeningCountsCancelledLinesAsSent, OpeningIsJudgedOnceALock,
    OpeningSendsDouble,

    // The setup words.
    ChainWordIsIgnored, ComboWordIsIgnored, ComboWordLiftsNoPiece, ElapsedWordIsIgnored,
    ElapsedWordMovesTheClock, OpeningWordIsIgnored, OpeningWordCountsLocksMade,

    ;
    HalfTurnsAreModernFor(char) in "IJLSTZ".chars(),
    QuarterTurnsAreOfTheOtherTableFor(char) in "IJLSTZ".chars(),
    NeverSpins(char) in "IJLSZ".chars(),
    ImmobileOverlooks((i32, i32)) in [(-1, 0), (1, 0), (0, -1)],
    FrontCornersAreWrongFacing(usize) in 0..4,
    DeepKickIsMini((usize, Move)) in [(0, Move::Cw), (0, Move::Ccw), (2, Move::Cw), (2, Move::Ccw)],
    ChainIsWrongAfter(Kind) in Kind::all_in_league(),
    ChainStandsStillAfter(Kind) in Kind::all_in_league().into_iter().filter(|kind| kind.1 > 0),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeagueNumber {
    SpawnRow,
    /// A spawning piece moves down only if no stack cell is above this row.
    HighStackRow,
    SpawnFall,
    MostUpwardKicks,
    Corners,
    BackToBackChain,
    Points(Kind),
    AllClearPoints,
    ComboPoints,
    Attack(Kind),
    BackToBackAttack,
    /// The 4 of `4 + combo`.
    ComboBase,
    /// The combo from which this step of the floor holds.
    ComboFloorStart(usize),
    ComboFloor(usize),
    GarbageBonus,
    AllClearQuarters,
    GrowthBase,
    GrowthStart,
    GrowthDivisor,
    SurgeChain,
    SurgeQuarters,
    /// The 1 of `(s + 1) / 3`.
    SurgeRounding,
    OpeningLocks,
    OpeningFactor,
}

pub fn all() -> Vec<Fault> {
    use LeagueNumber::*;
    let mut numbers = vec![
        SpawnRow,
        HighStackRow,
        SpawnFall,
        MostUpwardKicks,
        Corners,
        BackToBackChain,
        AllClearPoints,
        ComboPoints,
        BackToBackAttack,
        ComboBase,
        GarbageBonus,
        AllClearQuarters,
        GrowthBase,
        GrowthStart,
        GrowthDivisor,
        SurgeChain,
        SurgeQuarters,
        SurgeRounding,
        OpeningLocks,
        OpeningFactor,
    ];
    numbers.extend(Kind::all_in_league().into_iter().map(Points));
    numbers.extend(Kind::all_in_league().into_iter().filter(|kind| kind.1 > 0).map(Attack));
    numbers.extend((0..5).flat_map(|step| [ComboFloorStart(step), ComboFloor(step)]));
    let off = numbers.into_iter().flat_map(|number| [-1, 1].map(|by| Fault::LeagueOff(number, by)));
    LeagueBug::all().into_iter().map(Fault::LeagueBug).chain(off).collect()
}
