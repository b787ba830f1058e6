//! The install suite: a new user's way from the zip, through the editor, to an exported game.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::json;

use crate::export::export;
use crate::godot::{Godot, Profile, RENDERERS, count_passes};
use crate::package;
use crate::platform::Platform;
use crate::project::{Project, TEST_PLUGIN};
use crate::system::{self, repository};

const SETTINGS: &str = r#"[application]

config/name="Journey"
run/main_scene="res://main.tscn"

[audio]

driver/driver="Dummy"

[display]

window/size/viewport_width=320
window/size/viewport_height=180
window/vsync/vsync_mode=0

[physics]

3d/physics_engine="Jolt Physics"

[rendering]

renderer/rendering_method="gl_compatibility"
"#;

const SCENE: &str = r#"[gd_scene format=3]

[ext_resource type="Script" path="res://game.gd" id="game"]

[node name="Game" type="Node3D"]
script = ExtResource("game")

[node name="Camera3D" type="Camera3D" parent="."]
"#;

/// The arguments with which the game tests itself.
pub const CHECK: [&str; 4] = ["--quit-after", "600", "--", "--check"];

/// Each export's name and settings, and the renderers that it is run on.
const EXPORTS: [(&str, &str, &[&str]); 3] = [
    ("all", "", &RENDERERS),
    ("selection", "export_filter=\"scenes\"\nexport_files=PackedStringArray(\"res://main.tscn\")", &[RENDERERS[2]]),
    ("server", "dedicated_server=true\nexport_filter=\"customized\"\ncustomized_files={\"res://\": \"strip\"}", &[]),
];

/// An empty project with the zip in it, and a scene with a camera and these `nodes`.
fn new_project(name: &str, zip: &Path, settings: &str, nodes: &str) -> Result<Project> {
    let project = Project::empty(name, &format!("{SETTINGS}\n{settings}"))?;
    project.unpack(zip)?;
    fs::write(project.path().join("main.tscn"), format!("{SCENE}{nodes}"))?;
    fs::copy(repository().join("tests/install/game.gd"), project.path().join("game.gd"))?;
    Ok(project)
}

/// The project as the journey through the editor leaves it, to export for another platform.
pub fn finished_project(zip: &Path, platform: Platform) -> Result<Project> {
    let director =
        "\n[node name=\"SkyDirector\" type=\"SkyDirector\" parent=\".\"]\nworld_file = \"res://world.json\"\n";
    // With threads, a browser's own audio driver logs an error at exit if another was used.
    let settings = if platform == Platform::WebThreads { "[audio]\n\ndriver/driver=\"AudioWorklet\"" } else { "" };
    let project = new_project("port install", zip, settings, director)?;
    let world = json!({ "extends": "caravan", "look": { "phases": { "dusk": { "color": "#c040ff" } } } });
    fs::write(project.path().join("world.json"), world.to_string())?;
    Ok(project)
}

pub fn run(godot: &Godot) -> Result<u32> {
    let host = Platform::host()?;
    let project = new_project("install", &package::zip_for(godot, host)?, TEST_PLUGIN, "")?;
    for file in
        ["case.gd", "suite.gd", "editor/case.gd", "editor/plugin.gd", "editor/plugin.cfg", "install/journey_test.gd"]
    {
        system::copy_file(&repository().join("tests").join(file), &project.path().join("tests").join(file))?;
    }
    let mut passed = count_passes("install", godot.editor(&project)?.args(["--", "--run-tests", "install"]))?;

    let settings = fs::read_to_string(project.path().join("project.godot"))?;
    ensure!(!settings.contains("sky"), "the addon wrote to project.godot:\n{settings}");
    for (name, preset, renderers) in EXPORTS {
        let preset = format!("{preset}\nexclude_filter=\"tests/*\"");
        let game =
            export(godot, &project, (host, Profile::Release), &preset, &system::scratch().join("exports").join(name))?;
        // A dedicated server needs no option to go without a display.
        for renderer in renderers.iter().map(Some).chain(renderers.is_empty().then_some(None)) {
            let mut command = godot.exported(Command::new(&game))?;
            command.args(renderer.into_iter().flat_map(|renderer| ["--rendering-method", renderer]));
            passed += count_passes(&format!("{name} {}", renderer.unwrap_or(&"headless")), command.args(CHECK))?;
        }
    }
    Ok(passed)
}
