//! The director's constants, signals and property accessors, which gdext needs in one block.

use sky_core::Command;
use sky_core::model::astronomy::UtcOffset;
use sky_core::net::Channel;
use sky_core::world::look::Quality;

use crate::director::*;
use crate::display::{Settings, Viewpoint};
use crate::engine::convert::{alive, by_id, is_in_range};
use crate::engine::lock::Guard;
use crate::network::Mode;
use crate::registry::directors::Step;
use crate::simulation::Simulation;
use crate::simulation::named_files::Named;

const TRIM: std::ops::RangeInclusive<f32> = 0.0..=1000.0;

#[godot_api]
impl SkyDirector {
    /// Flat clouds, and the fewest particles.
    #[constant]
    const QUALITY_LOW: i64 = 0;
    /// Solid clouds and cirrus.
    #[constant]
    const QUALITY_MID: i64 = 1;
    /// The default.
    #[constant]
    const QUALITY_HIGH: i64 = 2;
    /// The finest clouds and reflections.
    #[constant]
    const QUALITY_ULTRA: i64 = 3;

    /// It advances in each physics frame.
    #[constant]
    const PROCESS_PHYSICS: i64 = 0;
    /// It advances in each drawn frame.
    #[constant]
    const PROCESS_IDLE: i64 = 1;
    /// It advances when you call [method advance].
    #[constant]
    const PROCESS_MANUAL: i64 = 2;

    /// It follows the node's multiplayer peer and authority.
    #[constant]
    const NETWORK_MULTIPLAYER: i64 = 0;
    /// It is never shared.
    #[constant]
    const NETWORK_LOCAL: i64 = 1;
    /// It owns the sky, over your own transport.
    #[constant]
    const NETWORK_CUSTOM_AUTHORITY: i64 = 2;
    /// It follows an authority, over your own transport.
    #[constant]
    const NETWORK_CUSTOM_CLIENT: i64 = 3;

    /// The answer to a command or a typed setter. The message is plain text.
    #[signal]
    fn command_answered(ok: bool, message: GString);
    /// The shared clock has entered another phase.
    #[signal]
    fn phase_changed(phase: StringName);
    /// The day number has changed.
    #[signal]
    fn day_changed(day: i64);
    /// Another season has begun.
    #[signal]
    fn season_changed(season: StringName);
    /// The speed at which the clock now runs, which is 0 while it is paused.
    #[signal]
    fn speed_changed(speed: f64);
    /// An area has a new state. For a blend, this comes at its start.
    #[signal]
    fn weather_changed(area: StringName, weather: StringName);
    /// The viewer has entered another area. It is empty outside them all.
    #[signal]
    fn viewer_area_changed(area: StringName);
    /// Lightning has struck: by [method strike_lightning], or in the viewer's weather, when its height is 0.
    /// It comes with reduced flashing too.
    #[signal]
    fn lightning_struck(position: Vector3);
    /// Another world was loaded, so the phases, weather states and areas may differ.
    #[signal]
    fn world_changed();
    /// On the authority: who gave which command, and what came of it. Both texts are plain.
    #[signal]
    fn command_handled(peer: i64, command: GString, ok: bool, message: GString);
    /// On a client: this sky has begun to follow the authority's.
    #[signal]
    fn synced();
    /// On a client: the authority's protocol or rules differ from this machine's.
    #[signal]
    fn sync_failed(reason: GString);
    /// With a custom [member network_mode]: give `packet` to [method receive_packet] on `peer`.
    #[signal]
    fn packet_ready(peer: i64, packet: PackedByteArray, reliable: bool);

    #[func]
    pub(in crate::director) fn get_world_file(&self) -> GString {
        self.simulation().files.path(Named::World)
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_world_file(this: impl Handle, path: GString) {
        name_file(&this.runtime(), Named::World, path);
    }

    #[func]
    pub(in crate::director) fn get_climate_file(&self) -> GString {
        self.simulation().files.path(Named::Climate)
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_climate_file(this: impl Handle, path: GString) {
        name_file(&this.runtime(), Named::Climate, path);
    }

    #[func]
    pub(in crate::director) fn get_star_catalogue(&self) -> GString {
        self.simulation().files.path(Named::Stars)
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_star_catalogue(this: impl Handle, path: GString) {
        name_file(&this.runtime(), Named::Stars, path);
    }

    #[func]
    pub(in crate::director) fn get_start_time(&self) -> f64 {
        self.simulation().start_time()
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_start_time(this: impl Handle, hours: f64) {
        if is_in_range("start_time", hours, -1.0..=24.0) {
            this.runtime().set(|simulation| simulation.set_start_time(hours));
        }
    }

    #[func]
    pub(in crate::director) fn get_start_weather(&self) -> StringName {
        self.simulation().start_weather()
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_start_weather(this: impl Handle, weather: StringName) {
        this.runtime().set(|simulation| simulation.set_start_weather(weather));
    }

    #[func]
    pub(in crate::director) fn get_weather_seed(&self) -> i64 {
        self.simulation().conditions().state.seed()
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_weather_seed(this: impl Handle, seed: i64) {
        this.runtime().set(|simulation| simulation.set_property(Ok(Command::SetSeed(seed))));
    }

    #[func]
    pub(in crate::director) fn get_day_length_minutes(&self) -> f64 {
        self.simulation().conditions().state.day_length().map_or(0.0, |length| length.seconds() / 60.0)
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_day_length_minutes(this: impl Handle, minutes: f64) {
        this.runtime().set(|simulation| simulation.set_property(Command::set_day_length(minutes)));
    }

    #[func]
    pub(in crate::director) fn get_speed(&self) -> f64 {
        self.simulation().speed()
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_speed(this: impl Handle, speed: f64) {
        this.runtime().set(|simulation| simulation.set_speed(speed));
    }

    #[func]
    pub(in crate::director) fn is_paused(&self) -> bool {
        self.simulation().is_paused()
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_paused(this: impl Handle, paused: bool) {
        this.runtime().set(|simulation| simulation.set_paused(paused));
    }

    #[func]
    pub(in crate::director) fn get_latitude(&self) -> f64 {
        self.simulation().conditions().state.site().latitude_deg
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_latitude(this: impl Handle, latitude_deg: f64) {
        let command = Command::SetSite { latitude_deg: Some(latitude_deg), longitude_deg: None, date: None };
        this.runtime().set(|simulation| simulation.set_property(Ok(command)));
    }

    #[func]
    pub(in crate::director) fn get_longitude(&self) -> f64 {
        self.simulation().conditions().state.site().longitude_deg
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_longitude(this: impl Handle, longitude_deg: f64) {
        let command = Command::SetSite { latitude_deg: None, longitude_deg: Some(longitude_deg), date: None };
        this.runtime().set(|simulation| simulation.set_property(Ok(command)));
    }

    #[func]
    pub(in crate::director) fn get_utc_offset(&self) -> GString {
        let offset = self.simulation().conditions().state.site().utc_offset;
        GString::from(&offset.map(|offset| offset.to_string()).unwrap_or_default())
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_utc_offset(this: impl Handle, offset: GString) {
        let command = UtcOffset::parse_optional(&offset.to_string()).map(Command::SetUtcOffset);
        this.runtime().set(|simulation| simulation.set_typed_property("utc_offset", command));
    }

    #[func]
    pub(in crate::director) fn is_real_time(&self) -> bool {
        self.simulation().conditions().state.is_real_time()
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_real_time(this: impl Handle, is_on: bool) {
        this.runtime().set(|simulation| simulation.set_property(Ok(Command::SetRealTime(is_on))));
    }

    #[func]
    pub(in crate::director) fn get_start_date(&self) -> GString {
        GString::from(&self.simulation().conditions().state.site().date.to_string())
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_start_date(this: impl Handle, date: GString) {
        let date = date.to_string().parse();
        let command = date.map(|date| Command::SetSite { latitude_deg: None, longitude_deg: None, date: Some(date) });
        this.runtime().set(|simulation| simulation.set_typed_property("date", command));
    }

    #[func]
    pub(in crate::director) fn get_running_state(&self) -> VarDictionary {
        self.simulation().running_state()
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_running_state(this: impl Handle, state: VarDictionary) {
        this.runtime().change(|simulation| simulation.set_running_state(state));
    }

    #[func]
    pub(in crate::director) fn get_channel(&self) -> StringName {
        self.simulation().network.channel().name().into()
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_channel(this: impl Handle, name: StringName) {
        match Channel::new(&name.to_string()) {
            Ok(channel) => this.runtime().simulation().network.set_channel(channel),
            Err(cause) => godot_warn!("channel: {cause}"),
        }
    }

    #[func]
    pub(in crate::director) fn is_members_only(&self) -> bool {
        self.simulation().network.server.access().members_only
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_members_only(this: impl Handle, members_only: bool) {
        this.runtime().simulation().network.set_members_only(members_only);
    }

    #[func]
    pub(in crate::director) fn get_network_mode(&self) -> i64 {
        self.simulation().network.mode() as i64
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_network_mode(this: impl Handle, mode: i64) {
        if is_in_range("network_mode", mode, Self::NETWORK_MULTIPLAYER..=Self::NETWORK_CUSTOM_CLIENT) {
            let runtime = this.runtime();
            runtime.simulation().network.set_mode(Mode::ALL[mode as usize]);
            runtime.refresh_inspector();
        }
    }

    #[func]
    pub(in crate::director) fn get_process_callback(&self) -> i64 {
        match self.registration.0.step() {
            Some(Step::Physics) => Self::PROCESS_PHYSICS,
            Some(Step::Idle) => Self::PROCESS_IDLE,
            None => Self::PROCESS_MANUAL,
        }
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_process_callback(this: impl Handle, callback: i64) {
        if is_in_range("process_callback", callback, Self::PROCESS_PHYSICS..=Self::PROCESS_MANUAL) {
            this.runtime().set_step([Some(Step::Physics), Some(Step::Idle), None][callback as usize]);
        }
    }

    #[func]
    pub(in crate::director) fn get_north(&self) -> f32 {
        self.settings().north_deg
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_north(this: impl Handle, degrees: f32) {
        if is_in_range("north", degrees, -360.0..=360.0) {
            this.runtime().change_settings(|settings| settings.north_deg = degrees);
        }
    }

    #[func]
    pub(in crate::director) fn get_fixed_time(&self) -> i64 {
        self.settings().fixed_second
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_fixed_time(this: impl Handle, seconds: i64) {
        if is_in_range("fixed_time", seconds, -1..=86_400) {
            this.runtime().change_settings(|settings| settings.fixed_second = seconds);
        }
    }

    #[func]
    pub(in crate::director) fn get_preview_time(&self) -> f64 {
        self.settings().preview_hour
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_preview_time(this: impl Handle, hours: f64) {
        if is_in_range("preview_time", hours, -1.0..=24.0) {
            this.runtime().change_settings(|settings| settings.preview_hour = hours);
        }
    }

    #[func]
    pub(in crate::director) fn get_preview_weather(&self) -> StringName {
        self.viewpoint().preview_weather_id()
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_preview_weather(this: impl Handle, weather: StringName) {
        let runtime = this.runtime();
        let world = runtime.simulation().world().clone();
        match (!weather.is_empty()).then(|| world.rules.weather.find(&weather.to_string())) {
            Some(Err(cause)) => godot_warn!("preview_weather: {cause}"),
            _ => runtime.display.viewpoint().set_preview_weather(weather),
        }
    }

    #[func]
    pub(in crate::director) fn get_quality(&self) -> i64 {
        self.settings().stage.quality as i64
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_quality(this: impl Handle, quality: i64) {
        if is_in_range("quality", quality, Self::QUALITY_LOW..=Self::QUALITY_ULTRA) {
            this.runtime().change_settings(|settings| settings.stage.quality = Quality::ALL[quality as usize]);
        }
    }

    #[func]
    pub(in crate::director) fn get_light_scale(&self) -> f32 {
        self.settings().trims.light_scale
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_light_scale(this: impl Handle, scale: f32) {
        if is_in_range("light_scale", scale, TRIM) {
            this.runtime().change_settings(|settings| settings.trims.light_scale = scale);
        }
    }

    #[func]
    pub(in crate::director) fn get_ambient_scale(&self) -> f32 {
        self.settings().trims.ambient_scale
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_ambient_scale(this: impl Handle, scale: f32) {
        if is_in_range("ambient_scale", scale, TRIM) {
            this.runtime().change_settings(|settings| settings.trims.ambient_scale = scale);
        }
    }

    #[func]
    pub(in crate::director) fn get_fog_scale(&self) -> f32 {
        self.settings().trims.fog_scale
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_fog_scale(this: impl Handle, scale: f32) {
        if is_in_range("fog_scale", scale, TRIM) {
            this.runtime().change_settings(|settings| settings.trims.fog_scale = scale);
        }
    }

    #[func]
    pub(in crate::director) fn get_exposure(&self) -> f32 {
        self.settings().trims.exposure
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_exposure(this: impl Handle, exposure: f32) {
        if is_in_range("exposure", exposure, TRIM) {
            this.runtime().change_settings(|settings| settings.trims.exposure = exposure);
        }
    }

    #[func]
    pub(in crate::director) fn get_cloud_cover_offset(&self) -> f32 {
        self.settings().trims.cloud_cover_offset
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_cloud_cover_offset(this: impl Handle, offset: f32) {
        if is_in_range("cloud_cover_offset", offset, -1.0..=1.0) {
            this.runtime().change_settings(|settings| settings.trims.cloud_cover_offset = offset);
        }
    }

    #[func]
    pub(in crate::director) fn get_reduce_flashing(&self) -> bool {
        self.settings().stage.reduce_flashing
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_reduce_flashing(this: impl Handle, on: bool) {
        this.runtime().change_settings(|settings| settings.stage.reduce_flashing = on);
    }

    #[func]
    pub(in crate::director) fn get_key_light(&self) -> Option<Gd<DirectionalLight3D>> {
        by_id(self.settings().stage.key_light)
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_key_light(this: impl Handle, light: Option<Gd<DirectionalLight3D>>) {
        this.runtime().change_settings(|settings| settings.stage.key_light = light.map(|it| it.instance_id()));
    }

    #[func]
    pub(in crate::director) fn get_world_environment(&self) -> Option<Gd<WorldEnvironment>> {
        by_id(self.settings().stage.world_environment)
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_world_environment(this: impl Handle, environment: Option<Gd<WorldEnvironment>>) {
        this.runtime()
            .change_settings(|settings| settings.stage.world_environment = environment.map(|it| it.instance_id()));
    }

    #[func]
    pub(in crate::director) fn get_viewer(&self) -> Option<Gd<Node3D>> {
        alive(&self.viewpoint().cameras.chosen)
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_viewer(this: impl Handle, viewer: Option<Gd<Node3D>>) {
        this.runtime().display.viewpoint().cameras.chosen = viewer;
    }

    #[func]
    pub(in crate::director) fn get_drive_light(&self) -> bool {
        self.settings().stage.switches.light
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_drive_light(this: impl Handle, on: bool) {
        this.runtime().change_settings(|settings| settings.stage.switches.light = on);
    }

    #[func]
    pub(in crate::director) fn get_drive_sky(&self) -> bool {
        self.settings().stage.switches.sky
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_drive_sky(this: impl Handle, on: bool) {
        this.runtime().change_settings(|settings| settings.stage.switches.sky = on);
    }

    #[func]
    pub(in crate::director) fn get_drive_fog(&self) -> bool {
        self.settings().stage.switches.fog
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_drive_fog(this: impl Handle, on: bool) {
        this.runtime().change_settings(|settings| settings.stage.switches.fog = on);
    }

    #[func]
    pub(in crate::director) fn get_drive_ambient(&self) -> bool {
        self.settings().stage.switches.ambient
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_drive_ambient(this: impl Handle, on: bool) {
        this.runtime().change_settings(|settings| settings.stage.switches.ambient = on);
    }

    #[func]
    pub(in crate::director) fn get_drive_particles(&self) -> bool {
        self.settings().stage.switches.particles
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_drive_particles(this: impl Handle, on: bool) {
        this.runtime().change_settings(|settings| settings.stage.switches.particles = on);
    }

    #[func]
    pub(in crate::director) fn get_drive_sound(&self) -> bool {
        self.settings().stage.switches.sound
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_drive_sound(this: impl Handle, on: bool) {
        this.runtime().change_settings(|settings| settings.stage.switches.sound = on);
    }

    #[func]
    pub(in crate::director) fn get_drive_exposure(&self) -> bool {
        self.settings().stage.switches.exposure
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_drive_exposure(this: impl Handle, on: bool) {
        this.runtime().change_settings(|settings| settings.stage.switches.exposure = on);
    }

    #[func]
    pub(in crate::director) fn get_sounds(&self) -> Sounds {
        self.viewpoint().sounds.clone()
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_sounds(this: impl Handle, sounds: Sounds) {
        this.runtime().display.viewpoint().sounds = sounds;
    }

    #[func]
    pub(in crate::director) fn get_shelter_layers(&self) -> u32 {
        self.settings().stage.shelter_layers
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_shelter_layers(this: impl Handle, layers: u32) {
        this.runtime().change_settings(|settings| settings.stage.shelter_layers = layers);
    }

    #[func]
    pub(in crate::director) fn get_shelter_collision_mask(&self) -> u32 {
        self.settings().shelter_collision_mask
    }

    #[func(gd_self)]
    pub(in crate::director) fn set_shelter_collision_mask(this: impl Handle, mask: u32) {
        this.runtime().change_settings(|settings| settings.shelter_collision_mask = mask);
    }
}

impl SkyDirector {
    fn simulation(&self) -> Guard<'_, Simulation> {
        self.registration.0.simulation()
    }

    fn viewpoint(&self) -> Guard<'_, Viewpoint> {
        self.registration.0.display.viewpoint()
    }

    fn settings(&self) -> Settings {
        self.viewpoint().settings()
    }
}

fn name_file(runtime: &Runtime, which: Named, path: GString) {
    if runtime.simulation().name_file(which, path) {
        runtime.show_new_files();
    }
}
