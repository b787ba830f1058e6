use proptest::prelude::*;
use sky_core::Command;

use crate::fixture::*;
use crate::link::{Link, PERFECT};

/// Written by the first release. It must load for ever, so never write it again.
const FORMAT_1: &str = include_str!("../data/save-format-1.json");

fn eventful(world: &str) -> Sky {
    let mut sky = Sky::new(&patched(world, r#""areas": { "yard": {}, "shed": {} }"#));
    sky.run(Command::SetSeed(i64::MIN + 12_345));
    sky.gm("cycle 2.5").wait(4000.0);
    sky.gm("weather fog").gm("season winter").gm("time 17:45").gm("weather snow shed").gm("weather auto").wait(2.0);
    sky.run(Command::force_weather("rain", "yard", 60.0, 3000.0).unwrap());
    sky.wait(3.0);
    sky
}

fn restored(mut sky: Sky, save: &str) -> (Sky, Vec<String>) {
    sky.wait(77.0);
    let notes = sky.authority.load(sky.now, save).unwrap();
    (sky, notes)
}

#[test]
fn after_a_load_the_sky_and_the_next_1000_slots_are_identical() {
    for world in ["earth", "city"] {
        let mut saved = eventful(world);
        let save = saved.authority.save(saved.now);
        let (mut loaded, notes) = restored(Sky::new(&patched(world, r#""areas": { "yard": {}, "shed": {} }"#)), &save);
        assert!(notes.is_empty() && save.len() < 1600, "{} bytes", save.len());
        for _ in 0..1000 {
            for area in ["", "yard", "shed"] {
                let [a, b] = [&saved, &loaded].map(|sky| {
                    (sky.frame(area), sky.presenter(area).drift_metres(), sky.conditions().wind(sky.area(area)))
                });
                assert_eq!(a, b);
            }
            saved.wait(241.0);
            loaded.wait(241.0);
        }
    }
}

#[test]
fn a_save_of_format_1_loads() {
    let (sky, notes) = restored(Sky::new(&patched("city", r#""areas": { "yard": {}, "shed": {} }"#)), FORMAT_1);
    let state = sky.authority.state();
    assert_eq!(
        (state.seed(), state.clock().speed().factor(), sky.conditions().elapsed),
        (i64::MIN + 12_345, 2.5, seconds(10_012.5))
    );
    assert_eq!(
        (sky.clock().as_str(), sky.weather("yard"), sky.amount_of("snow", "yard"), notes.len()),
        ("18 17:57", "rain", 0.0, 0)
    );
}

#[test]
fn a_save_loads_into_a_changed_world_keeps_its_day_and_hour_and_says_what_is_gone() {
    let mut sky = eventful("earth");
    sky.gm("weather thunder shed");
    let changed = patched("city", r#""areas": { "a_new_one": {}, "shed": {} }"#);
    let (loaded, notes) = restored(Sky::new(&changed), &sky.authority.save(sky.now));
    assert_eq!(loaded.clock(), sky.clock());
    assert_eq!(
        notes,
        [
            r#""thunder" is no longer forced on the area "shed", as the world has no such weather state"#,
            r#""rain" is no longer forced on the area "yard", as the world has no such area"#,
        ]
    );
}

#[test]
fn a_save_survives_other_layouts_and_a_json_library_that_knows_only_floats() {
    let json: serde_json::Value = serde_json::from_str(FORMAT_1).unwrap();
    let resaved = format!("\u{feff}{json:#}\n")
        .replace('\n', "\r\n")
        .replace("\"skyDirectorSave\": 1", "\"skyDirectorSave\": 1.0");
    assert_eq!(restored(Sky::shipped("city"), &resaved).0.clock(), "18 17:57");
}

#[test]
fn a_newer_save_or_other_text_is_refused_with_the_reason() {
    let mut sky = Sky::shipped("city");
    for (text, expected) in [
        (
            FORMAT_1.replace("\"skyDirectorSave\":1", "\"skyDirectorSave\":4"),
            "it is in format 4, and this release reads up to 3",
        ),
        (
            FORMAT_1.replace("\"2.5\"", "\"3.5\""),
            "checksum: out_of_range: it does not match the content; the save is damaged",
        ),
        (CARAVAN.to_owned(), "this is not text from save_state"),
        (String::new(), "syntax"),
    ] {
        let problems = sky.authority.load(sky.now, &text).unwrap_err();
        assert!(problems[0].to_string().contains(expected), "{problems:?}");
    }
}

#[test]
fn an_edited_save_with_an_impossible_force_is_refused_though_its_checksum_is_right() {
    let loads_with_blend = |area: &str, blend: &str| {
        let mut sky = Sky::caravan();
        sky.gm("weather rain").gm("weather clear clay_cut");
        let mut save: serde_json::Value = serde_json::from_str(&sky.authority.save(sky.now)).unwrap();
        save["state"]["forces"][area][0]["blend"] = blend.into();
        let checksum = siphasher::sip::SipHasher24::new().hash(save["state"].to_string().as_bytes());
        save["checksum"] = format!("{checksum:016x}").into();
        sky.authority.load(sky.now, &save.to_string()).is_ok()
    };
    for area in ["", "clay_cut"] {
        assert_eq!(["5", "-5"].map(|blend| loads_with_blend(area, blend)), [true, false], "{area}");
    }
}

#[test]
fn loading_on_a_server_updates_its_clients() {
    let mut link = Link::joined(PERFECT);
    let mut other = Sky::caravan();
    other.gm("weather rain clay_cut").gm("date +40").wait(9000.0);
    link.host.authority.load(link.host.now, &other.authority.save(other.now)).unwrap();
    link.run(0.1);
    assert!(link.agrees() && link.guest.weather("clay_cut") == "rain" && link.guest.clock() == other.clock());
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_damaged_save_is_refused_whole_or_means_the_same(at: prop::sample::Index, byte in 32_u8..127, cut: bool) {
        let mut bytes = FORMAT_1.as_bytes().to_vec();
        let at = at.index(bytes.len());
        if cut { bytes.truncate(at) } else { bytes[at] = byte }
        let (mut sky, mut whole) = (Sky::shipped("city"), Sky::shipped("city"));
        if sky.authority.load(sky.now, &String::from_utf8(bytes).unwrap()).is_ok() {
            whole.authority.load(whole.now, FORMAT_1).unwrap();
        }
        prop_assert_eq!(sky.authority.state(), whole.authority.state());
    }
}
