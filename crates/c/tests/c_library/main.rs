//! The installed library, its generated files, and real clients in C, Lua and C#.
#![cfg(target_os = "linux")]

mod clients;
mod generated;
mod installed;
