#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| blocktape::tools::fuzzing::import(file));
