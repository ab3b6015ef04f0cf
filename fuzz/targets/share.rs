#![no_main]

libfuzzer_sys::fuzz_target!(|unpacked: &[u8]| blocktape::tools::fuzzing::share(unpacked));
