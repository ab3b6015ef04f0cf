//! Recordings built by hand.

/// Builds a file from record bodies as docs/reference/recordings.md says to, without bincode.
pub fn file(version: u8, bodies: &[&[u8]]) -> Vec<u8> {
    let mut file = [b"\x89BTAPE\x1a\0".as_slice(), &[version]].concat();
    for body in bodies {
        let sum = crc32fast::hash(&[&file[file.len() - 4..], body].concat());
        file.extend([&[body.len() as u8], *body, &sum.to_le_bytes()].concat());
    }
    file
}

/// Format 1's header of a classic script with seed 0.
pub const CLASSIC: &[u8] = b"\x09classic-1\x00\x01\x00\x02\x00\x00";
