//! Turns a file into a [`Review`].

use super::rules::check_keys;
use crate::base::names::Index;
use crate::base::problem::Problems;
use crate::load::file::{ReviewFile, WorldFile};
use crate::world::Rules;
use crate::world::review::Review;

const HEAVIEST: &str = "heaviest the area allows";
/// For a world that gives no matrix, as far as it has these phases and states.
const DEFAULT_MATRIX: [[&str; 2]; 4] =
    [["day", "clear"], ["night", "clear"], ["dusk", "dust_haze"], ["night", HEAVIEST]];

pub(super) fn resolve(file: &WorldFile, rules: &Rules, problems: &mut Problems) -> Review {
    let mut signature_phases = vec![None; rules.areas.len()];
    check_keys("signaturePhase", &file.signature_phase, &rules.areas, problems);
    for (area, phase) in &file.signature_phase {
        let phase = problems.find(format_args!("signaturePhase.{area}"), &rules.phases, phase);
        if let Some(area) = rules.areas.get(area) {
            signature_phases[area.index()] = phase;
        }
    }

    let row = |(index, row): (usize, &ReviewFile)| {
        let phase = problems.find(format_args!("reviewMatrix[{index}].phase"), &rules.phases, &row.phase);
        let weather = Some(&row.weather).filter(|&id| id != HEAVIEST && !rules.weather.is_empty());
        let weather =
            weather.and_then(|id| problems.find(format_args!("reviewMatrix[{index}].weather"), &rules.weather, id));
        Some((phase?, weather))
    };
    let mut matrix: Vec<_> = file.review_matrix.iter().enumerate().filter_map(row).collect();
    if matrix.is_empty() {
        matrix.extend(DEFAULT_MATRIX.iter().filter_map(|&[phase, weather]| {
            let is_named = weather != HEAVIEST && !rules.weather.is_empty();
            Some((rules.phases.get(phase)?, if is_named { Some(rules.weather.get(weather)?) } else { None }))
        }));
        matrix.dedup();
    }
    if matrix.is_empty() {
        matrix.extend(rules.phases.iter().map(|(phase, _)| (phase, None)));
    }

    for (index, id) in file.weather_change.heaviness.iter().enumerate().filter(|_| !rules.weather.is_empty()) {
        problems.find(format_args!("weatherChange.heaviness[{index}]"), &rules.weather, id);
    }
    Review { heaviness: super::succession::heaviness(file, &rules.weather), signature_phases, matrix }
}
