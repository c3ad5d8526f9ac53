"""`python -m tilesight.api` prints the OpenAPI document."""

import json

from tilesight.api.contract.document import document

print(json.dumps(document(), indent=1))
