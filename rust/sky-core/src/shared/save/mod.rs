//! A [`State`] as small, versioned text that outlives changes to its world.

mod clock;
mod format_1;
mod format_2;
mod format_3;

use format_1::{Save, Text};
use format_2::{Schedule, When};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::base::day::Day;
use crate::base::names::AreaIx;
use crate::base::problem::{Code, Problem, Problems};
use crate::base::time::{Nanos, TimeOfDay};
use crate::load::reader;
use crate::load::strict::Strict;
use crate::shared::conditions::Conditions;
use crate::shared::recurrence::{Progress, Recurrence, SavedSchedules};
use crate::shared::state::State;
use crate::shared::weather::{CloudPosition, Force, Journal};
use crate::world::Rules;

const NEWEST_FORMAT: f64 = 3.0;
const FORMAT_KEY: &str = "skyDirectorSave";
const RELEASE: &str = "auto";

/// A save that has been read.
pub(crate) struct Loaded {
    pub state: State,
    pub schedules: SavedSchedules,
    /// One sentence for each thing in the save that this world has no place for.
    pub notes: Vec<String>,
}

/// In the oldest format that holds it all.
pub(crate) fn write(conditions: &Conditions, schedules: &SavedSchedules) -> String {
    let state = write_state(conditions);
    let schedules = write_schedules(schedules);
    let json = match clock::write(conditions) {
        Some(clock) => {
            let checksum = format_3::checksum(&state, &schedules, &clock);
            json!({ FORMAT_KEY: 3, "checksum": checksum, "state": state, "schedules": schedules, "clock": clock })
        }
        None if schedules.is_empty() => json!({ FORMAT_KEY: 1, "checksum": state.checksum(), "state": state }),
        None => {
            let checksum = format_2::checksum(&state, &schedules);
            json!({ FORMAT_KEY: 2, "checksum": checksum, "state": state, "schedules": schedules })
        }
    };
    json.to_string()
}

fn write_schedules(schedules: &SavedSchedules) -> Vec<Schedule> {
    let each = schedules.iter().flat_map(|(identity, group)| group.iter().map(move |progress| (identity, progress)));
    each.map(|((name, recurrence), progress)| {
        let (when, time) = match *recurrence {
            Recurrence::Daily(time) => (When::Daily, time.nanos().into()),
            Recurrence::Every(period) => (When::Every, period.0),
        };
        Schedule {
            name: name.clone(),
            when,
            time: Text(time),
            next_due: Text(progress.next_due),
            owed: Text(progress.owed),
        }
    })
    .collect()
}

fn write_state(conditions: &Conditions) -> Save {
    let Conditions { rules, state, elapsed, .. } = *conditions;
    let (clock, journal) = (&state.clock, &state.journal);
    let force = |force: &Force| format_1::Force {
        at: Text(force.at.0),
        weather: force.weather.map_or(RELEASE, |state| rules.weather.id(state)).to_owned(),
        blend: Text(force.blend.0),
        until: force.until.map(|until| Text(until.0)),
    };
    let tracks = [(&AreaIx::OUTSIDE, &journal.everywhere)]
        .into_iter()
        .chain(&journal.by_area)
        .filter(|(_, track)| !track.is_empty());
    Save {
        seed: Text(state.seed),
        elapsed: Text(elapsed.0),
        day_clock: Text((elapsed + clock.day_offset).0),
        tally: Text(clock::tally(conditions).0),
        day_length: Text(state.day_length.unwrap_or(conditions.day_length()).0),
        own_day_length: state.day_length.is_some(),
        speed: Text(clock.speed.factor()),
        paused: clock.paused,
        follows_unix: state.follows_unix,
        latitude: Text(state.site.latitude_deg),
        longitude: Text(state.site.longitude_deg),
        date: state.site.date.to_string(),
        clouds: (Text(journal.clouds.at.0), Text(journal.clouds.metres)),
        forces: tracks
            .map(|(&area, track)| (rules.areas.id(area).to_owned(), track.iter().map(force).collect()))
            .collect(),
        slot_seasons: Vec::new(),
    }
}

/// The save at `now`, or why it is refused.
pub(crate) fn read(text: &str, rules: &Rules, now: Nanos) -> Result<Loaded, Vec<Problem>> {
    let mut problems = Problems::new("save");
    let loaded = reader::parse(text.as_bytes(), &mut problems).and_then(|json| {
        let Contents { save, schedules, clock } =
            open_envelope(&json).map_err(|Fault { path, code, message }| problems.add(path, code, message)).ok()?;
        let mut notes = Vec::new();
        let state = restore(&save, clock.as_ref(), rules, now, &mut notes).filter(|state| state.fits(rules));
        let Some((state, schedules)) = state.zip(restore_schedules(schedules)) else {
            problems.add("state", Code::OutOfRange, "a value is one that no sky can have; the save is damaged");
            return None;
        };
        Some(Loaded { state, schedules, notes })
    });
    problems.into_result(loaded)
}

/// A path in the save, and what is wrong there.
struct Fault {
    path: &'static str,
    code: Code,
    message: String,
}

/// The parts of a save. Each format has one more than the last.
struct Contents {
    save: Save,
    schedules: Vec<Schedule>,
    clock: Option<format_3::Clock>,
}

/// Checks the format and the checksum.
fn open_envelope(json: &Value) -> Result<Contents, Fault> {
    let (has_schedules, has_clock) = match json[FORMAT_KEY].as_f64() {
        Some(1.0) => (false, false),
        Some(2.0) => (true, false),
        Some(3.0) => (true, true),
        Some(format) if format > NEWEST_FORMAT => {
            let message =
                format!("it is in format {format}, and this release reads up to {NEWEST_FORMAT}; update Sky Director");
            return Err(Fault { path: FORMAT_KEY, code: Code::OutOfRange, message });
        }
        _ => {
            let message = "this is not text from save_state".to_owned();
            return Err(Fault { path: FORMAT_KEY, code: Code::InvalidType, message });
        }
    };
    let save: Save = part(json, "state")?;
    let schedules: Vec<Schedule> = if has_schedules { part(json, "schedules")? } else { Vec::new() };
    let clock = has_clock.then(|| part(json, "clock")).transpose()?;
    let checksum = match &clock {
        Some(clock) => format_3::checksum(&save, &schedules, clock),
        None if has_schedules => format_2::checksum(&save, &schedules),
        None => save.checksum(),
    };
    if json["checksum"] != checksum {
        let message = "it does not match the content; the save is damaged".to_owned();
        return Err(Fault { path: "checksum", code: Code::OutOfRange, message });
    }
    Ok(Contents { save, schedules, clock })
}

fn part<T: DeserializeOwned>(json: &Value, key: &'static str) -> Result<T, Fault> {
    serde_path_to_error::deserialize(Strict::new(&json[key])).map_err(|error| Fault {
        path: key,
        code: Code::InvalidType,
        message: format!("{error}; the save is damaged"),
    })
}

fn restore_schedules(schedules: Vec<Schedule>) -> Option<SavedSchedules> {
    let mut restored = SavedSchedules::new();
    for Schedule { name, when, time: Text(time), next_due: Text(next_due), owed: Text(owed) } in schedules {
        let recurrence = match when {
            When::Daily => Recurrence::Daily(TimeOfDay::from_nanos(time.try_into().ok()?)?),
            When::Every if (Nanos::SECOND..=Nanos::LIMIT).contains(&Nanos(time)) => Recurrence::Every(Nanos(time)),
            When::Every => return None,
        };
        if owed < 0 || !Day::REAL.is_sane(Nanos(next_due)) {
            return None;
        }
        restored.entry((name, recurrence)).or_default().push_back(Progress { next_due, owed });
    }
    Some(restored)
}

fn restore(
    save: &Save,
    clock: Option<&format_3::Clock>,
    rules: &Rules,
    now: Nanos,
    notes: &mut Vec<String>,
) -> Option<State> {
    let mut state = State { seed: save.seed.0, journal: journal(save, rules, notes), ..State::new(rules, now) };
    clock::restore(save, clock, rules, now, &mut state)?;
    if save.follows_unix && !state.follows_unix {
        notes.push("the world no longer follows system time, so the clock runs on from the save".to_owned());
    }
    Some(state)
}

fn journal(save: &Save, rules: &Rules, notes: &mut Vec<String>) -> Journal {
    let (Text(clouds_at), Text(metres)) = save.clouds;
    let mut journal = Journal { clouds: CloudPosition { at: Nanos(clouds_at), metres }, ..Journal::default() };
    for (id, forces) in &save.forces {
        let area = rules.areas.get(id);
        let in_force = forces
            .last()
            .filter(|last| last.weather != RELEASE && last.until.is_none_or(|until| save.elapsed.0 < until.0));
        if let Some(force) = in_force {
            let place = if id.is_empty() { "all areas".to_owned() } else { format!("the area {id:?}") };
            let lost = if area.is_none() {
                Some("area")
            } else {
                rules.weather.get(&force.weather).is_none().then_some("weather state")
            };
            notes.extend(lost.map(|lost| {
                format!("{:?} is no longer forced on {place}, as the world has no such {lost}", force.weather)
            }));
        }
        let track = forces.iter().map(|force| Force {
            at: Nanos(force.at.0),
            weather: rules.weather.get(&force.weather),
            blend: Nanos(force.blend.0),
            until: force.until.map(|until| Nanos(until.0)),
        });
        match area {
            Some(AreaIx::OUTSIDE) => journal.everywhere = track.collect(),
            Some(area) => _ = journal.by_area.insert(area, track.collect()),
            None => {}
        }
    }
    journal
}
