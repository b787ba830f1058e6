//! Blends the looks of several weather states or areas.

/// The weighted mean of `items`, or `none` if there are none.
pub(crate) fn mean<T>(none: T, items: impl Iterator<Item = (T, f32)>, lerp: impl Fn(T, T, f32) -> T) -> T {
    let mut total = 0.0;
    items.filter(|&(_, weight)| weight > 0.0).fold(none, |mean, (item, weight)| {
        total += weight;
        if total == weight { item } else { lerp(mean, item, weight / total) }
    })
}
