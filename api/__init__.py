"""The REST service and the phone page. `tilesight serve` runs it; so can any ASGI server."""

from tilesight.api.app import create_app
from tilesight.api.settings import Settings

__all__ = ["Settings", "create_app"]
