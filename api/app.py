"""Puts the routes and the layers round them together."""

from functools import cache

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline
from starlette.middleware import Middleware

from tilesight.api.contract.document import VERSION, document
from tilesight.api.server import endpoints, operations, page
from tilesight.api.server.access import Access, CrossOrigin
from tilesight.api.server.intake import Linger
from tilesight.api.server.observing import REQUEST_ID, LastResort, Metrics, Observer
from tilesight.api.server.refusals import handle_errors
from tilesight.api.server.service import Service
from tilesight.api.server.settings import Settings, read_settings
from tilesight.vision import Reader


def create_app(settings: Settings | None = None, reader: Reader | None = None) -> FastAPI:
    """The service. Unless given a `reader`, it loads the models now, so that no request waits for them."""
    service = Service(settings or read_settings(), reader or Reader())
    metrics = Metrics(service.photo_pool, service.scoring_pool, service.learning_pool)

    app = FastAPIOffline(
        title="tilesight",
        version=VERSION,
        redoc_url=None,
        static_url="/docs-assets",
        redirect_slashes=False,
        middleware=_layers(service.settings, metrics),
    )
    app.state.service, app.state.metrics = service, metrics
    app.include_router(endpoints.router)
    app.include_router(operations.router)
    app.include_router(page.router)
    app.mount("/page", page.PageFiles(directory=page.FOLDER))
    app.openapi = cache(document)  # type: ignore[method-assign]
    handle_errors(app)
    return app


def _layers(settings: Settings, metrics: Metrics) -> list[Middleware]:
    """Outermost first. CORS lies outside the key, since a browser's preflight carries none."""
    cors = Middleware(
        CrossOrigin,
        allow_origins=settings.cors_origins,
        allow_methods=("GET", "POST", "DELETE"),
        allow_headers=("*",),
        expose_headers=(REQUEST_ID, "Retry-After"),
    )
    return [
        Middleware(Linger),
        Middleware(Observer, metrics),
        *([cors] if settings.cors_origins else []),
        Middleware(LastResort),
        Middleware(Access, settings.api_key.get_secret_value() if settings.api_key else None),
    ]
