//! Rebuilds the command when a built-in project changes, which `include_dir!` cannot tell Cargo.

fn main() {
    println!("cargo::rerun-if-changed=demos");
}
