//! The calls into `page/host.js`.

use blocktape::browser::{Host, Page};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    fn now() -> u64;
    fn random() -> u64;
    fn stored_names() -> Vec<String>;
    fn load(name: &str) -> Option<String>;
    #[wasm_bindgen(catch)]
    fn store(name: &str, value: &str) -> Result<(), Thrown>;
    fn forget(name: &str);
    fn workers() -> usize;
    fn ask(id: u32, question: Vec<u8>);
    fn cancel(id: u32);
    #[wasm_bindgen(catch)]
    fn connect(url: &str) -> Result<u32, Thrown>;
    fn send(socket: u32, text: &str);
    #[wasm_bindgen(catch)]
    fn receive(socket: u32) -> Result<Option<String>, Thrown>;
    fn disconnect(socket: u32);
    fn download(name: &str, bytes: Vec<u8>);
    fn copy(text: &str);
    fn play(id: u32, samples: &[f32], rate: usize, volume: f32);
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

    fn stored_names(&self) -> Vec<String> {
        stored_names()
    }

    fn load(&self, name: &str) -> Option<String> {
        load(name)
    }

    fn store(&self, name: &str, value: &str) -> Result<(), String> {
        store(name, value).map_err(|error| error.message())
    }

    fn forget(&self, name: &str) {
        forget(name);
    }

    fn workers(&self) -> usize {
        workers()
    }

    fn ask(&self, id: u32, question: &[u8]) {
        ask(id, question.into());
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
        play(id, samples, Page::SAMPLE_RATE, volume);
    }
}
