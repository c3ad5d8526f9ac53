"""Opening the service to the local network: its key, and the addresses at which a phone can reach it."""

import ipaddress
import json
import re
import secrets
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

import ifaddr

from tilesight.base.errors import TilesightError
from tilesight.base.files import write_whole

KEY_FILE = "lan-key.json"
FORMAT = 1

_VIRTUAL = re.compile(
    r"(?i)^(docker|br-|bridge|veth|virbr|vmnet|vbox|tun|tap|utun|wg|zt|tailscale)|virtual|vpn"
)


def lasting_key(home: Path) -> str:
    """The key kept in `home`, made on first use, so that a phone stays paired across restarts."""
    path = home / KEY_FILE
    if not path.exists():
        home.mkdir(parents=True, exist_ok=True)
        write_whole(path, json.dumps({"format": FORMAT, "key": secrets.token_urlsafe(18)}).encode(), 0o600)
    try:
        saved = json.loads(path.read_bytes())
        if saved["format"] == FORMAT and re.fullmatch(r"[!-~]{1,200}", saved["key"]):
            return str(saved["key"])
    except (ValueError, KeyError, TypeError):
        pass
    raise TilesightError(
        "bad_setting", f"{path} holds no key that this version can read. Delete it for a new one."
    )


def lan_addresses(adapters: Iterable[ifaddr.Adapter] | None = None) -> list[str]:
    """This machine's IPv4 addresses, read from its interfaces; the likeliest to be on the Wi-Fi first."""
    ranked = []
    for adapter in ifaddr.get_adapters() if adapters is None else adapters:
        for address in (ipaddress.IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                is_virtual = bool(_VIRTUAL.search(adapter.nice_name))
                ranked.append((is_virtual, not address.is_private, address.packed[0] != 192, str(address)))
    return [address for *_, address in sorted(ranked)]


def page_link(host: str, port: int, key: str | None = None) -> str:
    """The key goes in the fragment, which browsers do not send, so it reaches no log."""
    place = f"[{host}]" if ":" in host else host
    return f"http://{place}:{port}/" + (f"#key={quote(key, safe='')}" if key else "")
