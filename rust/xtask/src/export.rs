//! Exporting a project as a game, with the real editor.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::godot::{Godot, Profile, Run};
use crate::platform::Platform;
use crate::project::Project;
use crate::system;

/// `preset` is the lines in which it differs from one that exports every resource.
/// Returns the program, or for the web the page, in `folder`.
pub fn export(
    godot: &Godot,
    project: &Project,
    (platform, profile): (Platform, Profile),
    preset: &str,
    folder: &Path,
) -> Result<PathBuf> {
    let (name, file, options) = match platform {
        Platform::Linux => ("Linux", "game", "binary_format/architecture=\"x86_64\""),
        Platform::LinuxArm64 => ("Linux", "game", "binary_format/architecture=\"arm64\""),
        Platform::Windows => ("Windows Desktop", "game.exe", "binary_format/architecture=\"x86_64\""),
        Platform::WindowsArm64 => ("Windows Desktop", "game.exe", "binary_format/architecture=\"arm64\""),
        Platform::Macos => ("macOS", "game.app", "application/bundle_identifier=\"org.example.game\""),
        Platform::Web => ("Web", "index.html", "variant/thread_support=false"),
        Platform::WebThreads => ("Web", "index.html", "variant/thread_support=true"),
        _ => bail!("xtask cannot export for {platform:?}"),
    };
    let template = std::path::absolute(godot.template(platform, profile)?)?;
    let profile = profile.name();
    fs::write(
        project.path().join("export_presets.cfg"),
        format!(
            "[preset.0]\nname=\"game\"\nplatform=\"{name}\"\nrunnable=false\n\
             export_filter=\"all_resources\"\ninclude_filter=\"\"\nexclude_filter=\"\"\n{preset}\n\n\
             [preset.0.options]\ncustom_template/{profile}={template:?}\n{options}\n"
        ),
    )?;
    if platform == Platform::Macos {
        // Godot exports for Apple's own processors only with this on.
        let mut settings = fs::OpenOptions::new().append(true).open(project.path().join("project.godot"))?;
        writeln!(settings, "\n[rendering]\n\ntextures/vram_compression/import_etc2_astc=true")?;
    }
    system::empty_folder(folder)?;
    let game = folder.join(file);
    Run::start(
        &format!("export {name}"),
        godot.headless(project).args([&format!("--export-{profile}"), "game"]).arg(&game),
    )?
    .finish()?;
    match platform {
        Platform::Macos => Ok(system::files_below(&game.join("Contents/MacOS"))?.remove(0)),
        _ => Ok(game),
    }
}
