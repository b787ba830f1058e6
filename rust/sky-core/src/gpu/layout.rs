//! Packs the rows of the frame table into RGBA float texels, for the writer and the shader's accessors alike.
//!
//! Rows are placed in order. Each goes in the current texel if it fits, and otherwise starts the next one.

use glam::{Vec2, Vec3, Vec4};

/// A float holds whole numbers exactly up to this many bits.
const BITS_IN_A_CHANNEL: u32 = 24;
const CHANNELS_IN_A_TEXEL: usize = 4;

/// How a row is stored.
#[derive(Clone, Copy)]
pub(super) enum Storage {
    /// This many channels of one texel.
    Floats(usize),
    /// One bit, in a channel that it shares with the flags and counts next to it.
    Flag,
    /// A whole number, in [`Storage::COUNT_BITS`] of such a channel.
    Count,
}

impl Storage {
    pub const COUNT_BITS: u32 = 4;
}

/// Where a row is, counted from the start of its block.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub texel: usize,
    pub channel: usize,
    pub bit: u32,
}

/// Hands out places in order.
pub(super) struct Cursor {
    channels_used: usize,
    /// Of the last channel. 0 if that holds a float.
    bits_used: u32,
}

impl Cursor {
    pub const START: Self = Self { channels_used: 0, bits_used: 0 };

    /// Inlined, so that a block's writer compiles to stores at fixed offsets.
    #[inline(always)]
    pub const fn place(&mut self, storage: Storage) -> Place {
        let (channels, bits) = match storage {
            Storage::Floats(channels) => (channels, 0),
            Storage::Flag => (1, 1),
            Storage::Count => (1, Storage::COUNT_BITS),
        };
        let shares_channel = bits > 0 && self.bits_used > 0 && self.bits_used + bits <= BITS_IN_A_CHANNEL;
        if !shares_channel {
            if self.channels_used % CHANNELS_IN_A_TEXEL + channels > CHANNELS_IN_A_TEXEL {
                self.channels_used = self.channels_used.next_multiple_of(CHANNELS_IN_A_TEXEL);
            }
            self.channels_used += channels;
            self.bits_used = 0;
        }
        let (first, bit) = (self.channels_used - channels, self.bits_used);
        self.bits_used += bits;
        Place { texel: first / CHANNELS_IN_A_TEXEL, channel: first % CHANNELS_IN_A_TEXEL, bit }
    }
}

/// A type that a row may have.
pub(super) trait Value {
    const STORAGE: Storage;

    fn write(self, texel: &mut Vec4, place: Place);
}

impl Value for f32 {
    const STORAGE: Storage = Storage::Floats(1);

    #[inline(always)]
    fn write(self, texel: &mut Vec4, place: Place) {
        texel[place.channel] = self;
    }
}

macro_rules! vector_values {
    ($($vector:ty),+) => {$(
        impl Value for $vector {
            const STORAGE: Storage = Storage::Floats(<$vector>::AXES.len());

            #[inline(always)]
            fn write(self, texel: &mut Vec4, place: Place) {
                self.write_to_slice(&mut texel.as_mut()[place.channel..]);
            }
        }
    )+};
}

vector_values!(Vec2, Vec3, Vec4);

impl Value for bool {
    const STORAGE: Storage = Storage::Flag;

    #[inline(always)]
    fn write(self, texel: &mut Vec4, place: Place) {
        u8::from(self).write(texel, place);
    }
}

impl Value for u8 {
    const STORAGE: Storage = Storage::Count;

    #[inline(always)]
    fn write(self, texel: &mut Vec4, place: Place) {
        debug_assert!(self >> Storage::COUNT_BITS == 0, "{self} is too large for a count");
        let lower_bits = if place.bit == 0 { 0.0 } else { texel[place.channel] };
        texel[place.channel] = lower_bits + (u32::from(self) << place.bit) as f32;
    }
}

pub(super) struct Row {
    pub name: &'static str,
    pub doc_lines: &'static [&'static str],
    pub storage: Storage,
}

/// Rows that are written together. A block with several copies is an array in the shader.
pub(super) struct Block {
    pub rows: &'static [Row],
    pub first_texel: usize,
    pub texels_in_a_copy: usize,
    pub copies: usize,
}

impl Block {
    pub const fn new(first_texel: usize, copies: usize, rows: &'static [Row]) -> Self {
        let (mut cursor, mut index) = (Cursor::START, 0);
        while index < rows.len() {
            cursor.place(rows[index].storage);
            index += 1;
        }
        Self { rows, first_texel, texels_in_a_copy: cursor.channels_used.div_ceil(CHANNELS_IN_A_TEXEL), copies }
    }

    pub const fn start_of_copy(&self, copy: usize) -> usize {
        self.first_texel + copy * self.texels_in_a_copy
    }

    /// The first texel after it.
    pub const fn end(&self) -> usize {
        self.start_of_copy(self.copies)
    }
}

/// Declares a [`Block`], and a function that takes the texels, which copy to write, and the listed arguments.
macro_rules! block {
    (
        const $block:ident = $copies:expr, from $first_texel:expr;
        fn $write:ident($($argument:ident: $argument_type:ty),+);
        $($(#[doc = $doc:literal])+ $name:ident: $type:ty = $value:expr;)+
    ) => {
        const $block: Block = Block::new($first_texel, $copies, &[
            $(Row { name: stringify!($name), doc_lines: &[$($doc),+], storage: <$type>::STORAGE }),+
        ]);

        fn $write(texels: &mut [Vec4; TEXELS], copy: usize, $($argument: $argument_type),+) {
            let mut cursor = Cursor::START;
            $(
                let place = cursor.place(<$type>::STORAGE);
                <$type as Value>::write($value, &mut texels[$block.start_of_copy(copy) + place.texel], place);
            )+
        }
    };
}

pub(super) use block;

/// A constant that the shaders have too.
pub(super) struct Constant {
    pub name: &'static str,
    pub doc_lines: &'static [&'static str],
    pub value: Literal,
}

pub(super) enum Literal {
    Int(usize),
    Float(f32),
    Vector(Vec3),
}

/// Declares `fn constants()`, which lists them.
macro_rules! constants {
    ($($(#[doc = $doc:literal])+ $name:ident = $value:expr;)+) => {
        pub(super) fn constants() -> Vec<Constant> {
            vec![$(Constant { name: stringify!($name), doc_lines: &[$($doc),+], value: $value }),+]
        }
    };
}

pub(super) use constants;

#[cfg(test)]
mod tests {
    use super::Storage::{Count, Flag, Floats};
    use super::*;

    fn places<const N: usize>(rows: [Storage; N]) -> [(usize, usize, u32); N] {
        let mut cursor = Cursor::START;
        rows.map(|storage| cursor.place(storage)).map(|place| (place.texel, place.channel, place.bit))
    }

    #[test]
    fn a_row_fills_the_current_texel_or_starts_the_next() {
        let found = places([Floats(3), Floats(1), Floats(3), Floats(2), Floats(2)]);
        assert_eq!(found, [(0, 0, 0), (0, 3, 0), (1, 0, 0), (2, 0, 0), (2, 2, 0)]);
    }

    #[test]
    fn neighbouring_flags_and_counts_share_a_channel_while_a_float_can_hold_them() {
        let found = places([Flag, Count, Flag, Floats(1), Flag]);
        assert_eq!(found, [(0, 0, 0), (0, 0, 1), (0, 0, 5), (0, 1, 0), (0, 2, 0)]);
        assert_eq!(places([Flag; 25])[23..], [(0, 0, 23), (0, 1, 0)]);
    }
}
