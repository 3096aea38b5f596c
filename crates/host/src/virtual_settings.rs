//! Keeps a virtual board's settings in the library's storage, since its flash is new at each start.

use rlyeh_library::Library;
use rlyeh_protocol::Settings;
use rlyeh_wording::Fault;

/// They are stored as the hex of the bytes that a board's flash has.
pub(crate) struct VirtualSettings(Settings);

impl VirtualSettings {
    pub fn open(library: &Library) -> Self {
        let stored = || postcard::from_bytes(&hex::decode(library.storage().virtual_board()?.trim()).ok()?).ok();
        Self(stored().filter(Settings::is_valid).unwrap_or_default())
    }

    pub fn get(&self) -> Settings {
        self.0
    }

    pub fn keep(&mut self, settings: Settings, library: &Library) -> Result<(), Fault> {
        if std::mem::replace(&mut self.0, settings) == settings {
            return Ok(());
        }
        let bytes = postcard::to_extend(&settings, Vec::new()).expect("settings are plain data");
        library.storage().keep_virtual_board(&(hex::encode(bytes) + "\n"))
    }
}
