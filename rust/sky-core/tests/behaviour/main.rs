//! What `sky-core` promises, tested through its public interface.

mod allocation;
mod areas;
mod astronomy;
mod atmosphere;
mod bad_packets;
mod calendar;
mod climate;
mod clock;
mod clouds;
mod commands;
mod fixture;
mod ground;
mod lightning;
mod link;
mod loading;
mod look;
mod network;
mod planet_sky;
mod presenter;
mod saves;
mod schedules;
mod skybox_time;
mod sound;
mod spectacle;
mod stars;
mod weather;
