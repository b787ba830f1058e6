//! Seeded noise along a line, in integers, so that it is the same on every platform however far along it is read.

/// A place along the line, in knots with 32 bits of fraction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Position(pub i128);

impl Position {
    pub const KNOT: i128 = 1 << 32;

    /// `knots` may be any number, however large.
    pub fn of(knots: f64) -> Self {
        let whole = knots as i64;
        Self(i128::from(whole) * Self::KNOT + i128::from(((knots - whole as f64) * Self::KNOT as f64) as i64))
    }

    /// The last knot at or before it.
    pub fn knot(self) -> i64 {
        (self.0 >> 32) as i64
    }

    /// How far it is from that knot to the next, from 0 to 1.
    pub fn share(self) -> f64 {
        self.part() as f64 / Self::KNOT as f64
    }

    /// The same from 0 to [`Position::KNOT`].
    fn part(self) -> i64 {
        (self.0 as u32).into()
    }
}

/// One endless run of random knots.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Noise(u64);

impl Noise {
    /// `stream` tells apart the runs of one seed.
    pub fn new(seed: i64, stream: u64) -> Self {
        Self(scrambled(seed as u64) ^ stream)
    }

    /// Evenly spread over all values.
    pub fn knot(self, index: i64) -> i32 {
        (scrambled(self.0.wrapping_add((index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15))) >> 32) as i32
    }

    /// Straight lines from knot to knot.
    pub fn along_line(self, at: Position) -> i32 {
        let [from, to] = self.ends(at).map(i64::from);
        (from + (((to - from) * (at.part() >> 2)) >> 30)) as i32
    }

    /// Takes each knot for an angle, and goes the short way round to the next. Unlike a value along a line, which
    /// bunches in the middle, the angle is evenly spread between knots too.
    pub fn round_circle(self, at: Position) -> i32 {
        let [from, to] = self.ends(at);
        from.wrapping_add(((i64::from(to.wrapping_sub(from)) * at.part()) >> 32) as i32)
    }

    fn ends(self, at: Position) -> [i32; 2] {
        [self.knot(at.knot()), self.knot(at.knot().wrapping_add(1))]
    }
}

/// A value of the noise, from -1 to 1.
pub(crate) fn signed_share(value: i32) -> f64 {
    f64::from(value) / -f64::from(i32::MIN)
}

/// SplitMix64's output function. A forecast reads about twenty knots for each slot, so SipHash would be most of its cost.
fn scrambled(bits: u64) -> u64 {
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
