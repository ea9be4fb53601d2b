//! A delta leads to a state that works, or changes nothing.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tilewright_tests::stored_bytes::assert_delta(bytes);
});
