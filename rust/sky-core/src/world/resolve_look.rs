//! Turns a file into a [`Look`].

use glam::Vec3;

use super::file::{BudgetFile, ById, KeyFile, KindFile, MoodFile, PhaseLookFile, WeatherLookFile, WorldFile};
use super::problem::{Code, Problems};
use super::rules::Rules;
use crate::color::Grade;
use crate::look::{Kind, Look, MAX_KINDS, Modulation, Mood, Particles, PhaseLook, WeatherLook, direction_from};
use crate::names::{Index, KindIx, Names};
use crate::time::Nanos;

pub(super) fn resolve(file: &WorldFile, rules: &Rules, problems: &mut Problems) -> Look {
    let look = &file.look;
    let (particles, kinds) = particles(file, problems);

    let mut phases = Vec::new();
    for ((_, id), entry) in rules.phases.iter().zip(in_order("look.phases", &look.phases, &rules.phases, problems)) {
        if entry.is_none() {
            problems.add(format_args!("look.phases.{id}"), Code::MissingReference, "this phase has no look; add one");
        }
        phases.extend(entry.map(phase_look));
    }

    let plain = WeatherLookFile::default();
    let states = if rules.weather.is_empty() { &ById::new() } else { &look.weather };
    let entries = rules.weather.iter().zip(in_order("look.weather", states, &rules.weather, problems));
    let weather = entries.map(|((_, id), entry)| weather_look(id, entry.unwrap_or(&plain), &kinds, problems)).collect();

    Look {
        phases,
        phase_blend: Nanos::from_seconds(file.clock.phase_blend_seconds.0),
        weather,
        moods: rules
            .areas
            .iter()
            .map(|(_, id)| file.areas.get(id).map_or(Mood::NONE, |area| mood(&area.mood)))
            .collect(),
        ambient_floor: look.ambient_floor.f32(),
        particles,
    }
}

/// The entry for each of `names`, if there is one.
fn in_order<'a, Ix: Index, T>(
    path: &str,
    map: &'a ById<T>,
    names: &Names<Ix>,
    problems: &mut Problems,
) -> Vec<Option<&'a T>> {
    let mut entries = vec![None; names.len()];
    for (id, entry) in map {
        if let Some(ix) = problems.find(format_args!("{path}.{id}"), names, id)
            && entries[ix.index()].replace(entry).is_some()
        {
            problems.add(
                format_args!("{path}.{id}"),
                Code::OutOfRange,
                "another key differs from this one only by case; keep one",
            );
        }
    }
    entries
}

fn phase_look(file: &PhaseLookFile) -> PhaseLook {
    PhaseLook {
        moonlit: file.key == KeyFile::Moon,
        direction: direction_from(file.elevation.f32(), file.azimuth.f32()),
        color: file.color.0,
        energy: file.intensity.f32(),
        ambient: file.ambient.0,
        sky: file.sky.0,
        fog: file.fog.0,
        fog_density: file.fog_density.f32(),
    }
}

fn weather_look(id: &str, file: &WeatherLookFile, kinds: &Names<KindIx>, problems: &mut Problems) -> WeatherLook {
    let kind = Some(&file.particle).filter(|kind| !kind.eq_ignore_ascii_case("none"));
    let kind = kind.and_then(|kind| problems.find(format_args!("look.weather.{id}.particle"), kinds, kind));
    WeatherLook {
        modulation: Modulation {
            tint: Grade::toward(file.tint.0, file.tint_weight.f32()),
            fog_density_add: file.fog_density_add.f32(),
            key_scale: file.key_scale.f32(),
            ambient_scale: file.ambient_scale.f32(),
        },
        particles: kind.map(|kind| (kind, file.particles.f32())),
    }
}

fn mood(file: &MoodFile) -> Mood {
    Mood {
        grade: Grade::saturation(file.saturation.f32())
            .then(Grade::toward(file.tint.0, file.tint_weight.f32()))
            .then(Grade::gain(file.exposure.f32())),
        fog_tint: Grade::toward(file.fog_tint.0, file.fog_tint_weight.f32()),
        fog_density_scale: file.fog_density_scale.f32(),
        fog_density_add: file.fog_density_add.f32(),
    }
}

fn particles(file: &WorldFile, problems: &mut Problems) -> (Particles, Names<KindIx>) {
    let section = &file.look.particles;
    problems.limit("look.particles.kinds", section.kinds.len(), MAX_KINDS);
    let mut names = Names::default();
    for id in section.kinds.keys() {
        problems.declare(format_args!("look.particles.kinds.{id}"), &mut names, id);
    }
    let spawn_box = if let [x, y, z] = section.spawn_box[..] {
        Vec3::new(x.f32(), y.f32(), z.f32())
    } else {
        problems.add(
            "look.particles.spawnBox",
            Code::InvalidType,
            "expected three sizes in metres, as in [36, 14, 36]",
        );
        Vec3::ONE
    };
    let kinds = section.kinds.values().map(kind).collect();
    (Particles { spawn_box, near_fade: section.near_fade.f32(), kinds, caps: caps(&file.budget) }, names)
}

fn kind(file: &KindFile) -> Kind {
    Kind {
        wind_speed: file.speed.f32(),
        fall_speed: file.fall.f32(),
        gust_speed: file.gust.f32(),
        width: file.size.f32(),
        stretch: file.stretch.f32(),
        lifetime_seconds: file.lifetime.f32(),
        color: file.color.0,
        alpha: file.alpha.f32(),
    }
}

fn caps(budget: &BudgetFile) -> [u32; 4] {
    if budget.extra_draw_calls_max.0 == 0 {
        return [0; 4];
    }
    let totals = &budget.tier_live_particle_totals;
    // The nudge keeps a product such as 0.29 * 100 from rounding down a whole particle.
    let share = |total: u32| (f64::from(total) * budget.weather_share_of_total_live_particles.0 + 1e-6) as u32;
    [
        budget.low_tier_weather_particles.0.min(totals.low.0),
        share(totals.mid.0),
        share(totals.high.0),
        share(totals.ultra.0),
    ]
}
