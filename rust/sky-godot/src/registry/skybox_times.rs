//! The `SkyboxTime` nodes in the tree.

use godot::prelude::*;
use sky_core::skybox_time::SkyboxTime;

use super::{Epoch, Shared, Space, directors};

/// One entered or left the tree, or was written.
pub static EPOCH: Epoch = Epoch::new();
/// The last written is last.
static TIMES: Shared<Vec<(InstanceId, Audience, SkyboxTime)>> = Shared::new(Vec::new());

/// Whom a `SkyboxTime` is for: one director, or the first in a space.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    Director(InstanceId),
    Space(Space),
}

pub fn set(node: InstanceId, setting: Option<(Audience, SkyboxTime)>) {
    let times = &mut TIMES.lock();
    times.retain(|&(other, ..)| other != node);
    times.extend(setting.map(|(audience, time)| (node, audience, time)));
    EPOCH.bump();
}

pub fn for_director(director: InstanceId, space: Option<Space>) -> Option<SkyboxTime> {
    let led = space.filter(|&space| directors::first(space) == Some(director)).map(Audience::Space);
    let is_for_it = |audience: Audience| audience == Audience::Director(director) || Some(audience) == led;
    TIMES.lock().iter().rfind(|&&(_, audience, _)| is_for_it(audience)).map(|&(.., time)| time)
}
