//! The misread rules and wrong numbers of `league-1`. Each bug is named for what then happens.

use super::Fault;
use super::bugs::listed_enum;
use crate::reference::Move;
use crate::reference::scoring::Kind;

listed_enum! {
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

listed_enum! {
    LeagueNumber:

    // A piece moves down from its spawn only if no stack cell is above `HighStackRow`.
    SpawnRow, HighStackRow, SpawnFall, MostUpwardKicks, Corners,

    // `ComboBase` is the 4 of `4 + combo`, and `SurgeRounding` is the 1 of `(s + 1) / 3`.
    BackToBackChain, AllClearPoints, ComboPoints, BackToBackAttack, ComboBase, GarbageBonus,
    AllClearQuarters, GrowthBase, GrowthStart, GrowthDivisor, SurgeChain, SurgeQuarters,
    SurgeRounding, OpeningLocks, OpeningFactor,

    ;
    Points(Kind) in Kind::all_in_league(),
    Attack(Kind) in Kind::all_in_league().into_iter().filter(|kind| kind.1 > 0),
    // Each step of the combo's floor has the combo at which it starts, and its quarters of a line.
    ComboFloorStart(usize) in 0..5,
    ComboFloor(usize) in 0..5,
}

pub fn all() -> Vec<Fault> {
    let numbers = LeagueNumber::all().into_iter();
    let off = numbers.flat_map(|number| [-1, 1].map(|by| Fault::LeagueOff(number, by)));
    LeagueBug::all().into_iter().map(Fault::LeagueBug).chain(off).collect()
}
