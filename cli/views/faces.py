"""The tiles found in a picture."""

from tilesight.base.messages import message
from tilesight.cli.terminal.screen import print_line
from tilesight.cli.views.words import Json, Screen, pictures
from tilesight.vision import MAX_FACES


def show_faces(reply: Json, source: str | None, language: str) -> None:
    screen, faces = Screen(language), reply["faces"]
    print_line(f"{source} · {reply['image']['width']} × {reply['image']['height']}", "bold")
    if faces:
        rows = [
            (
                face_name(screen, face),
                f"{face['confidence']:.0%}",
                " ".join(str(round(edge)) for edge in face["box"]),
                f"{round(face['angle'])}°",
                pictures([face["tile"]]),
            )
            for face in faces
        ]
        screen.table(["tile", "confidence", "box", "angle", ""], rows, right=(1, 3))
    print_line(screen.word("found", count=len(faces)))
    if reply.get("truncated"):
        print_line(message("photo.too_many_faces").format(limit=MAX_FACES).render(language), "yellow")


def face_name(screen: Screen, face: Json) -> str:
    name = screen.tile_names([face["tile"]])
    return screen.word("red_face", name=name) if face.get("red") else name
