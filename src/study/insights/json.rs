//! A report as `insights --json` gives it.

use serde_json::{Map, Value, json};

use super::{Band, HabitReport, Insights, Period, SoloReport, Tally};
use crate::word::Word;

impl<Place> Insights<Place> {
    /// `place` gives the fields that say where a game is, and `date` writes a time.
    pub fn to_json(&self, place: impl Fn(&Place) -> Value, date: impl Fn(u64) -> String) -> Value {
        let habit = |habit: &HabitReport<Place>| {
            let example = |(game, piece): &(Place, u32)| with(place(game), "piece", json!(piece));
            json!({
                "reason": habit.reason.word(),
                "count": habit.count,
                "games": habit.games,
                "per_100_pieces": habit.per_100_pieces,
                "opponents_per_100_pieces": habit.opponents_per_100_pieces,
                "examples": habit.examples.iter().map(example).collect::<Value>(),
            })
        };
        let focus = self.focus().map(|habit| {
            let drill = habit.reason.drill().map_or("retry", Word::word);
            json!({"reason": habit.reason.word(), "advice": habit.reason.advice(), "drill": drill})
        });
        let deaths: Map<_, _> =
            self.deaths.iter().map(|(cause, count)| (cause.to_string(), json!(count))).collect();
        let opener = |(name, played): &(String, Tally)| with(tally(played), "name", json!(name));
        let period =
            |period: &Period| with(tally(&period.tally), "from", json!(period.from.map(&date)));
        let rank = self.rank().map(|rank| rank.name);
        json!({
            "rounds": self.rounds,
            "won": self.you.won,
            "rank": rank,
            "you": tally(&self.you),
            "opponents": tally(&self.opponents),
            "wins": tally(&self.wins),
            "losses": tally(&self.losses),
            "habits": self.habits.iter().map(habit).collect::<Value>(),
            "deaths": deaths,
            "by_height": bands(&self.by_height),
            "by_pending": bands(&self.by_pending),
            "by_pace": bands(&self.by_pace),
            "openers": self.openers.iter().map(opener).collect::<Value>(),
            "when_leading": tally(&self.when_leading),
            "when_behind": tally(&self.when_behind),
            "trend": self.trend.iter().map(period).collect::<Value>(),
            "solo": self.solo.iter().map(solo).collect::<Value>(),
            "focus": focus,
        })
    }
}

fn with(mut object: Value, field: &str, value: Value) -> Value {
    object[field] = value;
    object
}

fn tally(Tally { games, won, totals, scorecard }: &Tally) -> Value {
    json!({
        "games": games,
        "won": won,
        "pieces": totals.pieces,
        "pps": totals.pps(),
        "apm": totals.apm(),
        "vs": totals.vs(),
        "app": totals.app(),
        "accuracy": scorecard.accuracy(),
    })
}

fn bands(bands: &[Band]) -> Value {
    let band = |Band { name, scorecard, games }: &Band| json!({"band": name, "games": games, "moves": scorecard.moves, "accuracy": scorecard.accuracy()});
    bands.iter().map(band).collect()
}

fn solo(report: &SoloReport) -> Value {
    let mut object = tally(&report.tally);
    object["mode"] = json!(report.kind);
    object["measure"] = json!(if report.is_against_the_clock { "ticks" } else { "score" });
    (object["best"], object["median"]) = (json!(report.best()), json!(report.median()));
    object
}
