import re
import socket
import stat

import httpx
import ifaddr
import pytest
import serving
from fastapi.testclient import TestClient

from tilesight.api import Settings, create_app
from tilesight.api.server.lan import KEY_FILE, lan_addresses, lasting_key
from tilesight.api.server.settings import read_settings
from tilesight.cli.commands.serve import invite, listening_host
from tilesight.scoring import TilesightError

FRIEND = "https://app.example"
WRITES = [
    ("POST", "/v1/tilesets"),
    ("POST", "/v1/tilesets/a"),
    ("POST", "/v1/tilesets/a/corrections"),
    ("DELETE", "/v1/tilesets/a"),
    ("POST", "/v1/tilesets/a/faces"),
    ("POST", "/v1/tilesets/a/restore"),
    ("GET", "/v1/tilesets/a/file"),  # these two give out pieces of photos
    ("GET", "/v1/tilesets/a/faces"),
]


@pytest.fixture(scope="module")
def lan(tmp_path_factory):
    """`--lan`, held to loopback by `--host`."""
    with (
        serving.tilesight(tmp_path_factory.mktemp("lan"), "--lan", cors_origins=FRIEND) as server,
        httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client,
    ):
        client.get("/healthz")
        yield server, client, re.search(r"#key=(\S+)", server.printed())[1]


def test_with_a_key_every_route_but_the_page_and_its_like_needs_it(lan, code_of):
    _, client, key = lan
    for path in ("/", "/page/main.js", "/healthz", "/docs", "/docs-assets/swagger-ui.css"):
        assert client.get(path).status_code == 200
    paths = client.get("/openapi.json").json()["paths"]
    routes = [(method, path) for path in paths for method in paths[path] if path != "/healthz"]
    assert len(routes) >= 10
    for method, path in (*routes, ("get", "/metrics")):
        for wrong in ({}, {"authorization": f"Bearer {key}x"}, {"authorization": "Bearer é".encode()}):
            assert code_of(client.request(method, path, headers=wrong)) == (401, "key_required")
        assert client.request(method, path, headers={"authorization": f"Bearer {key}"}).status_code != 401


def test_the_key_is_checked_before_the_body_is_read(lan):
    with socket.create_connection(("127.0.0.1", lan[0].port), 10) as connection:
        connection.sendall(b"POST /v1/recognize HTTP/1.1\r\nHost: x\r\nContent-Length: 1000000\r\n\r\n")
        assert connection.recv(100).startswith(b"HTTP/1.1 401")


def test_with_a_key_from_the_environment_it_says_how_to_open_the_page_and_keeps_the_key_quiet(tmp_path):
    with serving.tilesight(tmp_path, api_key="s3cret") as server:
        refusal = httpx.get(f"{server.url}/v1/tiles", trust_env=False, timeout=60).json()["error"]
        assert f"Open {server.url}/#key=KEY with" in server.printed()
        assert "s3cret" not in server.printed() + server.logged()
    assert refusal["code"] == "key_required"
    assert "QR" not in refusal["message"]


def test_the_key_survives_a_restart_and_is_private(lan):
    server, client, key = lan
    client.get("/v1/tiles", headers={"authorization": f"Bearer {key}"})
    assert lasting_key(server.folder / "home") == key
    assert stat.S_IMODE((server.folder / "home" / KEY_FILE).stat().st_mode) == 0o600
    assert key not in server.logged()


def test_each_home_gets_its_own_key_and_a_damaged_one_is_refused(tmp_path):
    assert lasting_key(tmp_path / "a") != lasting_key(tmp_path / "b")
    (tmp_path / "a" / KEY_FILE).write_text('{"format": 1, "key": ""}')
    with pytest.raises(TilesightError, match="Delete it"):
        lasting_key(tmp_path / "a")


def test_cors_is_open_only_to_the_origins_that_are_set(lan, client):
    def allowed(server, origin):
        asked = {"access-control-request-method": "POST", "access-control-request-headers": "authorization"}
        return server.options("/v1/score", headers={"origin": origin, **asked})

    assert allowed(lan[1], FRIEND).headers["access-control-allow-origin"] == FRIEND
    assert (
        lan[1].get("/v1/rules", headers={"origin": FRIEND}).headers["access-control-allow-origin"] == FRIEND
    )
    for refused in (allowed(lan[1], "https://other.example"), allowed(client, FRIEND)):
        assert "access-control-allow-origin" not in refused.headers
        assert refused.json()["error"]["code"]


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "https://other.example"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
        {"host": "rebound.example", "origin": "http://rebound.example"},
        {"host": "rebound.example"},
        {"x-forwarded-for": "192.168.1.9"},
        {"forwarded": "for=192.168.1.9"},
    ],
)
def test_with_no_key_another_site_or_a_proxy_cannot_write(client, code_of, headers):
    for method, path in WRITES:
        assert code_of(client.request(method, path, headers=headers)) == (403, "write_forbidden")


def test_with_no_key_the_servers_own_page_can_write(server, client, code_of):
    assert code_of(client.delete("/v1/tilesets/a", headers={"origin": server.url})) == (
        404,
        "unknown_tileset",
    )


def test_another_machine_can_write_only_with_a_key(code_of):
    def phone(**settings):
        return TestClient(create_app(Settings(**settings)), "http://localhost", client=("192.168.1.9", 5000))

    with phone(cors_origins="*") as client:
        assert client.post("/v1/score", json={"hand": "123m"}).status_code == 200
        for method, path in WRITES:
            assert code_of(client.request(method, path)) == (403, "write_forbidden")
    with phone(api_key="secret") as client:
        reply = client.delete("/v1/tilesets/a", headers={"authorization": "Bearer secret"})
        assert code_of(reply) == (404, "unknown_tileset")


def test_it_listens_on_loopback_unless_asked():
    assert listening_host(None, lan=False) == "127.0.0.1"
    assert listening_host(None, lan=True) == "0.0.0.0"


def test_the_wifi_address_comes_first():
    addresses = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "169.254.3.4",
        "tun0": "10.8.0.2",
        "wlan0": "172.20.10.2",
        "wlan1": ("fe80::1", 0, 0),
    }
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    assert lan_addresses(adapters) == ["172.20.10.2", "10.8.0.2", "172.17.0.1"]


def test_the_printed_qr_code_carries_the_key(capsys):
    import cv2
    import numpy as np

    invite(["192.168.1.7"], 8000, "s3cret")
    lines = [line for line in capsys.readouterr().out.splitlines() if "█" in line or "▀" in line]
    halves = [[[mark in lit for mark in line] for lit in ("█▀", "█▄")] for line in lines]
    picture = np.kron(np.concatenate(halves)[:-1], np.full((8, 8), 255)).astype(np.uint8)
    assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == "http://192.168.1.7:8000/#key=s3cret"


@pytest.mark.parametrize(
    ("name", "value"),
    [("WORKERS", "0"), ("QUEUE", "many"), ("CORS_ORIGINS", "a.example"), ("API_KEY", "my key")],
)
def test_a_wrong_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"TILESIGHT_{name}", value)
    with pytest.raises(TilesightError, match=f"^TILESIGHT_{name}: ") as refused:
        read_settings()
    assert "my key" not in str(refused.value)
