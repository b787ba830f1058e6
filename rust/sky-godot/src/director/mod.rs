//! The `SkyDirector` node: what it holds. Its accessors and methods are in the modules, by topic.

mod calendar;
mod commands;
mod display;
pub mod inspector;
mod lifecycle;
mod loading;
mod multiplayer;
mod payload;
mod queries;
mod signals;
mod weather;

use std::collections::VecDeque;

use display::Display;
use godot::classes::{DirectionalLight3D, Engine, Time, WorldEnvironment};
use godot::prelude::*;
use signals::Announcement;
use sky_core::events::Watcher;
use sky_core::schedule::Scheduler;
use sky_core::{Authority, Conditions, Nanos};

use crate::files;
use crate::network::Network;

/// Gives a scene day, night and weather from one clock.
///
/// It drives the scene's directional light and world environment, or makes its own. Properties set
/// before it is ready are starting values; after that, setting one is a command.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct SkyDirector {
    /// The world's JSON file. Empty is the built-in world.
    #[export(file = "*.json")]
    #[var(set)]
    world_file: GString,
    /// A climate's JSON file, which sets the day's length, the seasons and their weather. Empty is none.
    #[export(file = "*.json")]
    #[var(set)]
    climate_file: GString,
    /// With the same world and seed, automatic weather is the same everywhere.
    #[export]
    #[var(get, set)]
    weather_seed: PhantomVar<i64>,

    /// Forces this state everywhere from the start, until it is released. Empty is automatic weather.
    #[export]
    #[var(set)]
    start_weather: StringName,

    /// The hour at which the clock starts. -1 is the world's own.
    #[export_group(name = "Clock")]
    #[export(range = (-1.0, 24.0, 0.01, suffix = "h"))]
    #[var(set)]
    #[init(val = -1.0)]
    start_time: f64,
    /// The date of day 0, as YYYY-MM-DD. On an invented planet it picks the season.
    #[export]
    #[var(get = get_start_date, set = set_start_date)]
    date: PhantomVar<GString>,
    /// Real minutes in a day at 1x. 0 is the world's own length.
    #[export(range = (0.0, 1440.0, 0.001, or_greater, suffix = "min"))]
    #[var(get, set)]
    day_length_minutes: PhantomVar<f64>,
    /// How fast the clock runs. Pausing keeps it.
    #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = "x"))]
    #[var(get, set)]
    speed: PhantomVar<f64>,
    /// Holds the clock still.
    #[export]
    #[var(get = is_paused, set)]
    paused: PhantomVar<bool>,
    /// When the director advances. With Manual, call [method advance] yourself.
    #[export(enum = (Physics = 0, Idle = 1, Manual = 2))]
    #[var(set)]
    #[init(val = Self::PROCESS_IDLE)]
    process_callback: i64,

    /// Degrees north of the equator.
    #[export_group(name = "Place")]
    #[export(range = (-90.0, 90.0, 0.0001, degrees))]
    #[var(get, set)]
    latitude: PhantomVar<f64>,
    /// Degrees east of Greenwich. The clock shows local mean solar time wherever this is.
    #[export(range = (-180.0, 180.0, 0.0001, degrees))]
    #[var(get, set)]
    longitude: PhantomVar<f64>,
    /// Turns north away from -Z, clockwise from above.
    #[export(range = (-180.0, 180.0, 0.1, degrees))]
    #[var(set)]
    north: f32,

    /// Directors pair by this over the network, wherever they are in their trees.
    #[export_group(name = "Network")]
    #[export]
    #[var(get, set)]
    channel: PhantomVar<StringName>,
    /// Shows this sky only to the peers given to [method add_member].
    #[export]
    #[var(get = is_members_only, set)]
    members_only: PhantomVar<bool>,
    /// Multiplayer follows the node's multiplayer peer and authority. Local never shares. The custom
    /// modes use [signal packet_ready] and [method receive_packet] instead.
    #[export(enum = (Multiplayer = 0, Local = 1, CustomAuthority = 2, CustomClient = 3))]
    #[var(get, set)]
    network_mode: PhantomVar<i64>,

    /// Shows this second of the day on this machine, whatever the clock says. -1 follows the clock.
    #[export_group(name = "Overrides")]
    #[export(range = (-1.0, 86400.0, 1.0, suffix = "s"))]
    #[var(set)]
    #[init(val = -1)]
    fixed_time: i64,
    /// The hour that the player has chosen to see, unless [member fixed_time] applies. -1 is none.
    #[var(set)]
    #[init(val = -1.0)]
    preview_time: f64,
    /// The weather that the player has chosen to see. Empty is none.
    #[var(set)]
    preview_weather: StringName,

    /// Sets the particle cap and the detail of the sky and its reflections.
    #[export_group(name = "Look")]
    #[export(enum = (Low = 0, Mid = 1, High = 2, Ultra = 3))]
    #[var(set)]
    #[init(val = Self::QUALITY_HIGH)]
    quality: i64,
    /// Multiplies the key light's energy.
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = 1.0)]
    light_scale: f32,
    /// Multiplies the ambient light, which still keeps to the world's floor.
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = 1.0)]
    ambient_scale: f32,
    /// Multiplies the fog's density.
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = 1.0)]
    fog_scale: f32,
    /// Adds to the share of the sky that the weather covers with cloud.
    #[export(range = (-1.0, 1.0, 0.01))]
    #[var(set)]
    cloud_cover_offset: f32,
    /// Multiplies light, sky and fog together.
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = 1.0)]
    exposure: f32,
    /// Removes lightning's flash and bolt, and keeps any other change from flashing. Thunder stays.
    #[export]
    #[var(set)]
    reduce_flashing: bool,
    /// A CSV file of stars to draw instead of the generated ones.
    #[export(file = "*.csv,*.txt")]
    #[var(set)]
    star_catalogue: GString,

    /// The light to drive. Empty uses the scene's, or else makes one.
    #[export_group(name = "Scene")]
    #[export]
    #[var(get, set)]
    key_light: PhantomVar<Option<Gd<DirectionalLight3D>>>,
    /// The environment to drive. Empty uses the scene's, or else makes one.
    #[export]
    #[var(get, set)]
    world_environment: PhantomVar<Option<Gd<WorldEnvironment>>>,
    /// Whose area is shown, and whom the particles follow. Empty is the active camera.
    #[export]
    #[var(get, set)]
    viewer: PhantomVar<Option<Gd<Node3D>>>,
    /// Off leaves the directional light to the game.
    #[export]
    #[var(set)]
    #[init(val = true)]
    drive_light: bool,
    /// Off leaves the background to the game, or to another sky.
    #[export]
    #[var(set)]
    #[init(val = true)]
    drive_sky: bool,
    /// Off leaves the fog to the game.
    #[export]
    #[var(set)]
    #[init(val = true)]
    drive_fog: bool,
    /// Off leaves the ambient light to the game.
    #[export]
    #[var(set)]
    #[init(val = true)]
    drive_ambient: bool,
    /// Off draws no weather particles.
    #[export]
    #[var(set)]
    #[init(val = true)]
    drive_particles: bool,
    /// Off plays no birds, wind, rain or thunder.
    #[export]
    #[var(set)]
    #[init(val = true)]
    drive_sound: bool,
    /// Replaces the default sounds, or adds those that the world file or a collider's `surface` names.
    /// An empty entry silences its sound.
    #[export]
    sounds: crate::sound::Sounds,

    /// Meshes on these layers keep rain and snow off what is under them.
    #[export_group(name = "Shelter", prefix = "shelter_")]
    #[export(flags_3d_render)]
    #[var(set)]
    #[init(val = crate::stage::USUAL_LAYERS)]
    shelter_layers: u32,
    /// Colliders on these layers count for [method get_sky_openness] and for sound.
    #[export(flags_3d_physics)]
    #[init(val = u32::MAX)]
    shelter_collision_mask: u32,

    #[init(val = Authority::new(files::built_in_world(), Nanos::ZERO))]
    authority: Authority,
    /// The authority's real time: what this director has lived through, or on a client the server's.
    now: Nanos,
    /// The last reading of this machine's monotonic clock; 0 while the sky is not on real time.
    local: Nanos,
    network: Network,
    sources: files::Sources,
    named_files: [loading::NamedFile; 3],
    schedules: Scheduler<InstanceId>,
    simulated: lifecycle::Simulated,
    /// `Some` from `ready` on.
    watcher: Option<Watcher>,
    lightning: sky_core::weather::LightningWatcher,
    /// Whether a command has moved the day clock, so that a world loaded before `ready` keeps it.
    has_jumped: bool,
    /// In the editor, the speed and pause that the scene stores, which the preview leaves alone.
    #[init(val = Engine::singleton().is_editor_hint().then_some((1.0, false)))]
    stored_pace: Option<(f64, bool)>,
    announcements: VecDeque<Announcement>,
    display: Display,
    /// Connected to the tree while that is paused.
    pause_runner: Option<Callable>,
    #[init(val = Engine::singleton())]
    engine: Gd<Engine>,
    #[init(val = Time::singleton())]
    time: Gd<Time>,
    /// Real seconds since it last looked for changes that Godot does not announce.
    seconds_unchecked: f32,
    base: Base<Node>,
}

// After the struct, as it needs the macro and the types that `GodotClass` derives.
mod properties;

impl SkyDirector {
    fn conditions(&self) -> Conditions<'_> {
        self.authority.conditions(self.now)
    }

    pub(crate) fn world(&self) -> &std::sync::Arc<sky_core::World> {
        self.authority.world()
    }

    fn is_started(&self) -> bool {
        self.watcher.is_some()
    }
}
