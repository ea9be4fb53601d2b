//! The head of a save loads and survives another round, or is refused by name.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tilewright_tests::stored_bytes::assert_head(bytes);
});
