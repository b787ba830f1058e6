//! The shipped worlds, and users' files, which are read through Godot so that exports work.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::global::{Error, error_string};
use godot::prelude::*;
use sky_core::World;
use sky_core::stars::{self, Star};
use sky_core::world::{ClimateSource, MAX_FILE_BYTES, Problem, Shipped};

macro_rules! shipped {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../../data/worlds/", $name, ".json")))),*]
    };
}

/// The first is the built-in world.
const SHIPPED: Shipped = shipped!("earth", "caravan", "city", "mars", "airless", "two_moons");

/// Directors share each shipped world, so that its atmosphere is worked out once.
fn shipped_world(index: usize) -> Arc<World> {
    static LOADED: [OnceLock<Arc<World>>; SHIPPED.len()] = [const { OnceLock::new() }; SHIPPED.len()];
    let (name, text) = SHIPPED[index];
    LOADED[index]
        .get_or_init(|| {
            Arc::new(World::load(name, text.as_bytes(), SHIPPED).expect("the tests load every shipped world"))
        })
        .clone()
}

pub fn built_in_world() -> Arc<World> {
    shipped_world(0)
}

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
    File::read(path)?.map(|file| stars::read_catalogue(&file.name, file.bytes.as_slice()).map(Arc::from)).transpose()
}

/// The inspector stores a chosen file as `uid://…`, which tells a reader nothing.
fn shown_path(path: &GString) -> String {
    let uids = godot::classes::ResourceUid::singleton();
    let id = uids.text_to_id(path);
    if uids.has_id(id) { uids.get_id_path(id).to_string() } else { path.to_string() }
}

/// Reads one byte past the size limit at most, which is enough for the loader to refuse the file.
fn read(path: &GString) -> Result<PackedByteArray, Vec<Problem>> {
    let path = shown_path(path);
    let Some(mut file) = FileAccess::open(&path, ModeFlags::READ) else {
        let cause = match FileAccess::get_open_error() {
            Error::ERR_FILE_NOT_FOUND => "there is no such file; give a path such as res://world.json".to_owned(),
            error => format!("it cannot be opened ({})", error_string(error.ord().into())),
        };
        return Err(vec![Problem::unreadable(&path, cause)]);
    };
    let length = file.get_length().min(MAX_FILE_BYTES as u64 + 1);
    Ok(file.get_buffer(length as i64))
}

pub fn lines(problems: &[Problem]) -> PackedStringArray {
    problems.iter().map(|problem| GString::from(&problem.to_string())).collect()
}
