//! The worlds in `data/worlds`, embedded.

#![warn(missing_docs)]

macro_rules! shipped {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../../data/worlds/", $name, ".json")))),*] };
}

/// Each one's name and text, as `World::load` takes them for `extends`. The first is the built-in world.
pub const SHIPPED: &[(&str, &str)] = shipped!("earth", "caravan", "city", "mars", "airless", "two_moons");

/// The JSON text of the world with this name, in any case.
pub fn shipped(name: &str) -> Option<&'static str> {
    SHIPPED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, text)| text)
}
