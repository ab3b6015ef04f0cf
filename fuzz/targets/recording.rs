#![no_main]

/// The magic number and the version.
const PREAMBLE_LEN: usize = 9;

/// The file with every checksum made right, so that mutations get past them to the decoder.
fn resealed(file: &[u8]) -> Vec<u8> {
    let mut file = file.to_vec();
    let mut start = PREAMBLE_LEN;
    while let Some(&len) = file.get(start) {
        let end = start + 1 + usize::from(len);
        if end + 4 > file.len() {
            break;
        }
        let sum = crc32fast::hash(&[&file[start - 4..start], &file[start + 1..end]].concat());
        file[end..end + 4].copy_from_slice(&sum.to_le_bytes());
        start = end + 4;
    }
    file
}

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    blocktape::tools::fuzzing::recording(file);
    blocktape::tools::fuzzing::recording(&resealed(file));
});
