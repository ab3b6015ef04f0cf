//! `make bench`. Each figure is a ratio of two things measured in turn, in this one process.

#[path = "../../tests/support/bot.rs"]
mod bot;
mod imports;
mod peer;

use std::hint::black_box;
use std::time::{Duration, Instant};

use blocktape::{Action, Frame, Game, Piece, Placement, Player, Recorder, Replay, Rules, Stack};

const GAMES: u64 = 8;
const PIECES: u32 = 1000;
const ROUNDS: usize = 41;
const ROUND_TIME: Duration = Duration::from_millis(25);

/// The median nanoseconds that each job takes. They take turns, so that noise hits them alike.
fn race<const N: usize>(mut jobs: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut times = [[0.0; ROUNDS]; N];
    for round in 0..ROUNDS {
        for (job, times) in jobs.iter_mut().zip(&mut times) {
            let (start, mut runs) = (Instant::now(), 0);
            while start.elapsed() < ROUND_TIME {
                job();
                runs += 1;
            }
            times[round] = start.elapsed().as_nanos() as f64 / f64::from(runs);
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    })
}

fn load(recording: &[u8]) -> Replay {
    Replay::load(recording).expect("the bot's recordings load")
}

fn modern(seed: u64) -> String {
    format!("rules modern seed {seed}")
}

fn engine() {
    let setups: Vec<String> = (1..=GAMES).map(modern).collect();
    let moves: Vec<Vec<(u32, Action)>> = setups.iter().map(|it| bot::moves(it, PIECES)).collect();
    let files: Vec<Vec<u8>> = setups.iter().map(|it| bot::recording(it, PIECES)).collect();
    let replays: Vec<Replay> = files.iter().map(|file| load(file)).collect();
    let peers: Vec<peer::Run> =
        replays.iter().zip(&moves).map(|(it, moves)| peer::Run::new(it, moves)).collect();
    for (replay, peer) in replays.iter().zip(&peers) {
        assert_eq!(replay.last().pieces(), PIECES);
        assert_eq!(replay.last().board(), peer::board(&peer.play()), "the engines disagree");
    }

    let [ours, theirs, verify] = race([
        &mut || replays.iter().for_each(|replay| _ = black_box(black_box(replay).last())),
        &mut || peers.iter().for_each(|peer| _ = black_box(black_box(peer).play())),
        &mut || files.iter().for_each(|file| load(black_box(file)).verify().expect("it verifies")),
    ]);
    let pieces = GAMES as f64 * f64::from(PIECES);
    let actions = moves.iter().map(Vec::len).sum::<usize>() as f64 / pieces;
    println!("# {GAMES} games of {PIECES} pieces, {actions:.2} actions a piece");
    println!(
        "# ns a piece: engine {:.0}, peer {:.0}, verify {:.0}",
        ours / pieces,
        theirs / pieces,
        verify / pieces
    );
    println!("engine-vs-peer {:.2}", theirs / ours);
    println!("verify-vs-engine {:.2}", verify / ours);
    println!("bytes-a-piece {:.2}", files.iter().map(Vec::len).sum::<usize>() as f64 / pieces);
}

/// The steady bot takes each seat, and two players move in turn.
fn versus_recording(players: u32) -> Vec<u8> {
    let setup = format!("{} mode versus players {players}", modern(1));
    let mut recorder = Recorder::new(&setup.parse().expect("it is valid"));
    for player in (1..=players).cycle().take((players * PIECES) as usize) {
        recorder.set_player(player);
        for action in bot::best_plan(recorder.game()) {
            recorder.wait(2);
            recorder.apply(action);
        }
    }
    recorder.finish()
}

fn matches() {
    let [single, both] = [1, 2].map(versus_recording);
    let [single_replay, both_replay] = [&single, &both].map(|file| load(file));
    assert_eq!([&single_replay, &both_replay].map(|it| it.last().pieces()), [PIECES; 2]);
    let [one, two, verify_one, verify_two] = race([
        &mut || _ = black_box(black_box(&single_replay).last()),
        &mut || _ = black_box(black_box(&both_replay).last()),
        &mut || load(black_box(&single)).verify().expect("it verifies"),
        &mut || load(black_box(&both)).verify().expect("it verifies"),
    ]);
    println!("match-vs-single {:.2}", two / one);
    println!("verify-match-vs-single {:.2}", verify_two / verify_one);
}

fn importing() {
    let [usual, long] = [600, 6000].map(|keys| imports::tetrio_match(10, keys));
    let [usual, long] =
        race([&mut || _ = load(black_box(&usual)), &mut || _ = load(black_box(&long))]);
    println!("ten-rounds-vs-frame-time {:.2}", usual / (1e9 / 60.0));
    println!("import-10x-events {:.2}", long / usual);
}

fn growth() {
    let [usual, long] = [PIECES, 10 * PIECES].map(|pieces| bot::recording(&modern(1), pieces));
    let long_replay = load(&long);
    assert_eq!(long_replay.last().pieces(), 10 * PIECES);
    let hour = 60 * 60 * 60;
    let [usual, long, seek] = race([
        &mut || load(black_box(&usual)).verify().expect("it verifies"),
        &mut || load(black_box(&long)).verify().expect("it verifies"),
        &mut || _ = black_box(black_box(&long_replay).at(hour)),
    ]);
    println!("verify-10000-vs-1000 {:.2}", long / usual);
    println!("hour-seek-vs-frame-time {:.3}", seek / (1e9 / 60.0));
}

/// Every colour on a tall stack, and a long score.
fn busy_game(rules: &str) -> Game {
    let rows = "IJLOSTZ.IJ LOS.TZIJLO ".repeat(7);
    let setup = format!("rules {rules} seed 3 board {rows} end");
    let game = load(&bot::recording(&setup, 3)).last();
    assert!(game.piece().is_some());
    game
}

/// Returns the ticks just after a quad on a stack that is in danger. They have a trail, a burst,
/// the largest words and the glow all at once.
fn moments_with_every_effect() -> Vec<Player> {
    let rows = "IJLOST.... ".repeat(16) + &"IJLOSTZIJ. ".repeat(4);
    let script = format!(
        "rules modern pieces IT board {rows} end right cw right right right right drop wait 9"
    );
    let mut player = script.parse::<Replay>().expect("the script is valid").player();
    let at_each_tick = (0..9).map(|tick| {
        player.seek(tick);
        assert!(player.game().lines() == 4 && player.game().piece().is_some());
        player.clone()
    });
    at_each_tick.collect()
}

fn frames() {
    let (classic_game, modern_game) = (busy_game("classic"), busy_game("modern"));
    let (mut classic_frame, mut modern_frame) = (Frame::new(), Frame::new());
    classic_frame.draw(&classic_game);
    let source = classic_frame.pixels().to_vec();
    let mut target = source.clone();
    let (mut effects_frame, moments) = (Frame::new(), moments_with_every_effect());
    let mut moments = moments.iter().cycle();
    let [copy, classic, modern, effects] = race([
        &mut || black_box(&mut target).copy_from_slice(black_box(&source)),
        &mut || black_box(&mut classic_frame).draw(black_box(&classic_game)),
        &mut || black_box(&mut modern_frame).draw(black_box(&modern_game)),
        &mut || {
            black_box(&mut effects_frame).draw_with_effects(moments.next().expect("they cycle"))
        },
    ]);
    println!(
        "# ns a frame: copy {copy:.0}, classic {classic:.0}, modern {modern:.0}, effects {effects:.0}"
    );
    println!("frame-vs-copy {:.2}", classic / copy);
    println!("modern-frame-vs-copy {:.2}", modern / copy);
    println!("effects-frame-vs-copy {:.2}", effects / copy);
}

/// Every sequence of placements for these pieces.
fn sequences(
    stack: Stack,
    pieces: &[Piece],
    list: impl Fn(&Stack, Piece) -> Vec<Placement> + Copy,
) -> usize {
    let placements = list(&stack, pieces[0]);
    let after = |&placement: &Placement| {
        let mut stack = stack;
        stack.place(placement);
        sequences(stack, &pieces[1..], list)
    };
    if pieces.len() == 1 { black_box(placements).len() } else { placements.iter().map(after).sum() }
}

fn placements() {
    use Piece::{I, J, L, O, S, T};
    let queues = [[I, O, L, J, S], [T, I, O, L, J]];
    let count = || {
        queues
            .iter()
            .map(|queue| sequences(Stack::default(), black_box(queue), Stack::placements))
            .sum::<usize>()
    };
    let league = |stack: &Stack, piece| stack.placements_under(Rules::League, piece);
    let league_count = || {
        queues
            .iter()
            .map(|queue| sequences(Stack::default(), black_box(queue), league))
            .sum::<usize>()
    };
    let replay = load(&bot::recording(&modern(1), PIECES));
    let [listing, league_listing, playing] =
        race([&mut || _ = black_box(count()), &mut || _ = black_box(league_count()), &mut || {
            _ = black_box(black_box(&replay).last())
        }]);
    let each = listing / count() as f64;
    println!("placements-a-second {:.0} million", 1000.0 / each);
    println!(
        "league-placements-a-second {:.0} million",
        1000.0 * league_count() as f64 / league_listing
    );
    println!("engine-piece-vs-placement {:.1}", playing / f64::from(PIECES) / each);
}

fn main() {
    placements();
    engine();
    frames();
    growth();
    matches();
    importing();
}
