//! Saved liquid is read as by a plain reader, and a refusal changes nothing.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    tilewright_tests::saved_text::assert_liquid(text);
});
