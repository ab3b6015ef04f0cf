#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| blocktape::tools::fuzzing::jstris(bytes));
