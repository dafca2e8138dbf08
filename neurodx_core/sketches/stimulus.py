"""The picture that a child saw, made small enough to send with every drawing."""

import io
from base64 import b64encode
from weakref import WeakKeyDictionary

from neurodx_core.stimuli import Picture

LARGEST_BYTES = 200_000
LONGEST_SIDE_PX = 1600

_shrunk: WeakKeyDictionary[Picture, bytes] = WeakKeyDictionary()
"""It lasts as long as the picture, so that a click on a result does not shrink it again."""


def picture_url(picture: Picture) -> str:
    data, media_type = picture.data, picture.media_type
    if len(data) > LARGEST_BYTES:
        data = _shrunk[picture] = _shrunk.get(picture) or _shrink(data)
        media_type = "image/webp"
    return f"data:{media_type};base64,{b64encode(data).decode()}"


def _shrink(data: bytes) -> bytes:
    from PIL import Image, ImageOps

    image = ImageOps.exif_transpose(Image.open(io.BytesIO(data), formats=["PNG", "JPEG"]))
    if image.mode == "I;16":  # Converting would clip its greys, and not scale them.
        image = image.point(lambda grey: grey / 257)
    image = image.convert("RGBA")
    image.thumbnail((LONGEST_SIDE_PX, LONGEST_SIDE_PX))
    image.save(small := io.BytesIO(), "WEBP", method=0)
    return small.getvalue()
