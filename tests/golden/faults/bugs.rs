//! Rules that are misread or left out. Each is named for what then happens.

use crate::reference::scoring::Kind;
use crate::reference::script::MODES;
use crate::reference::{Mode, Move};

/// Declares the enum and lists its values in one place, so that none can be left untried.
macro_rules! listed_enum {
    ($name:ident: $($plain:ident,)* ; $($family:ident($type:ty) in $values:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($plain,)* $($family($type),)* }

        impl $name {
            pub fn all() -> Vec<Self> {
                let mut all = vec![$(Self::$plain),*];
                $(all.extend($values.into_iter().map(Self::$family));)*
                all
            }
        }
    };
}
pub(super) use listed_enum;

listed_enum! {
    Bug:

    // Classic and modern.
    ActionsGoOnAfterTheEnd, ClockRunsAfterTheEnd, SeedIsCutTo32Bits, RuleSetsSwapTheirDeals,
    NamedPiecesReplaceTheSeeds, NamedPiecesLeaveTheBag, LastPieceOfABagDoesNotDraw,
    BagLosesItsOrder, BelowTakesARemainder, HiddenRowsBlockNothing, HiddenRowsDoNotClear,
    OnlyTouchingRowsClear, HiddenRowsStayPut, AClearCopiesTheTopRow, ClassicClearCopiesRowZero,

    // Classic.
    ClassicGravityCountsFromTheSpawn, ClassicBlockedSpawnPlaysOn, ClassicRestingOPlaysOn,
    ClassicAnyRestingSpawnEnds, ClassicShiftIgnoresRow0, ClassicShiftIgnoresRow19,
    ClassicRestingPieceCannotShift, ClassicDownRestartsGravity, ClassicBlockedDownScores,
    ClassicBlockedDownLocks, ClassicOnlyThePivotBarsATurn, ClassicRestingPieceCannotTurn,
    ClassicOTurns, ClassicTurnsClockwise, ClassicNoPushFromTheLeft, ClassicNoPushFromTheRight,
    ClassicNoPushFromTheTop, ClassicNoPushFromTheFloor, ClassicPushIsOneColumnAtMost,
    ClassicTurnIgnoresTheStack, ClassicTurnIgnoresItsOwnColour, ClassicPushedTurnIgnoresTheStack,
    ClassicGravityScores, ClassicLocksOnlyWhenGravityActs, ClassicLandingLocksATickLater,
    ClassicOverflowIsKept, ClassicLastLockClearsNothing, ClassicLastLockScoresNothing,
    ClassicPointsGrowWithLines, ClassicClearForgivesOverflow,

    // Moving a modern piece.
    FirstHardClearIsBackToBack, FirstPieceCannotBeHeld, HoldKeepsTheFacing, HoldKeepsTheColumn,
    BlockedHoldPlaysOn, BlockedSpawnPlaysOn, BlockedSpawnTriesARowLower, SpawnThatRestsEnds,
    HeldPieceStaysUp, SpawnStaysUp, SpawnRowScores, DepthStartsAboveTheSpawnsRow, DepthStartsAtZero,
    GravityActsAfterEachAction, UpwardKicksCountRows, AnyRiseIsAnUpwardKick,
    TurnToANewDepthSpendsAReset, FlipAlsoKicksDown, SpentKicksBarEveryTurn,
    SpentUpwardTestEndsTheTurn, SkippedTestsAreNotNumbered, SpentKicksBarDownwardTests,
    MoveAtTimerZeroSpendsAReset, ResetNeedsRestBefore, ResetNeedsRestAfter, DepthIsOfTheBox,
    DepthIsOfTheHighestCell, EqualDepthRenews, BlockedDownScores, BlockedDownLocks,
    LevelMultipliesDown, DropKeepsTheLastTurn, DropOfOneRowKeepsTheLastTurn,
    DropOfNoRowsIsAMovement, LevelMultipliesDrop, RestingPieceCannotBeHeld,
    HoldOfTheSameKindStaysPut, SwappingHoldBurnsAPiece, GravityStaysAtTheStartLevel,
    UltraSkipsItsLastTick, UltraLostOnItsLastTickFinishes, GravityScores,
    GravityIsOneRowATickAtMost, TimerRunsOnInTheAir, LandingTickIsNotAtRest, LastResetLocksAtOnce,

    // Spins and points.
    FifthTestNeedsNoCorners, FourCornersAreNoSpin, FrontCornersDoNotCount, MiniNeedsAKick,
    LeftWallIsNoCorner, RightWallIsNoCorner, FloorIsNoCorner, HiddenCellIsNoCorner, SkyIsACorner,
    AllClearOverlooksHiddenRows, AllClearLooksOnlyAtTheFloor, AllClearOverlooksFiller,
    AnyAllClearAfterAHardOneIs3200, AllClearReplacesTheBase, SpinWithNoRowsGetsTheCombo,
    AnyBackToBackAllClearIs3200,
    AllClearHasNoCombo, ComboCountsItsFirstLock, ComboStopsAt20, AllClearLosesTheBackToBackBonus,
    BackToBackMultipliesTheCombo, BackToBackMultipliesTheAllClear, LevelSparesTheCombo,
    LevelSparesTheAllClear, LevelSparesTheBackToBackBonus, ComboCountsRows, BackToBackEndsTheChain,

    // Locks, levels and goals.
    OneCellAboveTheFieldEnds, CellsAboveTheFieldAreLost, CornersAreCountedAfterTheClear,
    MiniDoubleIsFull, AClearAboveTheFieldEnds, ASpinAboveTheFieldPlaysOn,
    FinishingLockScoresNothing, LosingLockScoresNothing, NewLevelMultipliesItsOwnLock,
    StartLevelMultiplies, FinishedGameStillSpawns, LevelWaitsForTheStartLevelsLines,
    LevelRisesOnlyOnAnExactTen, MarathonStopsAtLevel15,

    // Practice, dig, the starting hold and attack.
    PracticeStopsTheClock, PracticeHasGravity, PracticeLocksAtRest, PracticeHasNoUpwardLimit,
    PracticeCannotLockOut, HolesUseThePiecesStream, HolesIgnoreTheSeed, FirstHoleIsNeverLast,
    HolesMayRepeat, AnEqualHoleStays, EachFillForgetsTheLastHole, AnyRowCountsAsDug,
    OnlyDiggingSparesTheFill, FillAddsOneRowAtMost, FillIgnoresTheTotal, FillComesBeforeTheScore,
    LosingLockRefills, HoldRefillsGarbage, ACellPushedOutEndsTheGame, StartingHoldIsIgnored,
    StartingHoldIsClosed, LockWithNoRowsShowsTheCombo, PlainLockLeavesTheLastClear,
    ComboAttackEndsAfter11, AllClearAddsToTheAttack, LevelMultipliesAttack, ClassicHasAllClears,
    ClassicAttacks,

    // Pending lines.
    CancellingTakesTheNewest, OnlyDueLinesCancel, CancellingStopsAtOneAttack, CancellingSendsInFull,
    LinesRiseAfterAnyClear, LinesRiseAfterAHarmlessClear, LinesRiseAfterTheSpawn, HoldRaisesLines,
    LosingLockRaisesLines, OnlyOneAttackRises, EachRowOfAnAttackHasItsOwnHole, HolesAreDrawnOnArrival,
    TheRestOfAnAttackGetsANewHole, TheRestOfAnAttackWaitsAgain, AttacksReachAGameThatIsOver,

    // A match.
    PlayerTwoHasAnotherSeed, ThePlayersShareTheirHoles, AttacksArriveAtOnce, AttacksOfOneTickAreJoined,
    AttacksArriveBeforeTheTickRuns, ATimedLocksAttackArrivesAtOnce, TheLastAttacksStillArrive,
    TheWinnerPlaysOn, TheWinnerFinishesAtOnce, PlayerOneLosesADraw,

    ;
    ClassicTwoFacingsFor(char) in ['I', 'S', 'Z'],
    UpwardLimitSpares(Move) in [Move::Cw, Move::Ccw, Move::Flip],
    AlsoSpins(char) in ['I', 'J', 'L', 'S', 'Z'],
    FrontCornersAreWrongFor(usize) in 0..4,
    FifthTestIsLikeTheOthers(usize) in 0..4,
    TestMakesASpinFull(usize) in 1..=4,
    BackToBackBonusIsWrongFor(Kind) in Kind::all().into_iter().filter(|kind| kind.scores()),
    ComboBonusIsMissingFor(Kind) in Kind::all().into_iter().filter(|kind| kind.1 > 0),
    LevelSpares(Kind) in Kind::all().into_iter().filter(|kind| kind.scores()),
    LevelSparesMode(Mode) in MODES,
    LevelRuleIsWrongIn(Mode) in MODES,
    LineGoalMustBeExact(Mode) in [Mode::Marathon, Mode::Sprint],
    AlsoEndsAt40Lines(Mode) in MODES.into_iter().filter(|mode| *mode != Mode::Sprint),
    AlsoEndsAt150Lines(Mode) in [Mode::Endless, Mode::Ultra, Mode::Practice, Mode::Dig, Mode::Versus],
    AlsoEndsAtTick7200(Mode) in MODES.into_iter().filter(|mode| *mode != Mode::Ultra),
}
