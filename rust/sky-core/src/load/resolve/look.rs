//! Turns a file into a [`Look`].

use glam::{Vec3, vec3};

use super::rules::{check_keys, in_any_case};
use super::year::{real_season, season_entry};
use crate::base::color::Grade;
use crate::base::compass::direction_from;
use crate::base::names::{Index, KindIx, Names, PhaseIx};
use crate::base::problem::{Code, Problems};
use crate::load::file::{
    AreaFile, BudgetFile, CloudsFile, KeyFile, KindFile, PhaseLookFile, SoundFile, WeatherLookFile, WorldFile,
};
use crate::model::calendar::REAL_SEASONS;
use crate::world::Rules;
use crate::world::look::{
    Aurora, Backdrop, Beds, Daybreak, GroundCover, Kind, Look, MAX_KINDS, Modulation, Mood, Particles, PhaseLook,
    Telegraph, WeatherLook,
};

pub(crate) fn resolve(file: &WorldFile, rules: &Rules, problems: &mut Problems) -> Look {
    let look = &file.look;
    let (particles, kinds) = particles(file, problems);

    check_keys("look.phases", &look.phases, &rules.phases, problems);
    let mut phases = Vec::new();
    for ((_, id), entry) in rules.phases.iter().zip(in_any_case(&look.phases, &rules.phases)) {
        if entry.is_none() && (file.planet.is_none() || !look.phases.is_empty()) {
            let advice = "this phase has no look; give every phase one, or give none and add a planet";
            problems.add(format_args!("look.phases.{id}"), Code::MissingReference, advice);
        }
        phases.extend(entry.map(|entry| phase_look(id, entry)));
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
            sound: sound(&entry.sound),
        }
    });

    Look {
        daybreak: daybreak(file, rules, &phases),
        phases,
        weather: weather.collect(),
        weather_order: file.weather.iter().filter_map(|state| rules.weather.get(&state.id)).collect(),
        fair_weather: modulation(&plain, clouds),
        has_bolts: file.budget.extra_draw_calls_max.0 >= 2,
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
        moods: rules.areas.iter().map(|(_, id)| file.areas.get(id).map_or(Mood::NONE, mood)).collect(),
        ambient_floor: look.ambient_floor.f32(),
        lanterns: rules
            .phases
            .iter()
            .zip(&file.phases)
            .map(|((phase, id), entry)| {
                entry.lanterns.unwrap_or(rules.is_night(phase) || id.eq_ignore_ascii_case("dusk"))
            })
            .collect(),
        ground_cover: rules.calendar.seasons.iter().map(|(_, id)| ground_cover(file, id)).collect(),
        terminator_softness: look.terminator_softness.f32(),
        rainbow: look.rainbow.f32(),
        downwind: -direction_from(0.0, rules.wind_from_deg),
        aurora: look.aurora.as_ref().map(|aurora| Aurora {
            colors: [aurora.color, aurora.top_color].map(|color| color.0 * aurora.brightness.f32()),
            toward: direction_from(0.0, aurora.azimuth.f32()),
        }),
        beds: rules.areas.iter().map(|(_, id)| beds(&file.sound, file.areas.get(id).map(|area| &area.sound))).collect(),
        review: super::review::resolve(file, rules, problems),
        telegraph: Telegraph {
            fill: look.telegraph.fill.0,
            edge_light: look.telegraph.edge_light.0,
            edge_dark: look.telegraph.edge_dark.0,
            min_contrast: look.telegraph.min_contrast.f32(),
        },
        particles,
    }
}

fn phase_look(id: &str, file: &PhaseLookFile) -> PhaseLook {
    PhaseLook {
        moonlit: file.key == KeyFile::Moon,
        is_dawn: id.eq_ignore_ascii_case("dawn"),
        direction: direction_from(file.elevation.f32(), file.azimuth.f32()),
        color: file.color.0,
        energy: file.intensity.f32(),
        ambient: file.ambient.0,
        sky: file.sky.0,
        fog: file.fog.0,
        fog_density: file.fog_density.f32(),
    }
}

/// The day starts with the phase `dawn`, else with the first that follows a night, else with the first of all.
fn daybreak(file: &WorldFile, rules: &Rules, looks: &[PhaseLook]) -> Option<Daybreak> {
    if looks.is_empty() || rules.sun_arc.is_some() || looks.iter().any(PhaseLook::is_misty) {
        return None;
    }
    let shares = file.phases.iter().map(|phase| Some(phase.share?.0)).collect::<Option<Vec<_>>>()?;
    let is_night = |index: usize| rules.is_night(PhaseIx::new(index % shares.len()));
    let after_night = (0..shares.len()).find(|&index| !is_night(index) && is_night(index + shares.len() - 1));
    let first = rules.phases.get("dawn").map(Index::index).or(after_night).unwrap_or(0);
    let hours = |part: &[f64]| 24.0 * part.iter().sum::<f64>() / shares.iter().sum::<f64>();
    Some(Daybreak {
        starts_at_hours: (file.clock.dawn_starts_at.0.hours() + hours(&shares[..first])) as f32,
        phase_hours: hours(&shares[first..=first]) as f32,
    })
}

fn modulation(file: &WeatherLookFile, clouds: Option<&CloudsFile>) -> Modulation {
    let (fair_cover, fair_cirrus) = clouds.map_or((0.0, 0.0), |clouds| (clouds.cover.f32(), clouds.cirrus.f32()));
    let sunless = crate::base::curve::smoothstep(0.9, 0.4, file.key_scale.f32());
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

fn mood(AreaFile { mood: file, water, .. }: &AreaFile) -> Mood {
    const MIST_DEPTH: f32 = 3.0;
    let (mist, level) = water.as_ref().map_or((0.0, 0.0), |water| (water.mist.f32(), water.level.f32()));
    Mood {
        mist,
        mist_top: (level + MIST_DEPTH) * mist,
        grade: Grade::saturation(file.saturation.f32())
            .then(Grade::toward(file.tint.0, file.tint_weight.f32()))
            .then(Grade::gain(file.exposure.f32())),
        fog_tint: Grade::toward(file.fog_tint.0, file.fog_tint_weight.f32()),
        fog_density_scale: file.fog_density_scale.f32(),
        fog_density_add: file.fog_density_add.f32(),
    }
}

fn ground_cover(file: &WorldFile, season: &str) -> GroundCover {
    let (color, weight) = match real_season(season).map(|index| REAL_SEASONS[index]).unwrap_or_default() {
        "spring" => (vec3(0.36, 0.75, 0.12), 0.25),
        "autumn" => (vec3(0.85, 0.3, 0.035), 0.8),
        "winter" => (vec3(0.5, 0.42, 0.28), 0.75),
        _ => (Vec3::ONE, 0.0),
    };
    let entry = season_entry(file, season).map(|(_, entry)| entry);
    let given = entry.and_then(|entry| entry.ground_cover);
    let weight = entry.and_then(|entry| entry.ground_cover_weight).map_or(given.map_or(weight, |_| 0.7), |it| it.f32());
    GroundCover { grade: Grade::toward(given.map_or(color, |color| color.0), weight), is_authored: given.is_some() }
}

fn sound(name: &str) -> Option<String> {
    (!name.eq_ignore_ascii_case("none")).then(|| name.to_owned())
}

fn beds(world: &SoundFile, area: Option<&SoundFile>) -> Beds {
    let bed = |part: fn(&SoundFile) -> Option<&str>, usual| sound(area.and_then(part).or(part(world)).unwrap_or(usual));
    Beds { day: bed(|it| it.day.as_deref(), "birds"), night: bed(|it| it.night.as_deref(), "crickets") }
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
    let kinds = section.kinds.iter().map(kind).collect();
    (Particles { spawn_box, near_fade: section.near_fade.f32(), kinds, caps: caps(&file.budget) }, names)
}

fn kind((id, file): (&String, &KindFile)) -> Kind {
    let matter = file.matter(id);
    Kind {
        matter,
        carried: file.carried.f32(),
        splashes: file.splashes.map_or(matter.default_splash_share(), |share| share.f32()),
        veils: file.veils.f32(),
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
