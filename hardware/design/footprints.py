"""The two footprints that KiCad's library lacks."""

from pathlib import Path

STOCK = Path("/usr/share/kicad/footprints")
REED_GLASS, REED_LENGTH = (10.16, 1.8), 15.6


def _outline(layer: str, half_x: float, half_y: float, width: float) -> str:
    return (
        f'(fp_rect (start {-half_x} {-half_y}) (end {half_x} {half_y}) (layer "{layer}") (width {width}) (fill none))'
    )


def _footprint(name: str, kind: str, label_y: float, body: list[str]) -> str:
    font = "(effects (font (size 1 1) (thickness 0.15)))"
    return "\n  ".join(
        [
            f'(footprint "{name}" (version 20211014) (generator rlyeh) (layer "F.Cu") (attr {kind})',
            f'(fp_text reference "REF**" (at 0 {label_y}) (layer "F.SilkS") {font})',
            f'(fp_text value "{name}" (at 0 0) (layer "F.Fab") {font})',
            *body,
            ")\n",
        ]
    )


def _reed() -> str:
    """Littelfuse's land pattern: pads of 2.9 by 1.3 mm, with 11.2 mm between them."""
    pads = [
        f'(pad "{n}" smd rect (at {x} 0) (size 2.9 1.3) (layers "F.Cu" "F.Paste" "F.Mask"))'
        for n, x in ((1, -7.05), (2, 7.05))
    ]
    outlines = [_outline("F.SilkS", 5.1, 1.0, 0.15), _outline("F.CrtYd", 8.75, 1.25, 0.05)]
    return _footprint("Reed_MDSM-10", "smd", -2.2, pads + outlines)


def _pico() -> str:
    """On pin headers, with its USB socket to the west. The rows are 17.78 mm apart."""
    pads = []
    for n in range(1, 41):
        x, y = (2.54 * (n - 10.5), 8.89) if n <= 20 else (2.54 * (30.5 - n), -8.89)
        shape = "rect" if n == 1 else "circle"
        pads.append(f'(pad "{n}" thru_hole {shape} (at {x:.2f} {y}) (size 1.7 1.7) (drill 1) (layers *.Cu *.Mask))')
    outlines = [_outline("F.SilkS", 25.5, 10.5, 0.15), _outline("F.CrtYd", 25.75, 10.75, 0.05)]
    return _footprint("Pico", "through_hole", 0, pads + outlines)


def write_library(folder: Path) -> None:
    library = folder / "rlyeh.pretty"
    library.mkdir(exist_ok=True)
    (library / "Reed_MDSM-10.kicad_mod").write_text(_reed())
    (library / "Pico.kicad_mod").write_text(_pico())
    entry = '(lib (name "rlyeh") (type "KiCad") (uri "${KIPRJMOD}/rlyeh.pretty") (options "") (descr ""))'
    (folder / "fp-lib-table").write_text(f"(fp_lib_table\n  {entry}\n)\n")


def library_path(library: str, folder: Path) -> Path:
    return (folder if library == "rlyeh" else STOCK) / f"{library}.pretty"
