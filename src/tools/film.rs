//! The README's film of the coach, made by pressing keys in the real interface.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use crate::app::disk::{FileSystem, home_in};
use crate::app::network::ThisMachine;
use crate::engine::TICKS_PER_SECOND;
use crate::export::Gif;
use crate::home::Home;
use crate::home::settings::{Control, Device, Key};
use crate::render::scene::{Pane, Room, Tone};
use crate::replay::{Id, Recorder, Replay};
use crate::search::bot::{Aim, Bot, View};
use crate::search::{moves, timing};
use crate::study::calibration::slips;
use crate::ui::{
    Context, Controller, Event, Platform, Reply, Runner, Start, Viewing, steps_to_answer,
};
use crate::word::Word;

/// Writes the film as a GIF.
pub fn film_the_coach(file: impl Write) -> io::Result<()> {
    let folder = tempfile::tempdir()?;
    let home =
        Home::open(Arc::new(FileSystem::new()), home_in(folder.path(), folder.path()), Id(1));
    let platform = Platform {
        clock: Box::new(|| 0),
        random: Box::new(|| 1),
        runner: Box::new(AtOnce),
        network: Box::new(ThisMachine),
        files: None,
    };
    let context = Context::new(home, platform);
    let mut controller = Controller::new(Start::Watch(Viewing::of(flawed_sprint())), context);
    let mut gif = Gif::start(file, 1, 2)?;
    let mut shoot = |controller: &mut Controller, keys: &[Key], seconds: f64| {
        for &key in keys {
            controller.advance(Duration::ZERO);
            controller.handle(Event::down(key));
            controller.handle(Event::up(key));
        }
        controller.advance(Duration::ZERO);
        gif.show(&controller.scene(Room::pixels(1)).to_picture(), seconds)
    };
    let shots: [(&[Key], f64); 10] = [
        (&[Key::V], 4.0),
        (&[Key::ENTER], 3.0),
        (&[Key::E], 1.3),
        (&[Key::E], 1.0),
        (&[Key::E], 1.3),
        (&[Key::N], 2.2),
        (&[Key::N], 2.5),
        (&[Key::HOME, Key::N], 1.0),
        (&[Key::ENTER], 1.3),
        (&[Key::H], 1.8),
    ];
    for (keys, seconds) in shots {
        shoot(&mut controller, keys, seconds)?;
    }
    let keys = keys_of_the_hint(&controller).expect("a hint is on the screen");
    shoot(&mut controller, &keys, 1.8)?;
    gif.finish().map(drop)
}

/// A sprint by the bot, with a slip, a long think, and a held key tapped out now and then.
fn flawed_sprint() -> Replay {
    let start: Replay = "rules modern mode sprint seed 2".parse().expect("the script is valid");
    let (mut bot, mut recorder) = (Bot::new(Aim::Sprint, 20), Recorder::new(&start));
    while let Some(best) = View::of(recorder.game()).and_then(|view| bot.plan(&view)) {
        let (game, mut step) = (recorder.game(), best.moves[0]);
        let piece = game.pieces() + 1;
        if piece == 7 {
            step = *slips(game, step).first().expect("this seed allows a slip here");
        }
        let ticks = if piece == 12 { 2 * TICKS_PER_SECOND } else { 22 + piece * 7 % 11 };
        let mut inputs = timing::timed(step, game, ticks).expect("level 1 is slow");
        if piece > 12 && piece % 5 == 0 {
            inputs.iter_mut().for_each(|input| input.stroke.is_repeat = false);
        }
        timing::record(&inputs, &mut recorder);
    }
    recorder.into_replay()
}

fn keys_of_the_hint(controller: &Controller) -> Option<Vec<Key>> {
    let (_, Pane::Board(board)) = controller.scene(Room::pixels(1)).panes.remove(0) else {
        return None;
    };
    let hinted: Vec<_> =
        board.outlines.iter().filter(|it| it.1 == Tone::Good).map(|it| it.0).collect();
    let game = board.game;
    let step = moves(&game).into_iter().find(|it| it.placement.cells()[..] == hinted)?;
    let control = |action| Control::values().filter(|it| it.action() == Some(action)).last();
    let strokes = step.strokes(&game)?;
    strokes
        .iter()
        .map(|it| Some(control(it.action)?.default_keys(Device::Keyboard, None)[0]))
        .collect()
}

/// The film never waits for a job.
struct AtOnce;

impl Runner for AtOnce {
    fn send(&self, request: Vec<u8>, reply: Reply) {
        let mut step = steps_to_answer(request);
        while reply.work(&mut step) {}
    }
}
