//! A game's options. The fields have TETR.IO's own names, and times are in frames.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::handling::Handling;
use crate::engine::{Kind, MAX_ROOM_OPTION, MAX_SPRINT_LINES, Mode, RoomOptions, Rules};
use crate::error::Error;
use crate::formats::imports::{damaged, not_understood};
use crate::text::quoted;

/// The options that change play in ways that are not simulated, with the values that are. Any option
/// that is named nowhere in this file is taken to change only the look, and the totals check that.
const ONLY: [(&str, &[&str]); 41] = [
    ("version", &["15", "16", "17", "18", "19"]),
    ("survivalmode", &["none"]),
    ("garbageentry", &["instant"]),
    ("map", &[""]),
    ("are", &["0"]),
    ("lineclear_are", &["0"]),
    ("bagtype", &["7-bag", "7bag"]),
    ("kickset", &["SRS+"]),
    ("spinbonuses", &["T-spins", "all-mini", "all-mini+"]),
    ("boardwidth", &["10"]),
    ("boardheight", &["20"]),
    ("boardbuffer", &["20"]),
    ("combotable", &["multiplier"]),
    ("garbageblocking", &["combo blocking"]),
    ("garbagetargetbonus", &["none"]),
    ("passthrough", &["zero", "false"]),
    ("roundmode", &["down"]),
    ("garbageholesize", &["1"]),
    ("receivemultiplier", &["1"]),
    ("cancelmultiplier", &["1"]),
    ("garbagecapincrease", &["0"]),
    ("garbageabsolutecap", &["0", "false"]),
    ("garbageattackcap", &["0", "false"]),
    ("garbagephase", &["0", "false"]),
    ("garbagefavor", &["0"]),
    ("messiness_timeout", &["0"]),
    ("stock", &["0"]),
    ("garbagequeue", &["false"]),
    ("messiness_nosame", &["false"]),
    ("messiness_center", &["false"]),
    ("b2bextras", &["false"]),
    ("allclear_charges", &["false"]),
    ("usebombs", &["false"]),
    ("infinite_hold", &["false"]),
    ("infinite_movement", &["false"]),
    ("infinitemovement", &["false"]),
    ("masterlevels", &["false"]),
    ("room_handling", &["false"]),
    ("can_undo", &["false"]),
    ("zenith", &["false"]),
    ("allow_harddrop", &["true"]),
];

/// TETR.IO leaves out what is at its default.
const DEFAULTS: &str = r#"{
    "no_szo": false, "allow180": false, "display_hold": true, "clutch": true, "spinbonuses": "T-spins",
    "g": 0.02, "gincrease": 0, "gmargin": 0, "gravitymay20g": true, "locktime": 30, "lockresets": 15,
    "levels": false, "startinglevel": 1, "levelspeed": 1, "levelgbase": 0.8, "levelgspeed": 0.007,
    "levelstatic": false, "levelstaticspeed": 10,
    "objective_type": "none", "objective_count": 0, "objective_time": 0,
    "hasgarbage": false, "garbagespeed": 20, "garbagecap": 8, "garbagecapmax": 40,
    "messiness_change": 1, "messiness_inner": 0,
    "garbagemultiplier": 1, "garbageincrease": 0, "garbagemargin": 0, "garbagespecialbonus": false,
    "openerphase": 0, "b2bchaining": false, "b2bcharging": false, "b2bcharge_at": 4, "b2bcharge_base": 0,
    "allclears": true, "allclear_garbage": 10, "allclear_b2b": 0,
    "allclear_b2b_sends": false, "allclear_b2b_dupes": true
}"#;

/// Before this day, the opener phase was one piece shorter than its option says.
const FULL_OPENER_PHASE_SINCE: &str = "2025-02-16";
/// Before this day, a cancelled attack drew nothing from the generator of holes.
const CANCELS_DRAW_SINCE: &str = "2025-05-06";

#[derive(Deserialize)]
pub(super) struct Options {
    pub seed: i64,
    pub handling: Handling,
    pub no_szo: bool,
    pub allow180: bool,
    pub display_hold: bool,
    pub clutch: bool,
    spinbonuses: String,
    pub g: f64,
    pub gincrease: f64,
    pub gmargin: f64,
    pub gravitymay20g: bool,
    pub locktime: f64,
    pub lockresets: u16,
    pub levels: bool,
    pub startinglevel: u8,
    levelspeed: f64,
    levelgbase: f64,
    levelgspeed: f64,
    levelstatic: bool,
    levelstaticspeed: u32,
    objective_type: String,
    objective_count: u32,
    objective_time: u32,
    pub hasgarbage: bool,
    pub garbagespeed: u32,
    garbagecap: u8,
    garbagecapmax: u32,
    pub messiness_change: f64,
    pub messiness_inner: f64,
    pub garbagemultiplier: f64,
    pub garbageincrease: f64,
    pub garbagemargin: f64,
    garbagespecialbonus: bool,
    openerphase: u32,
    b2bchaining: bool,
    b2bcharging: bool,
    b2bcharge_at: u16,
    b2bcharge_base: u16,
    allclears: bool,
    allclear_garbage: u16,
    allclear_b2b: u8,
    /// Whether an all clear earns the back-to-back bonus by its own steps in the streak.
    allclear_b2b_sends: bool,
    /// Whether an all clear's steps are added to the step of a quad or a spin, and do not replace it.
    allclear_b2b_dupes: bool,
    /// Whether cancelling an attack draws from the generator of holes. The file's date decides it.
    #[serde(skip)]
    pub cancels_draw: bool,
    #[serde(skip)]
    opener_is_short: bool,
}

impl Options {
    /// `date` is the file's, in ISO 8601. A file with no date is played by the latest rules.
    pub fn new(given: Map<String, Value>, date: Option<&str>) -> Result<Self, Error> {
        for (name, values) in ONLY {
            let Some(value) = given.get(name).filter(|value| !value.is_null()) else { continue };
            let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            if !values.contains(&value.as_str()) {
                return Err(not_understood(format_args!(
                    "TETR.IO's option `{name}` at {}",
                    quoted(value)
                )));
            }
        }
        let mut all: Map<String, Value> = serde_json::from_str(DEFAULTS).expect("it is JSON");
        let objective =
            given.get("objective").and_then(Value::as_object).cloned().unwrap_or_default();
        all.extend(given.into_iter().filter(|(_, value)| !value.is_null()).map(|(name, value)| {
            match name.as_str() {
                "gbase" | "gspeed" => (format!("level{name}"), value),
                _ => (name, value),
            }
        }));
        all.extend(objective.into_iter().map(|(name, value)| (format!("objective_{name}"), value)));
        let mut options: Self = serde_json::from_value(all.into()).map_err(damaged)?;
        let is_before = |day: &str| date.is_some_and(|date| date < day);
        options.cancels_draw = !is_before(CANCELS_DRAW_SINCE);
        options.opener_is_short = is_before(FULL_OPENER_PHASE_SINCE);
        match options.objective_type.as_str() {
            "none" | "lines" | "timed" => Ok(options),
            other => Err(not_understood(format_args!("TETR.IO's objective {}", quoted(other)))),
        }
    }

    /// Returns blocktape's kind of game that has the same goal. Its rules are those that a handover goes on by.
    pub fn kind(&self, players: usize) -> Kind {
        match (self.objective_type.as_str(), self.objective_count, self.objective_time) {
            _ if players > 1 && self.room() == RoomOptions::LEAGUE => {
                Kind::modern(Mode::Versus).under(Rules::League)
            }
            _ if players > 1 => Kind::modern(Mode::Versus),
            ("lines", lines @ 1..=MAX_SPRINT_LINES, _) => Kind::sprint(lines),
            ("timed", _, 120_000) => Kind::modern(Mode::Ultra),
            _ => Kind::modern(Mode::Endless),
        }
    }

    pub fn deals_like(&self, other: &Self) -> bool {
        (self.seed, self.no_szo) == (other.seed, other.no_szo)
    }

    /// Returns the options that the search needs.
    pub fn room(&self) -> RoomOptions {
        let whole = |number: f64| (number.round() as u32).min(MAX_ROOM_OPTION);
        let (surges, grows) = (u32::from(self.b2bcharging), u32::from(self.garbageincrease > 0.0));
        RoomOptions {
            immobile_spins: match self.spinbonuses.as_str() {
                "all-mini+" => 2,
                "all-mini" => 1,
                _ => 0,
            },
            half_turns: self.allow180.into(),
            clutch: self.clutch.into(),
            chaining: self.b2bchaining.into(),
            surge_from: surges * (u32::from(self.b2bcharge_at) + 1),
            surge_lines: surges * (u32::from(self.b2bcharge_base) + 1),
            all_clears: self.allclears.into(),
            all_clear_lines: self.allclear_garbage.into(),
            all_clear_chain: self.allclear_b2b.into(),
            all_clear_bonus: self.allclear_b2b_sends.into(),
            all_clear_twice: self.allclear_b2b_dupes.into(),
            garbage_bonus: self.garbagespecialbonus.into(),
            opening: self.openerphase.min(MAX_ROOM_OPTION),
            multiplier: whole(1000.0 * self.garbagemultiplier),
            growth: whole(1000.0 * self.garbageincrease),
            growth_from: grows * whole(self.garbagemargin),
        }
    }

    /// Returns how many of the first locks may cancel double.
    pub fn opener_pieces(&self) -> u32 {
        self.openerphase.saturating_sub(self.opener_is_short.into())
    }

    /// Returns the most rows of garbage that rise at one lock.
    pub fn rows_per_lock(&self) -> usize {
        self.garbagecapmax.min(self.garbagecap.into()) as usize
    }

    /// Names an option of this game whose rule no real replay has confirmed.
    pub fn untested_option(&self) -> Option<&'static str> {
        let counts_all_clears = self.allclear_b2b > 0;
        let options = [
            ("allclear_b2b_sends", counts_all_clears && !self.allclear_b2b_sends),
            ("allclear_b2b_dupes", counts_all_clears && self.allclear_b2b_dupes),
            ("garbagecapmax", self.garbagecapmax < self.garbagecap.into()),
        ];
        options.into_iter().find(|&(_, is_set)| is_set).map(|(name, _)| name)
    }

    pub fn lines_of_level(&self, level: u32) -> u32 {
        let rising = (5.0 * f64::from(level) * self.levelspeed).ceil() as u32;
        if self.levelstatic { self.levelstaticspeed } else { rising }.max(1)
    }

    /// Returns the gravity in rows a frame.
    pub fn gravity_at_level(&self, level: u32) -> f64 {
        let steps = f64::from(level) - 1.0;
        1.0 / (60.0 * (self.levelgbase - steps * self.levelgspeed).max(0.0).powf(steps))
    }
}
