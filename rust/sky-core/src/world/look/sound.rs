//! Which sounds an area has.

/// An area's loops by name. `None` is silence.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Beds {
    pub day: Option<String>,
    pub night: Option<String>,
}
