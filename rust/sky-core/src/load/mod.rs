//! From the bytes of files to a [`World`], or to a list of what is wrong with them.

#[cfg(feature = "document")]
pub mod document;
mod file;
mod inheritance;
mod patch;
pub(crate) mod reader;
mod resolve;
#[cfg(feature = "schema")]
pub mod schema;
#[cfg(feature = "display")]
pub mod star_catalogue;
pub(crate) mod strict;

pub use reader::{MAX_FILE_BYTES, is_climate};

use crate::base::problem::{Problem, Problems};
use crate::world::World;

/// The worlds that a file may name in `extends`: each one's name and text. The `sky-worlds` crate has those that ship
/// with the addon, as `SHIPPED`.
pub type Shipped<'a> = &'a [(&'a str, &'a str)];

/// A climate file, for the whole world or for one area.
#[derive(Clone, Copy, Debug)]
pub struct ClimateSource<'a> {
    /// Empty for the whole world.
    pub area: &'a str,
    /// Only for the messages.
    pub file_name: &'a str,
    /// The file's content: JSON in UTF-8, or in UTF-16 with a byte-order mark.
    pub bytes: &'a [u8],
}

impl World {
    /// Reads a world file, or lists what is wrong with it. `file_name` is only for the messages.
    pub fn load(file_name: &str, bytes: &[u8], shipped: Shipped) -> Result<Self, Vec<Problem>> {
        Self::load_with_climates(file_name, bytes, shipped, &[])
    }

    /// Like [`World::load`], with climate files. Each replaces the climate that the world file gives its area.
    pub fn load_with_climates(
        file_name: &str,
        bytes: &[u8],
        shipped: Shipped,
        climates: &[ClimateSource],
    ) -> Result<Self, Vec<Problem>> {
        let mut problems = Problems::new(file_name);
        let world = reader::read_world(bytes, shipped, &mut problems).and_then(|file| {
            let rules = resolve::rules::resolve(&file, climates, &mut problems)?;
            let look = resolve::look::resolve(&file, &rules, &mut problems);
            Some(Self::new(rules, look))
        });
        problems.into_result(world)
    }
}
