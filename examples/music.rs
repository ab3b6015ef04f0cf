//! `make music`: writes the tunes as WAV files in target/music.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    blocktape::tools::write_the_music("target/music".as_ref())
}
