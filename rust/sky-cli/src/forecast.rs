//! `sky forecast`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::json;
use sky_core::model::astronomy::Date;
use sky_core::{Authority, Command, Conditions, Nanos};

use crate::Failure;
use crate::input::File;

#[derive(clap::Args)]
pub struct Options {
    /// A file, the name of a shipped world, or - for standard input
    #[arg(default_value = "earth")]
    world: PathBuf,
    /// An area's id; left out, the world outside the areas
    #[arg(long, default_value = "", hide_default_value = true)]
    area: String,
    /// How many slots, starting with the present one
    #[arg(long, default_value_t = 12, value_parser = clap::value_parser!(u32).range(0..=1_000_000))]
    slots: u32,
    /// The director's weather_seed
    #[arg(long, default_value_t = 0, allow_negative_numbers = true)]
    seed: i64,
    /// The elapsed seconds to start at
    #[arg(long, default_value_t = 0.0, value_name = "SECONDS")]
    from: f64,
    /// The director's date, as YYYY-MM-DD
    #[arg(long)]
    date: Option<Date>,
    /// The director's latitude, in degrees
    #[arg(long, allow_negative_numbers = true)]
    latitude: Option<f64>,
    /// A climate file
    #[arg(long)]
    climate: Option<PathBuf>,
    /// Prints a JSON array instead of a table
    #[arg(long)]
    json: bool,
}

pub fn print(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let climate = options.climate.as_deref().map(File::read).transpose()?;
    let mut sky = Authority::new(Arc::new(File::read(&options.world)?.load(climate.as_ref())?), Nanos::ZERO);
    let site = Command::SetSite { latitude_deg: options.latitude, longitude_deg: None, date: options.date };
    for command in [Command::SetSeed(options.seed), site] {
        sky.execute(Nanos::ZERO, &command).map_err(|refusal| Failure::Argument(refusal.to_string()))?;
    }
    sky.begin(Nanos::ZERO);
    let from = sky_core::shared::command::span("--from", options.from, 1.0)
        .map_err(|refusal| Failure::Argument(refusal.to_string()))?;
    let (conditions, rules) = (sky.conditions(from), &sky.world().rules);
    let area = rules.areas.find(&options.area).map_err(|cause| Failure::Argument(format!("--area: {cause}")))?;

    let present = conditions.weather(area).map(|weather| (from, weather, conditions.temperature(area)));
    let coming = conditions.timeline(area).forecast(from).map(|slot| (slot.starts_at, slot.weather, slot.temperature));
    let slots = present.into_iter().chain(coming).take(options.slots as usize);
    if !options.json {
        writeln!(out, "{:>12}  {:>6}  time   {:<12}  {:>5}  weather", "elapsed", "day", "season", "°C")?;
    }
    let mut has_rows = false;
    for (at, weather, celsius) in slots {
        let then: Conditions = sky.conditions(at);
        let moment = then.moment();
        let season = rules.calendar.seasons.id(then.season());
        let weather = rules.weather.id(weather);
        if options.json {
            let time = moment.time.to_string();
            let slot = json!({ "startsAt": at.seconds(), "day": moment.day, "time": time, "season": season, "weather": weather, "temperature": (f64::from(celsius) * 10.0).round() / 10.0 });
            write!(out, "{}\n  {slot}", if has_rows { "," } else { "[" })?;
            has_rows = true;
        } else {
            writeln!(
                out,
                "{:>12.0}  {:>6}  {}  {season:<12}  {celsius:>5.1}  {weather}",
                at.seconds(),
                moment.day,
                moment.time
            )?;
        }
    }
    if options.json {
        writeln!(out, "{}", if has_rows { "\n]" } else { "[]" })?;
    }
    Ok(())
}
