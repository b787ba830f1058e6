//! The metadata that says of a property what the game last wrote, and what the addon did.

use godot::classes::EditorInterface;
use godot::prelude::*;

use super::stand_ins;
use crate::engine::convert::by_id;
use crate::engine::is_editor;

// With a leading underscore, the inspector does not list them.
pub const GAMES: &str = "_sky_own_";
pub const DRIVEN: &str = "_sky_driven_";
/// Holds the instance id of an object with a property that is driven to -0, which `pack()` cannot tell from the game's 0.
pub const SOURCE: &str = "_sky_source";
/// A property's name may have a slash, and a key of metadata may not.
const SLASH: &str = "__";

pub struct Mark {
    pub property: StringName,
    pub games: Variant,
    pub driven: Variant,
    /// Whether the game has been seen to write it.
    pub is_contested: bool,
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
        Self {
            property: property.into(),
            games: Variant::nil(),
            driven: Variant::nil(),
            is_contested: false,
            games_key,
            driven_key,
        }
    }

    /// Returns whether the game has written the property.
    pub fn notice_games_write(&mut self, object: &mut Object) -> bool {
        let value = object.get(&self.property);
        let is_games = !is_same(&value, &self.driven);
        if is_games {
            object.set_meta(&self.games_key, &value);
            self.games = value;
            self.is_contested = true;
        }
        is_games
    }

    /// Whether the property holds something other than what was driven.
    pub fn is_overwritten(&self, object: &Object) -> bool {
        !is_same(&object.get(&self.property), &self.driven)
    }

    /// What the game gets back.
    pub fn last_write(&self, object: &Object) -> Variant {
        let present = object.get(&self.property);
        if is_same(&present, &self.driven) { stand_ins::with_games_edits(&self.games, &self.driven) } else { present }
    }

    /// Call it after writing the property.
    pub fn note_driven<T: Inherits<Object>>(&mut self, object: &mut Gd<T>) {
        let (id, object) = (object.instance_id_unchecked(), object.upcast_mut::<Object>());
        self.driven = object.get(&self.property);
        object.set_meta(&self.driven_key, &self.driven);
        if self.driven.get_type() == VariantType::FLOAT && self.driven.to::<f64>().to_bits() == (-0.0_f64).to_bits() {
            object.set_meta(SOURCE, &id.to_variant());
        }
    }
}

/// Whether the game has written 0 over the -0 of the object that a packed node was made from.
pub fn has_game_written_zero(source: &Variant, property: &str) -> bool {
    let object = by_id::<Object>(source.try_to().ok());
    object.is_some_and(|object| is_same(&object.get(property), &0.0.to_variant()))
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
    let last_writes: Vec<_> = marks.iter().map(|mark| mark.last_write(object)).collect();
    for (mark, last_write) in marks.iter().zip(&last_writes) {
        if !is_same(&object.get(&mark.property), last_write) {
            object.set(&mark.property, last_write);
        }
        object.remove_meta(&mark.games_key);
        object.remove_meta(&mark.driven_key);
    }
    object.remove_meta(SOURCE);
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
