//! How each default sound is made.

use std::f32::consts::{PI, TAU};

use glam::FloatExt;

use super::synth::{Band, Sound, Synth};
use crate::base::curve::smoothstep;
use crate::base::gradual::{Work, pause};

/// The work takes some tens of milliseconds.
type Recipe = fn() -> Work<Sound>;

/// The default sounds' names, each with the function that synthesises it.
pub const BUILT_IN: [(&str, Recipe); 15] = [
    ("birds", || Box::pin(birds())),
    ("crickets", || Box::pin(crickets())),
    ("frogs", || Box::pin(frogs())),
    ("wind", || Box::pin(wind(170.0, 0.1))),
    ("gale", || Box::pin(wind(330.0, 0.45))),
    ("rain", || Box::pin(rain(2400.0, 420, [500.0, 3500.0], 0.004))),
    ("rain_stone", || Box::pin(rain(4600.0, 900, [2000.0, 9000.0], 0.002))),
    ("rain_wood", || Box::pin(rain(1700.0, 260, [220.0, 1100.0], 0.016))),
    ("rain_metal", || Box::pin(rain(3400.0, 200, [900.0, 5200.0], 0.05))),
    ("rain_leaves", || Box::pin(rain(3100.0, 600, [900.0, 5000.0], 0.003))),
    ("rain_water", || Box::pin(rain(6500.0, 500, [1800.0, 9000.0], 0.014))),
    ("downpour", || Box::pin(downpour())),
    ("hail", || Box::pin(hail())),
    ("thunder", || Box::pin(thunder(0.0))),
    ("thunder_near", || Box::pin(thunder(1.0))),
];

/// Rises from nothing and falls back over a note.
fn swell(through: f32) -> f32 {
    (through * PI).sin().powi(2)
}

async fn birds() -> Sound {
    let mut synth = Synth::new(24, 0xb12d);
    for bird in 0..7 {
        let (pan, gain, pitch) = (synth.random.f32(), synth.between(0.12, 1.0), synth.between(2200.0, 4300.0));
        // Each has a song of its own, which it repeats: notes with a pitch, a slide, a length and a warble.
        let (notes, pace) = [(5, 0.17), (14, 0.06), (3, 0.3)][bird % 3];
        let song: Vec<[f32; 4]> = (0..notes)
            .map(|_| {
                [synth.between(0.8, 1.3), synth.between(0.7, 1.45), synth.between(0.5, 0.9), synth.between(0.002, 0.05)]
            })
            .collect();
        let first = synth.any_time();
        for turn in 0..3 {
            let at = first + turn as f32 * 8.0 + synth.random.f32() * 4.0;
            for index in 0..notes {
                let [step, slide, length, warble] = song[if notes > 10 { index % 2 } else { index }];
                let phrase = ((index as f32 + 0.7) / (notes as f32 + 0.4) * PI).sin();
                synth.tone(at + index as f32 * pace, pace * length, pan, |t| {
                    let bend = 1.0.lerp(slide, t * t) * (1.0 + warble * (t * pace * 45.0 * TAU).sin());
                    (pitch * step * bend, gain * phrase * swell(t))
                });
            }
            pause().await;
        }
    }
    synth.echo(0.16).await;
    let breeze = synth.wander(9);
    synth.noise(|time| Band { hertz: 900.0, resonance: 0.3, gain: 0.008 + 0.012 * breeze(time) }).await;
    synth.finish(1.0, true).await
}

async fn crickets() -> Sound {
    let mut synth = Synth::new(12, 0xc21c);
    for _cricket in 0..9 {
        let (pan, gain, pitch) = (synth.random.f32(), synth.between(0.1, 1.0), synth.between(3700.0, 5000.0));
        let (chirps, pulses, start, keenness) =
            (synth.random.usize(17..32), synth.random.usize(3..6), synth.any_time(), synth.wander(4));
        for chirp in 0..chirps {
            let at = start + (chirp as f32 + synth.random.f32() * 0.1) * synth.seconds / chirps as f32;
            let gain = gain * smoothstep(0.15, 0.6, keenness(at));
            for pulse in 0..pulses {
                synth.tone(at + pulse as f32 * 0.031, 0.022, pan, |t| (pitch * (1.02 - 0.04 * t), gain * swell(t)));
            }
            pause().await;
        }
    }
    synth.echo(0.2).await;
    synth.noise(|_| Band { hertz: 4400.0, resonance: 9.0, gain: 0.05 }).await;
    synth.noise(|_| Band { hertz: 200.0, resonance: 0.4, gain: 0.04 }).await;
    let mut sound = synth.finish(1.0, true).await;
    // The ear is keenest at their pitch.
    sound.frames.iter_mut().flatten().for_each(|sample| *sample /= 2);
    sound
}

async fn frogs() -> Sound {
    let mut synth = Synth::new(16, 0xf206);
    for _frog in 0..8 {
        let (gain, throat, rattle) =
            (synth.between(0.15, 1.0), synth.between(380.0, 1100.0), synth.between(0.014, 0.03));
        let start = synth.any_time();
        for croak in 0..synth.random.usize(5..11) {
            let at = start + croak as f32 * 0.8 + synth.random.f32() * 0.15;
            for pulse in 0..12 {
                let (at, t) = (at + pulse as f32 * rattle, (pulse as f32 + 0.5) / 12.0);
                synth.tap(at, throat * (0.9 + 0.2 * t), 0.02, gain * swell(t));
                synth.tap(at, throat * 2.7, 0.012, gain * swell(t) * 0.4);
            }
            pause().await;
        }
    }
    synth.echo(0.2).await;
    synth.noise(|_| Band { hertz: 4200.0, resonance: 7.0, gain: 0.015 }).await;
    synth.finish(1.0, true).await
}

/// Its pitch wanders, but its loudness only flutters: the mixer adds the gusts.
async fn wind(hertz: f32, whistle: f32) -> Sound {
    let mut synth = Synth::new(16, hertz as u64);
    let (slow, quick) = (synth.wander(6), synth.wander(29));
    let pitch = |time: f32| 0.7 * slow(time) + 0.3 * quick(time);
    let flutter = |time: f32| 0.35 + 0.3 * quick(time);
    synth.noise(|time| Band { hertz: hertz * 0.3, resonance: 0.8, gain: 0.4 + 0.5 * flutter(time) }).await;
    for (above, resonance, gain) in
        [(1.0, 1.6, 0.9), (5.0, 0.5, 0.14), (2.1, 22.0, whistle), (3.3, 30.0, whistle * 0.4)]
    {
        synth
            .noise(|time| Band {
                hertz: hertz * above * (0.7 + pitch(time)),
                resonance,
                gain: gain * (0.25 + flutter(time)),
            })
            .await;
    }
    synth.finish(1.25, true).await
}

/// A hiss of far drops around `hiss` hertz, and near ones that each ring for about `ring` seconds.
async fn rain(hiss: f32, drops_a_second: usize, [lowest, highest]: [f32; 2], ring: f32) -> Sound {
    let mut synth = Synth::new(8, hiss as u64);
    let surge = synth.wander(7);
    synth.noise(|time| Band { hertz: hiss, resonance: 0.45, gain: 0.1 + 0.025 * surge(time) }).await;
    synth.noise(|_| Band { hertz: 380.0, resonance: 0.4, gain: 0.055 }).await;
    for _drop in 0..drops_a_second * 8 {
        let (at, hertz, seconds) = (synth.any_time(), synth.between(lowest, highest), ring * synth.between(0.5, 2.0));
        let nearness = synth.random.f32().powi(5);
        synth.tap(at, hertz, seconds, 0.04 + 0.6 * nearness);
        pause().await;
    }
    synth.finish(1.8, true).await
}

/// The roar of so many drops that none is heard alone, in sheets, with water pouring off everything.
async fn downpour() -> Sound {
    let mut synth = Synth::new(10, 0xd0b2);
    let (sheets, gush) = (synth.wander(9), synth.wander(60));
    for (hertz, gain, surge) in [(140.0, 0.45, 0.2), (520.0, 0.6, 0.4), (1500.0, 0.55, 0.6), (5200.0, 0.3, 0.7)] {
        synth.noise(|time| Band { hertz, resonance: 0.5, gain: gain * (1.0 + surge * sheets(time)) }).await;
    }
    synth.noise(|time| Band { hertz: 650.0 + 500.0 * gush(time), resonance: 5.0, gain: 0.2 }).await;
    for _drop in 0..6000 {
        let (at, hertz, seconds) = (synth.any_time(), synth.between(250.0, 1800.0), synth.between(0.004, 0.02));
        let nearness = synth.random.f32().powi(3);
        synth.tap(at, hertz, seconds, 0.3 + 1.6 * nearness);
        pause().await;
    }
    synth.finish(2.2, true).await
}

/// Hard, dry clicks, each with a quieter bounce.
async fn hail() -> Sound {
    let mut synth = Synth::new(8, 0x4a11);
    synth.noise(|_| Band { hertz: 3600.0, resonance: 0.7, gain: 0.05 }).await;
    for _stone in 0..2400 {
        let (at, hertz, bounce) = (synth.any_time(), synth.between(1100.0, 6500.0), synth.between(0.06, 0.2));
        let gain = 0.05 + synth.random.f32().powi(4);
        synth.tap(at, hertz, 0.006, gain);
        synth.tap(at, hertz * 0.23, 0.009, gain * 0.5);
        synth.tap(at + bounce, hertz, 0.004, gain * 0.35);
        pause().await;
    }
    synth.finish(2.2, true).await
}

/// `crack` is 1 for a strike so near that its high notes arrive.
async fn thunder(crack: f32) -> Sound {
    let mut synth = Synth::new(9, 0x7d + crack as u64);
    let (rolls, rumble, tearing) = (synth.wander(17), synth.wander(70), synth.wander(500));
    let whole = |time: f32| smoothstep(0.0, 0.5.lerp(0.012, crack), time) * smoothstep(8.5, 4.0, time);
    for (hertz, gain, lasts) in [(48.0, 1.0, 4.0), (105.0, 0.8, 3.0), (260.0, 0.35, 1.5)] {
        synth
            .noise(|time| {
                let lumps = (0.25 + rolls(time).powi(2)) * (0.4 + rumble(time));
                Band {
                    hertz: hertz * (1.25 - time * 0.05),
                    resonance: 1.3,
                    gain: gain * lumps * whole(time) * (-time / lasts).exp(),
                }
            })
            .await;
    }
    synth
        .noise(|time| {
            let gain = crack * 1.5 * (0.15 + tearing(time).powi(3)) * whole(time) * (-time / 0.4).exp();
            Band { hertz: 500.0 + 2600.0 * (-time / 0.25).exp(), resonance: 0.4, gain }
        })
        .await;
    synth.finish(2.0, false).await
}
