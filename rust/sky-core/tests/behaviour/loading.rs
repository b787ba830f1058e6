use proptest::prelude::*;
use serde_json::{Value, json};

use crate::fixture::*;

fn problems(members: &str) -> Vec<String> {
    load(patched("caravan", members)).unwrap_err()
}

fn meaning(bytes: impl AsRef<[u8]>) -> String {
    format!("{:?}", load(bytes).unwrap())
}

#[test]
fn every_shipped_world_loads() {
    for (name, text) in SHIPPED {
        assert_eq!(load(text).err(), None, "{name}");
    }
}

#[test]
fn prose_is_ignored_wherever_a_design_document_puts_it() {
    let mut world: Value = serde_json::from_str(CARAVAN).unwrap();
    for key in ["$schema", "decision", "status", "nightFloor", "gmPanel", "audio"] {
        world[key] = json!("Words for people.");
    }
    world["rules"] = json!(["One sky for all."]);
    world["gm"] = json!([{ "cmd": "/gm time", "does": "Jumps." }]);
    world["phases"][0]["look"] = json!("Pink.");
    world["weather"][3] = json!({ "id": "rain", "look": "Grey.", "sound": "Patter.", "particles": "Streaks." });
    for place in ["", "/clock", "/areaWeather", "/signaturePhase", "/weatherChange/weights", "/look/particles/kinds"] {
        world.pointer_mut(place).unwrap()["note"] = json!("A remark.");
        world.pointer_mut(place).unwrap()["proposed"] = json!(true);
    }
    assert_eq!(meaning(world.to_string()), meaning(CARAVAN));
}

#[test]
fn files_as_people_save_them_give_the_same_world() {
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{CARAVAN}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let typed = CARAVAN
        .replace("\"05:00\"", "\"5:00\"")
        .replace("#ffb27a", "#FFB27A")
        .replace("#ffffff", "#fff")
        .replace("8000", "8000.0");
    for variant in [
        format!("\u{feff}{CARAVAN}").into(),
        CARAVAN.replace('\n', "\r\n").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        typed.into(),
    ] {
        assert_eq!(meaning(variant), meaning(CARAVAN));
    }
}

#[test]
fn ids_may_be_in_any_script() {
    let mut sky = Sky::new(&patched("caravan", r#""areaWeather": { "Лес": ["clear"], "砂漠": ["sandstorm"] }"#));
    assert_eq!(sky.gm("weather rain лес").weather("Лес"), "rain");
    assert_eq!(sky.weather("砂漠"), "sandstorm");
}

#[test]
fn each_fault_names_its_place_its_code_and_the_remedy() {
    for (members, expected) in [
        (
            r#""clock": { "dayLenghtMinutes": 5 }"#,
            r#"clock.dayLenghtMinutes: unknown_field: there is no field "dayLenghtMinutes" (did you mean "dayLengthMinutes"?)"#,
        ),
        (
            r#""clock": { "dayLengthMinutes": "5" }"#,
            r#"clock.dayLengthMinutes: invalid_type: found the text "5", expected a number from 0.001"#,
        ),
        (
            r#""clock": { "dayLengthMinutes": 0 }"#,
            "clock.dayLengthMinutes: out_of_range: found 0, expected a number from 0.001",
        ),
        (
            r#""clock": { "startsAt": "25:00" }"#,
            r#"clock.startsAt: out_of_range: found "25:00", expected a time from "00:00" to "24:00""#,
        ),
        (r#""clock": 5"#, "clock: invalid_type: found integer `5`, expected an object"),
        (
            r##""look": { "phases": { "day": { "sky": "#12é45" } } }"##,
            "look.phases.day.sky: out_of_range: found \"#12é45\", expected a colour",
        ),
        (
            r#""look": { "phases": { "day": { "key": "star" } } }"#,
            r#"look.phases.day.key: out_of_range: there is no choice "star"; choose from sun, moon"#,
        ),
        (r#""look": { "phases": { "day": null } }"#, "look.phases.day: missing_reference: this phase has no look"),
        (
            r#""look": { "weather": { "rain": { "particle": "hail" } } }"#,
            r#"look.weather.rain.particle: missing_reference: there is no particle kind "hail"; choose from dust, rain, sheets"#,
        ),
        (
            r#""look": { "particles": { "spawnBox": [1, 2] } }"#,
            "look.particles.spawnBox: invalid_type: expected three sizes",
        ),
        (
            r#""areaWeather": { "clay_cut": ["clear", "snow"] }"#,
            r#"areaWeather.clay_cut[1]: missing_reference: there is no weather state "snow"; choose from clear"#,
        ),
        (r#""areaWeather": { "clay_cut": [] }"#, "areaWeather.clay_cut: out_of_range: the list is empty"),
        (
            r#""areas": { "two words": {} }"#,
            r#"areas.two words: out_of_range: "two words" cannot be typed in a command"#,
        ),
        (r#""areas": { "Pit": {}, "pit": {} }"#, r#"areas.pit: out_of_range: the area "pit" is there twice"#),
        (
            r#""signaturePhase": { "clay_cut": "noon" }"#,
            r#"signaturePhase.clay_cut: missing_reference: there is no phase "noon""#,
        ),
        (
            r#""budget": { "lowTierWeatherParticles": 1.5 }"#,
            "budget.lowTierWeatherParticles: invalid_type: found 1.5, expected a whole number",
        ),
        (r#""phases": [{ "id": "day", "share": 0.5 }]"#, "phases: out_of_range: the shares add up to 0.500"),
    ] {
        let found = problems(members);
        assert!(found[0].starts_with(&format!("w.json: {expected}")), "{found:#?}");
    }
}

#[test]
fn faults_are_collected() {
    let found = problems(
        r#""clock": { "pace": 1, "startsAt": 9 }, "look": { "ambientFloor": 2 }, "areaWeather": { "x": ["hail"] }"#,
    );
    let mut paths: Vec<_> = found.iter().map(|problem| problem.split(": ").nth(1).unwrap()).collect();
    paths.sort();
    assert_eq!(paths, ["areaWeather.x[0]", "clock.pace", "clock.startsAt", "look.ambientFloor"]);
}

#[test]
fn broken_text_gets_its_line_and_cause() {
    for (text, expected) in [
        ("{\n\"a\": 1,\n}", "syntax: trailing comma at line 3"),
        ("{\n// day\n}", "at line 2 column 1; JSON has no comments"),
        ("{\n\"a\": 0,5\n}", "at line 2 column 8; write decimals with a point"),
        ("{ \"clock\": {},\n\"clock\": {} }", "syntax: the key \"clock\" appears a second time at line 2"),
        ("{ \"a\": NaN }", "syntax: expected value at line 1"),
        ("{ \"a\": 1e999 }", "syntax: number out of range"),
        ("", "syntax: EOF"),
        ("[]", "invalid_type: the file must hold one object"),
        ("{}", "phases: out_of_range: a world needs at least one phase"),
        (
            r#"{ "extends": "caravn" }"#,
            r#"extends: missing_reference: there is no shipped world "caravn" (did you mean "caravan"?)"#,
        ),
        (&"[".repeat(100_000), "syntax: the nesting is over the limit"),
        (&" ".repeat(17 << 20), "out_of_range: the file is over the limit of 16 MiB"),
    ] {
        let found = load(text).unwrap_err();
        assert!(found[0].contains(expected), "{found:?}");
    }
    assert!(
        load(b"{ \"note\": \"caf\xe9\" }").unwrap_err()[0].contains("unreadable: the text is in an unknown encoding")
    );
}

#[test]
fn a_world_may_have_no_weather() {
    let mut sky = Sky::new(&patched("caravan", r#""weather": null"#));
    assert_eq!(sky.conditions().weather(sky.area("clay_cut")), None);
    assert_eq!(sky.gm("time day").frame("").key.energy, 1.3);
    assert!(sky.try_gm("weather rain").unwrap_err().contains("this world has none"));
}

/// The JSON pointer of every value in `json`.
pub fn pointers(json: &Value, at: String) -> Vec<String> {
    let children: Vec<(String, &Value)> = match json {
        Value::Object(members) => members.iter().map(|(key, value)| (key.clone(), value)).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(index, value)| (index.to_string(), value)).collect(),
        _ => Vec::new(),
    };
    children.into_iter().flat_map(|(key, value)| pointers(value, format!("{at}/{key}"))).chain([at.clone()]).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_world_is_refused_with_a_reason_or_gives_a_sane_sky(
        (_, text) in prop::sample::select(SHIPPED),
        place in any::<prop::sample::Index>(),
        value in prop::sample::select(vec![
            json!(null), json!(0), json!(-1), json!(0.001), json!(1), json!(90), json!(1e9), json!(1e300),
            json!(""), json!("#000"), json!("day"), json!([]), json!({}), json!(true),
        ]),
    ) {
        let mut world: Value = serde_json::from_str(text).unwrap();
        let pointer = place.get(&pointers(&world, String::new())).clone();
        *world.pointer_mut(&pointer).unwrap() = value;
        match load(world.to_string()) {
            Err(problems) => prop_assert!(!problems.is_empty()),
            Ok(_) => {
                let mut sky = Sky::new(&world.to_string());
                for _ in 0..12 {
                    sky.wait(611.0);
                    let frame = format!("{:?}", sky.frame(""));
                    prop_assert!(!frame.contains("NaN") && !frame.contains(" inf") && !frame.contains("(inf") && !frame.contains("-inf") && !frame.contains("[inf"), "{pointer}: {frame}");
                }
            }
        }
    }
}

#[test]
fn ids_mean_the_same_in_any_case_and_may_not_differ_by_case_alone() {
    let with_seasons = |ids: &str| {
        let mut sky = Sky::new(&patched("city", &format!(r#""calendar": {{ "seasons": {ids} }}, "seasons": null"#)));
        sky.gm("season winter").wait(1.0);
        (sky.frame("").surfaces, sky.conditions().temperature(sky.area("")))
    };
    assert_eq!(with_seasons(r#"["Spring", "Summer", "Autumn", "Winter"]"#), with_seasons("[]"));
    let problems = load(patched("earth", r#""seasons": { "Winter": {}, "WINTER": {} }"#)).unwrap_err();
    assert!(problems[0].contains("seasons."), "{problems:?}");
}

#[test]
fn two_phases_may_not_start_at_one_altitude_of_the_sun() {
    let phases = r#""phases": [{ "id": "day", "sunRisesPast": 0 }, { "id": "noon", "sunRisesPast": 0 }]"#;
    let problems = load(patched("earth", phases)).unwrap_err();
    assert!(problems[0].contains("phases[1]") && problems[0].contains("never come"), "{problems:?}");
}

#[test]
fn a_list_is_refused_wherever_an_object_belongs() {
    for text in [shipped("earth"), CARAVAN, &crate::climate::inline("earth", crate::climate::MILD)] {
        let world: Value = serde_json::from_str(text).unwrap();
        let objects = pointers(&world, String::new()).into_iter().filter(|at| world.pointer(at).unwrap().is_object());
        for pointer in objects {
            let mut damaged = world.clone();
            *damaged.pointer_mut(&pointer).unwrap() = json!([]);
            let found = load(damaged.to_string()).expect_err(&pointer);
            assert!(found[0].contains(": invalid_type: "), "{pointer}: {found:?}");
        }
    }
    assert_eq!(problems(r#""clock": [5]"#), ["w.json: clock: invalid_type: found a list, expected an object"]);
    assert_eq!(
        problems(r#""look": { "phases": { "day": { "key": { "moon": 1 } } } }"#),
        ["w.json: look.phases.day.key: invalid_type: found an object, expected one of sun, moon, in quotes"]
    );
}

#[test]
fn an_error_shows_the_users_text_on_one_line_and_as_it_was_written() {
    let key = r"x\u001b[31m\n\u2028\u202e\u0085";
    for members in [
        format!(r#""{key}": 1"#),
        format!(r#""areas": {{ "{key}": {{}} }}, "signaturePhase": {{ "nowhere": "day" }}"#),
        format!(r#""look": {{ "phases": {{ "day": {{ "key": "{key}" }} }} }}"#),
        format!(r#""clock": "{key}""#),
    ] {
        for problem in problems(&members) {
            assert!(problem.is_ascii() && !problem.contains(char::is_control), "{problem:?}");
        }
    }
    assert!(problems(r#""a\nb": 1"#)[0].starts_with(r#"w.json: a\nb: unknown_field: there is no field "a\nb""#));
    assert!(problems(r#""a`b": 1"#)[0].contains(r#"there is no field "a`b"; choose from clock, "#));
    assert!(problems(r#""clock": "a map sequence""#)[0].contains(r#""a map sequence", expected an object"#));
    let named = sky_core::base::problem::Problem::unreadable("C:\\मौसम\n.json", "no\tfile");
    assert_eq!(named.to_string(), r"C:\मौसम\n.json: (file): unreadable: no\tfile");
}

#[test]
fn a_file_may_nest_127_levels_and_no_more() {
    let nested = |levels: usize| format!(r#""note": {}{}"#, "[".repeat(levels - 1), "]".repeat(levels - 1));
    assert_eq!(load(patched("caravan", &nested(127))).err(), None);
    assert!(problems(&nested(128))[0].contains("syntax: the nesting is over the limit of 127 levels at line 1"));
    assert!(include_str!("../../../../docs/world-files.md").contains("127 levels"));
}
