//! A stored chunk loads and survives another round, or is refused by name and left alone.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tilewright_tests::stored_bytes::assert_record(bytes);
});
