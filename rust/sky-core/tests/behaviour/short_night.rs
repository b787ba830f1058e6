use proptest::prelude::*;
use sky_core::Command;
use sky_core::shared::recurrence::Recurrence;
use sky_core::shared::schedule::Scheduler;

use crate::fixture::*;

/// A day of an hour, which starts at 09:00.
fn with_night_share(share: f64) -> Sky {
    Sky::new(&patched("earth", &format!(r#""clock": {{ "nightShare": {share} }}"#)))
}

#[test]
fn a_quarter_share_passes_the_night_in_15_minutes_and_the_day_in_45() {
    let mut sky = with_night_share(0.25);
    for (wait, clock) in [
        (225.0, "0 10:00"),
        (1800.0, "0 18:00"),
        (75.0, "0 19:00"),
        (375.0, "1 00:00"),
        (450.0, "1 06:00"),
        (675.0, "1 09:00"),
    ] {
        sky.wait(wait);
        assert_eq!(sky.clock(), clock);
    }
    sky.run(Command::skip_hours(11.0).unwrap());
    assert_eq!(
        (sky.clock().as_str(), sky.conditions().elapsed),
        ("1 20:00", seconds(3600.0 + 9.0 * 225.0 + 2.0 * 75.0))
    );
}

#[test]
fn a_save_keeps_its_day_and_hour_under_another_share() {
    for [from, to] in [[0.5, 0.2], [0.2, 0.5], [0.2, 0.9]] {
        let [mut saved, mut loaded] = [from, to].map(with_night_share);
        saved.wait(9000.0);
        loaded.authority.load(loaded.now, &saved.authority.save(saved.now)).unwrap();
        let [before, after] =
            [&saved, &loaded].map(|sky| (sky.clock(), sky.conditions().game_time_elapsed().time.to_string()));
        assert_eq!(before, after);
    }
}

#[test]
fn a_night_of_no_length_is_refused() {
    for share in ["0", "1", "30"] {
        let problems = load(patched("earth", &format!(r#""clock": {{ "nightShare": {share} }}"#))).unwrap_err();
        assert!(problems[0].contains("clock.nightShare: out_of_range"), "{problems:?}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn schedules_fall_due_the_instant_that_the_clock_reaches_their_hour(
        share in 0.01..0.99,
        minutes in 0.5..500.0,
        jump_to in prop::option::of(0..24),
    ) {
        let (mut sky, mut scheduler) = (with_night_share(share), Scheduler::default());
        sky.run(Command::set_day_length(minutes).unwrap());
        scheduler.insert(0, "hourly", Recurrence::every(1.0, 60.0).unwrap(), &sky.conditions());
        scheduler.insert(1, "daily", Recurrence::Daily("23:30".parse().unwrap()), &sky.conditions());
        let first_hour = jump_to.unwrap_or(9);
        sky.run(Command::set_time_of_day(first_hour.into()).unwrap());
        let mut due = |sky: &Sky| {
            scheduler.poll(&sky.conditions());
            std::iter::from_fn(|| scheduler.take_due()).collect::<Vec<_>>()
        };
        prop_assert_eq!(due(&sky), []);
        for half_hours in first_hour * 2 + 1..150 {
            let mut ahead = Sky { authority: sky.authority.clone(), now: sky.now };
            ahead.run(Command::skip_to(f64::from(half_hours % 48) / 2.0).unwrap());
            sky.now = ahead.conditions().elapsed;
            sky.now.0 -= 100;
            prop_assert_eq!(due(&sky), []);
            sky.now.0 += 100;
            let expected = [(half_hours % 2 == 0).then_some((0, 1)), (half_hours % 48 == 47).then_some((1, 1))];
            prop_assert_eq!(due(&sky), expected.into_iter().flatten().collect::<Vec<_>>(), "{}", sky.clock());
        }
    }
}
