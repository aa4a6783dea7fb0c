"""Part of a recording, which Safari asks for before it plays one. Starlette does this only for files on disk."""

import re
from http import HTTPStatus

from starlette.responses import Response

_ONE_RANGE = re.compile(r"bytes=(\d{0,15})-(\d{0,15})")


def response(body: bytes, wanted: str, headers: dict[str, str], media_type: str) -> Response:
    """`wanted` is the Range header. Anything but one range of bytes gets the whole body, as HTTP allows."""
    headers = headers | {"Accept-Ranges": "bytes"}
    found = _ONE_RANGE.fullmatch(wanted)
    if not found or not any(found.groups()):
        return Response(body, headers=headers, media_type=media_type)
    first, last = found.groups()
    # With no first byte, the other number counts from the end.
    start = int(first) if first else max(0, len(body) - int(last))
    part = body[start : int(last) + 1 if first and last else None]
    if not part:
        headers["Content-Range"] = f"bytes */{len(body)}"
        return Response(status_code=HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE, headers=headers)
    headers["Content-Range"] = f"bytes {start}-{start + len(part) - 1}/{len(body)}"
    return Response(part, HTTPStatus.PARTIAL_CONTENT, headers, media_type)
