//! The install suite: a new user's way from the zip, through the editor, to an exported game.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::export::export;
use crate::godot::{Godot, Profile, RENDERERS, count_passes};
use crate::package;
use crate::platform::Platform;
use crate::project::{Project, TEST_PLUGIN};
use crate::system::{self, repository};

/// Godot exports for Apple's own processors only with ETC2 on.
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
textures/vram_compression/import_etc2_astc=true
"#;

const SCENE: &str = r#"[gd_scene format=3]

[ext_resource type="Script" path="res://game.gd" id="game"]

[node name="Game" type="Node3D"]
script = ExtResource("game")

[node name="Camera3D" type="Camera3D" parent="."]
"#;

/// Each export's name and settings, and the renderers that it is run on.
const EXPORTS: [(&str, &str, &[&str]); 3] = [
    ("all", "export_filter=\"all_resources\"", &RENDERERS),
    ("selection", "export_filter=\"scenes\"\nexport_files=PackedStringArray(\"res://main.tscn\")", &[RENDERERS[2]]),
    ("server", "dedicated_server=true\nexport_filter=\"customized\"\ncustomized_files={\"res://\": \"strip\"}", &[]),
];

pub fn run(godot: &Godot) -> Result<u32> {
    let host = Platform::host()?;
    let project = Project::empty("install", &format!("{SETTINGS}\n{TEST_PLUGIN}"))?;
    project.unpack(&package::zip_for(godot, host)?)?;
    fs::write(project.path().join("main.tscn"), SCENE)?;
    fs::copy(repository().join("tests/install/game.gd"), project.path().join("game.gd"))?;
    for file in
        ["case.gd", "suite.gd", "editor/case.gd", "editor/plugin.gd", "editor/plugin.cfg", "install/journey_test.gd"]
    {
        system::copy_file(&repository().join("tests").join(file), &project.path().join("tests").join(file))?;
    }
    let mut passed = count_passes("install", godot.editor(&project)?.args(["--", "--run-tests", "install"]))?;

    let settings = fs::read_to_string(project.path().join("project.godot"))?;
    ensure!(!settings.contains("sky"), "the addon wrote to project.godot:\n{settings}");
    for (name, preset, renderers) in EXPORTS {
        let preset = format!("{preset}\ninclude_filter=\"\"\nexclude_filter=\"tests/*\"");
        let game =
            export(godot, &project, (host, Profile::Release), &preset, &system::scratch().join("exports").join(name))?;
        // A dedicated server needs no option to go without a display.
        for renderer in renderers.iter().map(Some).chain(renderers.is_empty().then_some(None)) {
            let mut command = godot.exported(Command::new(&game))?;
            command.args(renderer.into_iter().flat_map(|renderer| ["--rendering-method", renderer]));
            passed += count_passes(
                &format!("{name} {}", renderer.unwrap_or(&"headless")),
                command.args(["--quit-after", "600", "--", "--check"]),
            )?;
        }
    }
    Ok(passed)
}
