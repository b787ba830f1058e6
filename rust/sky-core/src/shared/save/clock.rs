//! The clock in a save: what it reads, where, and how it was set before recent jumps.

use super::format_1::{Save, Text};
use super::format_3;
use crate::base::day::{Day, NightShare};
use crate::base::time::{Moment, Nanos, Speed};
use crate::model::astronomy::{Site, UtcOffset};
use crate::shared::clock::{Clock, ClockSetting};
use crate::shared::conditions::Conditions;
use crate::shared::state::State;
use crate::shared::weather::{PastSetting, PastSettings};
use crate::world::Rules;

/// The game time that schedules count, as the first format has it: a reading of an even day clock.
pub(super) fn tally(conditions: &Conditions) -> Nanos {
    Day::even(conditions.day_length()).day_clock_at(conditions.game_time_elapsed())
}

/// `None` if the first format holds it all.
pub(super) fn write(conditions: &Conditions) -> Option<format_3::Clock> {
    let (state, day, game_time) = (conditions.state, conditions.day(), conditions.game_time_elapsed());
    let past = &state.journal.past_settings.0;
    let is_plain = day.night_share == NightShare::EVEN
        && day.moment_at(tally(conditions)) == game_time
        && !state.real_time
        && state.site.utc_offset.is_none()
        && past.is_empty();
    let offset_text = |site: &Site| site.utc_offset.map(|offset| offset.to_string()).unwrap_or_default();
    let past_setting = |PastSetting { until, setting }: &PastSetting| format_3::PastSetting {
        until: Text(until.0),
        day_offset: Text(setting.day_offset.0),
        day_length: Text(setting.day.length.0),
        night_share: Text(setting.day.night_share.0),
        latitude: Text(setting.site.latitude_deg),
        longitude: Text(setting.site.longitude_deg),
        date: setting.site.date.to_string(),
        utc_offset: offset_text(&setting.site),
    };
    (!is_plain).then(|| format_3::Clock {
        day_length: Text(day.length.0),
        night_share: Text(day.night_share.0),
        game_time: Text(game_time.game_nanos()),
        real_time: state.real_time,
        utc_offset: offset_text(&state.site),
        past: past.iter().map(past_setting).collect(),
    })
}

/// Sets all of `state` that has to do with its clock. `None` if a value is one that no sky can have.
pub(super) fn restore(
    save: &Save,
    more: Option<&format_3::Clock>,
    rules: &Rules,
    now: Nanos,
    state: &mut State,
) -> Option<()> {
    state.day_length = save.own_day_length.then_some(Nanos(save.day_length.0));
    state.real_time = more.is_some_and(|more| more.real_time);
    state.follows_unix = save.follows_unix && state.unix_anchor(rules).is_some();
    state.site = site(save.latitude, save.longitude, &save.date, more.map_or("", |more| &more.utc_offset))?;

    let saved_day = more.map_or(Day::even(Nanos(save.day_length.0)), |more| day(more.day_length, more.night_share));
    let (elapsed, day_clock) = (Nanos(save.elapsed.0), Nanos(save.day_clock.0));
    let (counted_by, count) = more.map_or((saved_day, save.tally), |more| (Day::REAL, more.game_time));
    let readings = [(saved_day, day_clock), (counted_by, Nanos(count.0)), (state.day(rules), Nanos::ZERO)];
    let is_sane = |&(day, day_offset): &(Day, Nanos)| ClockSetting { day_offset, day, site: state.site }.is_sane();
    if !elapsed.is_sane() || !readings.iter().all(is_sane) {
        return None;
    }
    let day = state.day(rules);
    let (speed, paused) = (Speed::new(save.speed.0)?, save.paused);
    state.clock = Clock { anchor_elapsed: elapsed, speed, paused, ..Clock::starting(now, day, Moment::default()) };
    // Under another day length, a reading keeps its day and its time.
    state.clock.set_reading(now, day, saved_day.moment_at(day_clock), counted_by.moment_at(Nanos(count.0)));
    if day == saved_day {
        state.clock.day_offset = day_clock - elapsed;
    }

    state.journal.past_settings = match more {
        Some(more) => PastSettings(more.past.iter().map(past_setting).collect::<Option<_>>()?),
        None => from_slot_seasons(save, rules, state.clock_setting(rules))?,
    };
    Some(())
}

fn site(latitude: Text<f64>, longitude: Text<f64>, date: &str, utc_offset: &str) -> Option<Site> {
    Some(Site {
        latitude_deg: latitude.0,
        longitude_deg: longitude.0,
        date: date.parse().ok()?,
        utc_offset: UtcOffset::parse_optional(utc_offset).ok()?,
    })
}

fn day(length: Text<i128>, night_share: Text<u32>) -> Day {
    Day { length: Nanos(length.0), night_share: NightShare(night_share.0) }
}

fn past_setting(saved: &format_3::PastSetting) -> Option<PastSetting> {
    let setting = ClockSetting {
        day_offset: Nanos(saved.day_offset.0),
        day: day(saved.day_length, saved.night_share),
        site: site(saved.latitude, saved.longitude, &saved.date, &saved.utc_offset)?,
    };
    Some(PastSetting { until: Nanos(saved.until.0), setting })
}

/// The first format lists the slots that began in another season. Each gets a setting that puts it in that season.
fn from_slot_seasons(save: &Save, rules: &Rules, present: ClockSetting) -> Option<PastSettings> {
    let calendar = &rules.calendar;
    let known = save.slot_seasons.iter().filter_map(|(at, id)| Some((Nanos(at.0), calendar.seasons.get(id)?)));
    let mut slots: Vec<_> = known.collect();
    slots.sort_by_key(|&(start, _)| start);
    if !present.is_sane() || slots.iter().any(|(start, _)| !start.is_sane()) {
        return None;
    }
    let (mut past, mut setting) = (PastSettings::default(), present);
    for (start, season) in slots {
        // Slots that are not listed are as the clock now gives them.
        let before = rules.dated_slot_lengths.iter().map(|length| (start.0 - 1).div_euclid(length.0) * length.0).max();
        if let Some(until) = before.map(Nanos).filter(|&until| past.0.last().is_none_or(|last| last.until < until)) {
            past.record(rules, PastSetting { until, setting: present });
        }
        let day = setting.moment_at(start).day;
        let days_on = calendar.next_day_in(&setting.site, season, day) - day;
        setting.day_offset += setting.day.day_clock_at(Moment { day: days_on, ..Moment::default() });
        past.record(rules, PastSetting { until: start, setting });
    }
    Some(past)
}
