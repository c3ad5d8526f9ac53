"""A model folder of a few kilobytes, with a release's manifest and its networks' inputs and outputs.

The detector boxes the pure red, green and blue in a picture, and the classifier names them as the dragons.
"""

import numpy as np
from PIL import Image

SQUARES = {"7z": (200, 200, 260, 280), "6z": (270, 200, 330, 280), "5z": (340, 200, 400, 280)}

_DETECTOR = """
<ir_version: 8, opset_import: ["" : 17]>
detector (float[1, 3, height, width] images) => (float[1, 8, 3] boxes)
<float[1] bright = {0.8}, float[1] two = {2}, float[1, 4, 1] forms = {0.99, 0, 0, 0}, int64[1] one = {1}>
{
    is_lit = Greater(images, bright)
    lit = Cast<to = 1>(is_lit)
    columns = ReduceMax<axes = [2], keepdims = 0>(lit)
    rows = ReduceMax<axes = [3], keepdims = 0>(lit)
    left = ArgMax<axis = 2>(columns)
    top = ArgMax<axis = 2>(rows)
    right = ArgMax<axis = 2, select_last_index = 1>(columns)
    bottom = ArgMax<axis = 2, select_last_index = 1>(rows)
    first = Concat<axis = 2>(left, top)
    last = Concat<axis = 2>(right, bottom)
    start = Cast<to = 1>(first)
    end = Cast<to = 1>(last)
    both = Add(start, end)
    centre = Div(both, two)
    size = Sub(end, start)
    by_colour = Concat<axis = 2>(centre, size)
    places = Transpose<perm = [0, 2, 1]>(by_colour)
    seen = ReduceMax<axes = [2], keepdims = 0>(rows)
    seen_row = Unsqueeze(seen, one)
    scores = Mul(forms, seen_row)
    boxes = Concat<axis = 1>(places, scores)
}
"""
_CLASSIFIER = """
<ir_version: 8, opset_import: ["" : 17]>
classifier (float[batch, 3, 64, 64] crops) => (
    float[batch, K] kinds, float[batch, 24] angles, float[batch, 1] red,
    float[batch, 128, 8, 8] early, float[batch, 256, 4, 4] late
)
{
    colour = ReduceMean<axes = [2, 3], keepdims = 0>(crops)
    kinds = MatMul(colour, to_kinds)
    angles = Gemm(colour, to_angles, upright)
    red = Gemm(colour, to_red, plain)
    early = Conv<strides = [8, 8]>(crops, to_early)
    late = Conv<strides = [16, 16]>(crops, to_late)
}
"""


def squares():
    """The picture that this model reads as `SQUARES`."""
    picture = Image.new("RGB", (640, 480), (40, 40, 40))
    for colour, box in zip(("#f00", "#0f0", "#00f"), SQUARES.values(), strict=True):
        picture.paste(colour, box)
    return picture


def write_model(folder):
    import onnx
    from onnx.numpy_helper import from_array

    from tilesight.models.manifest import SHIPPED, Manifest

    folder.mkdir()
    manifest = Manifest.read(SHIPPED)
    manifest.write(folder)
    to_kinds = np.zeros((3, len(manifest.classifier.kinds)))
    to_kinds[range(3), [manifest.classifier.kinds.index(kind) for kind in SQUARES]] = 8
    random = np.random.default_rng(0)
    weights = {
        "to_kinds": to_kinds,
        "to_angles": np.zeros((3, 24)),
        "upright": 10 * np.eye(24)[0],
        "to_red": np.zeros((3, 1)),
        "plain": np.array([-10]),
        "to_early": random.normal(size=(128, 3, 1, 1)),
        "to_late": random.normal(size=(256, 3, 1, 1)),
    }
    classifier = onnx.parser.parse_model(_CLASSIFIER)
    classifier.graph.initializer.extend(from_array(v.astype("float32"), k) for k, v in weights.items())
    onnx.save(classifier, folder / "classifier.onnx")
    onnx.save(onnx.parser.parse_model(_DETECTOR), folder / "detector.onnx")
