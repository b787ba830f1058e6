//! Commands as people type them.

use std::str::FromStr;

use super::{Command, Refusal};
use crate::base::names::{quoted, unknown};
use crate::base::time::{Nanos, Speed};

/// Longer lines are refused unread.
pub const MAX_TEXT_BYTES: usize = 1024;

/// Each command's word, arguments and purpose.
pub const HELP: &[[&str; 3]] = &[
    ["time", " <phase|HH:MM>", "jump to the middle of a phase, or to a time"],
    ["cycle", " <run|pause|N>", "run the day, pause it, or run it at N times the speed"],
    ["weather", " <state|auto> [area]", "force a state or return to automatic weather; no area means all"],
    ["date", " <YEAR-MONTH-DAY|+N|-N>", "jump to a date, or by N days"],
    ["season", " <season>", "jump on to the start of a season"],
    ["reset", "", "undo all jumps, speeds and forced weather"],
    ["status", "", "show the clock and the weather"],
    ["help", "", "show this list"],
];

impl FromStr for Command {
    type Err = Refusal;

    /// The leading `/gm` is optional, and case and extra spaces do not matter.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        if text.len() > MAX_TEXT_BYTES {
            let cause = format!("the line is {} bytes long; the limit is {MAX_TEXT_BYTES}", text.len());
            return Err(Refusal::new("/gm", cause));
        }
        let text = text.to_lowercase();
        let words: Vec<&str> = text.split_whitespace().collect();
        match *words.strip_prefix(&["/gm"]).unwrap_or(&words) {
            [] | ["help"] => Ok(Self::Help),
            ["status"] => Ok(Self::Status),
            ["reset"] => Ok(Self::Reset),
            ["time", time] if time.contains(':') && time.starts_with(|c: char| !c.is_alphabetic()) => time
                .parse()
                .map(Self::JumpToTime)
                .map_err(|advice| Refusal::new("/gm time", format!("{} is not a time; {advice}", quoted(time)))),
            ["time", phase] => Ok(Self::JumpToPhase(phase.to_owned())),
            ["date", date] => jump_to_date(date),
            ["season", season] => Ok(Self::JumpToSeason(season.to_owned())),
            ["cycle", "run"] => Ok(Self::Run(None)),
            ["cycle", "pause"] => Ok(Self::Pause),
            ["cycle", speed] => run_at(speed),
            ["weather", state] => Ok(weather(state, "")),
            ["weather", state, area] => Ok(weather(state, area)),
            [verb, ..] => Err(match HELP.iter().find(|[known, ..]| *known == verb) {
                Some([_, arguments, _]) => {
                    Refusal::new(&format!("/gm {verb}"), format!("write it as /gm {verb}{arguments}"))
                }
                None => Refusal::new("/gm", unknown("command", verb, HELP.iter().map(|[verb, ..]| *verb))),
            }),
        }
    }
}

fn run_at(typed: &str) -> Result<Command, Refusal> {
    let factor = typed.strip_suffix('x').unwrap_or(typed).parse().ok();
    let speed = factor.and_then(Speed::new).filter(|&speed| speed > Speed::STOPPED).ok_or_else(|| {
        let choices =
            format!("run, pause, or a number above 0 and up to {}, as in 60 or 0.5x", Speed::FASTEST.factor());
        Refusal::new("/gm cycle", format!("{} is not a speed; give {choices}", quoted(typed)))
    })?;
    Ok(Command::Run(Some(speed)))
}

fn jump_to_date(typed: &str) -> Result<Command, Refusal> {
    let command = if typed.starts_with(['+', '-']) {
        typed.parse().ok().map(Command::JumpDays)
    } else {
        let parts: Option<Vec<i64>> = typed.split('-').map(|part| part.parse().ok()).collect();
        parts.and_then(|parts| parts.try_into().ok()).map(Command::JumpToDate)
    };
    let advice = "write the year, month and day as in 2026-12-24, or a number of days as in +1 or -7";
    command.ok_or_else(|| Refusal::new("/gm date", format!("{} is not a date; {advice}", quoted(typed))))
}

fn weather(state: &str, area: &str) -> Command {
    let area = area.to_owned();
    match state {
        "auto" => Command::Release { area },
        _ => Command::Force { weather: state.to_owned(), area, blend: Nanos::ZERO, duration: None },
    }
}
