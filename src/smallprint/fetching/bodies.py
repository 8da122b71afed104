"""Read a response's body whole, within the size limit before and after decompression."""

import zlib
from collections.abc import Callable

import httpx2

from smallprint.fetching.refusals import SAVE_IT
from smallprint.text import limits
from smallprint.text.content import RefusedError

ACCEPTED_ENCODINGS = "gzip, deflate"
_MAX_LAYERS = 2
_MAX_GZIP_MEMBERS = 16
_GZIP_MAGIC = b"\x1f\x8b"
_BYTES_AT_A_TIME = 256_000


def read_body(response: httpx2.Response, limit: int, make_room: Callable[[int], None]) -> bytes:
    """`make_room` is told the size of each piece before it is kept."""
    layers = _compression_layers(response)
    declared = response.headers.get("content-length", "")
    if declared.isdecimal():
        limits.enforce(int(declared), limit, "bytes")
    received = bytearray()
    for chunk in response.iter_raw():
        make_room(len(chunk))
        received += chunk
        limits.enforce(len(received), limit, "bytes")
    data = bytes(received)
    for _ in range(layers if data else 0):
        data = _inflate(data, limit, make_room)
    return data


def _compression_layers(response: httpx2.Response) -> int:
    header = response.headers.get_list("content-encoding", split_commas=True)
    # Like browsers, ignore values that name no compression, such as "utf-8".
    names = [name.strip().lower() for name in header]
    layers = sum(name in ("gzip", "x-gzip", "deflate") for name in names)
    if layers > _MAX_LAYERS or {"br", "zstd", "compress"}.intersection(names):
        raise RefusedError(
            "unreachable", f"The server used a compression that was not asked for. {SAVE_IT}"
        )
    return layers


def _inflate(data: bytes, limit: int, make_room: Callable[[int], None]) -> bytes:
    """Decompress here, because httpx2's decoder accepts a deflate stream that was cut short."""
    has_header = data.startswith(_GZIP_MAGIC) or (
        data[:1] != b"" and data[0] & 0x0F == zlib.DEFLATED and int.from_bytes(data[:2]) % 31 == 0
    )
    inflated = bytearray()
    for _ in range(_MAX_GZIP_MEMBERS):
        stream = zlib.decompressobj(zlib.MAX_WBITS | 32 if has_header else -zlib.MAX_WBITS)
        while not stream.eof and (piece := stream.decompress(data, _BYTES_AT_A_TIME)):
            make_room(len(piece))
            inflated += piece
            limits.enforce(len(inflated), limit, "bytes after decompression")
            data = stream.unconsumed_tail
        if not stream.eof:
            break
        data = stream.unused_data
        if not data.startswith(_GZIP_MAGIC):
            return bytes(inflated)
    raise zlib.error("incomplete stream")
