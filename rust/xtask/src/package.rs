//! The zip that users unpack into their project.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::addon::{self, Build};
use crate::notice;
use crate::system::{self, repository};

pub fn write() -> Result<PathBuf> {
    let library = addon::compile(Build::Release)?;
    addon::link_data()?;
    let path = repository().join("dist/sky_director.zip");
    fs::create_dir_all(repository().join("dist"))?;
    let mut zip = ZipWriter::new(File::create(&path)?);
    let mut add = |name: &str, bytes: &[u8]| -> Result<()> {
        zip.start_file(format!("{}/{}", addon::FOLDER, name.replace('\\', "/")), SimpleFileOptions::default())?;
        Ok(zip.write_all(bytes)?)
    };

    let folder = repository().join(addon::FOLDER);
    for file in system::files_below(&folder)?.iter().filter(|file| !file.starts_with(folder.join("bin"))) {
        add(&file.strip_prefix(&folder)?.to_string_lossy(), &fs::read(file)?)?;
    }
    add(&addon::library_path(), &fs::read(library)?)?;
    add("LICENSE.txt", &fs::read(repository().join("LICENSE"))?)?;
    add("THIRD_PARTY_NOTICES.txt", notice::text()?.as_bytes())?;
    zip.finish()?;
    Ok(path)
}
