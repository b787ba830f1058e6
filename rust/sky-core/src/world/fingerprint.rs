//! A digest of what a world's rules mean, whatever its file looks like.

use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher24;

use crate::world::Rules;

const PARTS: [&str; 5] = ["clock", "phases", "weather", "areas", "planet"];

/// One hash for each part, so that a mismatch can be named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint([u32; PARTS.len()]);

impl Fingerprint {
    pub(crate) fn of(rules: &Rules) -> Self {
        fn hash(part: impl Serialize) -> u32 {
            SipHasher24::new().hash(&postcard::to_stdvec(&part).expect("rules have a postcard form")) as u32
        }
        // Spelt out, so that a new rule cannot be left out by mistake.
        let Rules {
            phases,
            weather,
            areas,
            planet,
            day,
            starts_at,
            unix_anchor,
            schedule,
            authored_light,
            night_phases,
            sun_arc,
            calendar,
            regimes,
            by_area,
            dated_slot_lengths: _,
            memory,
            requirements,
            calm_to_stormy,
            latitudes,
            effects,
            wind_from_deg,
            steepest_meander,
            season_turns,
            curve_names,
            curves,
        } = rules;
        Self([
            hash((day, starts_at, unix_anchor, calendar, season_turns, curve_names, curves)),
            hash((phases, schedule, authored_light, night_phases, sun_arc)),
            hash((
                weather,
                &regimes[0],
                memory,
                requirements,
                calm_to_stormy,
                latitudes,
                effects,
                wind_from_deg,
                steepest_meander,
            )),
            hash((areas, by_area, &regimes[1..])),
            hash(planet),
        ])
    }

    /// The names of the parts that differ.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = &'static str> {
        PARTS.into_iter().zip(self.0.into_iter().zip(other.0)).filter(|(_, (a, b))| a != b).map(|(part, _)| part)
    }
}
