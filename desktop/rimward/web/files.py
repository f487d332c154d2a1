"""The page and what it loads, from `resources/phone`."""

from collections.abc import Iterator
from hashlib import blake2s
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath

from fastapi import Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FunctionLoader, StrictUndefined

from rimward.storage.stock import resource
from rimward.web.denials import Denial

# Not from `mimetypes`: on Windows that asks the registry, which may call a script plain text.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_PICTURES = {b"\x89PNG": "image/png", b"\xff\xd8": "image/jpeg", b"GIF8": "image/gif", b"RIFF": "image/webp"}


def _within(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, Traversable]]:
    for each in folder.iterdir() if folder.is_dir() else ():
        if each.is_dir():
            yield from _within(each, f"{prefix}{each.name}/")
        else:
            yield prefix + each.name, each


class Files:
    """The files are listed once, so that a name in a request never becomes a path."""

    def __init__(self) -> None:
        self._files = dict(_within(resource("phone")))
        self._templates = Environment(
            loader=FunctionLoader(lambda name: self._files[name].read_text("utf-8")),
            autoescape=True,
            undefined=StrictUndefined,
        )

    def page(self, name: str, status: int = 200, **values: str) -> Response:
        return HTMLResponse(self._templates.get_template(name).render(values), status)

    def static(self, name: str, known_as: str) -> Response:
        """A file, unless the phone has it already under that tag."""
        if name not in self._files or not (kind := _TYPES.get(PurePosixPath(name).suffix)):
            raise Denial(404, "There is no such file.")
        data = self._files[name].read_bytes()
        headers = {"ETag": f'W/"{blake2s(data, digest_size=8).hexdigest()}"', "Cache-Control": "no-cache"}
        if known_as == headers["ETag"]:
            return Response(status_code=304, headers=headers)
        return Response(data, headers=headers, media_type=kind)


def picture(image: bytes) -> Response:
    """Never as a type that could hold a script. Its id comes from its content, so a phone may keep it."""
    kind = next((kind for start, kind in _PICTURES.items() if image.startswith(start)), None)
    headers = {"Cache-Control": "private, max-age=86400, immutable"}
    return Response(image, headers=headers, media_type=kind or "application/octet-stream")
