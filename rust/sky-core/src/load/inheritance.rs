//! Which of a shipped world's weather a patch inherits, so that a state which is added to one breaks no file.

use serde_json::Value;

use super::patch::{Keys, keys_of};
use crate::base::names::same_id;

/// A state that a shipped world has gained since the first release. A file may be older than it.
struct Addition {
    id: &'static str,
    /// The older state of which it is a lighter or a heavier form.
    form_of: &'static str,
}

const ADDITIONS: [Addition; 4] = [
    Addition { id: "drizzle", form_of: "rain" },
    Addition { id: "downpour", form_of: "rain" },
    Addition { id: "blizzard", form_of: "snow" },
    Addition { id: "hail", form_of: "thunder" },
];

/// The paths of the maps and the lists of states. `*` is any key.
const BY_STATE: [&str; 11] = [
    "weatherEffects",
    "look/weather",
    "weatherChange/weights",
    "weatherChange/heaviness",
    "weatherChange/conditions",
    "weatherChange/memory/order",
    "weatherChange/memory/forbid",
    "weatherChange/memory/forbid/*",
    "seasons/*/weights",
    "latitudes/*/weightScales",
    "latitudes/*/seasons/*",
];

/// Before the merge: if the patch has its own list, takes out of `base` the states that it leaves out. The added ones go
/// too, since a state of that name in the list may be the file's own.
pub(super) fn drop_replaced_states(base: &mut Value, patch: &Value) {
    let Some(listed) = state_ids(patch) else {
        return;
    };
    for id in state_ids(base).unwrap_or_default() {
        let is_added = ADDITIONS.iter().any(|added| added.id == id);
        if is_added {
            drop_particles(base, &id);
        }
        if is_added || !listed.iter().any(|own| same_id(own, &id)) {
            drop_state(base, &id);
        }
    }
}

/// After the merge: makes the added states follow what the patch did to their older forms.
pub(super) fn fit_added_states(merged: &mut Value, base: &Value, patch: &Value) {
    for added @ &Addition { id, form_of } in ADDITIONS.iter().filter(|added| names(&base["look"]["weather"], added.id))
    {
        if !names(weights(patch, None), id) {
            let seasons: Vec<String> = keys_of(&merged["seasons"]).cloned().collect();
            let seasons = seasons.iter().map(String::as_str).filter(|season| !names(weights(patch, Some(season)), id));
            [None].into_iter().chain(seasons.map(Some)).for_each(|season| scale_weight(merged, base, added, season));
        }

        if let Some(list) = merged.pointer_mut("/weatherChange/heaviness").and_then(Value::as_array_mut)
            && !list.iter().any(|other| is_id(other, id))
            && let Some(place) = list.iter().position(|other| is_id(other, form_of))
        {
            list.insert(place, id.into());
        }

        let kind = &base["look"]["weather"][id]["particle"];
        let is_gone = kind.as_str().is_some_and(|kind| !names(&merged["look"]["particles"]["kinds"], kind));
        let older = merged["look"]["weather"][form_of].get("particle").cloned().unwrap_or("none".into());
        if let Some(particle) = merged.pointer_mut(&format!("/look/weather/{id}/particle"))
            && is_gone
            && particle == kind
        {
            *particle = older;
        }
    }
}

/// Keeps an added state's weight in the proportion to its older form's that `base` has.
fn scale_weight(merged: &mut Value, base: &Value, added: &Addition, season: Option<&str>) {
    let weight = |world: &Value, id: &str| {
        [season, None].into_iter().find_map(|season| weights(world, season)[id].as_f64()).unwrap_or(0.0)
    };
    let (older, usual) = (weight(base, added.form_of), weight(base, added.id));
    let scaled = if older > 0.0 { usual * (weight(merged, added.form_of) / older) } else { usual };
    if scaled == weight(merged, added.id) || !weights(merged, None).is_object() {
        return;
    }
    let section = match season {
        Some(season) => &mut merged["seasons"][season],
        None => &mut merged["weatherChange"],
    };
    if let Some(section) = section.as_object_mut()
        && let Value::Object(weights) = section.entry("weights").or_insert_with(|| Value::Object(Default::default()))
    {
        weights.insert(added.id.to_owned(), scaled.clamp(0.0, i32::MAX.into()).into());
    }
}

/// A season's own weights, or with `None` those for the whole year.
fn weights<'a>(world: &'a Value, season: Option<&str>) -> &'a Value {
    &season.map_or(&world["weatherChange"], |season| &world["seasons"][season])["weights"]
}

fn state_ids(world: &Value) -> Option<Vec<String>> {
    Some(world["weather"].as_array()?.iter().filter_map(|state| Some(state["id"].as_str()?.to_owned())).collect())
}

fn names(map: &Value, id: &str) -> bool {
    Keys::Ids.find(id, keys_of(map)).is_some()
}

fn is_id(value: &Value, id: &str) -> bool {
    value.as_str().is_some_and(|text| same_id(text, id))
}

/// Each added state has a kind of particle of its own.
fn drop_particles(base: &mut Value, id: &str) {
    if let Some(kind) = base["look"]["weather"][id]["particle"].as_str().map(str::to_owned) {
        drop_from(base, &["look", "particles", "kinds"], &kind);
    }
}

fn drop_state(base: &mut Value, id: &str) {
    // A state that gave way to this one now gives way to what this one did.
    if let Some(conditions) = base.pointer_mut("/weatherChange/conditions").and_then(Value::as_object_mut) {
        let next = conditions.get(id).and_then(|condition| condition.get("otherwise")).cloned();
        for condition in conditions.values_mut().filter_map(Value::as_object_mut) {
            if condition.get("otherwise").is_some_and(|other| is_id(other, id)) {
                condition.shift_remove("otherwise");
                condition
                    .extend(next.clone().filter(|next| !is_id(next, id)).map(|next| ("otherwise".to_owned(), next)));
            }
        }
    }
    for path in BY_STATE {
        drop_from(base, &path.split('/').collect::<Vec<_>>(), id);
    }
}

fn drop_from(json: &mut Value, path: &[&str], id: &str) {
    match (json, path) {
        (Value::Array(items), []) => items.retain(|item| !is_id(item, id)),
        (Value::Object(members), []) => _ = members.shift_remove(id),
        (Value::Object(members), [first, rest @ ..]) => {
            let below = members.iter_mut().filter(|(key, _)| *first == "*" || key == first);
            below.for_each(|(_, member)| drop_from(member, rest, id));
        }
        _ => {}
    }
}
