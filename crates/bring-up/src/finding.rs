use rlyeh_protocol::Site;
use serde::Serialize;

use crate::part::Part;
use crate::step::names;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    NoSupply,
    DarkChain,
    BrokenChain,
    DeadLed,
    Flicker,
    Sag,
    CrossedRowCables,
    CrossedColumnCables,
    TurnedRowCable,
    TurnedColumnCable,
    DeadTile,
    DeadRank,
    DeadFile,
    ShortedFile,
    DeadSquare,
    DeadButton,
    StuckSquare,
    ButtonActsAlone,
    BridgedDiode,
    WeakReed,
    WeakMagnet,
    WideGap,
    DiodesSkipped,
    UsbDrops,
    SilentBuzzer,
    PassiveBuzzer,
    // The trial's own.
    RigMiswired,
    RigDeadSquare,
    RigLights,
    StiffReed,
    ShortReach,
    CrowdHolds,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    pub cause: Cause,
    pub sites: Vec<String>,
    /// Parts and cables, as the build guide names them.
    pub parts: Vec<String>,
    /// The same, as data.
    pub suspects: Vec<Part>,
    /// The rank, file or band of tiles along which it shows again on later tiles.
    #[serde(skip)]
    line: Option<u8>,
}

impl Cause {
    pub(crate) fn at(self, sites: impl IntoIterator<Item = Site>, parts: impl IntoIterator<Item = Part>) -> Finding {
        let suspects: Vec<_> = parts.into_iter().collect();
        let parts = suspects.iter().map(Part::to_string).collect();
        Finding { cause: self, sites: names(sites), parts, suspects, line: None }
    }
}

impl Finding {
    pub(crate) fn along(self, line: u8) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn is_along(&self, cause: Cause, line: u8) -> bool {
        (self.cause, self.line) == (cause, Some(line))
    }

    pub(crate) fn repeats(&self, earlier: &Self) -> bool {
        self == earlier || self.line.is_some_and(|line| earlier.is_along(self.cause, line))
    }
}
