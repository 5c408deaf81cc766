"""Discord's published limits on a message, written out apart from the bot's own constants."""

import re


def check_request(body):
    """Holds the JSON of any request to the limits that apply to it."""
    if not isinstance(body, dict):
        return
    kind, data = body.get("type"), body.get("data", body) or {}
    if kind == 8:
        _check_suggestions(data["choices"])
    elif kind == 9:
        _check_form(data)
    elif data.get("embeds") or data.get("content"):
        _check_message(data)


def _check_message(message):
    content = message.get("content") or ""
    assert len(content) <= 2_000
    allowed = message["allowed_mentions"]
    assert not allowed.get("parse")
    assert not allowed.get("roles")
    assert set(map(str, allowed.get("users", []))) <= set(re.findall(r"<@(\d+)>", content))
    assert len(allowed.get("users", [])) <= 100

    embeds = message.get("embeds") or []
    texts = [embed["description"] for embed in embeds]
    footers = [embed.get("footer", {}).get("text", "") for embed in embeds]
    assert len(embeds) <= 10
    assert all(1 <= len(text) <= 4_096 for text in texts)
    assert all(len(footer) <= 2_048 for footer in footers)
    assert sum(map(len, texts + footers)) <= 6_000

    assert all(len(embed.get("author", {}).get("name", "")) <= 256 for embed in embeds)

    files = message.get("attachments") or []
    assert len(files) <= 10
    assert all(len(file.get("description") or "") <= 1_024 for file in files)
    _check_rows([row["components"] for row in message.get("components") or []])


def _check_rows(rows):
    assert len(rows) <= 5
    ids = [item["custom_id"] for row in rows for item in row]
    assert len(ids) == len(set(ids))
    assert all(1 <= len(custom_id) <= 100 for custom_id in ids)
    for row in rows:
        if row[0]["type"] == 2:
            assert len(row) <= 5
            assert all(1 <= len(button["label"]) <= 80 for button in row)
            continue
        (menu,) = row
        options = menu["options"]
        assert len(menu["placeholder"]) <= 150
        assert 1 <= len(options) == len({option["value"] for option in options}) <= 25
        assert 0 <= menu["min_values"] <= menu["max_values"] <= len(options)
        assert menu["min_values"] or not menu.get("required", True)
        assert sum(option["default"] for option in options) <= menu["max_values"]
        assert all(1 <= len(option[key]) <= 100 for option in options for key in ("label", "value"))
        assert all(len(option.get("description") or "") <= 100 for option in options)


def _check_suggestions(choices):
    assert len(choices) <= 25
    assert all(1 <= len(choice[key]) <= 100 for choice in choices for key in ("name", "value"))


def _check_form(form):
    assert len(form["title"]) <= 45
    assert len(form["custom_id"]) <= 100
    assert 1 <= len(form["components"]) <= 5
    for label in form["components"]:
        assert len(label["label"]) <= 45
        assert len(label.get("description") or "") <= 100
        assert label["component"].get("max_length", 0) <= 4_000
        assert len(label["component"].get("placeholder") or "") <= 100
        assert len(label["component"].get("value") or "") <= label["component"].get("max_length", 0)
        assert len(label["component"].get("options", ())) <= 25
        if "options" in (menu := label["component"]):
            assert menu["min_values"] or not menu.get("required", True)
