//! A game as one program: a runtime, and after it the package.

use super::site::WASM_MAGIC;
use super::{failed, read_runtime, write_file};
use crate::Outcome;
use std::io::{self, Cursor};
use std::path::Path;
use tilewright_player::Package;

/// Returns the program's length.
pub(super) fn write(package: &Package, runtime: &Path, output: &Path) -> Outcome<usize> {
    let program = read_runtime(runtime)?;
    if program.starts_with(WASM_MAGIC) {
        return Err(failed(runtime, "this is the runtime for browsers; add --target web"));
    }
    if tilewright_runtime::holds_a_game(Cursor::new(&program))? {
        return Err(failed(runtime, "this is an exported game; name a runtime that holds none"));
    }
    let is_for_windows = program.starts_with(b"MZ");
    if is_for_windows
        && !output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("exe"))
    {
        return Err(failed(output, "Windows runs a program only if its name ends in .exe"));
    }
    let length = write_file(output, &[&program, &package.to_bytes()?])?;
    allow_running(output).map_err(|error| failed(output, error))?;
    Ok(length)
}

/// Lets whoever may read the file also run it.
fn allow_running(path: &Path) -> io::Result<()> {
    let permissions = path.metadata()?.permissions();
    #[cfg(unix)]
    let permissions = {
        use std::os::unix::fs::PermissionsExt;
        PermissionsExt::from_mode(permissions.mode() | (permissions.mode() & 0o444) >> 2)
    };
    std::fs::set_permissions(path, permissions)
}
