"""A quick PNG writer for large pictures of pages."""

import struct
import zlib
from concurrent.futures import ThreadPoolExecutor

from PIL import Image


def encode(picture: Image.Image) -> bytes:
    """An RGB picture with unfiltered rows. Pillow tries every filter on every row and cannot be told not to, which
    doubles the time and saves little on flat interface colours."""
    # A stride one byte too long ends each row with a zero, which serves as the next row's "no filter" mark.
    padded = memoryview(picture.tobytes("raw", "RGB", picture.width * 3 + 1))
    rows = _deflated(padded[:-1])
    header = struct.pack(">IIBBBBB", *picture.size, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + _chunk(b"IHDR", header) + _chunk(b"IDAT", rows) + _chunk(b"IEND", b"")


def _deflated(data: memoryview) -> bytes:
    """A zero and then `data`, as one zlib stream whose halves are packed on two threads."""
    middle = len(data) // 2
    with ThreadPoolExecutor(1) as beside:
        second = beside.submit(zlib.compress, data[middle:], 1, -zlib.MAX_WBITS)
        packer = zlib.compressobj(1)
        first = packer.compress(b"\0") + packer.compress(data[:middle]) + packer.flush(zlib.Z_SYNC_FLUSH)
        return first + second.result() + struct.pack(">I", zlib.adler32(data, zlib.adler32(b"\0")))


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
