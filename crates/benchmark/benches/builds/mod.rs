//! Builds this package's examples.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

/// Builds an example in the release profile, and gives the program.
pub fn example(name: &str, target_cpu: Option<&str>) -> Result<PathBuf> {
    let target = Path::new(SCRATCH).join(target_cpu.unwrap_or(".."));
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR")).args(["build", "--quiet", "--release", "--example", name]);
    cargo.arg("--target-dir").arg(&target).envs(target_cpu.map(|cpu| ("RUSTFLAGS", format!("-C target-cpu={cpu}"))));
    ensure!(cargo.status().with_context(|| format!("cannot run {cargo:?}"))?.success(), "{cargo:?} failed");
    Ok(target.join("release/examples").join(name))
}
