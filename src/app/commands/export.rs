//! `blocktape export`

use super::coach::Coach;
use super::{open_home, position};
use crate::app::files;
use crate::app::paths::has_extension;
use crate::app::{cli, output, signals};
use crate::export::{Animation, Film, write_png};
use crate::home::problem::{Problem, Result};
use crate::render::scene::Scene;
use crate::render::{Look, Theme};
use crate::study::Thoroughness;
use crate::ui::AnalysisBoard;

pub(super) fn run(args: &cli::Export) -> Result<()> {
    let animated = has_extension(&args.out, "gif");
    if !animated && !has_extension(&args.out, "png") {
        return Err(Problem::at(&args.out, "the name must end in .png or .gif"));
    } else if animated && args.board {
        return Err(Problem::new("--board draws one picture, so the name must end in .png"));
    } else if animated && args.when.is_given() {
        return Err(Problem::new("--at and --piece are for a PNG; give a GIF --start and --end"));
    } else if !animated && (args.start.or(args.end).is_some() || args.pace.is_some()) {
        return Err(Problem::new("--start, --end and --pace are for a GIF; give a PNG --at"));
    }
    files::refuse_to_overwrite(&args.out, args.force)?;

    let replay = position::load_as(&args.file, &args.side)?;
    let last = if animated {
        replay.moment(position::tick_within(&replay, args.end))
    } else {
        position::moment(&replay, &args.when)
    };
    let mut player = replay.player();
    player.go_to(last);
    let game = player.game();
    let (start, end, scale) = (args.start.unwrap_or(0), player.clock(), usize::from(args.scale));
    if start > end {
        let limit = if args.end == Some(end) { "--end" } else { "the last tick," };
        return Err(Problem::new(format!("--start {start} is after {limit} {end}")));
    }
    let theme = args.theme.as_deref().map(theme_named).transpose()?.unwrap_or_default();
    let look =
        Look { style: args.look, effects: args.effects, ..Look::default() }.with_theme(theme);
    if args.board {
        let review = Coach::new(&mut open_home(), Thoroughness::Usual).review_alone(&replay);
        let piece = args.when.is_given().then(|| game.pieces() + 1);
        let scene = AnalysisBoard::picture_of(&replay, review, piece, look);
        return files::write_with(&args.out, args.force, |file| write_png(file, &scene, scale));
    } else if !animated {
        let scene = Scene::of_game(&player, &replay.header().players, look.moving_if(false));
        return files::write_with(&args.out, args.force, |file| write_png(file, &scene, scale));
    }
    let mut film = match args.pace {
        Some(pace) => Film::paced(&replay, start..=end, pace),
        None => Film::as_played(&replay, start..=end),
    }
    .map_err(|why| Problem::at(&args.file, format!("{why} with --start and --end")))?;
    if args.start.or(args.end).is_none() && !game.is_playing() {
        film.rest_at_the_end();
    }
    if args.pace.is_none() && replay.end().tick == 0 && !replay.events().is_empty() {
        output::note("the game has no waits, so this is one frame; --pace 2 shows its moves");
    }
    let progress = output::ProgressLine::new(Some(film.frames as u64), "frames");
    files::write_with(&args.out, args.force, |file| {
        let mut animation = Animation::start(file, &replay, film, look, scale)?;
        while animation.add_a_frame()? {
            if signals::should_stop() {
                return Err(std::io::Error::other("interrupted"));
            }
            progress.advance(1);
        }
        animation.finish().map(drop)
    })
}

fn theme_named(name: &str) -> Result<Theme> {
    let mut home = open_home();
    home.load_themes();
    home.messages().take_warnings().iter().for_each(output::warn);
    home.themes.find(name).map_err(Problem::new)
}
