//! How well something stands out in a rendered frame, by WCAG's contrast ratio.
//!
//! A thing's outline is found once, from a picture with it and one without. In any later picture,
//! each point of the outline scores the best contrast between the pixels just inside it and the
//! background just outside.

use std::collections::BTreeMap;

use crate::base::color::{from_srgb, luminance};

/// A difference of more than this many 8-bit steps is part of the thing.
const DIFFERENT: u8 = 10;
/// In pixels from the outline.
const INSIDE: std::ops::Range<isize> = 0..9;
const OUTSIDE: std::ops::Range<isize> = -4..-1;

/// Rows from the top, of sRGB pixels.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    /// The pixels in a row.
    pub width: usize,
    /// Red, green and blue, row after row.
    pub pixels: &'a [[u8; 3]],
}

/// The edge of a thing on screen, with the pixels to compare on each side of it.
#[derive(Debug, Default)]
pub struct Outline {
    /// For each pixel of the outline, the rows and columns that enter the thing there.
    points: BTreeMap<usize, Vec<Crossing>>,
    pixel_count: usize,
    /// In pixels.
    pub height: usize,
}

/// The indices of the pixels on either side of the outline, along one row or column.
#[derive(Debug)]
struct Crossing {
    inside: Vec<usize>,
    outside: Vec<usize>,
}

impl Outline {
    /// The pictures must be of one size.
    pub fn new(with: Picture, without: Picture) -> Self {
        let differs = |(a, b): (&[u8; 3], &[u8; 3])| a.iter().zip(b).any(|(a, b)| a.abs_diff(*b) > DIFFERENT);
        let mask: Vec<bool> = with.pixels.iter().zip(without.pixels).map(differs).collect();
        let (width, height) = (with.width, mask.len() / with.width.max(1));
        let rows = (0..height).map(|y| (y * width..(y + 1) * width).collect::<Vec<_>>());
        let columns = (0..width).map(|x| (x..mask.len()).step_by(width).collect());
        let mut points = BTreeMap::<_, Vec<_>>::new();
        for mut line in rows.clone().chain(columns) {
            for _end in 0..2 {
                if let Some(edge) = line.iter().position(|&pixel| mask[pixel]) {
                    let along = |steps: std::ops::Range<isize>| -> Vec<usize> {
                        steps.filter_map(|step| line.get(edge.checked_add_signed(step)?).copied()).collect()
                    };
                    let inside: Vec<_> = along(INSIDE).into_iter().filter(|&pixel| mask[pixel]).collect();
                    // A line that only grazes the thing sees nothing but its smoothed edge.
                    if inside.len() > 2 && edge > 1 {
                        points.entry(line[edge]).or_default().push(Crossing { inside, outside: along(OUTSIDE) });
                    }
                }
                line.reverse();
            }
        }
        Self {
            points,
            pixel_count: mask.len(),
            height: rows.filter(|row| row.iter().any(|&pixel| mask[pixel])).count(),
        }
    }

    /// The contrast that `share` of the outline reaches. With no outline, or another size of picture, it is 1.
    pub fn contrast(&self, picture: Picture, share: f32) -> f32 {
        if picture.pixels.len() != self.pixel_count {
            return 1.0;
        }
        let light = |&pixel: &usize| luminance(from_srgb(picture.pixels[pixel].map(|it| f32::from(it) / 255.0))) + 0.05;
        let score = |Crossing { inside, outside }: &Crossing| {
            let background = outside.iter().map(light).sum::<f32>() / outside.len() as f32;
            inside.iter().map(light).map(|own| own.max(background) / own.min(background)).fold(1.0, f32::max)
        };
        let mut scores: Vec<f32> =
            self.points.values().map(|lines| lines.iter().map(score).fold(1.0, f32::max)).collect();
        scores.sort_by(|a, b| b.total_cmp(a));
        scores.get((scores.len().saturating_sub(1) as f32 * share.clamp(0.0, 1.0)) as usize).copied().unwrap_or(1.0)
    }
}
