#![no_main]

libfuzzer_sys::fuzz_target!(|lines: &[u8]| blocktape::tools::fuzzing::link(lines));
