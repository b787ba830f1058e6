//! The test suites.

use anyhow::Result;
use clap::ValueEnum;

use crate::addon::Build;
use crate::godot::{Godot, RENDERERS, Run, count_passes, give_home, passes_in};
use crate::platform::Platform;
use crate::ports::Port;
use crate::project::{Project, TEST_PLUGIN};
use crate::system;

/// The first is the one that a new project uses.
pub const PHYSICS_ENGINES: [&str; 2] = ["Jolt Physics", "GodotPhysics3D"];

const PHYSICAL_LIGHT_UNITS: &str = "[rendering]\n\nlights_and_shadows/use_physical_light_units=true";

const RUST_PACKAGES: [&str; 3] = ["--package=sky-core", "--package=sky-cli", "--package=xtask"];

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Suite {
    /// The crates' own tests
    Rust,
    /// Nodes and signals, in Godot without a display
    Headless,
    /// What asks the colliders, on each physics engine
    Physics,
    /// What is promised in real seconds, by the wall clock
    Realtime,
    /// Servers and clients on loopback, in real time
    Network,
    /// Random steps, without a display and with one
    Soak,
    /// Pixels, on each renderer
    Rendered,
    /// Pixels in a project with physical light units, on each renderer
    Units,
    /// What the engine mixes, recorded in real time
    Audio,
    /// The dock and saving, in the real editor
    Editor,
    /// The zip in a new project: the editor, and then exports
    Install,
    /// The sky's pixels, and the `headless` tests, on a device that cannot filter floats and has no threads. Only on Linux, as it needs Mesa
    Limited,
    /// The scene tests in a Windows export, under Wine. Only when named
    Windows,
    /// The scene tests in a web export, in Chromium. Only when named
    Web,
    /// The same in a web export with threads. Only when named
    WebThreads,
}

impl Suite {
    fn runs_by_default(self) -> bool {
        match self {
            Self::Limited => cfg!(target_os = "linux"),
            Self::Windows | Self::Web | Self::WebThreads => false,
            _ => true,
        }
    }
}

/// Rust can start no thread with a stack of this many bytes, and Godot's own threads are unaffected.
const IMPOSSIBLE_STACK: &str = "1000000000000000000";

pub fn run(only: Option<Suite>, filter: &str) -> Result<()> {
    let wanted = |suite: Suite| only.map_or(suite.runs_by_default(), |only| only == suite);
    if wanted(Suite::Rust) {
        // Cargo skips doctests if it is given a filter itself.
        system::run(system::cargo().arg("test").args(RUST_PACKAGES).args(["--", filter]))?;
    }
    if only == Some(Suite::Rust) {
        return Ok(());
    }

    let godot = Godot::get()?;
    let passed = match only {
        Some(Suite::Windows) => Port::windows(&godot)?.test(filter)?,
        Some(Suite::Web) => Port::web(&godot, Platform::Web)?.test(filter)?,
        Some(Suite::WebThreads) => Port::web(&godot, Platform::WebThreads)?.test(filter)?,
        _ => run_on_this_machine(&godot, wanted, filter)?,
    };
    println!("godot: {passed} passed, 0 failed");
    Ok(())
}

fn run_on_this_machine(godot: &Godot, wanted: impl Fn(Suite) -> bool, filter: &str) -> Result<u32> {
    let demo = Project::demo(godot, Build::Debug)?;
    let runner = |folder| {
        let pace = if ["realtime", "network", "audio"].contains(&folder) { "--max-fps" } else { "--fixed-fps" };
        [pace, "60", "--script", "res://tests/runner.gd", "--", folder, filter]
    };
    let mut passed = 0;
    if wanted(Suite::Headless) {
        passed += count_passes("headless", godot.headless(&demo).args(runner("headless")))?;
    }
    for engine in PHYSICS_ENGINES.iter().filter(|_| wanted(Suite::Physics)) {
        let project = Project::with_tests(godot, "physics", &physics_settings(engine))?;
        let mut command = godot.headless(&project);
        passed +=
            count_passes(&format!("physics {engine}"), command.env("SKY_PHYSICS", engine).args(runner("physics")))?;
    }
    if wanted(Suite::Realtime) {
        passed += count_passes("realtime", godot.headless(&demo).args(runner("realtime")))?;
    }
    if wanted(Suite::Network) {
        let example =
            system::build("udp_server", system::cargo().arg("build").args(RUST_PACKAGES).arg("--example=udp_server"))?;
        passed +=
            count_passes("network", godot.headless(&demo).env("SKY_UDP_SERVER", example).args(runner("network")))?;
    }
    if wanted(Suite::Soak) {
        passed += count_passes("soak headless", godot.headless(&demo).args(runner("soak")))?;
        passed += count_passes(
            "soak rendered",
            godot.rendering(&demo, RENDERERS[2])?.args(["--resolution", "64x64"]).args(runner("soak")),
        )?;
    }
    if wanted(Suite::Rendered) {
        passed += run_on_each_renderer(godot, &demo, "rendered", &runner("rendered"))?;
    }
    if wanted(Suite::Units) {
        let project = Project::with_tests(godot, "units", PHYSICAL_LIGHT_UNITS)?;
        passed += run_on_each_renderer(godot, &project, "units", &runner("units"))?;
    }
    // A filter chooses among the suite's own tests.
    let limited_folders = if filter.is_empty() { &["limited", "headless"][..] } else { &["limited"] };
    for &folder in limited_folders.iter().filter(|_| wanted(Suite::Limited)) {
        let mut command = godot.rendering(&demo, RENDERERS[2])?;
        command.env("LIBGL_ALWAYS_SOFTWARE", "1").env("MESA_EXTENSION_OVERRIDE", "-GL_OES_texture_float_linear");
        command.env("RUST_MIN_STACK", IMPOSSIBLE_STACK);
        command.args(["--rendering-driver", "opengl3_es", "--resolution", "64x64"]);
        passed += count_passes(&format!("{folder} on GLES"), command.args(runner(folder)))?;
    }
    if wanted(Suite::Audio) {
        let mut command = godot.rendering(&demo, "gl_compatibility")?;
        passed += count_passes("audio", command.args(["--resolution", "64x64"]).args(runner("audio")))?;
    }
    if wanted(Suite::Editor) {
        passed += count_passes(
            "editor",
            godot.editor(&editor_project(godot)?)?.args(["--", "--run-tests", "editor", filter]),
        )?;
    }
    if wanted(Suite::Install) {
        passed += crate::install::run(godot)?;
    }
    Ok(passed)
}

/// They run side by side, as most of their time goes on compiling shaders, on one core each.
fn run_on_each_renderer(godot: &Godot, project: &Project, suite: &str, arguments: &[&str]) -> Result<u32> {
    let mut runs = Vec::new();
    for renderer in RENDERERS {
        let (name, mut command) = (format!("{suite} {renderer}"), godot.rendering(project, renderer)?);
        give_home(&mut command, &format!("home-{renderer}"));
        runs.push((Run::start(&name, command.args(["--resolution", "640x480"]).args(arguments))?, name));
    }
    runs.into_iter().map(|(run, name)| passes_in(&name, &run.finish()?)).sum()
}

pub fn editor_project(godot: &Godot) -> Result<Project> {
    Project::with_tests(godot, "editor", &format!("{TEST_PLUGIN}\n\n{}", physics_settings(PHYSICS_ENGINES[0])))
}

pub fn physics_settings(engine: &str) -> String {
    format!("[physics]\n\n3d/physics_engine=\"{engine}\"")
}
