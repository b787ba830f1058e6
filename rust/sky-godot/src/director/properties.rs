//! The director's constants, signals and property accessors, which gdext needs in one block.

use sky_core::net::Channel;
use sky_core::{Command, Refusal};

use super::loading::Named;
use super::*;
use crate::convert::{alive, store};
use crate::network::Mode;

const TRIM: std::ops::RangeInclusive<f32> = 0.0..=1000.0;

#[godot_api]
impl SkyDirector {
    /// Flat clouds, and the fewest particles.
    #[constant]
    pub(super) const QUALITY_LOW: i64 = 0;
    /// Solid clouds and cirrus.
    #[constant]
    pub(super) const QUALITY_MID: i64 = 1;
    /// The default.
    #[constant]
    pub(super) const QUALITY_HIGH: i64 = 2;
    /// The finest clouds and reflections.
    #[constant]
    pub(super) const QUALITY_ULTRA: i64 = 3;

    /// It advances in each physics frame.
    #[constant]
    pub(super) const PROCESS_PHYSICS: i64 = 0;
    /// It advances in each drawn frame.
    #[constant]
    pub(super) const PROCESS_IDLE: i64 = 1;
    /// It advances when you call [method advance].
    #[constant]
    pub(super) const PROCESS_MANUAL: i64 = 2;

    /// It follows the node's multiplayer peer and authority.
    #[constant]
    pub(super) const NETWORK_MULTIPLAYER: i64 = 0;
    /// It is never shared.
    #[constant]
    pub(super) const NETWORK_LOCAL: i64 = 1;
    /// It owns the sky, over your own transport.
    #[constant]
    pub(super) const NETWORK_CUSTOM_AUTHORITY: i64 = 2;
    /// It follows an authority, over your own transport.
    #[constant]
    pub(super) const NETWORK_CUSTOM_CLIENT: i64 = 3;

    /// The answer to a command or a typed setter. The message is plain text.
    #[signal]
    pub fn command_answered(ok: bool, message: GString);
    /// The shared clock has entered another phase.
    #[signal]
    pub fn phase_changed(phase: StringName);
    /// The day number has changed.
    #[signal]
    pub fn day_changed(day: i64);
    /// Another season has begun.
    #[signal]
    pub fn season_changed(season: StringName);
    /// The speed at which the clock now runs, which is 0 while it is paused.
    #[signal]
    pub fn speed_changed(speed: f64);
    /// An area has a new state. For a blend, this comes at its start.
    #[signal]
    pub fn weather_changed(area: StringName, weather: StringName);
    /// The viewer has entered another area. It is empty outside them all.
    #[signal]
    pub fn viewer_area_changed(area: StringName);
    /// Lightning has struck: by [method strike_lightning], or in the viewer's weather, when its height is 0.
    /// It comes with reduced flashing too.
    #[signal]
    pub fn lightning_struck(position: Vector3);
    /// Another world was loaded, so the phases, weather states and areas may differ.
    #[signal]
    pub fn world_changed();
    /// On the authority: who gave which command, and what came of it. Both texts are plain.
    #[signal]
    pub fn command_handled(peer: i64, command: GString, ok: bool, message: GString);
    /// On a client: this sky has begun to follow the authority's.
    #[signal]
    pub fn synced();
    /// On a client: the authority's protocol or rules differ from this machine's.
    #[signal]
    pub fn sync_failed(reason: GString);
    /// With a custom [member network_mode]: give `packet` to [method receive_packet] on `peer`.
    #[signal]
    pub fn packet_ready(peer: i64, packet: PackedByteArray, reliable: bool);

    #[func]
    pub(super) fn set_world_file(&mut self, path: GString) {
        self.name_file(Named::World, path);
    }

    #[func]
    pub(super) fn set_climate_file(&mut self, path: GString) {
        self.name_file(Named::Climate, path);
    }

    #[func]
    pub(super) fn set_start_time(&mut self, hours: f64) {
        store("start_time", &mut self.start_time, hours, -1.0..=24.0);
        if self.start_time != hours {
            return;
        }
        let time = sky_core::TimeOfDay::from_hours(self.start_time % 24.0).unwrap_or(self.conditions().rules.starts_at);
        self.submit(Ok(Command::JumpToTime(time)));
        self.has_jumped &= self.start_time >= 0.0;
    }

    #[func]
    pub(super) fn set_start_weather(&mut self, weather: StringName) {
        self.start_weather = weather;
        if self.is_started() {
            self.apply_start_weather();
        }
    }

    #[func]
    pub(super) fn get_weather_seed(&self) -> i64 {
        self.authority.state().seed()
    }

    #[func]
    pub(super) fn set_weather_seed(&mut self, seed: i64) {
        self.submit(Ok(Command::SetSeed(seed)));
    }

    #[func]
    pub(super) fn get_day_length_minutes(&self) -> f64 {
        self.authority.state().day_length().map_or(0.0, |length| length.seconds() / 60.0)
    }

    #[func]
    pub(super) fn set_day_length_minutes(&mut self, minutes: f64) {
        self.submit(Command::set_day_length(minutes));
    }

    #[func]
    pub(super) fn get_speed(&self) -> f64 {
        self.stored_pace.map_or(self.authority.state().clock().speed().factor(), |(speed, _)| speed)
    }

    #[func]
    pub(super) fn set_speed(&mut self, speed: f64) {
        let command = Command::set_speed(speed);
        if let (Some((stored, _)), Ok(_)) = (&mut self.stored_pace, &command) {
            *stored = speed;
        }
        self.submit(command);
    }

    #[func]
    pub(super) fn is_paused(&self) -> bool {
        self.stored_pace.map_or(self.authority.state().clock().is_paused(), |(_, paused)| paused)
    }

    #[func]
    pub(super) fn set_paused(&mut self, paused: bool) {
        match &mut self.stored_pace {
            Some((_, stored)) => *stored = paused,
            None => self.submit(Ok(if paused { Command::Pause } else { Command::Run(None) })),
        }
    }

    #[func]
    pub(super) fn get_latitude(&self) -> f64 {
        self.authority.state().site().latitude_deg
    }

    #[func]
    pub(super) fn set_latitude(&mut self, latitude_deg: f64) {
        self.submit(Ok(Command::SetSite { latitude_deg: Some(latitude_deg), longitude_deg: None, date: None }));
    }

    #[func]
    pub(super) fn get_longitude(&self) -> f64 {
        self.authority.state().site().longitude_deg
    }

    #[func]
    pub(super) fn set_longitude(&mut self, longitude_deg: f64) {
        self.submit(Ok(Command::SetSite { latitude_deg: None, longitude_deg: Some(longitude_deg), date: None }));
    }

    #[func]
    pub(super) fn get_start_date(&self) -> GString {
        GString::from(&self.authority.state().site().date.to_string())
    }

    #[func]
    pub(super) fn set_start_date(&mut self, date: GString) {
        match date.to_string().parse() {
            Ok(date) => self.submit(Ok(Command::SetSite { latitude_deg: None, longitude_deg: None, date: Some(date) })),
            // The inspector sets it at each keystroke on the way to a date.
            Err(_) if self.stored_pace.is_some() && self.is_started() => {}
            Err(cause) => self.submit(Err(Refusal(format!("date: {cause}")))),
        }
    }

    #[func]
    pub(super) fn get_channel(&self) -> StringName {
        self.network.channel().name().into()
    }

    #[func]
    pub(super) fn set_channel(&mut self, name: StringName) {
        match Channel::new(&name.to_string()) {
            Ok(channel) => self.network.set_channel(channel),
            Err(cause) => godot_warn!("channel: {cause}"),
        }
    }

    #[func]
    pub(super) fn is_members_only(&self) -> bool {
        self.network.server.access().members_only
    }

    #[func]
    pub(super) fn set_members_only(&mut self, members_only: bool) {
        self.network.server.access_mut().members_only = members_only;
    }

    #[func]
    pub(super) fn get_network_mode(&self) -> i64 {
        self.network.mode() as i64
    }

    #[func]
    pub(super) fn set_network_mode(&mut self, wanted: i64) {
        let mut mode = self.get_network_mode();
        store("network_mode", &mut mode, wanted, Self::NETWORK_MULTIPLAYER..=Self::NETWORK_CUSTOM_CLIENT);
        self.network.set_mode(Mode::ALL[mode as usize]);
        self.relist();
    }

    #[func]
    pub(super) fn set_north(&mut self, degrees: f32) {
        store("north", &mut self.north, degrees, -360.0..=360.0);
        self.update_view();
    }

    #[func]
    pub(super) fn set_cloud_cover_offset(&mut self, offset: f32) {
        store("cloud_cover_offset", &mut self.cloud_cover_offset, offset, -1.0..=1.0);
        self.update_view();
    }

    #[func]
    pub(super) fn set_star_catalogue(&mut self, path: GString) {
        self.name_file(Named::Stars, path);
    }

    #[func]
    pub(super) fn set_process_callback(&mut self, callback: i64) {
        store("process_callback", &mut self.process_callback, callback, Self::PROCESS_PHYSICS..=Self::PROCESS_MANUAL);
        self.update_processing();
    }

    #[func]
    pub(super) fn set_fixed_time(&mut self, seconds: i64) {
        store("fixed_time", &mut self.fixed_time, seconds, -1..=86_400);
        self.update_view();
    }

    #[func]
    pub(super) fn set_preview_time(&mut self, hours: f64) {
        store("preview_time", &mut self.preview_time, hours, -1.0..=24.0);
        self.update_view();
    }

    #[func]
    pub(super) fn set_preview_weather(&mut self, weather: StringName) {
        match self.conditions().rules.weather.find(&weather.to_string()) {
            Err(cause) if !weather.is_empty() => godot_warn!("preview_weather: {cause}"),
            _ => self.preview_weather = weather,
        }
        self.update_view();
    }

    #[func]
    pub(super) fn set_light_scale(&mut self, scale: f32) {
        store("light_scale", &mut self.light_scale, scale, TRIM);
        self.update_view();
    }

    #[func]
    pub(super) fn set_ambient_scale(&mut self, scale: f32) {
        store("ambient_scale", &mut self.ambient_scale, scale, TRIM);
        self.update_view();
    }

    #[func]
    pub(super) fn set_fog_scale(&mut self, scale: f32) {
        store("fog_scale", &mut self.fog_scale, scale, TRIM);
        self.update_view();
    }

    #[func]
    pub(super) fn set_exposure(&mut self, exposure: f32) {
        store("exposure", &mut self.exposure, exposure, TRIM);
        self.update_view();
    }

    #[func]
    pub(super) fn set_quality(&mut self, quality: i64) {
        store("quality", &mut self.quality, quality, Self::QUALITY_LOW..=Self::QUALITY_ULTRA);
        self.restage();
    }

    #[func]
    pub(super) fn get_key_light(&self) -> Option<Gd<DirectionalLight3D>> {
        alive(&self.display.key_light)
    }

    #[func]
    pub(super) fn set_key_light(&mut self, light: Option<Gd<DirectionalLight3D>>) {
        self.display.key_light = light;
        self.restage();
    }

    #[func]
    pub(super) fn get_world_environment(&self) -> Option<Gd<WorldEnvironment>> {
        alive(&self.display.world_environment)
    }

    #[func]
    pub(super) fn set_world_environment(&mut self, environment: Option<Gd<WorldEnvironment>>) {
        self.display.world_environment = environment;
        self.restage();
    }

    #[func]
    pub(super) fn get_viewer(&self) -> Option<Gd<Node3D>> {
        alive(&self.display.viewer.chosen)
    }

    #[func]
    pub(super) fn set_viewer(&mut self, viewer: Option<Gd<Node3D>>) {
        self.display.viewer.chosen = viewer;
    }

    #[func]
    pub(super) fn set_drive_light(&mut self, on: bool) {
        self.drive_light = on;
        self.restage();
        self.relist();
    }

    #[func]
    pub(super) fn set_drive_sky(&mut self, on: bool) {
        self.drive_sky = on;
        self.restage();
        self.relist();
    }

    #[func]
    pub(super) fn set_drive_fog(&mut self, on: bool) {
        self.drive_fog = on;
        self.restage();
        self.relist();
    }

    #[func]
    pub(super) fn set_drive_ambient(&mut self, on: bool) {
        self.drive_ambient = on;
        self.restage();
        self.relist();
    }

    #[func]
    pub(super) fn set_drive_sound(&mut self, on: bool) {
        self.drive_sound = on;
        self.restage();
        self.relist();
    }

    #[func]
    pub(super) fn set_shelter_layers(&mut self, layers: u32) {
        self.shelter_layers = layers;
        self.restage();
    }

    #[func]
    pub(super) fn set_reduce_flashing(&mut self, on: bool) {
        self.reduce_flashing = on;
        self.restage();
        self.update_view();
    }

    #[func]
    pub(super) fn set_drive_particles(&mut self, on: bool) {
        self.drive_particles = on;
        self.restage();
        self.relist();
    }
}
