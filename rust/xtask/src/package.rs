//! The zip that users unpack into their project.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::addon::{self, Build};
use crate::godot::{Godot, Run};
use crate::notice;
use crate::project::Project;
use crate::system::{self, repository};

/// `libraries` is a folder of release libraries for any platforms, to use instead of building this one's.
pub fn write(godot: &Godot, libraries: Option<&Path>) -> Result<PathBuf> {
    let path = repository().join("dist/sky_director.zip");
    fs::create_dir_all(repository().join("dist"))?;
    let mut zip = ZipWriter::new(File::create(&path)?);
    let mut add = |name: &str, bytes: &[u8]| -> Result<()> {
        zip.start_file(format!("{}/{}", addon::FOLDER, name.replace('\\', "/")), SimpleFileOptions::default())?;
        Ok(zip.write_all(bytes)?)
    };
    let mut add_folder = |folder: &Path, under: &str| -> Result<()> {
        let files = system::files_below(folder)?;
        ensure!(!files.is_empty(), "{} is empty", folder.display());
        for file in files.iter().filter(|file| !file.starts_with(folder.join("bin"))) {
            add(&format!("{under}{}", file.strip_prefix(folder)?.display()), &fs::read(file)?)?;
        }
        Ok(())
    };

    add_folder(&help(godot)?, "editor/help/")?;
    add_folder(&repository().join(addon::FOLDER), "")?;
    match libraries {
        Some(folder) => add_folder(folder, "bin/")?,
        None => add(&addon::library_path(), &fs::read(addon::compile(Build::Release)?)?)?,
    }
    add("LICENSE.txt", &fs::read(repository().join("LICENSE"))?)?;
    add("THIRD_PARTY_NOTICES.txt", notice::text()?.as_bytes())?;
    zip.finish()?;
    Ok(path)
}

/// Has the debug library, which holds the help, write it out.
fn help(godot: &Godot) -> Result<PathBuf> {
    let (demo, folder) = (Project::demo(godot, Build::Debug)?, system::scratch().join("help"));
    system::empty_folder(&folder)?;
    let mut command = godot.headless(&demo);
    command.arg("--script").arg(repository().join("rust/xtask/src/write_help.gd")).arg("--").arg(&folder);
    Run::start("help", &mut command)?.finish()?;
    Ok(folder)
}
