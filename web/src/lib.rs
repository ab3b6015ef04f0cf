//! The game, bound to JavaScript. Each function only passes its call on; `blocktape::browser` says what they do.
#![cfg(target_family = "wasm")]

mod host;

use std::sync::Arc;
use std::time::Duration;

use blocktape::{Replay, browser};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn error(message: &str);
}

#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
}

#[wasm_bindgen]
pub struct Page(browser::Page);

#[wasm_bindgen]
impl Page {
    pub fn start() -> Self {
        Self(browser::Page::new(Arc::new(host::JavaScript)))
    }

    pub fn advance(&mut self, milliseconds: f64) {
        self.0.advance(Duration::from_secs_f64(milliseconds.max(0.0) / 1000.0));
    }

    pub fn hear(&mut self, id: u32, steps: u32, answer: Option<Vec<u8>>) {
        self.0.hear(id, steps, answer);
    }

    pub fn key_down(&mut self, code: &str, typed: Option<char>, is_a_shortcut: bool) -> bool {
        self.0.key_down(code, typed, is_a_shortcut)
    }

    pub fn key_up(&mut self, code: &str) {
        self.0.key_up(code);
    }

    pub fn touch(&mut self, place: usize, is_down: bool) {
        self.0.touch(place, is_down);
    }

    pub fn point(&mut self, button: Option<u8>, x: f32, y: f32) {
        self.0.point(button, (x, y));
    }

    pub fn turn_the_wheel(&mut self, is_up: bool) {
        self.0.turn_the_wheel(is_up);
    }

    pub fn pad(&mut self, pad: usize, buttons: u32, x: f32, y: f32) {
        self.0.pad(pad, Some((buttons, [x, y])));
    }

    pub fn unplug(&mut self, pad: usize) {
        self.0.pad(pad, None);
    }

    pub fn paste(&mut self, text: String) {
        self.0.paste(text);
    }

    pub fn lose_focus(&mut self) {
        self.0.lose_focus();
    }

    pub fn close(&mut self) {
        self.0.close();
    }

    pub fn open(&mut self, file: &[u8]) {
        self.0.open(file);
    }

    pub fn save_the_home(&mut self) {
        self.0.save_the_home();
    }

    pub fn save_the_game(&mut self, as_a_gif: bool) {
        self.0.save_the_game(as_a_gif);
    }

    pub fn copy_a_link(&mut self, page: Option<String>) {
        self.0.copy_a_link(page.as_deref());
    }

    pub fn draw(&mut self, is_narrow: bool) -> Option<Vec<u8>> {
        self.0.draw(is_narrow)
    }

    pub fn text(&self) -> String {
        self.0.text()
    }

    pub fn touch_buttons(&self) -> Vec<String> {
        self.0.touch_buttons().into_iter().map(str::to_owned).collect()
    }

    pub fn is_live(&self) -> bool {
        self.0.is_live()
    }

    pub fn has_unstored_games(&self) -> bool {
        self.0.has_unstored_games()
    }

    pub fn takes_text(&self) -> bool {
        self.0.takes_text()
    }

    pub fn storage_trouble(&self) -> Option<String> {
        self.0.storage_trouble()
    }
}

#[wasm_bindgen]
pub struct Answerer(browser::Answerer);

#[wasm_bindgen]
impl Answerer {
    #[wasm_bindgen(constructor)]
    pub fn new(question: Vec<u8>) -> Self {
        Self(browser::Answerer::new(question))
    }

    pub fn step(&mut self) -> Option<Vec<u8>> {
        self.0.step()
    }
}

/// Throws unless the game passes its checks. It is for the tests.
#[wasm_bindgen]
pub fn verify(file: &[u8]) -> Result<(), JsError> {
    Ok(Replay::load(file)?.verify()?)
}

/// The tests compare this with the desktop's, and a worker warms up on it.
#[wasm_bindgen]
pub fn review_json(file: &[u8]) -> Result<String, JsError> {
    Ok(browser::review_json(&Replay::load(file)?))
}
