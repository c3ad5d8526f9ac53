"""`python -m tilesight.api` prints the OpenAPI document."""

import json

from tilesight.api import create_app

print(json.dumps(create_app().openapi(), indent=1))
