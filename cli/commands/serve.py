"""`tilesight serve`"""

import sys
from argparse import Namespace

import segno

from tilesight.api import create_app
from tilesight.api.server.access import is_loopback
from tilesight.api.server.connections import listen, stoppable_server
from tilesight.api.server.lan import lan_addresses, lasting_key, page_link
from tilesight.api.server.memory import limit_kept_memory
from tilesight.api.server.settings import read_settings
from tilesight.base.messages import message
from tilesight.cli.arguments import MODEL, Flag, command, switch, whole_number
from tilesight.cli.terminal.output import say
from tilesight.vision import Reader
from tilesight.vision.tilesets.store.folder import SetFolder

LOOPBACK, EVERY_INTERFACE = "127.0.0.1", "0.0.0.0"


@command(
    "",
    switch("--lan", "open it to the local network behind a key, and show a QR code"),
    Flag(
        "--port",
        type=whole_number(0, 65535),
        default=8000,
        setting="TILESIGHT_PORT",
        metavar="N",
        help="8000 by default; 0 takes any free one",
    ),
    Flag(
        "--host", setting="TILESIGHT_HOST", metavar="ADDRESS", help=f"where to listen; {LOOPBACK} by default"
    ),
    MODEL,
)
def serve(given: Namespace) -> None:
    """Run the REST service and the phone page."""
    limit_kept_memory()
    settings, language = read_settings(), given.language
    if given.lan and not settings.api_key:
        settings = read_settings(api_key=lasting_key(SetFolder().folder.parent))
    key = settings.api_key.get_secret_value() if settings.api_key else None
    host = listening_host(given.host, given.lan)
    server = stoppable_server(create_app(settings, Reader(given.model)), settings)
    with listen(host, given.port) as listener:
        port = listener.getsockname()[1]
        say(message("serve_command.serving").format(link=page_link(host, port)), language)
        if given.lan:
            invite(lan_addresses() if host == EVERY_INTERFACE else [host], port, key, language)
        elif key:  # not shown, since a container's output goes to its log
            say(message("serve_command.add_key").format(link=page_link(host, port, "KEY")), language)
        elif is_loopback(host):
            say(message("serve_command.use_lan"), language)
        else:
            say(message("serve_command.no_key"), language)
        sys.stdout.flush()
        server.run([listener])


def listening_host(host: str | None, lan: bool) -> str:
    return host or (EVERY_INTERFACE if lan else LOOPBACK)


def invite(addresses: list[str], port: int, key: str | None, language: str = "en") -> None:
    first, *others = [page_link(address, port, key) for address in addresses or [LOOPBACK]]
    if not addresses:
        say(message("serve_command.no_network").format(link=first), language)
        return
    print(f"\n{message('serve_command.scan').render(language)}\n")
    segno.make_qr(first).terminal(compact=(sys.stdout.encoding or "").lower().startswith("utf"), border=2)
    print(f"\n{first}")
    for link in others:
        say(message("serve_command.other_link").format(link=link), language)
