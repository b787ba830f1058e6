//! What `sky-core` promises, tested through its public interface.

mod allocation;
mod areas;
mod clock;
mod commands;
mod fixture;
mod loading;
mod look;
mod presenter;
mod weather;
