//! Turns a file into a [`Look`].

use glam::Vec3;

use super::file::{BudgetFile, CloudsFile, KeyFile, KindFile, MoodFile, PhaseLookFile, WeatherLookFile, WorldFile};
use super::problem::{Code, Problems};
use super::resolve_rules::{check_keys, in_any_case};
use super::rules::Rules;
use crate::color::Grade;
use crate::look::{
    Backdrop, Kind, Look, MAX_KINDS, Modulation, Mood, Particles, PhaseLook, WeatherLook, direction_from,
};
use crate::names::{KindIx, Names};

pub(super) fn resolve(file: &WorldFile, rules: &Rules, problems: &mut Problems) -> Look {
    let look = &file.look;
    let (particles, kinds) = particles(file, problems);

    check_keys("look.phases", &look.phases, &rules.phases, problems);
    let mut phases = Vec::new();
    for ((_, id), entry) in rules.phases.iter().zip(in_any_case(&look.phases, &rules.phases)) {
        if entry.is_none() && (file.planet.is_none() || !look.phases.is_empty()) {
            let advice = "this phase has no look; give every phase one, or give none and add a planet";
            problems.add(format_args!("look.phases.{id}"), Code::MissingReference, advice);
        }
        phases.extend(entry.map(phase_look));
    }

    if !rules.weather.is_empty() {
        check_keys("look.weather", &look.weather, &rules.weather, problems);
    }
    let (plain, clouds) = (WeatherLookFile::default(), look.clouds.as_ref());
    let entries = rules.weather.iter().zip(in_any_case(&look.weather, &rules.weather));
    let weather = entries.map(|((_, id), entry)| {
        let entry = entry.unwrap_or(&plain);
        let kind = Some(&entry.particle).filter(|kind| !kind.eq_ignore_ascii_case("none"));
        let kind = kind.and_then(|kind| problems.find(format_args!("look.weather.{id}.particle"), &kinds, kind));
        check_keys(&format!("look.weather.{id}.fog"), &entry.fog, &rules.phases, problems);
        let fog_by_phase = in_any_case(&entry.fog, &rules.phases).map(|color| color.map(|color| color.0)).collect();
        WeatherLook {
            fog_by_phase,
            modulation: modulation(entry, clouds),
            particles: kind.map(|kind| (kind, entry.particles.f32())),
        }
    });

    Look {
        phases,
        weather: weather.collect(),
        weather_order: file.weather.iter().filter_map(|state| rules.weather.get(&state.id)).collect(),
        fair_weather: modulation(&plain, clouds),
        has_clouds: clouds.is_some(),
        backdrop: Backdrop {
            disc_scale: look.disc_scale.f32(),
            star_brightness: look.stars.as_ref().map_or(0.0, |stars| stars.brightness.f32()),
            milky_way: look.stars.as_ref().map_or(0.0, |stars| stars.milky_way.f32()),
        },
        fog_density: look.fog_density.f32(),
        sky_brightness: look.sky_brightness.f32(),
        low_sun: look
            .sun_arc
            .as_ref()
            .map_or(Grade::NONE, |arc| Grade::toward(arc.low_tint.0, arc.low_tint_weight.f32())),
        moods: rules
            .areas
            .iter()
            .map(|(_, id)| file.areas.get(id).map_or(Mood::NONE, |area| mood(&area.mood)))
            .collect(),
        ambient_floor: look.ambient_floor.f32(),
        particles,
    }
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

fn modulation(file: &WeatherLookFile, clouds: Option<&CloudsFile>) -> Modulation {
    let (fair_cover, fair_cirrus) = clouds.map_or((0.0, 0.0), |clouds| (clouds.cover.f32(), clouds.cirrus.f32()));
    let sunless = crate::curve::smoothstep(0.9, 0.4, file.key_scale.f32());
    Modulation {
        tint: Grade::toward(file.tint.0, file.tint_weight.f32()),
        fog_density_add: file.fog_density_add.f32(),
        key_scale: file.key_scale.f32(),
        ambient_scale: file.ambient_scale.f32(),
        cloud_cover: file.cloud_cover.map_or(fair_cover.max(sunless), |cover| cover.f32()),
        cirrus: file.cirrus.map_or(fair_cirrus, |cover| cover.f32()),
        cloud_darkness: file.cloud_darkness.f32(),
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
