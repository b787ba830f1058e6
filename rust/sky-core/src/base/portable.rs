//! Maths that gives the same bits on every platform.
//!
//! std's `sin`, `exp` and the like call the system's library, and systems differ in the last bit. A game in lockstep
//! would part ways over that, so clippy refuses them in every layer that gameplay reads.

use libm::Libm;

macro_rules! portable {
    ($(fn $name:ident($($argument:ident),*) -> $result:ty = $function:ident;)+) => {
        /// std's methods of the same names, without `portable_`.
        pub(crate) trait Portable: Sized {
            $(fn $name(self, $($argument: Self),*) -> $result;)+
        }

        impl Portable for f32 {
            $(fn $name(self, $($argument: Self),*) -> $result { Libm::<Self>::$function(self, $($argument),*) })+
        }

        impl Portable for f64 {
            $(fn $name(self, $($argument: Self),*) -> $result { Libm::<Self>::$function(self, $($argument),*) })+
        }
    };
}

portable! {
    fn portable_sin() -> Self = sin;
    fn portable_cos() -> Self = cos;
    fn portable_sin_cos() -> (Self, Self) = sincos;
    fn portable_asin() -> Self = asin;
    fn portable_acos() -> Self = acos;
    fn portable_atan2(across) -> Self = atan2;
    fn portable_hypot(other) -> Self = hypot;
    fn portable_exp() -> Self = exp;
    fn portable_ln() -> Self = log;
    fn portable_ln_1p() -> Self = log1p;
    fn portable_powf(power) -> Self = pow;
}
