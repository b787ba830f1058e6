//! The shipped worlds, and users' files, which are read through Godot so that exports work.

use std::sync::{Arc, LazyLock};

use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::global::{Error, error_string};
use godot::prelude::*;
use sky_core::World;
use sky_core::stars::{self, Star};
use sky_core::world::{MAX_FILE_BYTES, Problem, Shipped};

macro_rules! shipped {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../../data/worlds/", $name, ".json")))),*]
    };
}

/// The first is the built-in world.
const SHIPPED: Shipped = shipped!("earth", "caravan", "mars", "airless", "two_moons");

pub fn built_in_world() -> Arc<World> {
    static BUILT_IN: LazyLock<Arc<World>> = LazyLock::new(|| {
        let (name, text) = SHIPPED[0];
        Arc::new(World::load(name, text.as_bytes(), SHIPPED).expect("the tests load every shipped world"))
    });
    BUILT_IN.clone()
}

/// An empty path is the built-in world.
pub fn load_world(path: &GString) -> Result<Arc<World>, Vec<Problem>> {
    if path.is_empty() {
        return Ok(built_in_world());
    }
    let bytes = read(path)?;
    World::load(&shown_path(path), bytes.as_slice(), SHIPPED).map(Arc::new)
}

/// An empty path is no catalogue.
pub fn load_stars(path: &GString) -> Result<Option<Arc<[Star]>>, Vec<Problem>> {
    if path.is_empty() {
        return Ok(None);
    }
    stars::read_catalogue(&shown_path(path), read(path)?.as_slice()).map(|stars| Some(stars.into()))
}

/// The inspector stores a chosen file as `uid://…`, which tells a reader nothing.
pub fn shown_path(path: &GString) -> String {
    let uids = godot::classes::ResourceUid::singleton();
    let id = uids.text_to_id(path);
    if uids.has_id(id) { uids.get_id_path(id).to_string() } else { path.to_string() }
}

/// Reads one byte past the size limit at most, which is enough for the loader to refuse the file.
pub fn read(path: &GString) -> Result<PackedByteArray, Vec<Problem>> {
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
