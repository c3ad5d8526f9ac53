"""A whole evening through REST."""

NAMES = ["Ann", "Bo", "Cy", "Di"]


def test_an_evening_from_the_stakes_to_a_backup_and_a_new_game(client):
    def post(path, **request):
        return client.post(f"/v1/{path}", json=request).raise_for_status().json()

    def step(view, action, **fields):
        return post("sheet/change", sheet=view["sheet"], step={"action": action, **fields})

    rules = post("stakes", rules="hong-kong", preset="stakes_25_50")["rules"]
    view = post("sheet/start", rules=rules, names=NAMES, id="first", started="2026-03-07T19:30:00+08:00")
    view = step(step(view, "join", name="Eve"), "add", entry={"kind": "seats", "answers": {"north": "4"}})
    answers = {"winner": "4", "discarder": "0"}
    offered = post("settle", sheet=view["sheet"], answers=answers)["totals"][0]
    assert (offered["label"], offered["amount"]) == ("3 faan", 8)
    view = step(view, "add", entry={"answers": answers | offered["answers"]})
    view = step(view, "rules", rules=post("stakes", rules=rules, preset="stakes_1_2")["rules"])
    assert [change["after"]["pays"] for change in view["changes"]] == ["Ann pays Eve 32"]
    view = step(view, "add", entry={"kind": "finish"})
    assert (view["standing"]["places"], view["standing"]["results"]) == (
        [4, 2, 2, None, 1],
        [-32, 0, 0, 0, 32],
    )

    (table,) = post("history", summaries=[view["summary"]], evening="2026-03-07")["tables"]
    assert table["transfers"][0]["text"] == view["outcome"]["transfers"][0]["text"] == "Ann pays Eve 32"
    shared = post("sheet/open", link=post("sheet/link", sheet=view["sheet"])["link"])
    assert (shared["rows"], shared["summary"]) == (view["rows"], view["summary"])
    (imported,) = post("history/import", text=post("history/export", sheets=[view["sheet"]])["text"])["games"]
    assert imported == {"sheet": view["sheet"], "summary": view["summary"]}

    again = post("sheet/start", rules=post("sheet/open", sheet=imported["sheet"])["house_rules"], names=NAMES)
    assert again["sheet"]["in_force"]["stakes.unit"] == 2


def test_a_sheet_opened_as_house_rules_is_told_what_it_is(client):
    sheet = client.post("/v1/sheet/start", json={"rules": "mcr"}).json()["sheet"]
    assert "score sheet" in client.post("/v1/stakes", json={"rules": sheet}).json()["error"]["message"]
