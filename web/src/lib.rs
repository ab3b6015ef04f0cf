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

    pub fn take_report(&mut self, id: u32, steps: u32, answer: Option<Vec<u8>>) {
        self.0.take_report(id, steps, answer);
    }

    pub fn key_down(
        &mut self,
        code: &str,
        typed: Option<char>,
        ctrl: bool,
        alt: bool,
        cmd: bool,
    ) -> bool {
        self.0.key_down(code, typed, browser::Modifiers { ctrl, alt, cmd })
    }

    pub fn key_up(&mut self, code: &str) {
        self.0.key_up(code);
    }

    pub fn assume_a_touch_screen(&mut self) {
        self.0.assume_a_touch_screen();
    }

    pub fn touch(&mut self, place: usize, is_down: bool) {
        self.0.touch(place, is_down);
    }

    pub fn point(&mut self, button: Option<u8>, x: f32, y: f32) {
        self.0.point(button, (x, y));
    }

    pub fn put_finger_down(&mut self, x: f32, y: f32) {
        self.0.put_finger_down((x, y));
    }

    pub fn move_finger(&mut self, x: f32, y: f32) {
        self.0.move_finger((x, y));
    }

    pub fn lift_finger(&mut self) {
        self.0.lift_finger();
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

    pub fn open(&mut self, file: &[u8]) {
        self.0.open(file);
    }

    pub fn merge_old_home(&mut self, paths: Vec<String>, values: Vec<String>) {
        self.0.merge_old_home(paths, values);
    }

    pub fn has_offered_settings(&self) -> bool {
        self.0.has_offered_settings()
    }

    pub fn answer_settings_offer(&mut self, takes_them: bool) {
        self.0.answer_settings_offer(takes_them);
    }

    pub fn take_wish_for_the_picker(&mut self) -> bool {
        self.0.take_wish_for_the_picker()
    }

    pub fn start_import(&mut self) -> bool {
        self.0.start_import()
    }

    pub fn step_import(&mut self) -> usize {
        self.0.step_import()
    }

    pub fn import_counts(&self) -> String {
        self.0.import_counts()
    }

    pub fn import_file(&mut self, name: &str, file: Option<Vec<u8>>) {
        self.0.import_file(name, file);
    }

    pub fn finish_import(&mut self, unstored: usize, unread: usize) {
        self.0.finish_import(unstored, unread);
    }

    pub fn save_home(&mut self) -> bool {
        self.0.save_home()
    }

    pub fn save_recording(&mut self) {
        self.0.save_recording();
    }

    pub fn save_gif(&mut self) {
        self.0.save_gif();
    }

    pub fn set_address(&mut self, address: String) {
        self.0.set_address(address);
    }

    pub fn shares_names(&self) -> bool {
        self.0.shares_names()
    }

    pub fn set_shares_names(&mut self, shares_names: bool) {
        self.0.set_shares_names(shares_names);
    }

    pub fn copy_link(&mut self, address: Option<String>) {
        self.0.copy_link(address.as_deref());
    }

    pub fn go_to_title(&mut self) {
        self.0.go_to_title();
    }

    pub fn refresh(&mut self) {
        self.0.refresh();
    }

    pub fn make_room(&self) -> bool {
        self.0.make_room()
    }

    pub fn warn(&self, text: &str) {
        self.0.warn(text);
    }

    pub fn depth(&self) -> usize {
        self.0.depth()
    }

    pub fn draw(&mut self, width: usize, height: usize) -> Option<Vec<u8>> {
        self.0.draw((width, height))
    }

    pub fn has_scan_lines(&self) -> bool {
        self.0.has_scan_lines()
    }

    pub fn set_reduced_motion(&mut self, is_preferred: bool) {
        self.0.set_reduced_motion(is_preferred);
    }

    pub fn music(&mut self, samples: usize) -> Option<Vec<f32>> {
        self.0.music(samples)
    }

    pub fn open_theme(&mut self, name: &str, file: &[u8]) {
        self.0.open_theme(name, file);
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

    pub fn takes_text(&self) -> bool {
        self.0.takes_text()
    }
}

#[wasm_bindgen]
pub struct RequestSteps(browser::RequestSteps);

#[wasm_bindgen]
impl RequestSteps {
    #[wasm_bindgen(constructor)]
    pub fn new(request: Vec<u8>) -> Self {
        Self(browser::RequestSteps::new(request))
    }

    pub fn step(&mut self) -> Option<Vec<u8>> {
        self.0.step()
    }
}

#[wasm_bindgen]
pub fn is_worth_importing(name: &str) -> bool {
    browser::is_worth_importing(name)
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
