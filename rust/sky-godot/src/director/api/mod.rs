//! The director's methods, by topic, and the ways in which they reach its runtime.

// First, as gdext adds the other blocks to this one.
mod properties;

mod calendar;
mod commands;
mod display;
mod inspector;
mod loading;
mod multiplayer;
mod payload;
mod queries;
mod weather;

use godot::prelude::*;
use sky_core::base::names::{AreaIx, Index, Names, WeatherIx};
use sky_core::world::Rules;
use sky_core::{Command, Conditions, Refusal, World};

use super::{Handle, SkyDirector};
use crate::display::Viewpoint;

fn read<T>(this: &Gd<SkyDirector>, read: impl FnOnce(&Conditions) -> T) -> T {
    read(&this.runtime().simulation().conditions())
}

/// For an area that the world lacks, it logs that in the name of `place`, and gives the default.
fn read_area<T: Default>(
    this: &Gd<SkyDirector>,
    place: &str,
    area: &StringName,
    read: impl FnOnce(&Conditions, AreaIx) -> T,
) -> T {
    let runtime = this.runtime();
    let simulation = runtime.simulation();
    let answer = simulation.find_area(area).map(|area| read(&simulation.conditions(), area));
    drop(simulation);
    answer.map_err(|cause| godot_warn!("{place}: {cause}")).unwrap_or_default()
}

fn read_view<T>(this: &Gd<SkyDirector>, read: impl FnOnce(&World, &Conditions, &mut Viewpoint) -> T) -> T {
    let runtime = this.runtime();
    let simulation = runtime.simulation();
    read(simulation.world(), &simulation.conditions(), &mut runtime.display.viewpoint_in(simulation.world()))
}

fn submit(this: &Gd<SkyDirector>, command: Result<Command, Refusal>) {
    this.runtime().change(|simulation| simulation.submit(command));
}

/// Empty for `None`.
fn weather_id(rules: &Rules, weather: Option<WeatherIx>) -> StringName {
    weather.map(|weather| rules.weather.id(weather).into()).unwrap_or_default()
}

fn ids<Ix: Index>(names: &Names<Ix>) -> Array<StringName> {
    names.iter().filter(|(_, id)| !id.is_empty()).map(|(_, id)| StringName::from(id)).collect()
}
