//! The wait before the first match, where people see their keys or wait for one another.

use super::Opponent;
use super::series::MatchSeries;
use crate::engine::{Rules, Seat};
use crate::home::settings::Control;
use crate::render::scene::{Line, Pane, Scene, Tone};
use crate::text::capitalised;
use crate::ui::{Context, View};
use crate::word::Word;

pub(super) fn scene(series: &MatchSeries, view: &View) -> Scene {
    let rules = series.rules();
    let terms = Line::faint(
        format!("First to {}", series.first_to()),
        format!("{} rules", rules.properties().name),
    );
    let Opponent::Remote { link, invitation } = &series.plan.opponent else {
        let mut scene = Scene::new(view.room);
        for seat in Seat::BOTH.into_iter().rev() {
            let lines =
                [keys_of(seat, rules, view.context), vec![Line::default(), terms.clone()]].concat();
            scene.add_page(
                seat as usize,
                Some(&format!("Player {seat}")),
                vec![Pane::Text(lines)],
                view.hints(),
            );
        }
        scene.add_page_message(view.message());
        return scene;
    };
    let lines = match (&series.broken_off, link.players(), invitation) {
        (Some(why), ..) => Line::paragraph(&(capitalised(why) + "."), Tone::Bad),
        (None, None, None) => Line::paragraph("Calling the host...", Tone::Plain),
        (None, None, Some(invitation)) => [
            Line::paragraph("Send this invitation to your guest. It has been copied.", Tone::Plain),
            Line::paragraph(invitation, Tone::Good),
            Line::paragraph("Waiting for a guest...", Tone::Faint),
        ]
        .join(&Line::default()),
        (None, Some(players), _) => {
            let state = |seat: Seat| if link.is_ready(seat) { "ready" } else { "not ready" };
            let players = Seat::BOTH.map(|seat| Line::new(players.label(seat), state(seat)));
            [&players[..], &[Line::default(), terms]].concat()
        }
    };
    view.page(
        Some(if invitation.is_some() { "Hosting" } else { "Joining" }),
        vec![Pane::Text(lines)],
    )
}

fn keys_of(seat: Seat, rules: Rules, context: &Context) -> Vec<Line> {
    let [own, other] = [seat, seat.other()].map(|seat| &context.home.settings.of(Some(seat)).keys);
    let line = |control: Control| {
        let is_shared = own.of(control).iter().any(|&key| other.has(key));
        let (remark, tone) = if is_shared { (" (shared)", Tone::Bad) } else { ("", Tone::Plain) };
        Line::new(control.label(), own.describe(control) + remark).toned(tone)
    };
    Control::values().filter(|it| it.action().is_some() && it.is_used_in(rules)).map(line).collect()
}
