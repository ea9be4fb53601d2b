use crate::output;
use clap::value_parser;
use std::alloc::System;
use std::time::Duration;
use tilewright_player::{Limits, Options};

#[global_allocator]
static ALLOCATOR: cap::Cap<System> = cap::Cap::new(System, usize::MAX);

/// The flags that raise the limits of scripts.
#[derive(clap::Args)]
#[command(next_help_heading = "Script limits")]
pub struct ScriptLimits {
    /// Lua instructions in one tick
    #[arg(long, value_name = "N", default_value_t = Limits::default().instructions, value_parser = value_parser!(u64).range(1..))]
    max_instructions: u64,
    /// Seconds in one tick
    #[arg(long, value_name = "N", default_value_t = Limits::default().tick_time.as_secs(), value_parser = value_parser!(u64).range(1..))]
    max_seconds: u64,
    /// MiB of memory for scripts, with their maps, snapshots and images
    #[arg(long, value_name = "MIB", default_value_t = (Limits::default().memory >> 20) as u32, value_parser = value_parser!(u32).range(1..))]
    max_memory: u32,
}

impl ScriptLimits {
    /// The options of a game with these limits.
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.limits.instructions = self.max_instructions;
        options.limits.tick_time = Duration::from_secs(self.max_seconds);
        options.limits.memory = (self.max_memory as usize).saturating_mul(1 << 20);
        options.memory_in_use = Some(|| ALLOCATOR.allocated());
        options.on_stall = Some(|message| {
            output::message(format_args!("error: {message}"));
            std::process::exit(1);
        });
        options
    }
}
