use proptest::prelude::*;
use sky_core::Command;
use sky_core::shared::recurrence::Recurrence;
use sky_core::shared::schedule::Scheduler;

use crate::fixture::*;

const MORNING: usize = 0;
const HOURLY: usize = 1;

struct Town {
    sky: Sky,
    scheduler: Scheduler<usize>,
}

impl Town {
    fn new() -> Self {
        let (sky, mut scheduler) = (Sky::shipped("city"), Scheduler::default());
        scheduler.insert(MORNING, "wage", Recurrence::Daily("06:00".parse().unwrap()), &sky.conditions());
        scheduler.insert(HOURLY, "rent", Recurrence::every(1.0, 60.0).unwrap(), &sky.conditions());
        scheduler.poll(&sky.conditions());
        assert_eq!(scheduler.take_due(), None);
        Self { sky, scheduler }
    }

    /// What each schedule reports, which must be at most once.
    fn after(&mut self, change: impl FnOnce(&mut Sky)) -> [i64; 2] {
        change(&mut self.sky);
        let mut counts = [0; 2];
        self.scheduler.poll(&self.sky.conditions());
        while let Some((key, count)) = self.scheduler.take_due() {
            assert_eq!(std::mem::replace(&mut counts[key], count), 0);
        }
        counts
    }

    fn save(&mut self) -> String {
        self.scheduler.save(&self.sky.authority, self.sky.now)
    }

    fn loaded(save: &str) -> Self {
        let mut town = Self::new();
        town.scheduler.load(&mut town.sky.authority, town.sky.now, save).unwrap();
        town
    }
}

#[test]
fn a_schedule_is_due_on_the_very_nanosecond_and_a_skip_reports_the_number_due() {
    let mut town = Town::new();
    assert_eq!(town.after(|sky| sky.wait(21.0 * 60.0 - 1e-9)), [0, 20]);
    assert_eq!(town.after(|sky| sky.wait(1e-9)), [1, 1]);
    assert_eq!(town.after(|sky| sky.run(Command::skip_hours(24.0 * 1000.0).unwrap())), [1000, 24_000]);
}

#[test]
fn a_jump_back_does_not_pay_a_day_twice_and_no_jump_pays_an_hourly_wage() {
    let mut town = Town::new();
    assert_eq!(town.after(|sky| _ = sky.gm("time 24:00").gm("time 07:00")), [1, 0]);
    assert_eq!(town.after(|sky| _ = sky.gm("time 05:00")), [0, 0]);
    assert_eq!(town.after(|sky| sky.wait(120.0)), [0, 2]);
    assert_eq!(town.after(|sky| _ = sky.gm("date -1")), [0, 0]);
    assert_eq!(town.after(|sky| sky.wait(24.0 * 60.0)), [0, 24]);
    assert_eq!(town.after(|sky| sky.wait(24.0 * 60.0)), [1, 24]);
}

#[test]
fn loading_a_save_pays_nothing_and_goes_on_from_there() {
    let mut town = Town::new();
    let early = town.sky.authority.save(town.sky.now);
    town.after(|sky| sky.wait(100_000.0));
    let late = town.sky.authority.save(town.sky.now);
    assert_eq!(town.after(|sky| _ = sky.authority.load(sky.now, &early).unwrap()), [0, 0]);
    assert_eq!(town.after(|sky| sky.wait(21.0 * 60.0)), [1, 21]);
    assert_eq!(town.after(|sky| _ = sky.authority.load(sky.now, &late).unwrap()), [0, 0]);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn at_any_speed_frame_rate_and_day_length_no_tick_is_lost_or_doubled(
        steps in prop::collection::vec((0..12, 0.001..3.0, 0.5..3000.0), 300),
    ) {
        let (mut town, mut paid) = (Town::new(), [0; 2]);
        for (action, frame, amount) in steps {
            let due = town.after(|sky| match action {
                0 => sky.run(Command::set_speed(amount).unwrap()),
                1 => sky.run(Command::set_day_length(amount / 100.0).unwrap()),
                2 => sky.run(Command::skip(amount).unwrap()),
                _ => sky.wait(frame),
            });
            paid = [paid[0] + due[0], paid[1] + due[1]];
            // Without jumps, the clock on the wall says what is owed: it started at 09:00.
            let hours = town.sky.conditions().moment().days() * 24.0;
            prop_assert_eq!(paid, [((hours - 6.0) / 24.0) as i64, (hours - 9.0) as i64]);
        }
    }
}

#[test]
fn a_schedule_that_was_removed_before_a_load_is_not_held_back() {
    let mut town = Town::new();
    let save = town.sky.authority.save(town.sky.now);
    town.after(|sky| sky.run(Command::skip_hours(100.0).unwrap()));
    town.scheduler.remove(HOURLY);
    town.after(|sky| _ = sky.authority.load(sky.now, &save).unwrap());
    town.scheduler.insert(HOURLY, "rent", Recurrence::every(1.0, 60.0).unwrap(), &town.sky.conditions());
    assert_eq!(town.after(|sky| sky.run(Command::skip_hours(2.0).unwrap()))[HOURLY], 2);
}

#[test]
fn a_save_after_a_jump_back_does_not_pay_those_days_again() {
    let mut town = Town::new();
    assert_eq!(town.after(|sky| _ = sky.gm("date +3")), [3, 0]);
    town.after(|sky| _ = sky.gm("date -3"));
    let mut town = Town::loaded(&town.save());
    assert_eq!(town.after(|_| {}), [0, 0]);
    assert_eq!(town.after(|sky| sky.run(Command::skip_hours(24.0 * 4.0).unwrap())), [1, 96]);
}

/// Two days on, with the wage paid and the rent not yet. It must load for ever, so never write it again.
const FORMAT_2: &str = include_str!("../data/save-format-2.json");

#[test]
fn a_save_between_two_payments_owes_only_the_second() {
    let mut town = Town::new();
    town.sky.run(Command::skip_hours(48.0).unwrap());
    town.scheduler.poll(&town.sky.conditions());
    assert_eq!(town.scheduler.take_due(), Some((MORNING, 2)));
    for save in [&town.save(), FORMAT_2] {
        assert_eq!(Town::loaded(save).after(|_| {}), [0, 48]);
    }
    let edited = FORMAT_2.replace(r#""owed":"48""#, r#""owed":"49""#);
    let problems = town.scheduler.load(&mut town.sky.authority, town.sky.now, &edited).unwrap_err();
    assert!(problems[0].to_string().contains("the save is damaged"), "{problems:?}");
}

#[test]
fn what_a_save_owes_waits_for_its_schedule_through_another_save() {
    let mut sky = Sky::shipped("city");
    let mut empty = Scheduler::<usize>::default();
    empty.load(&mut sky.authority, sky.now, FORMAT_2).unwrap();
    empty.poll(&sky.conditions());
    assert_eq!(Town::loaded(&empty.save(&sky.authority, sky.now)).after(|_| {}), [0, 48]);
    for (key, name) in [(5, "tithe"), (6, "rent"), (7, "rent")] {
        empty.insert(key, name, Recurrence::every(1.0, 60.0).unwrap(), &sky.conditions());
    }
    assert_eq!([empty.take_due(), empty.take_due()], [Some((6, 48)), None]);
}

#[test]
fn a_save_with_nothing_owed_or_paid_ahead_is_in_format_1() {
    let mut town = Town::new();
    town.after(|sky| sky.wait(5000.0));
    assert!(town.save().starts_with(r#"{"skyDirectorSave":1,"#));
}

#[test]
fn daily_schedules_go_on_from_a_reset() {
    let mut town = Town::new();
    assert_eq!(town.after(|sky| _ = sky.gm("date +246")), [246, 0]);
    assert_eq!(town.after(|sky| _ = sky.gm("reset")), [0, 0]);
    assert_eq!(town.after(|sky| sky.run(Command::skip_hours(24.0 * 200.0).unwrap())), [200, 4800]);
}
