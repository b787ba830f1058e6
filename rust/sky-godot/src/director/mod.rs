//! The `SkyDirector` node. Its properties are here, its methods in `api`, and its work in `runtime`.

mod lifecycle;
mod runtime;
mod signals;

use std::sync::Arc;

use godot::classes::{DirectionalLight3D, WorldEnvironment};
use godot::prelude::*;

use crate::sound::Sounds;
use lifecycle::Lifecycle;
use runtime::Registration;
pub use runtime::Runtime;

/// Gives a scene day, night and weather from one clock.
///
/// It drives the scene's directional light and world environment, or makes its own. Properties set
/// before it is ready are starting values; after that, setting one is a command.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct SkyDirector {
    /// The world's JSON file. Empty is the built-in world.
    #[export(file = "*.json")]
    #[var(get, set)]
    world_file: PhantomVar<GString>,
    /// A climate's JSON file, which sets the day's length, the seasons and their weather. Empty is none.
    #[export(file = "*.json")]
    #[var(get, set)]
    climate_file: PhantomVar<GString>,
    /// With the same world and seed, automatic weather is the same everywhere.
    #[export]
    #[var(get, set)]
    weather_seed: PhantomVar<i64>,

    /// Forces this state everywhere from the start, until it is released. Empty is automatic weather.
    #[export]
    #[var(get, set)]
    start_weather: PhantomVar<StringName>,

    /// Makes the sky that of the real date and time at [member latitude] and [member longitude]. A jump, a pause or
    /// another speed leaves real time until `/gm reset`.
    #[export_group(name = "Clock")]
    #[export]
    #[var(get = is_real_time, set)]
    real_time: PhantomVar<bool>,
    /// The hour at which the clock starts. -1 is the world's own.
    #[export(range = (-1.0, 24.0, 0.01, suffix = "h"))]
    #[var(get, set)]
    start_time: PhantomVar<f64>,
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
    #[var(get, set)]
    process_callback: PhantomVar<i64>,

    /// Degrees north of the equator. On `earth` it also sets the temperatures and the odds of the weather.
    #[export_group(name = "Place")]
    #[export(range = (-90.0, 90.0, 0.0001, degrees))]
    #[var(get, set)]
    latitude: PhantomVar<f64>,
    /// Degrees east of Greenwich.
    #[export(range = (-180.0, 180.0, 0.0001, degrees))]
    #[var(get, set)]
    longitude: PhantomVar<f64>,
    /// The zone whose time the clock reads, such as `+01:00` or `-8`. Empty is local mean solar time.
    #[export]
    #[var(get, set)]
    utc_offset: PhantomVar<GString>,
    /// Turns north away from -Z, clockwise from above.
    #[export(range = (-180.0, 180.0, 0.1, degrees))]
    #[var(get, set)]
    north: PhantomVar<f32>,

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
    #[var(get, set)]
    fixed_time: PhantomVar<i64>,
    /// The hour that the player has chosen to see, unless [member fixed_time] applies. -1 is none.
    #[var(get, set)]
    preview_time: PhantomVar<f64>,
    /// The weather that the player has chosen to see. Empty is none.
    #[var(get, set)]
    preview_weather: PhantomVar<StringName>,

    /// Sets the particle cap and the detail of the sky and its reflections.
    #[export_group(name = "Look")]
    #[export(enum = (Low = 0, Mid = 1, High = 2, Ultra = 3))]
    #[var(get, set)]
    quality: PhantomVar<i64>,
    /// Multiplies the key light's energy.
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    #[var(get, set)]
    light_scale: PhantomVar<f32>,
    /// Multiplies the ambient light, which still keeps to the world's floor.
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    #[var(get, set)]
    ambient_scale: PhantomVar<f32>,
    /// Multiplies the fog's density.
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    #[var(get, set)]
    fog_scale: PhantomVar<f32>,
    /// Adds to the share of the sky that the weather covers with cloud.
    #[export(range = (-1.0, 1.0, 0.01))]
    #[var(get, set)]
    cloud_cover_offset: PhantomVar<f32>,
    /// Multiplies light, sky and fog together.
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    #[var(get, set)]
    exposure: PhantomVar<f32>,
    /// Removes lightning's flash and bolt, and keeps any other change from flashing. Thunder stays.
    #[export]
    #[var(get, set)]
    reduce_flashing: PhantomVar<bool>,
    /// A CSV file of stars to draw instead of the generated ones.
    #[export(file = "*.csv,*.txt")]
    #[var(get, set)]
    star_catalogue: PhantomVar<GString>,

    /// The light to drive. Empty uses the scene's, or else makes one.
    #[export_group(name = "Scene")]
    #[export]
    #[var(get, set)]
    key_light: PhantomVar<Option<Gd<DirectionalLight3D>>>,
    /// The environment to drive. Empty uses the scene's, or else makes one.
    #[export]
    #[var(get, set)]
    world_environment: PhantomVar<Option<Gd<WorldEnvironment>>>,
    /// Whose area is shown, and whom the particles follow. Empty is the active camera, or those of a split screen.
    #[export]
    #[var(get, set)]
    viewer: PhantomVar<Option<Gd<Node3D>>>,
    /// Off leaves the directional light to the game.
    #[export]
    #[var(get, set)]
    drive_light: PhantomVar<bool>,
    /// Off leaves the background to the game, or to another sky.
    #[export]
    #[var(get, set)]
    drive_sky: PhantomVar<bool>,
    /// Off leaves the fog to the game.
    #[export]
    #[var(get, set)]
    drive_fog: PhantomVar<bool>,
    /// Off leaves the ambient light to the game.
    #[export]
    #[var(get, set)]
    drive_ambient: PhantomVar<bool>,
    /// Off draws no weather particles.
    #[export]
    #[var(get, set)]
    drive_particles: PhantomVar<bool>,
    /// With physical light units, off leaves the exposure to the game's camera attributes. So does their auto exposure.
    #[export]
    #[var(get, set)]
    drive_exposure: PhantomVar<bool>,
    /// Off plays no birds, wind, rain or thunder.
    #[export]
    #[var(get, set)]
    drive_sound: PhantomVar<bool>,
    /// Replaces the default sounds, or adds those that the world file or a collider's `surface` names.
    /// An empty entry silences its sound.
    #[export]
    #[var(get, set)]
    sounds: PhantomVar<Sounds>,

    /// Meshes on these layers keep rain and snow off what is under them.
    #[export_group(name = "Shelter", prefix = "shelter_")]
    #[export(flags_3d_render)]
    #[var(get, set)]
    shelter_layers: PhantomVar<u32>,
    /// Colliders on these layers count for [method get_sky_openness] and for sound.
    #[export(flags_3d_physics)]
    #[var(get, set)]
    shelter_collision_mask: PhantomVar<u32>,

    /// The clock and the forced weather of a director that is packed or duplicated while it runs.
    // Last, so that a scene sets it after the files and the starting values.
    #[var(get, set, usage_flags = [STORAGE])]
    running_state: PhantomVar<VarDictionary>,

    #[init(val = register(&base))]
    registration: Registration,
    base: Base<Node>,
}

// After the struct, as they need the macro and the types that `GodotClass` derives.
mod api;

fn register(base: &Base<Node>) -> Registration {
    let mut node = base.to_init_gd();
    Lifecycle::add_to(&mut node);
    Registration::new(node)
}

/// The way from a director to its runtime.
///
/// Nothing may borrow the node mutably, and nothing that runs the game's code may borrow it at all, so
/// methods and setters take a `Gd`. gdext checks a setter's type against `&mut Self`, so that is one too.
pub trait Handle {
    fn runtime(&self) -> Arc<Runtime>;
}

impl Handle for Gd<SkyDirector> {
    fn runtime(&self) -> Arc<Runtime> {
        Runtime::by_id(self.instance_id_unchecked()).expect("a director has a runtime until it is freed")
    }
}

impl Handle for &mut SkyDirector {
    fn runtime(&self) -> Arc<Runtime> {
        self.registration.0.clone()
    }
}
