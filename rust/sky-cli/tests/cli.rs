use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The exit code, the output and the errors.
fn sky(arguments: &[&str]) -> (i32, String, String) {
    let run = Command::new(env!("CARGO_BIN_EXE_sky")).current_dir(repository()).args(arguments).output().unwrap();
    (run.status.code().unwrap(), String::from_utf8(run.stdout).unwrap(), String::from_utf8(run.stderr).unwrap())
}

fn schema(kind: &str) -> Value {
    serde_json::from_str(&sky(&["schema", kind]).1).unwrap()
}

fn fits(kind: &str, file: &Value) -> bool {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:sky", schema(kind)).unwrap();
    let index = compiler.compile("urn:sky", &mut schemas).unwrap();
    schemas.validate(file, index).inspect_err(|error| println!("{error:#}")).is_ok()
}

#[test]
fn every_shipped_file_passes_check_and_its_schema() {
    for (kind, count) in [("world", 6), ("climate", 5)] {
        let files: Vec<_> =
            fs::read_dir(repository().join(format!("data/{kind}s"))).unwrap().map(|it| it.unwrap().path()).collect();
        assert_eq!(files.len(), count);
        for path in files {
            let path = path.to_str().unwrap();
            assert_eq!(sky(&["check", path]), (0, format!("{path}: ok\n"), String::new()));
            assert!(fits(kind, &serde_json::from_slice(&fs::read(path).unwrap()).unwrap()), "{path}");
        }
    }
}

#[test]
fn the_schemas_refuse_what_is_wrong() {
    for wrong in [
        json!({ "clok": {} }),
        json!({ "clock": { "startsAt": 9 } }),
        json!({ "look": { "weather": { "rain": { "tint": "blue" } } } }),
        json!({ "look": { "ambientFloor": 2 } }),
    ] {
        assert!(!fits("world", &wrong), "{wrong}");
    }
    assert!(fits(
        "world",
        &json!({ "$schema": "x", "extends": "earth", "weather": null, "areas": { "note": "Prose." } })
    ));
    assert!(!fits("climate", &json!({ "kind": "climate" })));
}

#[test]
fn the_schemas_in_data_are_current_and_describe_every_field() {
    fn check(schema: &Value) {
        for (name, field) in schema["properties"].as_object().into_iter().flatten() {
            assert!(field["description"].is_string(), "{name} needs a /// comment");
            check(field);
        }
        ["items", "additionalProperties"].iter().filter_map(|key| schema.get(key)).for_each(check);
    }
    for kind in ["world", "climate"] {
        let path = format!("data/{kind}.schema.json");
        let saved: Value = serde_json::from_slice(&fs::read(repository().join(&path)).unwrap()).unwrap();
        assert!(saved == schema(kind), "run: cargo run --package sky-cli -- schema {kind} > {path}");
        check(&saved);
    }
}

#[test]
fn check_lists_every_files_faults_and_the_exit_code_tells_their_kind() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.json");
    fs::write(&path, r#"{ "extends": "earth", "clock": { "startAt": "5:00" } }"#).unwrap();
    let (code, output, errors) = sky(&["check", path.to_str().unwrap(), "missing.json", "mars"]);
    assert_eq!((code, output.as_str(), errors.lines().count()), (1, "mars: ok\n", 2));
    assert!(
        errors.contains(r#"did you mean "startsAt""#) && errors.contains("missing.json: (file): unreadable"),
        "{errors}"
    );
    assert_eq!(sky(&["check", "data/climates/mild.json", "--world", "mars"]).0, 1);
    for arguments in [
        &["check"][..],
        &["forecast", "--area", "nowhere"],
        &["forecast", "--from", "NaN"],
        &["forecast", "--latitude", "91"],
        &[],
    ] {
        assert_eq!(sky(arguments).0, 2, "{arguments:?}");
    }
    assert!(matches!(sky(&["--help"]), (0, help, _) if help.contains("Usage: sky")));
}

#[test]
fn the_forecast_is_the_documented_pick_as_a_table_or_json() {
    let arguments =
        ["forecast", "caravan", "--area", "stormquill_ridge", "--seed", "-7", "--slots", "40", "--from", "900"];
    let slots: Vec<Value> = serde_json::from_str(&sky(&[&arguments[..], &["--json"]].concat()).1).unwrap();
    let table = sky(&arguments).1;
    assert_eq!((slots.len(), &slots[1]["startsAt"], &slots[1]["time"]), (40, &json!(1200.0), &json!("13:00")));
    for ((slot, line), number) in slots.iter().zip(table.lines().skip(1)).zip(1..) {
        // Overcast has 3 of the area's 5 weights, and sorts first.
        let is_overcast = u128::from(sky_core::world::weather::slot_hash(-7, "stormquill_ridge", number)) * 5 < 3 << 64;
        let weather = if is_overcast { "overcast" } else { "rain" };
        assert!(slot["weather"] == weather && line.ends_with(weather), "{slot} {line}");
    }
    assert_eq!(sky(&["forecast", "airless", "--json"]).1, "[]\n");
}

#[test]
fn the_manuals_commands_run() {
    let page = fs::read_to_string(repository().join("docs/command-line.md")).unwrap();
    let commands: Vec<_> = page.lines().filter_map(|line| line.strip_prefix("sky ")?.split('#').next()).collect();
    assert!(commands.len() >= 4);
    for command in commands {
        assert_eq!(sky(&command.split_whitespace().collect::<Vec<_>>()).0, 0, "{command}");
    }
}
