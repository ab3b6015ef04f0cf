//! The calls into `page/host.js`.

use blocktape::browser::Host;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    fn now() -> u64;
    fn random() -> u64;
    fn files_under(folder: &str) -> Vec<String>;
    fn stamp(path: &str) -> Option<Vec<f64>>;
    #[wasm_bindgen(catch)]
    fn read(path: &str) -> Result<Option<Vec<u8>>, Thrown>;
    fn write(path: &str, bytes: Option<Vec<u8>>);
    #[wasm_bindgen(catch)]
    fn rename(from: &str, to: &str) -> Result<(), Thrown>;
    fn set_open(path: &str, is_open: bool);
    fn is_open(path: &str) -> bool;
    fn workers() -> usize;
    fn submit(id: u32, request: Vec<u8>);
    fn cancel(id: u32);
    #[wasm_bindgen(catch)]
    fn connect(url: &str) -> Result<u32, Thrown>;
    fn send(socket: u32, text: &str);
    #[wasm_bindgen(catch)]
    fn receive(socket: u32) -> Result<Option<String>, Thrown>;
    fn disconnect(socket: u32);
    fn download(name: &str, bytes: Vec<u8>);
    fn copy(text: &str);
    fn play(id: u32, samples: &[f32], volume: f32);
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = Error)]
    type Thrown;

    #[wasm_bindgen(method, getter)]
    fn message(this: &Thrown) -> String;
}

pub struct JavaScript;

impl Host for JavaScript {
    fn now(&self) -> u64 {
        now()
    }

    fn random(&self) -> u64 {
        random()
    }

    fn files_under(&self, folder: &str) -> Vec<String> {
        files_under(folder)
    }

    fn stamp(&self, path: &str) -> Option<(u64, u64)> {
        stamp(path).map(|numbers| (numbers[0] as u64, numbers[1] as u64))
    }

    fn read(&self, path: &str) -> Result<Option<Vec<u8>>, String> {
        read(path).map_err(|error| error.message())
    }

    fn write(&self, path: &str, bytes: Option<&[u8]>) {
        write(path, bytes.map(Vec::from));
    }

    fn rename(&self, from: &str, to: &str) -> Result<(), String> {
        rename(from, to).map_err(|error| error.message())
    }

    fn set_open(&self, path: &str, is_open: bool) {
        set_open(path, is_open);
    }

    fn is_open(&self, path: &str) -> bool {
        is_open(path)
    }

    fn workers(&self) -> usize {
        workers()
    }

    fn submit(&self, id: u32, request: &[u8]) {
        submit(id, request.into());
    }

    fn cancel(&self, id: u32) {
        cancel(id);
    }

    fn connect(&self, url: &str) -> Result<u32, String> {
        connect(url).map_err(|error| error.message())
    }

    fn send(&self, socket: u32, text: &str) {
        send(socket, text);
    }

    fn receive(&self, socket: u32) -> Result<Option<String>, String> {
        receive(socket).map_err(|error| error.message())
    }

    fn disconnect(&self, socket: u32) {
        disconnect(socket);
    }

    fn download(&self, name: &str, bytes: &[u8]) {
        download(name, bytes.into());
    }

    fn copy(&self, text: &str) {
        copy(text);
    }

    fn play(&self, id: u32, samples: &[f32], volume: f32) {
        play(id, samples, volume);
    }
}
