//! The two front ends, and the one loop that serves both.

mod bell;
mod clipboard;
pub(crate) mod farewell;
mod front_end;
mod mouse;
mod pad;
mod screen_size;
mod terminal;
mod window;
mod x11_watch;

use std::time::{Duration, Instant};

use self::bell::Bell;
use self::front_end::{Front, Shape, Wait};
use self::pad::Pads;
use super::sound::Speaker;
use super::{cli, output, signals};
use crate::home::problem::Result;
use crate::home::settings::{Control, Key};
use crate::ui::{Context, Controller, Event, Start};

const EXPORT_POLL: Duration = Duration::from_millis(10);

pub(super) fn run(start: Start, mut context: Context, front_end: &cli::FrontEnd) -> Result<()> {
    context.messages.take_warnings().iter().for_each(output::warn);
    if !matches!(start, Start::Watch(_) | Start::Analyse(_)) {
        // A first reading of many recordings is slow, and here it can show its progress.
        context.home.refresh();
    }
    signals::defer_for_play();
    let bell = Bell::default();
    let shape = Shape {
        scale: front_end.scale.unwrap_or(context.settings().scale),
        frames: start.frames(),
    };
    let mut front: Box<dyn Front> = match front_end.terminal {
        true => Box::new(terminal::Terminal::open(bell.clone())?),
        false => Box::new(window::Window::open(shape, bell.clone())?),
    };
    // Over SSH, the speakers and the gamepads are in another room.
    let is_remote = front_end.terminal && std::env::var_os("SSH_CONNECTION").is_some();
    context.set_keyboard(front.keyboard());
    let mut controller = Controller::new(start, context);
    let devices =
        if is_remote { None } else { Some((Speaker::new(rand::random()), Pads::listen(bell))) };
    let result = drive(&mut controller, front.as_mut(), shape, devices);
    controller.handle(Event::Close);
    drop(front);

    let mut context = controller.context;
    let unsaved = context.home.retry_saves();
    if context.sharing.is_busy() {
        output::note("finishing an export; Ctrl-C gives it up");
    }
    while context.sharing.is_busy() && !signals::should_stop() {
        std::thread::sleep(EXPORT_POLL);
        context.finish_gifs();
    }
    context.messages.take_warnings().iter().for_each(output::warn);
    unsaved.iter().for_each(output::warn);
    // After a hang-up there is no terminal to tell, and the games are safe all the same.
    let _ = output::print(farewell::summary(
        &context.home.saved_games(),
        &context.home.exports.take_saved(),
    ));
    result.and(context.failure.map_or(Ok(()), Err))
}

fn drive(
    controller: &mut Controller,
    front: &mut dyn Front,
    mut shape: Shape,
    mut devices: Option<(Speaker, Pads)>,
) -> Result<()> {
    let mut scale = controller.context.settings().scale;
    let mut then = Instant::now();
    while !controller.is_done() && !signals::should_stop() {
        if controller.context.to_copy.take().is_some_and(|text| !front.copy(&text)) {
            controller.context.note_a_failed_copy();
        }
        front.show(controller.scene(front.room()))?;
        let (table, context) = (controller.table(), &controller.context);
        let mut events = front.events(Wait {
            timeout: controller.timeout().saturating_sub(then.elapsed()),
            is_live: table.has_moves(),
            plays_with_v: table.plays_with(Key::V, context),
            plays_with_ctrl: table.plays_with_ctrl(context),
            undoes_with_ctrl_z: table.has_control(Control::Redo) && !table.has_moves(),
        });
        if let Some((_, pads)) = &mut devices {
            events.extend(pads.events(front.has_focus(), table.has_two_players()));
        }
        let now = Instant::now();
        controller.advance(now - std::mem::replace(&mut then, now));
        for event in events {
            controller.handle(event);
        }

        let (is_live, music) = (controller.table().has_moves(), controller.music());
        let Context { home, sounds, .. } = &mut controller.context;
        let settings = home.settings.own();
        if let Some((speaker, _)) = &mut devices {
            speaker.play(sounds, settings.volume, is_live, music);
        }
        sounds.clear();
        // `--scale` holds until the setting is changed.
        let is_a_new_scale = std::mem::replace(&mut scale, settings.scale) != scale;
        let wanted = Shape {
            scale: if is_a_new_scale { scale } else { shape.scale },
            frames: controller.frames(),
        };
        if std::mem::replace(&mut shape, wanted) != wanted
            && !controller.is_done()
            && front.set_shape(shape)?
        {
            controller.handle(Event::FocusLost);
        }
    }
    Ok(())
}
