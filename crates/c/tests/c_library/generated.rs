//! The header and the bindings that are made from the sources. With `RENEW=1` these tests write them.

use crate::installed::here;
use std::fs;

fn assert_current(file: &str, made: &str) {
    if std::env::var_os("RENEW").is_some() {
        fs::write(here(file), made).unwrap();
    }
    let is_current = fs::read_to_string(here(file)).unwrap() == made;
    assert!(is_current, "{file} is out of date: run this test with RENEW=1");
}

/// The header as LuaJIT's FFI takes it, which has no preprocessor.
fn for_luajit(header: &str) -> String {
    let declaration = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["#define", name, value] => Some(format!("static const uint32_t {name} = {value};\n")),
        [first, ..] if first.starts_with(['#', '/']) || line.contains("extern \"C\"") => None,
        [] => None,
        _ => Some(format!("{line}\n")),
    };
    let declarations: String = header.lines().filter_map(declaration).collect();
    format!("-- Made from tilewright.h, which explains each call.\nreturn [[\n{declarations}]]\n")
}

#[test]
fn the_header_and_luajits_declarations_are_current() {
    let config = cbindgen::Config::from_file(here("cbindgen.toml")).unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src(here("src/lib.rs"));
    let mut header = Vec::new();
    bindings.generate().unwrap().write(&mut header);
    let header = String::from_utf8(header).unwrap();
    assert_current("include/tilewright.h", &header);
    assert_current("bindings/tilewright_declarations.lua", &for_luajit(&header));
}

#[test]
fn the_bindings_for_c_sharp_are_current() {
    let mut sources: Vec<_> =
        fs::read_dir(here("src")).unwrap().map(|it| it.unwrap().path()).collect();
    sources.sort();
    let file = tempfile::NamedTempFile::new().unwrap();
    // Unity and Mono know neither function pointers nor `nint`.
    sources
        .iter()
        .fold(csbindgen::Builder::default(), csbindgen::Builder::input_extern_file)
        .csharp_dll_name("tilewright_c")
        .csharp_namespace("Tilewright")
        .csharp_class_name("Native")
        .csharp_class_accessibility("public")
        .csharp_use_function_pointer(false)
        .csharp_use_nint_types(false)
        .csharp_generate_const_filter(|name| name.starts_with("TW_"))
        .generate_csharp_file(file.path())
        .unwrap();
    assert_current("bindings/Tilewright.cs", &fs::read_to_string(file.path()).unwrap());
}
