use serde_json::{Value, json};
use sky_core::load::document::Document;

use crate::fixture::*;

fn meaning(base: &str, members: &str) -> String {
    format!("{:?}", load(patched(base, members)).unwrap())
}

#[test]
fn an_id_in_a_patch_means_the_same_in_any_case() {
    for (base, id, members) in [
        ("earth", "Rain", r#""weatherChange": { "weights": { "ID": 5 } }"#),
        ("earth", "Winter", r#""seasons": { "ID": { "temperature": -20 } }"#),
        ("earth", "SNOW", r#""seasons": { "winter": { "weights": { "ID": null } } }"#),
        ("earth", "Moon", r#""planet": { "moons": { "ID": null } }"#),
        ("earth", "Moon", r#""planet": { "moons": { "ID": { "albedo": 0.5 } } }"#),
        ("two_moons", "Rain", r#""look": { "particles": { "kinds": { "ID": { "fall": 3 } } } }"#),
        ("caravan", "Clay_Cut", r#""areaWeather": { "ID": ["rain"] }"#),
        ("caravan", "Clay_Cut", r#""areas": { "ID": { "temperatureOffset": 3 } }"#),
        ("caravan", "Clay_Cut", r#""signaturePhase": { "ID": "night" }"#),
    ] {
        let [typed, plain] = [id, &id.to_lowercase()].map(|id| meaning(base, &members.replace("ID", id)));
        assert!(typed == plain && typed != meaning(base, r#""note": 0"#), "{members}");
    }
}

/// The path to each map of a schema, with `id` for the key of any map on the way.
fn maps(schema: &Value, path: Vec<String>) -> Vec<Vec<String>> {
    let below = |key: &str| [&path[..], &[key.to_owned()]].concat();
    if schema["additionalProperties"].is_object() {
        return [vec![path.clone()], maps(&schema["additionalProperties"], below("id"))].concat();
    }
    schema["properties"].as_object().into_iter().flatten().flat_map(|(key, field)| maps(field, below(key))).collect()
}

#[test]
fn every_map_of_the_schema_merges_its_keys_in_any_spelling() {
    let schema = serde_json::from_str(include_str!("../../../../data/world.schema.json")).unwrap();
    let maps = maps(&schema, Vec::new());
    assert!(maps.len() >= 15);
    for path in maps {
        let [old, new] = if path == ["curves", "id"] { ["08:00", "8:00"] } else { ["été", "ÉTÉ"] };
        let nested = |map: Value| path.iter().rev().fold(map, |inner, key| json!({ key: inner }));
        let base: &str = nested(json!({ old: 1 })).to_string().leak();
        let mut patch = nested(json!({ new: 2 }));
        patch["extends"] = json!("base");
        let document = Document::open("w.json", patch.to_string().into(), vec![("base", base)].leak()).unwrap();
        assert_eq!(*document.get(&path), json!({ old: 2 }), "{path:?}");
    }
}

#[test]
fn a_patch_may_remove_an_id_and_add_it_afresh_in_another_case() {
    let world =
        load(patched("earth", r#""planet": { "moons": { "Moon": { "albedo": 0.5 }, "moon": null } }"#)).unwrap();
    let moons: Vec<_> = world.rules.planet.moons.iter().map(|moon| moon.id.as_str()).collect();
    assert_eq!(moons, ["Moon"]);
}

#[test]
fn field_names_keep_their_case_even_when_they_are_null() {
    for (members, path) in [
        (r#""Clock": { "startsAt": "07:00" }"#, "Clock"),
        (r#""Planet": null"#, "Planet"),
        (r#""look": { "weather": { "Rain": { "KeyScale": null } } }"#, "look.weather.rain.KeyScale"),
    ] {
        let problems = load(patched("earth", members)).unwrap_err();
        assert!(problems[0].starts_with(&format!("w.json: {path}: unknown_field")), "{problems:?}");
    }
    let removes_nothing = r#""look": { "rainbow": null, "aurora": null }, "gm": null, "areas": { "x": null }"#;
    assert!(meaning("earth", removes_nothing) == meaning("earth", r#""note": null"#));
}
