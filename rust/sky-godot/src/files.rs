//! Users' files, which are read through Godot so that exports work.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::{fs, io};

use godot::classes::file_access::ModeFlags;
use godot::classes::{FileAccess, ProjectSettings, Time};
use godot::global::{Error, error_string};
use godot::prelude::*;
use sky_core::World;
use sky_core::base::problem::{Code, Problem};
use sky_core::load::ClimateSource;
use sky_core::load::star_catalogue;
use sky_core::model::stars::Star;
use sky_worlds::SHIPPED;

use crate::engine::lock::Lock;
use crate::engine::shipped::shipped_world;

#[derive(Clone)]
struct File {
    name: String,
    bytes: PackedByteArray,
}

impl File {
    /// An empty path is no file.
    fn read(path: &GString) -> Result<Option<Self>, Vec<Problem>> {
        (!path.is_empty()).then(|| Ok(Self { name: shown_path(path), bytes: read(path)? })).transpose()
    }
}

/// The files that a world is made from, as they were when they were read.
#[derive(Clone, Default)]
pub struct Sources {
    /// `None` is the built-in world.
    world: Option<File>,
    /// By area, with `""` for the whole world.
    climates: BTreeMap<String, File>,
}

impl Sources {
    pub fn with_world(&self, path: &GString) -> Result<Self, Vec<Problem>> {
        Ok(Self { world: File::read(path)?, ..self.clone() })
    }

    pub fn with_climate(&self, path: &GString, area: &str) -> Result<Self, Vec<Problem>> {
        let mut sources = self.clone();
        sources.climates.remove(&area.to_lowercase());
        sources.climates.extend(File::read(path)?.map(|file| (area.to_lowercase(), file)));
        Ok(sources)
    }

    /// Each area's own climate file, by the area's id.
    pub fn area_climates(&self) -> impl Iterator<Item = (&str, &str)> {
        let of_areas = self.climates.iter().filter(|(area, _)| !area.is_empty());
        of_areas.map(|(area, file)| (area.as_str(), file.name.as_str()))
    }

    pub fn world(&self) -> Result<Arc<World>, Vec<Problem>> {
        let built_in = (SHIPPED[0].0, SHIPPED[0].1.as_bytes());
        let (name, bytes) = self.world.as_ref().map_or(built_in, |file| (&file.name, file.bytes.as_slice()));
        if let Some(index) =
            SHIPPED.iter().position(|(_, text)| text.as_bytes() == bytes).filter(|_| self.climates.is_empty())
        {
            return Ok(shipped_world(index));
        }
        let climates = self.climates.iter().map(|(area, file)| ClimateSource {
            area,
            file_name: &file.name,
            bytes: file.bytes.as_slice(),
        });
        World::load_with_climates(name, bytes, SHIPPED, &climates.collect::<Vec<_>>()).map(Arc::new)
    }
}

/// An empty path is no catalogue.
pub fn load_stars(path: &GString) -> Result<Option<Arc<[Star]>>, Vec<Problem>> {
    File::read(path)?
        .map(|file| star_catalogue::read_catalogue(&file.name, file.bytes.as_slice()).map(Arc::from))
        .transpose()
}

/// The inspector stores a chosen file as `uid://…`, which tells a reader nothing.
pub fn shown_path(path: &GString) -> String {
    let uids = godot::classes::ResourceUid::singleton();
    let id = uids.text_to_id(path);
    if uids.has_id(id) { uids.get_id_path(id).to_string() } else { path.to_string() }
}

/// Worlds with unsaved edits, by path. Only the editor has any.
static DRAFTS: Lock<BTreeMap<String, Vec<u8>>> = Lock::new(BTreeMap::new());

pub fn set_draft(path: &GString, bytes: Option<&[u8]>) {
    let path = shown_path(path);
    _ = match bytes {
        Some(bytes) => DRAFTS.lock().insert(path, bytes.to_vec()),
        None => DRAFTS.lock().remove(&path),
    };
}

fn read(path: &GString) -> Result<PackedByteArray, Vec<Problem>> {
    let draft = DRAFTS.lock().get(&shown_path(path)).map(|bytes| PackedByteArray::from(bytes.as_slice()));
    draft.map_or_else(|| read_saved(path), Ok)
}

/// Tells when a file has changed, or its draft.
#[derive(Default)]
pub struct Watch {
    /// `None` until the first look. Inside, `None` is a file that cannot be read.
    seen: Option<Option<PackedByteArray>>,
    /// Its time and size, once they are old enough to be trusted: times count whole seconds.
    stamp: Option<(u64, i64)>,
}

impl Watch {
    pub fn new(path: &GString) -> Self {
        let mut watch = Self::default();
        watch.has_changed(path);
        watch
    }

    pub fn has_changed(&mut self, path: &GString) -> bool {
        let shown = shown_path(path);
        let stamp = FileAccess::file_exists(&shown)
            .then(|| (FileAccess::get_modified_time(&shown), FileAccess::get_size(&shown)));
        let stamp = stamp.filter(|&(time, _)| {
            !DRAFTS.lock().contains_key(&shown) && Time::singleton().get_unix_time_from_system() > time as f64 + 2.0
        });
        if self.stamp == stamp && stamp.is_some() {
            return false;
        }
        self.stamp = stamp;
        let bytes = read(path).ok();
        self.seen.replace(bytes.clone()).is_some_and(|seen| seen != bytes)
    }
}

/// Writes beside the file and renames, so that a crash leaves the old file or the new one, and never half of one.
/// A link is written through, the file keeps its permissions, and a read-only one is refused.
pub fn replace(path: &GString, bytes: &[u8]) -> Result<(), String> {
    let on_disk = ProjectSettings::singleton().globalize_path(path).to_string();
    replace_on_disk(&on_disk, bytes).map_err(|error| format!("{path}: it cannot be written ({error})"))
}

/// Not through Godot, whose rename on Windows deletes the old file first.
fn replace_on_disk(path: &str, bytes: &[u8]) -> io::Result<()> {
    let target = fs::canonicalize(path)?;
    let permissions = fs::metadata(&target)?.permissions();
    if permissions.readonly() {
        return Err(io::Error::other("it is read-only; make it writable, and save again"));
    }
    let mut staged = tempfile::NamedTempFile::new_in(target.with_file_name(""))?;
    io::Write::write_all(&mut staged, bytes)?;
    staged.as_file().set_permissions(permissions)?;
    staged.as_file().sync_all()?;
    staged.persist(target)?;
    Ok(())
}

/// Reads one byte past the largest size limit at most, which is enough for the loader to refuse the file.
pub fn read_saved(path: &GString) -> Result<PackedByteArray, Vec<Problem>> {
    let path = shown_path(path);
    let Some(mut file) = FileAccess::open(&path, ModeFlags::READ) else {
        let cause = match FileAccess::get_open_error() {
            Error::ERR_FILE_NOT_FOUND => "there is no such file; give a path such as res://world.json".to_owned(),
            error => format!("it cannot be opened ({})", error_string(error.ord().into())),
        };
        return Err(vec![Problem::unreadable(&path, cause)]);
    };
    let length = file.get_length().min(star_catalogue::MAX_CATALOGUE_BYTES as u64 + 1);
    Ok(file.get_buffer(length as i64))
}

/// Whether all that is wrong with a world is that it names seasons which it lacks, and which a climate may have.
pub fn needs_only_a_climate(problems: &[Problem]) -> bool {
    let is_season = |it: &Problem| {
        it.code == Code::MissingReference && it.path.strip_prefix("seasons.").is_some_and(|id| !id.contains('.'))
    };
    !problems.is_empty() && problems.iter().all(is_season)
}

pub fn lines<'a>(problems: impl IntoIterator<Item = &'a Problem>) -> PackedStringArray {
    problems.into_iter().map(|problem| GString::from(&problem.to_string())).collect()
}
