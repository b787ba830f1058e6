//! What a stage is set up for.

use std::sync::Arc;

use godot::prelude::*;
use sky_core::World;
use sky_core::model::stars::Star;
use sky_core::world::look::Quality;

use crate::registry::Space;

pub const MOST_WEATHER_VIEWS: usize = 4;
/// With those that show no weather.
pub const MOST_VIEWS: usize = 8;
/// Layers 1 to 19.
const USUAL_SHELTER_LAYERS: u32 = (1 << 19) - 1;

/// Which drivers are on.
#[derive(Clone, Copy, PartialEq)]
pub struct Switches {
    pub light: bool,
    pub sky: bool,
    pub fog: bool,
    pub ambient: bool,
    pub particles: bool,
    pub sound: bool,
    pub exposure: bool,
}

/// The director's properties that a stage must be set again for.
#[derive(Clone, Copy, PartialEq)]
pub struct StageSettings {
    pub quality: Quality,
    pub reduce_flashing: bool,
    pub switches: Switches,
    pub key_light: Option<InstanceId>,
    pub world_environment: Option<InstanceId>,
    pub shelter_layers: u32,
}

impl Default for StageSettings {
    fn default() -> Self {
        Self {
            quality: Quality::High,
            reduce_flashing: false,
            switches: Switches {
                light: true,
                sky: true,
                fog: true,
                ambient: true,
                particles: true,
                sound: true,
                exposure: true,
            },
            key_light: None,
            world_environment: None,
            shelter_layers: USUAL_SHELTER_LAYERS,
        }
    }
}

pub struct Plan {
    pub settings: StageSettings,
    pub world: Arc<World>,
    /// The game's own catalogue.
    pub stars: Option<Arc<[Star]>>,
    /// For each view. There is always a first, and those that do come before the others that do not.
    pub views_show_weather: Vec<bool>,
    /// The space in which this is the first director, if it is.
    pub led_space: Option<Space>,
    /// Whether it is the one that has the process's shader globals and speakers.
    pub is_main: bool,
}
