//! Properties of the game's objects that the addon has taken over, and gives back.
//!
//! Godot does not say when a property is set. So a [`Loan`] remembers what it wrote, and takes any
//! other value that it finds there for the game's. Both values are also kept in the object's
//! metadata, so that a duplicate or a packed scene can be given the game's values too.

mod marks;
pub mod overlays;
pub mod packed_scene;
pub mod stand_ins;

use std::collections::BTreeMap;

use godot::prelude::*;
use marks::Mark;
pub use marks::is_marked;

use crate::engine::lock::Lock;
use crate::engine::{LastWritten, is_editor};

/// Each object's properties that are on loan, with the remedy that the game has been told for each.
static LENT: Lock<BTreeMap<(InstanceId, String), Option<&str>>> = Lock::new(BTreeMap::new());

/// Properties of one object that are written together. Dropping it gives each the game's last write.
pub struct Loan<T: Inherits<Object>> {
    object: Gd<T>,
    marks: Vec<Mark>,
    /// What to tell a game that writes them too. `None` where it is welcome to.
    remedy: Option<&'static str>,
    is_contested: bool,
}

impl<T: Inherits<Object>> Loan<T> {
    /// They are set in this order. `None` if they are on loan already.
    pub fn new(object: &Gd<T>, properties: &[&str], remedy: Option<&'static str>) -> Option<Self> {
        let key = |property: &&str| (object.instance_id(), (*property).to_owned());
        if properties.iter().any(|property| LENT.lock().contains_key(&key(property))) {
            return None;
        }
        let mut any_object = object.clone().upcast();
        restore_copy(&mut any_object);
        LENT.lock().extend(properties.iter().map(|property| (key(property), None)));
        let marks = properties.iter().map(|property| Mark::new(&mut any_object, property)).collect();
        Some(Self { object: object.clone(), marks, remedy, is_contested: false })
    }

    pub fn object(&self) -> &Gd<T> {
        &self.object
    }

    /// The game's last write to the first property.
    pub fn games_value(&mut self) -> Variant {
        self.notice_games_writes();
        self.marks[0].games.clone()
    }

    /// `write` must set all of the properties.
    pub fn write(&mut self, write: impl FnOnce(&mut Gd<T>)) {
        self.notice_games_writes();
        write(&mut self.object);
        for mark in &mut self.marks {
            mark.note_driven(&mut self.object);
        }
    }

    /// Whether the game has written since this last did.
    pub fn is_overwritten(&self) -> bool {
        self.first_overwritten().is_some()
    }

    fn first_overwritten(&self) -> Option<usize> {
        self.marks.iter().position(|mark| mark.is_overwritten(self.object.upcast_ref()))
    }

    /// Drives them again if the game has written them. Returns whether it ever has.
    ///
    /// In the editor a user's edit stays until the next write, so that it can be dragged and undone.
    pub fn reclaim(&mut self) -> bool {
        if is_editor() {
            self.first_overwritten().into_iter().for_each(|index| self.warn_once(index));
        } else if self.notice_games_writes() {
            for mark in &self.marks {
                self.object.upcast_mut().set(&mark.property, &mark.driven);
            }
        }
        self.is_contested
    }

    /// Whether the game has written at any time during the loan.
    pub fn has_been_written(&self) -> bool {
        self.is_contested || self.is_overwritten()
    }

    /// Ends the loan. A property that the game has not written keeps its driven value.
    pub fn leave_as_it_is(mut self) {
        for mark in self.marks.iter_mut().filter(|mark| !mark.is_contested) {
            mark.games = mark.driven.clone();
        }
    }

    fn notice_games_writes(&mut self) -> bool {
        let mut first_written = None;
        for (index, mark) in self.marks.iter_mut().enumerate() {
            if mark.notice_games_write(self.object.upcast_mut()) {
                first_written.get_or_insert(index);
            }
        }
        first_written.map(|index| self.warn_once(index)).is_some()
    }

    /// One warning covers all of an object's properties that have the same remedy.
    fn warn_once(&mut self, index: usize) {
        let remedy = self.remedy.filter(|_| !self.is_contested);
        self.is_contested = true;
        let Some(remedy) = remedy else {
            return;
        };
        let (id, property) = (self.object.instance_id(), &self.marks[index].property);
        let mut lent = LENT.lock();
        let mut of_object = lent.range((id, String::new())..).take_while(|((object, _), _)| *object == id);
        if of_object.any(|(_, told)| *told == Some(remedy)) {
            return;
        }
        lent.insert((id, property.to_string()), Some(remedy));
        drop(lent);
        let class = self.object.upcast_ref().get_class();
        godot_warn!(
            "{class}.{property} is driven by a SkyDirector. Your value is kept for when it no longer is. {remedy}"
        );
    }
}

impl<T: Inherits<Object>> Drop for Loan<T> {
    fn drop(&mut self) {
        for mark in &self.marks {
            LENT.lock().remove(&(self.object.instance_id_unchecked(), mark.property.to_string()));
        }
        if self.object.is_instance_valid() {
            marks::give_back(&mut self.object.clone().upcast(), &self.marks);
        }
    }
}

/// A [`Loan`] that is written only when the value that it shows has changed.
pub struct DrivenValue<T: Inherits<Object>, Value> {
    pub loan: Loan<T>,
    last: LastWritten<Value>,
}

impl<T: Inherits<Object>, Value: Copy + PartialEq> DrivenValue<T, Value> {
    pub fn new(loan: Loan<T>) -> Self {
        Self { loan, last: LastWritten::default() }
    }

    /// `write` is called if `value` is new.
    pub fn show(&mut self, value: Value, write: impl FnOnce(&mut Gd<T>)) {
        if self.last.changes_to(value) {
            self.loan.write(write);
        }
    }

    /// Has the next value written even if it is the same.
    pub fn forget(&mut self) {
        self.last = LastWritten::default();
    }
}

pub fn is_lent(object: InstanceId, property: &StringName) -> bool {
    LENT.lock().contains_key(&(object, property.to_string()))
}

/// Gives a copy of an object that was on loan the game's values, except where the game has since changed the copy.
pub fn restore_copy(object: &mut Gd<Object>) {
    let mut marks = marks::read_all(object);
    marks.retain(|mark| !is_lent(object.instance_id(), &mark.property));
    if !marks.is_empty() {
        marks::give_back(object, &marks);
        stand_ins::remove_digest(object);
    }
}
