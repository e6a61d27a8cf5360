"""Make a .doc inert before LibreOffice opens it, which would renew its dates and fetch its pictures.

The structures are those of [MS-DOC]: Fib, FibRgFcLcb97, Plcfld and flt.
"""

import io
import re
import struct

import olefile

_FLAGS, _ENCRYPTED, _SECOND_TABLE = 0x0A, 0x0100, 0x0200
_PLACES = 0x9A  # of the file's tables: an offset and a size each
_FIELD_TABLES = (16, 17, 18, 48, 57, 59)  # of the body, headers, both kinds of notes, and text boxes
_BEGIN = 0x13
# Page numbers, form fields, and those that hold a drawing, an equation or a symbol.
_LIVE_FIELDS = {26, 33, 37, 66, 70, 71, 83, 49, 57, 58, 95}
_QUOTE = 35  # a field of which LibreOffice just reads the saved text
_ADDRESS = re.compile(rb"(?:(?<=[A-Za-z]{3}):(?=//))|(?:(?<=[A-Za-z]\0):(?=\0/\0/))")
_BROKEN_ADDRESS = re.compile(rb"(?<=[A-Za-z]{3})\x7f(?=//)")


def inert_doc(data: bytes) -> bytes:
    """Raises OSError or ValueError for what is no open Word 97 document."""
    file = io.BytesIO(data)
    with olefile.OleFileIO(file, write_mode=True) as storage:
        head = storage.openstream("WordDocument").read(1024).ljust(1024, b"\0")
        (flags,) = struct.unpack_from("<H", head, _FLAGS)
        if flags & _ENCRYPTED:
            raise ValueError("it has a password")
        name = "1Table" if flags & _SECOND_TABLE else "0Table"
        table = bytearray(storage.openstream(name).read())
        for number in _FIELD_TABLES:
            _freeze_fields(table, *struct.unpack_from("<II", head, _PLACES + 8 * number))
        # No printed text is in these two streams, but the addresses of linked pictures are.
        storage.write_stream(name, _ADDRESS.sub(b"\x7f", table))
        if storage.exists("Data") and storage.get_size("Data"):
            storage.write_stream("Data", _ADDRESS.sub(b"\x7f", storage.openstream("Data").read()))
        return file.getvalue()


def _freeze_fields(table: bytearray, offset: int, size: int) -> None:
    count = (size - 4) // 6  # a position of four bytes for each and for the end, then two bytes for each
    for at in range(offset + 4 * (count + 1), min(offset + size, len(table)) - 1, 2):
        if table[at] & 0x1F == _BEGIN and table[at + 1] not in _LIVE_FIELDS:
            table[at + 1] = _QUOTE


def mended_picture(data: bytes) -> bytes:
    """Addresses in a picture's own metadata were broken with the others, and a checksum covers them."""
    return _BROKEN_ADDRESS.sub(b":", data)
