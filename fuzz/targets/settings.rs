#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| blocktape::fuzzing::settings(file));
