//! The install suite: a new user's way from the zip, through the editor, to an exported game.

use std::fs::{self, File};

use anyhow::{Result, ensure};

use crate::godot::{Godot, RENDERERS, Run, count_passes};
use crate::package;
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

/// Each export's name and settings, and the renderers that it is run on.
const EXPORTS: [(&str, &str, &[&str]); 3] = [
    ("all", "export_filter=\"all_resources\"", &RENDERERS),
    ("selection", "export_filter=\"scenes\"\nexport_files=PackedStringArray(\"res://main.tscn\")", &[RENDERERS[2]]),
    ("server", "dedicated_server=true\nexport_filter=\"customized\"\ncustomized_files={\"res://\": \"strip\"}", &[]),
];

pub fn run(godot: &Godot) -> Result<u32> {
    ensure!(cfg!(target_os = "linux"), "the install suite exports for Linux, and runs only there");
    let zip = system::scratch().join("sky_director.zip");
    package::write(godot, &package::host_library(godot)?, &zip)?;
    let project = Project::empty("install", &format!("{SETTINGS}\n{TEST_PLUGIN}"))?;
    zip::ZipArchive::new(File::open(zip)?)?.extract(project.path())?;
    fs::write(project.path().join("main.tscn"), SCENE)?;
    fs::copy(repository().join("tests/install/game.gd"), project.path().join("game.gd"))?;
    for file in
        ["case.gd", "suite.gd", "editor/case.gd", "editor/plugin.gd", "editor/plugin.cfg", "install/journey_test.gd"]
    {
        let copy = project.path().join("tests").join(file);
        fs::create_dir_all(copy.with_file_name(""))?;
        fs::copy(repository().join("tests").join(file), copy)?;
    }
    let mut passed = count_passes("install", godot.editor(&project)?.args(["--", "--run-tests", "install"]))?;

    let settings = fs::read_to_string(project.path().join("project.godot"))?;
    ensure!(!settings.contains("sky"), "the addon wrote to project.godot:\n{settings}");
    let template = godot.template()?.display().to_string();
    let presets = EXPORTS.iter().enumerate().map(|(index, (name, mode, _))| {
        format!(
            "[preset.{index}]\nname=\"{name}\"\nplatform=\"Linux\"\nrunnable=false\n{mode}\ninclude_filter=\"\"\nexclude_filter=\"tests/*\"\n\n\
             [preset.{index}.options]\ncustom_template/release={template:?}\nbinary_format/architecture=\"{}\"\n\n",
            std::env::consts::ARCH.replace("aarch64", "arm64"),
        )
    });
    fs::write(project.path().join("export_presets.cfg"), presets.collect::<String>())?;
    for (name, _, renderers) in EXPORTS {
        let game = system::scratch().join("exports").join(name).join("game");
        system::empty_folder(&game.with_file_name(""))?;
        Run::start(&format!("export {name}"), godot.headless(&project).args(["--export-release", name]).arg(&game))?
            .finish()?;
        // A dedicated server needs no option to go without a display.
        for renderer in renderers.iter().map(Some).chain(renderers.is_empty().then_some(None)) {
            let mut command = godot.exported(&game)?;
            command.args(renderer.into_iter().flat_map(|renderer| ["--rendering-method", renderer]));
            passed += count_passes(
                &format!("{name} {}", renderer.unwrap_or(&"headless")),
                command.args(["--quit-after", "600", "--", "--check"]),
            )?;
        }
    }
    Ok(passed)
}
