//! Any bytes are refused with the file's name, or are a map that survives a save as TMX and TMJ.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tilewright_tests::imported::assert_survives("fuzzed.ldtk", bytes);
});
