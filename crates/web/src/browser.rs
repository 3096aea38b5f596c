//! What the scripts in `page` give this module. Each function is explained there.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "rlyeh-web/texts.js")]
extern "C" {
    pub fn read(key: &str) -> Option<String>;
    pub fn size(key: &str) -> Option<u32>;
    pub fn write(key: &str, text: &str);
    pub fn append(key: &str, text: &str) -> bool;
    pub fn erase(key: &str);
    pub fn keys(prefix: &str) -> Vec<String>;
}

#[wasm_bindgen(raw_module = "rlyeh-web/storage.js")]
extern "C" {
    #[wasm_bindgen(js_name = isSaved)]
    pub fn is_saved() -> bool;
}

#[wasm_bindgen(raw_module = "rlyeh-web/workers.js")]
extern "C" {
    #[wasm_bindgen(catch)]
    pub async fn work(lane: Option<&str>, job: &str, input: &[u8], ending: Option<&str>) -> Result<JsValue, JsValue>;
    pub fn stop(lane: &str);
    #[wasm_bindgen(js_name = progressOf)]
    pub fn progress_of(lane: &str) -> Option<Vec<String>>;
}

#[wasm_bindgen(raw_module = "rlyeh-web/surroundings.js")]
extern "C" {
    pub fn today() -> Option<String>;
    pub fn publish(view: &str, json: &str);
    #[wasm_bindgen(js_name = wakeIn)]
    pub fn wake_in(millis: u32);
    pub fn panicked(why: &str);
    #[wasm_bindgen(js_name = hasRealBoard)]
    pub fn has_real_board() -> bool;
    #[wasm_bindgen(js_name = sendToBoard)]
    pub fn send_to_board(bytes: &[u8]);
}

#[wasm_bindgen]
extern "C" {
    /// In milliseconds.
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;
}

#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|why| panicked(&why.to_string())));
}
