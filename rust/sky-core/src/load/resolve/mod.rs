//! Turns a file's types into a world's, checking its ids and the references between its sections.

mod climate;
pub(super) mod look;
mod planet;
mod review;
pub(super) mod rules;
mod succession;
mod temperatures;
mod weather;
mod year;
