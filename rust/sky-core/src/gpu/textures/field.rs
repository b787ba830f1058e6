//! A grid of numbers that tiles, and the ways of filling one that the textures are made from.

use fastrand::Rng;

use crate::base::gradual::pause;

/// Its sides must be powers of two.
pub(super) struct Field {
    width: usize,
    height: usize,
    values: Vec<f32>,
}

impl Field {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, height, values: vec![0.0; width * height] }
    }

    /// Smooth noise around 0. Each octave has twice the cells of the last and `gain` times its strength.
    pub async fn noise(mut self, random: &mut Rng, cells: [usize; 2], octaves: u32, strength: f32, gain: f32) -> Self {
        for octave in 0..octaves {
            self.add_octave(random, cells.map(|count| count << octave), strength * gain.powi(octave as i32));
            pause().await;
        }
        self
    }

    /// A cubic B-spline through random knots, along the rows and then between them.
    fn add_octave(&mut self, random: &mut Rng, [across, down]: [usize; 2], strength: f32) {
        let spline = |size: usize, cells: usize, shift: f32| -> Vec<([usize; 4], [f32; 4])> {
            let taps = |index: usize| {
                let place = index as f32 * cells as f32 / size as f32 + shift;
                let (knot, t) = (place as usize, place.fract());
                let side = |t: f32| [(1.0 - t).powi(3) / 6.0, (4.0 - t * t * (6.0 - 3.0 * t)) / 6.0];
                let ([a, b], [d, c]) = (side(t), side(1.0 - t));
                ([0, 1, 2, 3].map(|next| (knot + next) % cells), [a, b, c, d])
            };
            (0..size).map(taps).collect()
        };
        let columns = spline(self.width, across, random.f32());
        let mut rows: Vec<f32> = Vec::with_capacity(down * self.width);
        for _ in 0..down {
            let knots: Vec<f32> = (0..across).map(|_| (random.f32() * 2.0 - 1.0) * strength).collect();
            rows.extend(
                columns.iter().map(|(at, weights)| (0..4).map(|tap| knots[at[tap]] * weights[tap]).sum::<f32>()),
            );
        }
        for (line, (at, weights)) in
            self.values.chunks_exact_mut(self.width).zip(spline(self.height, down, random.f32()))
        {
            for (row, weight) in at.into_iter().zip(weights) {
                line.iter_mut().zip(&rows[row * self.width..]).for_each(|(value, knot)| *value += knot * weight);
            }
        }
    }

    /// Adds layers of round lumps that meet in creases. Each is its cells along a side, and its strength.
    pub async fn lumps(mut self, random: &mut Rng, layers: [(usize, f32); 3]) -> Self {
        for (cells, strength) in layers {
            self.add_lumps(random, cells, strength);
            pause().await;
        }
        self
    }

    fn add_lumps(&mut self, random: &mut Rng, cells: usize, strength: f32) {
        let mut layer = Self::new(self.width, self.height);
        let cell = self.width as f32 / cells as f32;
        for index in 0..cells * cells {
            let centre = [index % cells, index / cells].map(|at| (at as f32 + random.f32()) * cell);
            let size = 0.7 + 0.3 * random.f32();
            layer.stamp(centre, cell * size, |value, squared| *value = value.max((1.0 - squared) * size));
        }
        self.values.iter_mut().zip(layer.values).for_each(|(value, lump)| *value += lump * strength);
    }

    /// Calls `paint` on a square, with the squared distance from `centre` in units of `radius`.
    pub fn stamp(&mut self, [x, y]: [f32; 2], radius: f32, paint: impl Fn(&mut f32, f32)) {
        let span = |centre: f32| (centre - radius) as i32..=(centre + radius) as i32;
        let scale = 1.0 / (radius * radius);
        for row in span(y) {
            let line = &mut self.values[(row as usize & (self.height - 1)) * self.width..][..self.width];
            for column in span(x) {
                let squared = (column as f32 - x).powi(2) + (row as f32 - y).powi(2);
                paint(&mut line[column as usize & (self.width - 1)], squared * scale);
            }
        }
    }

    /// Rescales to a mean of 0.5 and this standard deviation.
    pub fn normalised(mut self, deviation: f32) -> Self {
        let mean_of = |part: &dyn Fn(f32) -> f32| {
            self.values.iter().step_by(7).map(|&it| part(it)).sum::<f32>() / self.values.len().div_ceil(7) as f32
        };
        let mean = mean_of(&|value| value);
        let scale = deviation / mean_of(&|value| (value - mean).powi(2)).sqrt();
        self.values.iter_mut().for_each(|value| *value = 0.5 + (*value - mean) * scale);
        self
    }

    pub fn at(&self, x: usize, y: usize) -> f32 {
        self.values[(y & (self.height - 1)) * self.width + (x & (self.width - 1))]
    }

    /// Reads between rows.
    pub fn between_rows(&self, x: usize, y: f32) -> f32 {
        let y = y + 4.0 * self.height as f32;
        let (row, t) = (y as usize, y - (y as usize) as f32);
        self.at(x, row) * (1.0 - t) + self.at(x, row + 1) * t
    }

    /// The change per texel along each axis, measured `reach` texels to either side.
    pub fn slope(&self, x: usize, y: usize, reach: usize) -> [f32; 2] {
        let across = self.at(x + reach, y) - self.at(x.wrapping_sub(reach), y);
        let down = self.at(x, y + reach) - self.at(x, y.wrapping_sub(reach));
        [across, down].map(|change| change / (2 * reach) as f32)
    }
}
