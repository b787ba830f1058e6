//! The zip that users unpack into their project.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::addon::{self, Build};
use crate::godot::{Godot, Run};
use crate::platform::Platform;
use crate::project::Project;
use crate::system::{self, repository};
use crate::{cross, notice};

const MANIFEST: &str = "sky_director.gdextension";

#[derive(clap::Args)]
pub struct Options {
    /// Builds the libraries for Windows, macOS, Linux and the web, instead of just this machine's
    #[arg(long)]
    all: bool,
    /// A folder of libraries from `cargo xtask library` to put in, instead of just this machine's
    #[arg(long)]
    libraries: Option<PathBuf>,
}

/// Each library's file, by its name in the addon.
type Libraries = BTreeMap<&'static str, PathBuf>;

pub fn run(options: &Options) -> Result<()> {
    let mut libraries = options.libraries.as_deref().map(libraries_in).transpose()?.unwrap_or_default();
    let platforms = if options.all { &Platform::CROSS_BUILT[..] } else { &[] };
    cross::check_tools(platforms)?;
    let godot = Godot::get()?;
    for &platform in platforms {
        libraries.insert(platform.library_name(), cross::build(platform, godot.precision())?);
    }
    if libraries.is_empty() {
        libraries = host_library(&godot)?;
    }
    let zip = repository().join("dist/sky_director.zip");
    write(&godot, &libraries, &zip)?;
    println!("Wrote {}", zip.display());
    Ok(())
}

fn host_library(godot: &Godot) -> Result<Libraries> {
    Ok([(Platform::host()?.library_name(), addon::compile(Build::Release, godot.precision())?)].into())
}

/// A zip to try on `platform`: the one that `SKY_ZIP` names, or a new one with its library and this machine's.
pub fn zip_for(godot: &Godot, platform: Platform) -> Result<PathBuf> {
    if let Some(named) = std::env::var_os("SKY_ZIP") {
        return Ok(named.into());
    }
    let mut libraries = Libraries::new();
    if platform != Platform::host()? {
        cross::check_tools(&[platform])?;
        libraries.insert(platform.library_name(), cross::build(platform, godot.precision())?);
    }
    libraries.extend(host_library(godot)?);
    let zip = system::scratch().join("sky_director.zip");
    write(godot, &libraries, &zip)?;
    Ok(zip)
}

fn libraries_in(folder: &Path) -> Result<Libraries> {
    let files = system::files_below(folder)?;
    ensure!(!files.is_empty(), "{} is empty", folder.display());
    let named = |file: PathBuf| {
        let name = Platform::value_variants().iter().map(|it| it.library_name()).find(|name| file.ends_with(name));
        Ok((name.with_context(|| format!("{} is not a library that {MANIFEST} names", file.display()))?, file))
    };
    files.into_iter().map(named).collect()
}

fn write(godot: &Godot, libraries: &Libraries, path: &Path) -> Result<()> {
    let (addon, help) = (repository().join(addon::FOLDER), help(godot)?);
    let mut files = BTreeMap::new();
    for (folder, under) in [(&help, "editor/help/"), (&addon, "")] {
        for file in system::files_below(folder)?.iter().filter(|file| !file.starts_with(addon.join("bin"))) {
            let name = format!("{under}{}", file.strip_prefix(folder)?.display());
            files.insert(name.replace('\\', "/"), fs::read(file)?);
        }
    }
    for (name, file) in libraries {
        files.insert(format!("bin/{name}"), fs::read(file)?);
    }
    files.insert(MANIFEST.to_owned(), listing_only(libraries, &fs::read_to_string(addon.join(MANIFEST))?).into());
    files.insert("LICENSE.txt".to_owned(), fs::read(repository().join("LICENSE"))?);
    files.insert("THIRD_PARTY_NOTICES.txt".to_owned(), notice::text()?.into());

    fs::create_dir_all(path.with_file_name(""))?;
    let mut zip = ZipWriter::new(File::create(path)?);
    for (name, bytes) in files {
        zip.start_file(format!("{}/{name}", addon::FOLDER), SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    zip.finish()?;
    Ok(())
}

/// Godot warns of a platform that has no library, but fails without a reason if a listed one is missing.
fn listing_only(libraries: &Libraries, manifest: &str) -> String {
    let is_kept = |line: &&str| {
        line.split_once("\"bin/").is_none_or(|(_, name)| libraries.contains_key(name.trim_end().trim_end_matches('"')))
    };
    manifest.split_inclusive('\n').filter(is_kept).collect()
}

/// Has the debug library, which holds the help, write it out.
fn help(godot: &Godot) -> Result<PathBuf> {
    let (demo, folder) = (Project::demo(godot, Build::Debug)?, system::scratch().join("help"));
    system::empty_folder(&folder)?;
    let mut command = godot.headless(&demo);
    command.arg("--script").arg(repository().join("rust/xtask/src/write_help.gd")).arg("--").arg(&folder);
    Run::start("help", &mut command)?.finish()?;
    ensure!(!system::files_below(&folder)?.is_empty(), "the library wrote no help");
    Ok(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_zip_lists_its_own_libraries_and_no_others() {
        let manifest = fs::read_to_string(repository().join(addon::FOLDER).join(MANIFEST)).unwrap();
        for name in Platform::value_variants().iter().map(|platform| platform.library_name()) {
            let listing = listing_only(&[(name, PathBuf::new())].into(), &manifest);
            let listed: Vec<_> = listing.lines().filter(|line| line.contains("bin/")).collect();
            assert!(matches!(listed[..], [line] if line.ends_with(&format!("\"bin/{name}\""))), "{listed:?}");
            assert!(listing.contains("entry_symbol") && listing.contains("SkyDirector.svg"));
        }
    }

    #[test]
    fn a_library_under_another_name_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("libsky_director.so"), "").unwrap();
        let error = libraries_in(folder.path()).unwrap_err().to_string();
        assert!(error.contains("libsky_director.so is not a library"), "{error}");
    }
}
