//! The metadata that says of a property what the game last wrote, and what the addon did.

use godot::classes::EditorInterface;
use godot::prelude::*;

use crate::engine::is_editor;

// With a leading underscore, the inspector does not list them.
pub const GAMES: &str = "_sky_own_";
pub const DRIVEN: &str = "_sky_driven_";
/// A property's name may have a slash, and a key of metadata may not.
const SLASH: &str = "__";

pub struct Mark {
    pub property: StringName,
    pub games: Variant,
    pub driven: Variant,
    games_key: StringName,
    driven_key: StringName,
}

impl Mark {
    /// Takes the value that the property has for the game's.
    pub fn new(object: &mut Gd<Object>, property: &str) -> Self {
        let value = object.get(property);
        let mark = Self { games: value.clone(), driven: value, ..Self::empty(property) };
        object.set_meta(&mark.games_key, &mark.games);
        object.set_meta(&mark.driven_key, &mark.driven);
        mark
    }

    fn empty(property: &str) -> Self {
        let [games_key, driven_key] =
            [GAMES, DRIVEN].map(|prefix| StringName::from(&format!("{prefix}{}", property.replace('/', SLASH))));
        Self { property: property.into(), games: Variant::nil(), driven: Variant::nil(), games_key, driven_key }
    }

    /// Returns whether the game has written the property.
    pub fn notice_games_write(&mut self, object: &mut Object) -> bool {
        let value = object.get(&self.property);
        let is_games = !is_same(&value, &self.driven);
        if is_games {
            object.set_meta(&self.games_key, &value);
            self.games = value;
        }
        is_games
    }

    /// Call it after writing the property.
    pub fn note_driven(&mut self, object: &mut Object) {
        self.driven = object.get(&self.property);
        object.set_meta(&self.driven_key, &self.driven);
    }
}

/// The property that a key of metadata holds the driven value of.
pub fn driven_property(key: &str) -> Option<String> {
    Some(key.strip_prefix(DRIVEN)?.replace(SLASH, "/"))
}

/// Whether the object is on loan, or is a copy of one that was.
pub fn is_marked(object: &Object) -> bool {
    !read_all(object).is_empty()
}

/// In the order in which they were made.
pub fn read_all(object: &Object) -> Vec<Mark> {
    let properties =
        object.get_meta_list().iter_shared().filter_map(|key| driven_property(&key.to_string())).collect::<Vec<_>>();
    let read = |key: &StringName| if object.has_meta(key) { object.get_meta(key) } else { Variant::nil() };
    let marks = properties.iter().map(|property| Mark::empty(property));
    marks.map(|mark| Mark { games: read(&mark.games_key), driven: read(&mark.driven_key), ..mark }).collect()
}

/// Gives each property the game's last write, and removes its mark.
pub fn give_back(object: &mut Gd<Object>, marks: &[Mark]) {
    // The editor writes out a resource that `set` has marked as edited, without warning its users.
    let editor = is_editor().then(EditorInterface::singleton).filter(|editor| !editor.is_object_edited(&*object));
    // All are read first, as setting one may change another.
    let present: Vec<_> = marks.iter().map(|mark| object.get(&mark.property)).collect();
    for (mark, present) in marks.iter().zip(present) {
        let last_write = if is_same(&present, &mark.driven) { &mark.games } else { &present };
        if !is_same(&object.get(&mark.property), last_write) {
            object.set(&mark.property, last_write);
        }
        object.remove_meta(&mark.games_key);
        object.remove_meta(&mark.driven_key);
    }
    if let Some(mut editor) = editor {
        editor.set_object_edited(&*object, false);
    }
}

/// Whether a property still has a value that it was given.
pub fn is_same(a: &Variant, b: &Variant) -> bool {
    match (a.get_type(), b.get_type()) {
        // By their bits, so that a lantern's -0 is not the game's 0.
        (VariantType::FLOAT, VariantType::FLOAT) => a.to::<f32>().to_bits() == b.to::<f32>().to_bits(),
        // Moving a node by its global position rounds its basis.
        (VariantType::BASIS, VariantType::BASIS) => {
            godot::builtin::math::ApproxEq::approx_eq(&a.to::<Basis>(), &b.to())
        }
        _ => a.is_nil() && b.is_nil() || a == b,
    }
}
