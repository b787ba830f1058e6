//! A [`State`] as small, versioned text that outlives changes to its world.

mod format_1;

use format_1::{Save, Text};
use serde_json::{Value, json};

use crate::astronomy::Site;
use crate::clock::Clock;
use crate::conditions::Conditions;
use crate::names::AreaIx;
use crate::state::State;
use crate::time::{Moment, Nanos, Speed};
use crate::weather::{Force, Journal};
use crate::world::problem::Problems;
use crate::world::{Code, Problem, Rules, reader};

const FORMAT: u32 = 1;
const FORMAT_KEY: &str = "skyDirectorSave";
const RELEASE: &str = "auto";

pub(crate) fn write(conditions: &Conditions) -> String {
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
    let save = Save {
        seed: Text(state.seed),
        elapsed: Text(elapsed.0),
        day_clock: Text((elapsed + clock.day_offset).0),
        tally: Text((elapsed + clock.tally_offset).0),
        day_length: Text(conditions.day_length().0),
        own_day_length: state.day_length.is_some(),
        speed: Text(clock.speed.factor()),
        paused: clock.paused,
        follows_unix: state.follows_unix,
        latitude: Text(state.site.latitude_deg),
        longitude: Text(state.site.longitude_deg),
        date: state.site.date.to_string(),
        clouds: (Text(journal.clouds.0.0), Text(journal.clouds.1)),
        forces: tracks
            .map(|(&area, track)| (rules.areas.id(area).to_owned(), track.iter().map(force).collect()))
            .collect(),
        slot_seasons: journal
            .slot_seasons
            .iter()
            .map(|&(at, season)| (Text(at.0), rules.calendar.seasons.id(season).to_owned()))
            .collect(),
    };
    json!({ FORMAT_KEY: FORMAT, "checksum": save.checksum(), "state": save }).to_string()
}

/// The state at `now`, with notes on what this world has no place for; or why the save is refused.
pub(crate) fn read(text: &str, rules: &Rules, now: Nanos) -> Result<(State, Vec<String>), Vec<Problem>> {
    let mut problems = Problems::new("save");
    let mut notes = Vec::new();
    let state = reader::parse(text.as_bytes(), &mut problems).and_then(|json| {
        let save = unwrap(json).map_err(|(path, code, message)| problems.add(path, code, message)).ok()?;
        restore(&save, rules, now, &mut notes).filter(|state| state.fits(rules)).or_else(|| {
            problems.add("state", Code::OutOfRange, "a value is one that no sky can have; the save is damaged");
            None
        })
    });
    problems.or(state).map(|state| (state, notes))
}

fn unwrap(mut json: Value) -> Result<Save, (&'static str, Code, String)> {
    match json[FORMAT_KEY].as_f64() {
        Some(format) if format == f64::from(FORMAT) => {}
        Some(format) if format > f64::from(FORMAT) => {
            let message =
                format!("it is in format {format}, and this release reads up to {FORMAT}; update Sky Director");
            return Err((FORMAT_KEY, Code::OutOfRange, message));
        }
        _ => return Err((FORMAT_KEY, Code::InvalidType, "this is not text from save_state".to_owned())),
    }
    let save: Save = serde_path_to_error::deserialize(json["state"].take())
        .map_err(|error| ("state", Code::InvalidType, format!("{error}; the save is damaged")))?;
    if json["checksum"] != save.checksum() {
        return Err(("checksum", Code::OutOfRange, "it does not match the content; the save is damaged".to_owned()));
    }
    Ok(save)
}

fn restore(save: &Save, rules: &Rules, now: Nanos, notes: &mut Vec<String>) -> Option<State> {
    let (elapsed, saved_length) = (Nanos(save.elapsed.0), Nanos(save.day_length.0));
    let day_length = save.own_day_length.then_some(saved_length);
    let length = day_length.unwrap_or(rules.day_length);
    (elapsed.is_sane() && saved_length.is_span() && saved_length > Nanos::ZERO).then_some(())?;
    // Under another day length, a reading keeps its day and its time.
    let offset = |Text(reading): Text<i128>| {
        let reading = Some(Nanos(reading)).filter(|reading| Moment::is_sane(*reading, saved_length))?;
        Some(
            if length == saved_length {
                reading
            } else {
                Moment::from_day_clock(reading, saved_length).to_day_clock(length)
            } - elapsed,
        )
    };
    let clock = Clock {
        anchor_now: now,
        anchor_elapsed: elapsed,
        speed: Speed::new(save.speed.0)?,
        paused: save.paused,
        day_offset: offset(save.day_clock)?,
        tally_offset: offset(save.tally)?,
    };
    if save.follows_unix && rules.unix_anchor.is_none() {
        notes.push("the world no longer follows system time, so the clock runs on from the save".to_owned());
    }
    Some(State {
        seed: save.seed.0,
        clock,
        day_length,
        site: Site { latitude_deg: save.latitude.0, longitude_deg: save.longitude.0, date: save.date.parse().ok()? },
        journal: journal(save, rules, notes),
        follows_unix: save.follows_unix && rules.unix_anchor.is_some(),
        ..State::new(rules, now)
    })
}

fn journal(save: &Save, rules: &Rules, notes: &mut Vec<String>) -> Journal {
    let seasons = save.slot_seasons.iter().filter_map(|(at, id)| Some((Nanos(at.0), rules.calendar.seasons.get(id)?)));
    let mut journal = Journal {
        clouds: (Nanos(save.clouds.0.0), save.clouds.1.0),
        slot_seasons: seasons.collect(),
        ..Journal::default()
    };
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
