//! The tuned loader agrees with serde_json, and what it accepts obeys every rule and survives a save.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The plain loader reads neither a byte order mark nor UTF-16.
    if matches!(bytes, [0xEF | 0xFE | 0xFF | 0, ..] | [_, 0, ..]) {
        _ = tilewright_tests::loader::load(bytes, Default::default());
    } else {
        tilewright_tests::loader::assert_agreement(bytes);
    }
});
