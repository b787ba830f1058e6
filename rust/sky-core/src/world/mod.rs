//! A world file, checked and with its ids resolved. A [`World`] is valid by construction.

mod climate;
mod file;
pub(crate) mod patch;
pub(crate) mod problem;
pub(crate) mod reader;
mod resolve_look;
mod resolve_planet;
mod resolve_review;
mod resolve_rules;
mod resolve_weather;
mod resolve_year;
mod rules;
#[cfg(feature = "schema")]
pub mod schema;
pub(crate) mod strict;

pub use problem::{Code, Problem};
pub use reader::{MAX_FILE_BYTES, is_climate};
pub use rules::Rules;

use crate::look::Look;
use crate::net::Fingerprint;

/// The worlds that a file may extend: each one's name and text.
pub type Shipped<'a> = &'a [(&'a str, &'a str)];

/// A climate file, for the whole world or for one area.
#[derive(Clone, Copy, Debug)]
pub struct ClimateSource<'a> {
    /// Empty for the whole world.
    pub area: &'a str,
    pub file_name: &'a str,
    pub bytes: &'a [u8],
}

#[derive(Debug)]
pub struct World {
    pub rules: Rules,
    pub look: Look,
    fingerprint: Fingerprint,
}

impl World {
    /// Reads a world file, or lists what is wrong with it. `file_name` is only for the messages.
    pub fn load(file_name: &str, bytes: &[u8], shipped: Shipped) -> Result<Self, Vec<Problem>> {
        Self::load_with_climates(file_name, bytes, shipped, &[])
    }

    pub fn load_with_climates(
        file_name: &str,
        bytes: &[u8],
        shipped: Shipped,
        climates: &[ClimateSource],
    ) -> Result<Self, Vec<Problem>> {
        let mut problems = problem::Problems::new(file_name);
        let world = reader::read_world(bytes, shipped, &mut problems).and_then(|file| {
            let rules = resolve_rules::resolve(&file, climates, &mut problems)?;
            let look = resolve_look::resolve(&file, &rules, &mut problems);
            Some(Self { fingerprint: Fingerprint::of(&rules), rules, look })
        });
        problems.or(world)
    }

    /// Equal for worlds whose rules mean the same.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }
}
