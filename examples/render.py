"""Makes the example pictures and their true hands: python examples/render.py

The hands are fixed by the seeds. The table and the light may change when the renderer does.
"""

import json
from pathlib import Path

from tilesight.datasets.faces.tile_sets import Materials, TileSet
from tilesight.datasets.faces.xiangqi import XiangqiPieces
from tilesight.datasets.scenes.folder import truth_of
from tilesight.datasets.scenes.render import hand_scene

FOLDER = Path(__file__).parent
SCENES = {
    "mahjong": hand_scene("mcr", TileSet(21, Materials()), seed=1),
    "xiangqi": hand_scene("xiangqi", XiangqiPieces(3, Materials()), seed=11),
}

with (FOLDER / "hands.jsonl").open("w", encoding="utf-8") as hands:
    for name, scene in SCENES.items():
        assert scene.hand
        (FOLDER / f"{name}.jpg").write_bytes(scene.jpeg)
        hands.write(json.dumps({"photo": f"{name}.jpg", "set": "rendered", **truth_of(scene.hand)}) + "\n")
