//! Turns a file's memory and conditions into what decides which state follows which.

use super::rules::{check_keys, in_any_case};
use crate::base::names::{Index, Names, WeatherIx};
use crate::base::problem::{Code, Problems};
use crate::base::time::TimeOfDay;
use crate::load::file::{ConditionFile, MemoryFile, WorldFile};
use crate::world::weather::{Memory, Odds, PLANNED_SLOTS, Regime, Requirement, StateSet, WeatherEffects};

type States = Names<WeatherIx>;

/// Every state, from lightest to heaviest. Those that the file's list leaves out count as lighter.
pub(super) fn heaviness(file: &WorldFile, weather: &States) -> Vec<WeatherIx> {
    let listed = distinct(&file.weather_change.heaviness, weather);
    let others = file.weather.iter().filter_map(|state| weather.get(&state.id)).filter(|it| !listed.contains(it));
    others.chain(listed.iter().copied()).collect()
}

/// Every state, from calm to stormy, in a world whose picks depend on that.
pub(super) fn order(
    file: &WorldFile,
    weather: &States,
    effects: &[WeatherEffects],
    problems: &mut Problems,
) -> Vec<WeatherIx> {
    let change = &file.weather_change;
    if weather.is_empty() || change.memory.is_none() && change.conditions.is_empty() {
        return Vec::new();
    }
    let Some(given) = change.memory.as_ref().map(|memory| &memory.order).filter(|order| !order.is_empty()) else {
        return heaviness(file, weather);
    };
    for (index, id) in given.iter().enumerate() {
        problems.find(format_args!("weatherChange.memory.order[{index}]"), weather, id);
    }
    let listed = distinct(given, weather);
    let others = heaviness(file, weather).into_iter().filter(|state| !listed.contains(state));
    let (stormy, calm): (Vec<_>, Vec<_>) = others.partition(|state| effects[state.index()].has_fall());
    [calm, listed, stormy].concat()
}

/// The states that `ids` name, each at its first place.
fn distinct(ids: &[String], weather: &States) -> Vec<WeatherIx> {
    let mut states = Vec::new();
    for state in ids.iter().filter_map(|id| weather.get(id)) {
        if !states.contains(&state) {
            states.push(state);
        }
    }
    states
}

pub(super) fn requirements(file: &WorldFile, weather: &States, problems: &mut Problems) -> Vec<Requirement> {
    let conditions = &file.weather_change.conditions;
    if weather.is_empty() || conditions.is_empty() {
        return Vec::new();
    }
    check_keys("weatherChange.conditions", conditions, weather, problems);
    let entries = weather.iter().zip(in_any_case(conditions, weather));
    entries
        .map(|((_, id), entry)| entry.map(|entry| requirement(id, entry, weather, problems)).unwrap_or_default())
        .collect()
}

fn requirement(id: &str, file: &ConditionFile, weather: &States, problems: &mut Problems) -> Requirement {
    let at = format!("weatherChange.conditions.{id}");
    let [from, until] = [file.from, file.until].map(|time| time.map(|time| TimeOfDay::wrapping(time.0.nanos())));
    if file.from.zip(file.until).is_some_and(|(from, until)| from.0 == until.0) {
        problems.add(format_args!("{at}.until"), Code::OutOfRange, "it ends when it starts; give another time");
    }
    let [coldest, warmest] = [file.coldest, file.warmest].map(|limit| limit.map(|limit| limit.f32()));
    if coldest.zip(warmest).is_some_and(|(coldest, warmest)| coldest >= warmest) {
        problems.add(format_args!("{at}.warmest"), Code::OutOfRange, "no temperature fits; give one above coldest");
    }
    Requirement {
        hours: from.or(until).map(|_| [from, until].map(Option::unwrap_or_default)),
        coldest,
        warmest,
        otherwise: file.otherwise.as_ref().and_then(|id| problems.find(format_args!("{at}.otherwise"), weather, id)),
    }
}

/// `outside` is the regime of the world outside the areas, whose odds are in order from calm to stormy.
pub(super) fn memory(file: &WorldFile, weather: &States, outside: &Regime, problems: &mut Problems) -> Option<Memory> {
    let file = file.weather_change.memory.as_ref().filter(|_| !weather.is_empty())?;
    let forbidden = forbidden(file, weather, problems);
    let steps = weather.iter().flat_map(|(from, _)| forbidden[from.index()].iter().map(move |to| [from, to]));
    let gaps = steps.flat_map(|step| outside.odds.iter().filter_map(move |odds| chance_between(odds, step)));
    let memory = Memory::new(file.steadiness.0, gaps.fold(f64::INFINITY, f64::min), forbidden.clone());

    for to in outside.possible.iter() {
        let reaching = (0..PLANNED_SLOTS).fold(StateSet::of(to), |targets, _| memory.before(targets, outside.possible));
        if let Some(from) = outside.possible.without(reaching).iter().next() {
            let [from, to] = [from, to].map(|state| weather.id(state));
            let advice = format!(
                "\"{from}\" could not reach \"{to}\" within {PLANNED_SLOTS} slots; allow a step, or give a weight to a state between them"
            );
            problems.add("weatherChange.memory.forbid", Code::OutOfRange, advice);
            break;
        }
    }
    Some(memory)
}

fn forbidden(file: &MemoryFile, weather: &States, problems: &mut Problems) -> Vec<StateSet> {
    check_keys("weatherChange.memory.forbid", &file.forbid, weather, problems);
    let entries = weather.iter().zip(in_any_case(&file.forbid, weather));
    let states = entries.map(|((from, id), list)| {
        let found = list.into_iter().flatten().enumerate().filter_map(|(index, to)| {
            let path = format!("weatherChange.memory.forbid.{id}[{index}]");
            let to = problems.find(&path, weather, to)?;
            if to == from {
                problems.add(path, Code::OutOfRange, "a state may always go on; name another one");
            }
            (to != from).then_some(to)
        });
        found.collect()
    });
    states.collect()
}

/// The chance of the states that lie between two. `None` unless both can be drawn, and something between them can.
fn chance_between(odds: &Odds, ends: [WeatherIx; 2]) -> Option<f64> {
    let chances: Vec<_> = odds.chances().collect();
    let [one, other] = ends.map(|end| chances.iter().position(|&(state, chance)| state == end && chance > 0.0));
    let between = &chances[one?.min(other?) + 1..one?.max(other?)];
    Some(between.iter().map(|(_, chance)| chance).sum()).filter(|&chance: &f64| chance > 0.0)
}
