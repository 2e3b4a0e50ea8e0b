"""A redraw leaves exactly what the server drew, and touches no more than it must."""

import random

PATCH = """async (pairs) => {
  const { patch } = await import("/static/sync/patch.js");
  const made = (innerHTML) => Object.assign(document.createElement("div"), { innerHTML });
  return pairs.map(([before, after]) => {
    const old = made(before);
    const known = new Set(old.querySelectorAll("*"));
    patch(old, made(after));
    const kept = [...old.querySelectorAll("*")].filter((each) => known.has(each));
    return { html: old.innerHTML, kept: kept.map((each) => each.id) };
  });
}"""


def markup(chance, ids, depth=3):
    parts = []
    for _ in range(chance.randrange(4) if depth else 0):
        tag = chance.choice(["b", "span", "div"])
        mark = f' id="{ids.pop()}"' if ids and chance.random() < 0.5 else ""
        mark += chance.choice(["", ' class="low"', ' class="high"'])
        words = chance.choice(["", " ", "words"])
        parts.append(f"{words}<{tag}{mark}>{markup(chance, ids, depth - 1)}</{tag}>")
    return "".join(parts)


def test_any_page_becomes_any_other(phone):
    chance = random.Random(1)
    pairs = [[markup(chance, chance.sample("abcdef", 6)) for _ in range(2)] for _ in range(300)]
    phone.goto("/")
    assert [done["html"] for done in phone.evaluate(PATCH, pairs)] == [after for _, after in pairs]


def test_entries_that_move_up_stay_and_a_button_that_changes_does_not(phone):
    before = '<p id="a">1</p><p id="b">2</p><p id="c">3</p><button id="go" value="1"></button>'
    after = '<p id="b">2</p><p id="c">three</p><button id="go" value="2"></button>'
    phone.goto("/")
    assert phone.evaluate(PATCH, [[before, after]]) == [{"html": after, "kept": ["b", "c"]}]


def test_a_bar_that_fills_keeps_its_button(phone):
    before, after = (
        f'<div class="filled-{n}"><b>{n}</b><button id="go"></button></div>' for n in (1, 2)
    )
    phone.goto("/")
    assert phone.evaluate(PATCH, [[before, after]]) == [{"html": after, "kept": ["", "", "go"]}]
