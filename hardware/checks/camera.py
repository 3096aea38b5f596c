"""A Camera Module 3 on the mast sees every die in the tray, with the daemon's own capture command."""

import math
import re

from design.parameters import HARDWARE, P

from .harness import Check, Fault, require

FULL_DEGREES = (66, 41)
SHARE_OF_SENSOR = {"2304:1296": 1.0, "4608:2592": 1.0, "1536:864": 2 / 3}
DEFAULT_MODE = "1536:864"
"""What rpicam-vid picks for a small picture."""
LENS_BELOW_ARM = 15
DIE = 16
FOCUS_TOLERANCE = 0.3
"""In dioptres: about a pixel of blur, with the lens's 2.6 mm pupil."""
TESTED_QUALITY, DEFAULT_QUALITY = 85, 50
"""The dice reader's figures are for frames of the first."""


def _daemons_command() -> str:
    sources = (HARDWARE.parent / "crates/daemon/src").rglob("*.rs")
    commands = [found for path in sources for found in re.findall(r'"(rpicam-vid --[^"]*)"', path.read_text())]
    require(len(commands) == 1, f"the daemon has {len(commands)} rpicam-vid commands, not one")
    return str(commands[0])


def sees_the_tray(command: str, height: float) -> str:
    flags = dict(re.findall(r"--(\w+) (\d+(?::\d+)?)", command))
    share, distance = SHARE_OF_SENSOR[flags.get("mode", DEFAULT_MODE)], height - LENS_BELOW_ARM - DIE
    wide, deep = (2 * distance * share * math.tan(math.radians(angle / 2)) for angle in FULL_DEGREES)
    shape = int(flags["width"]) / int(flags["height"])
    wide, deep = min(wide, deep * shape), min(deep, wide / shape)
    view = f"{wide:.0f}x{deep:.0f} mm at the top of a die"
    require(wide >= P["tray_inside"][0] and deep >= P["tray_inside"][1], f"the camera sees only {view}")
    return f"it sees {view}, over a tray of {P['tray_inside'][0]}x{P['tray_inside'][1]}"


def sharp(command: str, height: float) -> str:
    flags = dict(re.findall(r"--([\w-]+) ([\d.]+)", command))
    require("lens-position" in flags, "the camera would refocus on every hand")
    focus, distance = float(flags["lens-position"]), height - LENS_BELOW_ARM - DIE
    require(abs(focus - 1000 / distance) < FOCUS_TOLERANCE, f"the dice, {distance:g} mm away, are out of focus")
    quality = int(flags.get("quality", DEFAULT_QUALITY))
    require(quality >= TESTED_QUALITY, f"frames of quality {quality} are coarser than those tested")
    return f"focused at {1000 / focus:.0f} mm, for dice at {distance:g}, with a quality of {quality}"


def checks() -> list[Check]:
    command, height = _daemons_command(), P["camera_height"]
    faults = [
        Fault("the default mode", "sees only", lambda: sees_the_tray(re.sub(r"--mode \S+", "", command), height)),
        Fault("a short mast", "sees only", lambda: sees_the_tray(command, height - 30)),
    ]
    blurs = [
        Fault("autofocus", "refocus", lambda: sharp(re.sub(r"--lens-position \S+", "", command), height)),
        Fault("a tall mast", "out of focus", lambda: sharp(command, height + 30)),
        Fault("the default quality", "coarser", lambda: sharp(re.sub(r"--quality \S+", "", command), height)),
    ]
    return [
        Check("camera's view", lambda: sees_the_tray(command, height), faults),
        Check("camera's focus", lambda: sharp(command, height), blurs),
    ]
