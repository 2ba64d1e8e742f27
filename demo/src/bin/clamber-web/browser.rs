//! The browser's console, address and storage.

use std::io;

use demo::options::Store;
use fyrox::core::log::Log;
use tracing_subscriber::fmt::writer::MakeWriterExt;
use web_sys::{Element, Storage, UrlSearchParams, console};

/// What lasts from one visit to the next.
pub const STORAGE: Store = Store {
    read: |name| storage()?.get_item(name).ok()?,
    write: |name, text| {
        let stored = storage().and_then(|storage| storage.set_item(name, text).ok());
        stored.ok_or_else(|| io::Error::other("the browser's storage is off or full"))
    },
};

fn storage() -> Option<Storage> {
    web_sys::window()?.local_storage().ok()?
}

/// The value of `?name=value` in the address.
pub fn parameter(name: &str) -> Option<String> {
    UrlSearchParams::new_with_str(&web_sys::window()?.location().search().ok()?).ok()?.get(name)
}

/// The first element with this tag.
pub fn element(tag: &str) -> Option<Element> {
    web_sys::window()?.document()?.query_selector(tag).ok()?
}

/// Sets an attribute, unless it has that value already.
pub fn set(element: &Element, name: &str, value: &str) {
    if element.get_attribute(name).as_deref() != Some(value) {
        element.set_attribute(name, value).ok();
    }
}

/// Has the page say why the game has stopped.
pub fn fail(reason: &str) {
    console::error_1(&reason.into());
    if let Some(body) = element("body") {
        set(&body, "data-failure", reason);
    }
}

/// Sends panics, warnings and errors to the console. Fyrox writes its own there already.
pub fn log_to_console() {
    std::panic::set_hook(Box::new(|panic| fail(&panic.to_string())));
    Log::set_log_info(false);
    let errors = (|| Console(console::error_1)).with_max_level(tracing::Level::ERROR);
    tracing_subscriber::fmt()
        .with_writer(errors.or_else(|| Console(console::warn_1)))
        .with_max_level(tracing::Level::WARN)
        .without_time()
        .with_target(false)
        .init();
}

/// Each message comes in one write.
struct Console(fn(&web_sys::wasm_bindgen::JsValue));

impl io::Write for Console {
    fn write(&mut self, message: &[u8]) -> io::Result<usize> {
        self.0(&String::from_utf8_lossy(message).trim_end().into());
        Ok(message.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
