use rlyeh_protocol::{Palette, Settings, Sites};
use rlyeh_wording::{Fault, fault};

/// A change to the board's own settings. What is left out stays as it was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tuning {
    pub brightness: Option<u8>,
    pub palette: Option<Palette>,
    pub debounce_millis: Option<u8>,
    pub ignored: Option<Sites>,
    pub bridged: Option<Sites>,
}

impl Tuning {
    pub(crate) fn applied_to(self, old: Settings) -> Settings {
        Settings {
            brightness: self.brightness.unwrap_or(old.brightness),
            palette: self.palette.unwrap_or(old.palette),
            debounce_millis: self.debounce_millis.unwrap_or(old.debounce_millis),
            ignored: self.ignored.unwrap_or(old.ignored),
            bridged: self.bridged.unwrap_or(old.bridged),
        }
    }

    pub(crate) fn check(self) -> Result<(), Fault> {
        let ([dimmest, brightest], [shortest, longest]) =
            [Settings::BRIGHTNESS, Settings::DEBOUNCE_MILLIS].map(|range| [*range.start(), *range.end()]).into();
        let limits = || {
            fault!(
                BadInput,
                "input.settings",
                dimmest = dimmest,
                brightest = brightest,
                shortest = shortest,
                longest = longest
            )
        };
        self.applied_to(Settings::DEFAULT).is_valid().then_some(()).ok_or_else(limits)
    }
}

impl From<Settings> for Tuning {
    fn from(Settings { brightness, palette, debounce_millis, ignored, bridged }: Settings) -> Self {
        Self {
            brightness: Some(brightness),
            palette: Some(palette),
            debounce_millis: Some(debounce_millis),
            ignored: Some(ignored),
            bridged: Some(bridged),
        }
    }
}
