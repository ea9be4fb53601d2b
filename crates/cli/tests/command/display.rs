//! An X server of the test's own, with a keyboard and a mouse.

use crate::workshop::Ran;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

/// Ends a process when the test does.
pub(crate) struct Running(pub(crate) Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub(crate) struct Display {
    pub(crate) name: String,
    _server: Running,
}

impl Display {
    /// `None` after saying that the test is skipped.
    pub(crate) fn start() -> Option<Display> {
        let server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1400x900x24"])
            .stdout(Stdio::piped())
            .spawn();
        let (Ok(mut server), Ok(_)) =
            (server.map(Running), Command::new("xdotool").arg("version").output())
        else {
            tilewright_oracles::say_skipped("Xvfb or xdotool is not installed");
            return None;
        };
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap();
        Some(Display { name: format!(":{}", number.unwrap()), _server: server })
    }

    #[track_caller]
    pub(crate) fn xdotool(&self, line: &str) -> String {
        self.run(line).ok()
    }

    pub(crate) fn try_xdotool(&self, line: &str) -> Option<String> {
        Some(self.run(line)).filter(|ran| ran.0.status.success()).map(|ran| ran.ok())
    }

    fn run(&self, line: &str) -> Ran {
        Ran(Command::new("xdotool")
            .args(line.split(' '))
            .env("DISPLAY", &self.name)
            .output()
            .unwrap())
    }
}
