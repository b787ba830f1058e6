//! Files, standard input and shipped worlds.

use std::io::{self, Read};
use std::path::Path;

use sky_core::World;
use sky_core::base::problem::Problem;
use sky_core::load::{ClimateSource, MAX_FILE_BYTES};
use sky_worlds::{SHIPPED, shipped};

pub struct File {
    name: String,
    pub bytes: Vec<u8>,
}

impl File {
    /// Reads one byte past the size limit at most, which is enough for the loader to refuse the file.
    pub fn read(path: &Path) -> Result<Self, Vec<Problem>> {
        let (name, mut bytes) = (path.display().to_string(), Vec::new());
        let source: io::Result<Box<dyn Read>> = match shipped(&name).filter(|_| !path.is_file()) {
            Some(text) => Ok(Box::new(text.as_bytes())),
            None if name == "-" => Ok(Box::new(io::stdin())),
            None => std::fs::File::open(path).map(|file| Box::new(file) as _),
        };
        let read = source.and_then(|source| source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
        read.map_err(|error| vec![Problem::unreadable(&name, error)])?;
        Ok(Self { name, bytes })
    }

    pub fn load(&self, climate: Option<&Self>) -> Result<World, Vec<Problem>> {
        let climate = climate.map(|file| ClimateSource { area: "", file_name: &file.name, bytes: &file.bytes });
        World::load_with_climates(&self.name, &self.bytes, SHIPPED, climate.as_slice())
    }
}
