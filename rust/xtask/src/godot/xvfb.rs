//! A virtual display, for machines without one.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::system;

pub struct Xvfb {
    server: Child,
    display: String,
}

impl Xvfb {
    pub fn start() -> Result<Self> {
        system::require("Xvfb", "xvfb")?;
        // With `-displayfd` it picks a free display, and prints the number once it is listening.
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let mut number = String::new();
        BufReader::new(server.stdout.take().context("Xvfb has no output")?).read_line(&mut number)?;
        let xvfb = Self { server, display: format!(":{}", number.trim()) };
        ensure!(!number.is_empty(), "Xvfb did not start; run `Xvfb :99` to see why");
        Ok(xvfb)
    }

    pub fn display(&self) -> &str {
        &self.display
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).ok();
    }
}
