use proptest::prelude::*;
use serde_json::{Value, json};
use sky_core::load::document::{Document, Form};

use crate::fixture::*;

fn open(text: &str) -> Document {
    Document::open("w.json", text.into(), SHIPPED).unwrap()
}

fn schema() -> Value {
    serde_json::from_str(include_str!("../../../../data/world.schema.json")).unwrap()
}

fn set(document: &mut Document, name: &str, value: Value) {
    let field = document.fields(&schema()).into_iter().find(|field| field.name == name).unwrap();
    document.set(&field.path, value, &field.default);
}

fn text(document: &Document) -> &str {
    str::from_utf8(document.bytes()).unwrap()
}

#[test]
fn an_edit_changes_its_value_and_no_other_byte() {
    let saved = format!("\u{feff}{}", CARAVAN.replace('\n', "\r\n"));
    let mut document = open(&saved);
    set(&mut document, "look/phases/dusk/color", json!("#123456"));
    assert_eq!(text(&document), saved.replace("#ff9554", "#123456"));
}

#[test]
fn a_phases_share_is_taken_from_the_next_and_a_patch_gets_the_whole_list() {
    let mut document = open(r#"{ "extends": "caravan" }"#);
    set(&mut document, "phases/dusk/share", json!(0.25));
    let file: Value = serde_json::from_slice(document.bytes()).unwrap();
    let shares: Vec<_> =
        file["phases"].as_array().unwrap().iter().map(|phase| phase["share"].as_f64().unwrap()).collect();
    assert_eq!(shares, [0.1, 0.5, 0.25, 0.15]);
    assert!(document.load().is_ok());
    set(&mut document, "phases/dusk/share", json!(0.1));
    assert!(!document.is_edited());
}

#[test]
fn a_section_that_is_switched_off_and_on_comes_back_whole() {
    for saved in [shipped("earth"), r#"{ "extends": "earth" }"#] {
        let mut document = open(saved);
        set(&mut document, "look/clouds/enabled", Value::Null);
        assert!(!document.load().unwrap().look.has_clouds);
        set(&mut document, "look/clouds/enabled", json!({}));
        assert_eq!(text(&document), saved);
    }
}

#[test]
fn an_editor_offers_the_odds_and_the_look_of_states_that_the_file_leaves_out() {
    let fields = open(shipped("earth")).fields(&schema());
    let form = |name: &str| fields.iter().find(|field| field.name == name).map(|field| field.form.clone());
    assert_eq!(form("look/weather/clear/tint"), Some(Form::Color));
    assert_eq!(form("planet/atmosphere/mieCoefficient"), Some(Form::Triple));
    assert_eq!(
        form("look/particles/kinds/rain/matter"),
        Some(Form::Choice(["water", "snow", "dust"].map(Into::into).into()))
    );
    assert!(matches!(form("seasons/spring/weights/snow"), Some(Form::Number { .. })));
    assert_eq!((form("look/aurora/enabled"), form("look/aurora/color")), (Some(Form::Section), None));
}

#[test]
fn edits_follow_their_ids_and_spare_a_section_when_the_file_changes_outside() {
    let mut document = open(r#"{ "phases": [{ "id": "a" }, { "id": "b" }] }"#);
    set(&mut document, "phases/b/night", json!(true));
    set(&mut document, "look/clouds/enabled", json!({}));
    let outside = r#"{ "phases": [{ "id": "b" }, { "id": "a" }], "look": { "clouds": { "cover": 0.7 } } }"#;
    document.rebase(outside.into()).unwrap();
    let expected =
        json!({ "phases": [{ "id": "b", "night": true }, { "id": "a" }], "look": { "clouds": { "cover": 0.7 } } });
    assert_eq!(serde_json::from_slice::<Value>(document.bytes()).unwrap(), expected);
}

#[test]
fn an_edit_below_a_patchs_null_does_not_bring_the_base_back() {
    let mut document = open(&patched("earth", r#""look": { "weather": { "rain": null } }"#));
    set(&mut document, "look/weather/rain/keyScale", json!(0.5));
    assert_eq!(*document.get(&["look", "weather", "rain"].map(Into::into)), json!({ "keyScale": 0.5 }));
}

#[test]
fn a_removal_that_was_also_made_outside_writes_nothing() {
    let mut document = open(r#"{ "look": { "clouds": {} } }"#);
    set(&mut document, "look/clouds/enabled", Value::Null);
    for outside in [r#"{ "look": { "rainbow": 0 } }"#, "{}"] {
        document.rebase(outside.into()).unwrap();
        assert_eq!(text(&document), outside);
    }
}

#[test]
fn an_edit_goes_to_an_id_however_the_file_spells_it() {
    let saved =
        patched("earth", r#""weatherChange": { "weights": { "Rain": 5 } }, "planet": { "moons": { "Moon": null } }"#);
    let mut document = open(&saved);
    assert!(document.fields(&schema()).iter().all(|field| !field.name.starts_with("planet/moons/")));
    let path = ["weatherChange", "weights", "RAIN"].map(Into::into);
    assert_eq!(*document.get(&path), 5);
    set(&mut document, "weatherChange/weights/rain", json!(7));
    assert_eq!(text(&document), saved.replace('5', "7"));
    document.set(&path, Value::Null, &Value::Null);
    assert_eq!(text(&document), saved.replace('5', "null"));
    set(&mut document, "weatherChange/weights/rain", json!(5));
    assert_eq!(text(&document), saved);
}

#[test]
fn a_document_is_checked_with_its_climate_and_offers_its_seasons() {
    let climate = Some(("c.json".to_owned(), crate::climate::MONSOON.into()));
    let mut document = open(&patched("earth", r#""seasons": { "monsoon": {} }"#));
    assert!(document.load().is_err());
    document.set_climate(climate);
    assert!(document.load().is_ok());

    document.rebase(r#"{ "extends": "earth" }"#.into()).unwrap();
    set(&mut document, "seasons/core:monsoon/temperature", json!(30));
    assert!(document.fields(&schema()).iter().all(|field| !field.name.starts_with("seasons/monsoon")));
    document.set_climate(None);
    assert!(document.is_edited() && document.load().is_ok());
}

#[test]
fn taking_an_area_away_undoes_adding_it_and_spares_those_of_the_file() {
    let saved = patched("caravan", r#""areas": { "Bog": { "temperatureOffset": 2 } }"#);
    let mut document = open(&saved);
    for id in ["Bog", "bog", "clay_cut", "CLAY_CUT"] {
        for exists in [true, false] {
            document.set_area(id, exists);
            assert_eq!(text(&document), saved, "{id} {exists}");
        }
    }

    document.set_area("Fen", true);
    set(&mut document, "areas/Fen/mood/exposure", json!(2));
    set(&mut document, "areaWeather/Fen", json!(["rain"]));
    set(&mut document, "signaturePhase/Fen", json!("dusk"));
    document.set_area("fen", false);
    assert_eq!(text(&document), saved);

    document.set_area("Fen", true);
    document.rebase(document.bytes().to_vec()).unwrap();
    document.set_area("Fen", false);
    assert!(document.load().unwrap().rules.areas.get("fen").is_some());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_edits_show_and_undoing_them_gives_back_the_very_text(
        (name, shipped) in prop::sample::select(SHIPPED),
        as_patch: bool,
        picks in prop::collection::vec((any::<prop::sample::Index>(), 0.01..0.99_f64), 1..6),
    ) {
        let saved = if as_patch { patched(name, r#""note": "Mine.""#) } else { shipped.to_owned() };
        let (mut document, mut undo) = (open(&saved), Vec::new());
        for (pick, share) in picks {
            let fields = document.fields(&schema());
            let field = pick.get(&fields).clone();
            let old = Some(document.get(&field.path)).filter(|old| !old.is_null()).unwrap_or(&field.default).clone();
            let value = match field.form {
                Form::Section => if old.is_null() { json!({}) } else { Value::Null },
                Form::Number { least, most, .. } => sky_core::load::document::rounded(least + (most.min(1e4) - least) * share),
                Form::Color => json!("#010203"),
                Form::Switch => json!(old != true),
                Form::Triple => json!([share, 0.5, 0.25]),
                Form::Counts => json!([3, 4]),
                Form::Texts => json!(["\"é\\"]),
                Form::Text | Form::Choice(_) => json!("\"é\\"),
            };
            document.set(&field.path, value.clone(), &field.default);
            prop_assert!(field.name.ends_with("/share") || field.form == Form::Section || *document.get(&field.path) == value, "{}", field.name);
            undo.push((field, old));
        }
        for (field, old) in undo.into_iter().rev() {
            document.set(&field.path, if field.form == Form::Section && !old.is_null() { json!({}) } else { old }, &field.default);
        }
        prop_assert_eq!(text(&document), saved);
    }
}
