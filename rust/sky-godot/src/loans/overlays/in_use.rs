//! Things that several meshes share, each of which lasts while any of them holds it.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

pub struct InUse<Key, T> {
    made: BTreeMap<Key, Weak<T>>,
    /// How many there were when those that had been dropped were last forgotten.
    count_when_swept: usize,
}

impl<Key: Ord, T> InUse<Key, T> {
    pub const fn new() -> Self {
        Self { made: BTreeMap::new(), count_when_swept: 0 }
    }

    pub fn has(&self, key: &Key) -> bool {
        self.made.get(key).is_some_and(|it| it.strong_count() > 0)
    }

    pub fn get_or_make(&mut self, key: Key, make: impl FnOnce() -> T) -> Arc<T> {
        self.made.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| {
            if self.made.len() > self.count_when_swept * 2 {
                self.made.retain(|_, it| it.strong_count() > 0);
                self.count_when_swept = self.made.len();
            }
            let made = Arc::new(make());
            self.made.insert(key, Arc::downgrade(&made));
            made
        })
    }
}
