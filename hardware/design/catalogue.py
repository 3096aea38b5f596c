"""Every electronic part that can be bought. Prices are rough guesses in US dollars, at one board's quantities."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Item:
    value: str
    symbol: str
    footprint: str
    maker: str = ""
    number: str = ""
    dollars: float = 0
    amps: float = 0
    """Rated current. For a connector, that of one contact and its wire."""
    ohms: float = 0
    lcsc: str = ""
    """The number under which JLCPCB fits it. A part with none is soldered by hand."""
    turn: int = 0
    """Added to the part's angle in the placement file, as JLCPCB draws each LCSC number at its own 0 degrees."""
    spares: int = 0
    confirmed: str = ""
    """What was read, and where: a data sheet is the maker's own, and a listing is somebody else's."""
    unconfirmed: str = ""
    """What the buyer has still to check."""


def _resistor(value: str, code: str, ohms: float, lcsc: str) -> Item:
    return Item(
        value,
        "Device:R",
        "Resistor_SMD:R_0805_2012Metric",
        "Uni-Royal",
        f"0805W8F{code}T5E",
        0.02,
        ohms=ohms,
        lcsc=lcsc,
        spares=5,
        confirmed="Listings: order code; LCSC number; value; 0805",
        unconfirmed="The data sheet was not read",
    )


def _fuse(amps: float, number: str, ohms: float, lcsc: str, confirmed: str, unconfirmed: str = "") -> Item:
    return Item(
        f"{amps}A fast",
        "Device:Fuse",
        "Fuse:Fuse_1206_3216Metric",
        "Littelfuse",
        number,
        0.8,
        amps,
        ohms,
        lcsc,
        spares=3,
        confirmed=f"Data sheet: 1206; opening times; 25% derating{confirmed}. Listings: order code; LCSC number",
        unconfirmed=unconfirmed,
    )


def _header(pairs: int) -> Item:
    symbol = f"Connector_Generic:Conn_01x{2 * pairs:02}"
    footprint = f"Connector_IDC:IDC-Header_2x{pairs:02}_P2.54mm_Vertical"
    return Item(
        f"IDC 2x{pairs}",
        symbol,
        footprint,
        "Wurth Elektronik",
        f"612{2 * pairs:03}21621",
        0.45,
        amps=1,
        spares=1,
        confirmed="Listings: order code; keyed box header at 2.54 mm; 0.64 mm pins for holes of 0.95 to 1.25",
        unconfirmed="The data sheet was not read",
    )


def _logic(value: str, symbol: str, pins: int) -> Item:
    footprint = f"Package_SO:SOIC-{pins}_3.9x{9.9 if pins == 16 else 8.7}mm_P1.27mm"
    return Item(value, f"74xx:{symbol}", footprint, dollars=0.5, spares=1)


REED = Item(
    "Reed 10-25AT",
    "Switch:SW_Reed",
    "rlyeh:Reed_MDSM-10",
    "Littelfuse",
    "MDSM-10R-10-25",
    0.7,
    spares=25,
    confirmed="Data sheet: 10 to 25 ampere-turns; land pattern; 2 mm high. Listings: order code",
    unconfirmed="The field at which it closes and opens; its bounce. The trial measures these",
)
DIODE = Item(
    "BAT54",
    "Device:D_Schottky",
    "Diode_SMD:D_SOD-123",
    "onsemi",
    "BAT54T1G",
    0.05,
    lcsc="C152458",
    turn=0,
    spares=15,
    confirmed="Data sheet: order code; SOD-123; pin 1 is the cathode. Listings: LCSC number; forward drop",
    unconfirmed="Its turn is that of JLCPCB's other SOD-123 diodes: check the band in the preview",
)
LED = Item(
    "WS2812B",
    "LED:WS2812B",
    "LED_SMD:LED_WS2812B_PLCC4_5.0x5.0mm_P3.2mm",
    "Worldsemi",
    "WS2812B-V5/W",
    0.08,
    lcsc="C2874885",
    turn=0,
    spares=75,
    confirmed="JLCPCB's footprint: order code; LCSC number; pads; pin order; turn. "
    "Quotations of the data sheet: 3.7 to 5.3 V; timing; notch at pin 3",
    unconfirmed="Stock. No board has been delivered from these files: check the notch in the preview",
)
BUTTON = Item(
    "Button",
    "Switch:SW_Push",
    "Button_Switch_THT:SW_PUSH_6mm_H9.5mm",
    "Omron",
    "B3F-1070",
    0.4,
    spares=2,
    confirmed="Data sheet: order code; 6x6 mm; 9.5 mm high; no ground pin",
    unconfirmed="That its pins lie 6.5 by 4.5 mm apart, with those 6.5 mm apart joined",
)
BYPASS = Item(
    "100n",
    "Device:C",
    "Capacitor_SMD:C_0805_2012Metric",
    "Yageo",
    "CC0805KRX7R9BB104",
    0.02,
    lcsc="C49678",
    spares=20,
    confirmed="Listings: order code; LCSC number; 100 nF at 50 V; 0805",
    unconfirmed="The data sheet was not read",
)
BULK = Item(
    "470u 16V",
    "Device:C_Polarized",
    "Capacitor_THT:CP_Radial_D8.0mm_P3.50mm",
    "Panasonic",
    "EEU-FR1C471",
    0.6,
    confirmed="Listings: order code; 8 mm across; leads 3.5 mm apart",
    unconfirmed="The data sheet was not read. A code that ends in B has leads 5 mm apart",
)
R_10K = _resistor("10k", "1002", 10_000, "C17414")
R_100 = _resistor("100", "1000", 100, "C17408")
MAIN_FUSE = _fuse(3, "0466003.NRHF", 0.02, "C14165", "", "Its cold resistance is taken as 0.02 ohm")
CHAIN_FUSE = _fuse(1.5, "046601.5NRHF", 0.05, "C187598", "; 0.048 ohm")
ROW_HEADER = _header(5)
COLUMN_HEADER = _header(3)
ROW_DRIVER = replace(
    _logic("74HC595", "74HC595", 16),
    maker="Nexperia",
    number="74HC595D,118",
    lcsc="C5947",
    turn=270,
    confirmed="Data sheets: SO16; pin order; shifts and latches on rising edges; 160 ns from clock to output at 2 V. "
    "Listings: order code; LCSC number; JLCPCB's footprint and turn",
    unconfirmed="Its least pulse widths were not read; the trial runs the family at the firmware's 4 MHz",
)
COLUMN_READER = replace(
    _logic("74HC165", "74LS165", 16),
    maker="Nexperia",
    number="74HC165D,653",
    lcsc="C5613",
    turn=270,
    confirmed="Data sheet: SO16; loads while low and shifts on the rising edge. Listings: order code; LCSC number; "
    "pin order",
    unconfirmed="Its turn is that of JLCPCB's other SOIC chips: check the dot in the preview. "
    "The timing table was not read; the trial runs the family at the firmware's 4 MHz",
)
LEVEL_SHIFTER = replace(
    _logic("74AHCT125", "74LS125", 14),
    maker="Texas Instruments",
    number="SN74AHCT125DR",
    lcsc="C155176",
    turn=270,
    confirmed="Data sheet of its automotive grade: pin order. Listings: order code; LCSC number; SOIC-14; under 10 ns",
    unconfirmed="Its turn is that of JLCPCB's other SOIC chips: check the dot in the preview",
)
MOSFET = Item(
    "AO3401A",
    "Device:Q_PMOS_GSD",
    "Package_TO_SOT_SMD:SOT-23",
    "Alpha & Omega",
    "AO3401A",
    0.4,
    4,
    0.06,
    lcsc="C15127",
    turn=180,
    spares=1,
    confirmed="Data sheet: SOT-23; 4 A; 0.06 ohm at 4.5 V. JLCPCB's footprint: LCSC number; pin order; turn",
)
JACK = Item(
    "5V 3A",
    "Connector:Barrel_Jack_Switch",
    "Connector_BarrelJack:BarrelJack_CUI_PJ-102AH_Horizontal",
    "Same Sky (CUI)",
    "PJ-102AH",
    0.8,
    amps=5,
    confirmed="Listings: order code; 11 mm high. KiCad has a footprint for this very part",
    unconfirmed="The data sheet was not read: check that it takes 5 A and that pin 1 is the centre",
)
PICO = Item(
    "Raspberry Pi Pico",
    "rlyeh:Pico",
    "rlyeh:Pico",
    "Raspberry Pi",
    "SC0915",
    4,
    confirmed="Listings: order code",
    unconfirmed="That it is the first Pico: a Pico 2 does not run this firmware. The trial proves its pins",
)
HOLE = Item("M3", "Mechanical:MountingHole", "MountingHole:MountingHole_3.2mm_M3")

SECOND_SOURCES = {
    LED: [
        replace(
            LED,
            number="WS2812B-B/T",
            lcsc="C2761795",
            turn=0,
            confirmed="JLCPCB's footprint: order code; LCSC number; pads; pin order; turn. "
            "Quotations of the data sheet: 3.7 to 5.3 V",
            unconfirmed="Its timing; the notch in the preview",
        ),
        replace(
            LED,
            maker="Xinglight",
            number="XL-5050RGBC-2812B",
            lcsc="C2843785",
            turn=0,
            confirmed="Quotations of the data sheet: LCSC number; pin order; same marked corner; 3.5 to 5.5 V; timing",
            unconfirmed="Its turn is taken from the Worldsemi's: check the notch in the preview",
        ),
    ],
    REED: [
        replace(
            REED,
            maker="Coto",
            number="CT10-1530-G1",
            footprint="Button_Switch_SMD:SW_SPST_REED_CT10-XXXX-G1",
            confirmed="Data sheet: the series opens by 3 ampere-turns. Listings: order code. KiCad's land pattern "
            "lies on our pads. It goes either way round",
            unconfirmed="It may need 30 ampere-turns, and so N52 magnets: run the trial with it",
        ),
        replace(
            REED,
            number="MDSR-10-10-15",
            confirmed="Data sheet: the same glass with straight leads. It goes either way round",
            unconfirmed="The code's last two numbers, which are ampere-turns. Its leads must be bent and cut, which "
            "stiffens it: run the trial with it",
        ),
    ],
}
