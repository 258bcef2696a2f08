"""The file that a try's `picture` names, as the fingerprint that the try carries."""

import warnings
from io import BytesIO

from runhere.errors import RunHereError
from runhere.grading import fingerprints
from runhere.hardware.monitor import HEIGHT, WIDTH
from runhere.hardware.screen_layout import BITMAP, COLUMNS, LINES, SCREEN_END
from runhere.machine.picture import PALETTE_INDEX

EXTENSIONS = (".png", ".scr")
SIZES = ((WIDTH, HEIGHT), (8 * COLUMNS, LINES))  # with the border, and without
SCR_BYTES = SCREEN_END - BITMAP

_OPAQUE = {(*colour, 0xFF): place for colour, place in PALETTE_INDEX.items()}


def fingerprint(data: bytes, name: str) -> str:
    """The fingerprint of a `.png` or a `.scr`. Raises RunHereError if it is not a screen."""
    if not name.lower().endswith(EXTENSIONS):
        raise RunHereError(f"{name}: a picture's name must end in {' or '.join(EXTENSIONS)}")
    if name.lower().endswith(".png"):
        return fingerprints.of_pixels(_pixels(*_decoded(data, name), name))
    if len(data) != SCR_BYTES:
        raise RunHereError(f"{name}: a .scr has {SCR_BYTES:,} bytes, and this has {len(data):,}")
    return fingerprints.of_scr(data)


def _decoded(data: bytes, name: str) -> tuple[bytes, int]:
    """A PNG's pixels as RGBA, and its width."""
    from PIL import Image  # noqa: PLC0415 (it is slow to import, and few courses need it)

    sizes = " or ".join(f"{width} by {height}" for width, height in SIZES)
    try:
        with warnings.catch_warnings(action="ignore"):  # of a huge size, which is refused here
            image: Image.Image = Image.open(BytesIO(data), formats=["PNG"])
        if image.size in SIZES:
            if image.mode == "I;16":  # Pillow would clip these greys, and not scale them
                image = image.point(lambda grey: grey / 256)
            return image.convert("RGBA").tobytes(), image.width
    except Image.DecompressionBombError:
        raise RunHereError(f"{name}: a picture must be {sizes}, and this is huge") from None
    except (OSError, SyntaxError, ValueError):
        raise RunHereError(f"{name}: this is not a PNG file, or it is damaged") from None
    found = f"{image.width} by {image.height}"
    raise RunHereError(f"{name}: a picture must be {sizes}, and this is {found}")


def _pixels(rgba: bytes, width: int, name: str) -> bytes:
    colours = list(zip(rgba[::4], rgba[1::4], rgba[2::4], rgba[3::4], strict=True))
    try:
        return bytes(map(_OPAQUE.__getitem__, colours))
    except KeyError as error:
        [colour] = error.args
        y, x = divmod(colours.index(colour), width)
        written = bytes(colour).removesuffix(b"\xff").hex()
        cause = f"the pixel at {x}, {y} is #{written}, which is not one of this Spectrum's colours"
        raise RunHereError(f"{name}: {cause}") from None
