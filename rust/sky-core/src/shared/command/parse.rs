//! Commands as people type them.

use std::str::FromStr;

use super::{Command, Refusal};
use crate::base::names::unknown;
use crate::base::time::{Nanos, Speed};

/// Longer lines are refused unread.
pub const MAX_TEXT_BYTES: usize = 1024;

/// One line of `/gm help`.
pub(crate) struct Usage {
    pub verb: &'static str,
    /// With a space before them, if there are any.
    pub arguments: &'static str,
    pub purpose: &'static str,
}

pub(crate) const HELP: &[Usage] = &[
    Usage { verb: "time", arguments: " <phase|HH:MM>", purpose: "jump to the middle of a phase, or to a time" },
    Usage {
        verb: "cycle",
        arguments: " <run|pause|N>",
        purpose: "run the day, pause it, or run it at N times the speed",
    },
    Usage {
        verb: "weather",
        arguments: " <state|auto> [area]",
        purpose: "force a state or return to automatic weather; no area means all",
    },
    Usage { verb: "date", arguments: " <YEAR-MONTH-DAY|+N|-N>", purpose: "jump to a date, or by N days" },
    Usage { verb: "season", arguments: " <season>", purpose: "jump on to the start of a season" },
    Usage { verb: "reset", arguments: "", purpose: "undo all jumps, speeds and forced weather" },
    Usage { verb: "status", arguments: "", purpose: "show the clock and the weather" },
    Usage { verb: "help", arguments: "", purpose: "show this list" },
];

impl FromStr for Command {
    type Err = Refusal;

    /// The leading `/gm` is optional, and case and extra spaces do not matter.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(Refusal::LineTooLong { bytes: text.len() });
        }
        let text = text.to_lowercase();
        let words: Vec<&str> = text.split_whitespace().collect();
        match *words.strip_prefix(&["/gm"]).unwrap_or(&words) {
            [] | ["help"] => Ok(Self::Help),
            ["status"] => Ok(Self::Status),
            ["reset"] => Ok(Self::Reset),
            ["time", time] if time.contains(':') && time.starts_with(|c: char| !c.is_alphabetic()) => {
                time.parse().map(Self::JumpToTime).map_err(|_| Refusal::NotATime(time.to_owned()))
            }
            ["time", phase] => Ok(Self::JumpToPhase(phase.to_owned())),
            ["date", date] => jump_to_date(date),
            ["season", season] => Ok(Self::JumpToSeason(season.to_owned())),
            ["cycle", "run"] => Ok(Self::Run(None)),
            ["cycle", "pause"] => Ok(Self::Pause),
            ["cycle", speed] => run_at(speed),
            ["weather", state] => Ok(weather(state, "")),
            ["weather", state, area] => Ok(weather(state, area)),
            [verb, ..] => Err(match HELP.iter().find(|usage| usage.verb == verb) {
                Some(usage) => Refusal::WrongArguments { verb: usage.verb, arguments: usage.arguments },
                None => Refusal::UnknownCommand(unknown("command", verb, HELP.iter().map(|usage| usage.verb))),
            }),
        }
    }
}

fn run_at(typed: &str) -> Result<Command, Refusal> {
    let factor = typed.strip_suffix('x').unwrap_or(typed).parse().ok();
    let speed = factor.and_then(Speed::new).filter(|&speed| speed > Speed::STOPPED);
    speed.map(|speed| Command::Run(Some(speed))).ok_or_else(|| Refusal::NotASpeed(typed.to_owned()))
}

fn jump_to_date(typed: &str) -> Result<Command, Refusal> {
    let command = if typed.starts_with(['+', '-']) {
        typed.parse().ok().map(Command::JumpDays)
    } else {
        let parts: Option<Vec<i64>> = typed.split('-').map(|part| part.parse().ok()).collect();
        parts.and_then(|parts| parts.try_into().ok()).map(|[year, month, day]: [i64; 3]| Command::JumpToDate {
            year,
            month,
            day,
        })
    };
    command.ok_or_else(|| Refusal::NotADate(typed.to_owned()))
}

fn weather(state: &str, area: &str) -> Command {
    let area = area.to_owned();
    match state {
        "auto" => Command::Release { area },
        _ => Command::Force { weather: state.to_owned(), area, blend: Nanos::ZERO, duration: None },
    }
}
