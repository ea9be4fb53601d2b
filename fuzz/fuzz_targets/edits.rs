//! After any edits the cells are right, every cache equals a fresh one, and the hash repeats.
#![no_main]

libfuzzer_sys::fuzz_target!(|script: &[u8]| tilewright_tests::edits::assert_consistent(script));
