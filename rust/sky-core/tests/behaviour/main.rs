//! What `sky-core` promises, tested through its public interface.

mod allocation;
mod areas;
mod astronomy;
mod atmosphere;
mod clock;
mod clouds;
mod commands;
mod fixture;
mod loading;
mod look;
mod planet_sky;
mod presenter;
mod stars;
mod weather;
