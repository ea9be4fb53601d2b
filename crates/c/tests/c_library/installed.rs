//! The library as `install` leaves it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use tempfile::TempDir;
use tilewright_oracles::say_skipped;

pub(crate) fn here(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

static PREFIX: LazyLock<PathBuf> = LazyLock::new(|| {
    let prefix = Path::new(env!("CARGO_TARGET_TMPDIR")).join("c-library");
    let built = std::env::current_exe().unwrap().with_file_name("");
    succeed(Command::new(here("install")).args([&prefix, &built]));
    prefix
});

fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let [said, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(output.status.success(), "{command:?}\n{said}\n{errors}");
    said
}

/// An empty folder in which a user builds against the installed library.
pub(crate) struct Folder(pub(crate) TempDir);

impl Folder {
    pub(crate) fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    /// `None`, and the test is skipped, unless a shell command that looks for its tools succeeds.
    pub(crate) fn having(tools: &str) -> Option<Folder> {
        let is_there = Command::new("sh").args(["-c", tools]).output().unwrap().status.success();
        if !is_there {
            say_skipped(format!("`{tools}` fails; .ci/c installs what that needs"));
        }
        is_there.then(Folder::new)
    }

    /// Runs shell commands that must succeed, and returns their output.
    pub(crate) fn run(&self, commands: &str) -> String {
        let mut shell = Command::new("sh");
        shell.args(["-ec", commands]).current_dir(&self.0);
        shell
            .env("PREFIX", &*PREFIX)
            .env("CRATE", here(""))
            .env("FIXTURES", here("../../fixtures"));
        shell
            .env("PKG_CONFIG_PATH", PREFIX.join("lib/pkgconfig"))
            .env("LD_LIBRARY_PATH", PREFIX.join("lib"));
        succeed(shell.env("XDG_DATA_HOME", self.0.path()))
    }
}

pub(crate) const VALGRIND: &str = "valgrind -q --error-exitcode=9 --leak-check=full --show-leak-kinds=definite --errors-for-leak-kinds=definite";

/// The names that start with `tw_` in some C, and that a bracket follows.
fn calls_in(file: &str) -> BTreeSet<String> {
    let text = std::fs::read_to_string(here(file)).unwrap();
    let words = text.split_inclusive(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words
        .filter_map(|word| word.strip_suffix('('))
        .filter(|word| word.starts_with("tw_"))
        .map(Into::into)
        .collect()
}

#[test]
fn both_libraries_export_the_calls_of_the_header_and_nothing_else() {
    let calls = calls_in("include/tilewright.h");
    assert!(calls.len() > 90);
    for library in ["-D $PREFIX/lib/libtilewright_c.so", "-g $PREFIX/lib/libtilewright_c.a"] {
        let listed = Folder::new().run(&format!("nm --defined-only {library}"));
        let symbols = listed.lines().filter_map(|line| line.split(' ').nth(2));
        assert_eq!(symbols.map(String::from).collect::<BTreeSet<_>>(), calls);
    }
}

#[test]
fn every_call_works_from_c_with_the_static_library() {
    assert_eq!(calls_in("tests/c_library/calls.c"), calls_in("include/tilewright.h"));
    let said = Folder::new().run(
        r#"cc -std=c99 -pedantic -Wall -Wextra -Werror -I"$PREFIX/include" "$CRATE/tests/c_library/calls.c" \
            "$PREFIX/lib/libtilewright_c.a" -lm -ldl -lpthread -o calls
        ./calls "$FIXTURES" farm.save"#,
    );
    assert_eq!(said.trim(), env!("CARGO_PKG_VERSION"));
}

#[test]
fn every_call_is_clean_under_valgrind_with_the_shared_library() {
    let Some(folder) = Folder::having("which valgrind pkg-config") else { return };
    let said = folder.run(&format!(
        r#"cc -g "$CRATE/tests/c_library/calls.c" $(pkg-config --cflags --libs tilewright) -o calls
        {VALGRIND} ./calls "$FIXTURES" farm.save"#
    ));
    assert_eq!(said, folder.run("pkg-config --modversion tilewright"));
}
