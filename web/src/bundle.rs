//! Makes the one file of the page: `bundle WASM FOLDER [NOTICES]`.
//!
//! Each `{{NAME}}` in `page/index.html` becomes the file of that name beside it, or a part that is made here.

use std::error::Error;
use std::fs;
use std::num::NonZero;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE_64;
use wasm_bindgen_cli_support::Bindgen;
use zopfli::{Format, Options};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [wasm, folder, notices @ ..] = &arguments[..] else {
        return Err("usage: bundle WASM FOLDER [NOTICES]".into());
    };
    let (package, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")), Path::new(folder));
    let bindings = package.join("../target/wasm/bindings");
    Bindgen::new()
        .input_path(wasm)
        .out_name("blocktape")
        .no_modules(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(&bindings)?;

    let part = |name: &str| -> Result<String, Box<dyn Error>> {
        Ok(match name {
            "bindings" => fs::read_to_string(bindings.join("blocktape.js"))?,
            "wasm" => {
                let wasm = fs::read(bindings.join("blocktape_bg.wasm"))?;
                // More rounds take seconds each, and save little.
                let options =
                    Options { iteration_count: NonZero::<u64>::MIN, ..Options::default() };
                let mut packed = Vec::new();
                zopfli::compress(options, Format::Zlib, &wasm[..], &mut packed)?;
                BASE_64.encode(packed)
            }
            "icon" => BASE_64.encode(fs::read(package.join("../packaging/blocktape.svg"))?),
            "licences" => {
                let path = notices.first().map_or(package.join("../LICENSE"), Into::into);
                fs::read_to_string(path)?.replace('&', "&amp;").replace('<', "&lt;")
            }
            _ => fs::read_to_string(package.join("page").join(name))?,
        })
    };
    let template = part("index.html")?;
    let mut pieces = template.split("{{");
    let mut page = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once("}}").ok_or("a `{{` is left open")?;
        page += &(part(name)? + rest);
    }
    fs::create_dir_all(folder)?;
    fs::write(folder.join("index.html"), &page)?;
    println!("wrote {}, of {} kB", folder.join("index.html").display(), page.len() / 1000);
    Ok(())
}
