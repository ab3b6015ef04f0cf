//! How a match is drawn, in play and behind its menus.

use super::screen::{Advice, MatchPhase};
use super::{VersusScreen, lobby, results};
use crate::engine::Seat;
use crate::render::Style;
use crate::render::scene::{BoardLayout, Line, Medium, Notice, Pane, Scene, Tone};
use crate::study::course::COURSE;
use crate::ui::live::LiveGame;
use crate::ui::{Commands, View, key_guide};

impl VersusScreen {
    pub(super) fn draw(&self, view: &View) -> Scene {
        let (series, context) = (&self.series, view.context);
        let Some(live) = &self.live else { return lobby::scene(series, view) };
        let (seat, mut scene) = (live.header().players.own_seat, Scene::new(view.room));
        let [own, other] = [seat, seat.other()].map(|seat| {
            let mut board = live.board(seat, context);
            if series.plan.lesson.is_some() {
                board.look.style = Style::Modern;
            }
            board
        });
        let layout = scene.add_board(0, own);
        let other_layout = scene.add_second_board(&layout, other);
        for (seat, layout) in
            [(seat, layout)].into_iter().chain(Some(seat.other()).zip(other_layout))
        {
            let headline = self.headline(live, seat, other_layout.is_some());
            scene.add(layout.headline, Pane::Headline(headline));
            if let Some(banner) = live.countdown_banner() {
                scene.add(layout.field, banner);
            }
        }
        match self.phase {
            MatchPhase::Lobby => {}
            MatchPhase::Playing => self.add_guidance(&mut scene, &layout, live, view),
            MatchPhase::InTheMenu => {
                let title = if live.is_paused() { "Paused" } else { "Play goes on" };
                let table = Commands::<Self>::table(|commands| self.playing_commands(commands));
                let body = [vec![view.menu(self.menu)], view.legend(&table)].concat();
                scene.add_dialog(&layout, title, body, &[]);
            }
            MatchPhase::Results { .. } => {
                let advice = match &self.advice {
                    Some(Advice::Tip(tip)) => Line::paragraph(&tip.sentence, Tone::Note),
                    Some(Advice::Lesson(result)) => result.lines(),
                    None => Vec::new(),
                };
                let lines = [results::figures(live, series, context), advice].concat();
                let body = vec![Pane::Text(lines), Pane::gap(), view.menu(self.menu)];
                scene.add_dialog(&layout, &results::title(live, series), body, &[]);
            }
        }
        let is_cramped = series.has_two_players_here() && other_layout.is_none();
        let warning =
            live.warning().or(is_cramped.then(|| "Two players need more width".to_owned()));
        let message = view.message().filter(|_| self.phase != MatchPhase::Playing);
        scene.add_message(layout.message, warning.map(Notice::Warning).or(message));
        scene
    }

    /// Adds a lesson's words and a newcomer's keys. In a terminal they would hide the opponent, so
    /// there they go when the clock starts.
    fn add_guidance(&self, scene: &mut Scene, layout: &BoardLayout, live: &LiveGame, view: &View) {
        if let Some(lesson) = self.series.plan.lesson.filter(|_| live.is_waiting_for_a_move()) {
            let start = Line::new("Any move starts the match.", "");
            scene.add_brief(
                layout,
                [Line::paragraph(lesson.says, Tone::Note), vec![start]].concat(),
            );
        }
        if self.shows_the_keys && (view.room.medium == Medium::Pixels || live.game().tick() == 0) {
            scene.add_key_guide(layout, key_guide::in_short(view.table, view.context));
        }
    }

    fn headline(&self, live: &LiveGame, seat: Seat, shows_both: bool) -> Line {
        let (series, players) = (&self.series, &live.header().players);
        let (wins, opponent) = (series.wins, players.label(seat.other()));
        let score = |text: String| if series.first_to() > 1 { text } else { String::new() };
        let is_alone_here = seat == players.own_seat && !series.has_two_players_here();
        if is_alone_here && live.is_held_up() && series.broken_off.is_none() {
            Line::new(format!("Waiting for {opponent}"), "").toned(Tone::Bad)
        } else if let Some(lesson) = series.plan.lesson.filter(|_| is_alone_here) {
            Line::faint(lesson.title, format!("{}/{}", lesson.index + 1, COURSE.len()))
        } else if shows_both || series.has_two_players_here() {
            let name = if is_alone_here { "You".to_owned() } else { players.label(seat) };
            Line::new(name, score(format!("{} of {}", wins[seat], series.first_to())))
        } else {
            Line::faint(
                format!("Against {opponent}"),
                score(format!("{}-{}", wins[seat], wins[seat.other()])),
            )
        }
    }
}
