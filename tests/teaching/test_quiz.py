"""The Moodle quiz, read back as Moodle's guide to the cloze syntax describes it, and then sat."""

import html
import re
from base64 import b64decode
from io import BytesIO
from typing import NamedTuple
from xml.etree import ElementTree

import pytest
from PIL import Image

from astar_lib.__main__ import KINDS, main
from astar_lib.teaching import question
from astar_lib.teaching.practice.base import TITLES
from tests.teaching import oracle

ENDED = "none: the search has ended"


class Menu(NamedTuple):
    label: str
    weight: int
    right: str
    feedback: dict  # of every choice, in order


class Variant(NamedTuple):
    element: ElementTree.Element
    words: str  # the picture's alt text
    menus: list
    shown: str  # all that a student sees before answering


def read_variant(element):
    text, menus = element.findtext("questiontext/text"), []
    part = r"\{(\d+):MULTICHOICE:(.*?)(?<!\\)\}"
    for label, weight, body in re.findall(rf"<p>([^<]*): {part}</p>", text):
        options = [html.unescape(option).partition("#") for option in body.split("~")]
        (right,) = [choice[1:] for choice, _, _ in options if choice.startswith("=")]
        feedback = {choice.removeprefix("="): said for choice, _, said in options}
        assert len(feedback) == len(options) > 1 and all(feedback)
        menus.append(Menu(label, int(weight), right, feedback))
    shown, count = re.subn(part, "", text)
    assert count == len(menus) and not set("{}~") & set(shown)
    return Variant(element, html.unescape(re.search('alt="(.*?)"', text)[1]), menus, shown)


def read_quiz(path):
    categories = {}
    for element in ElementTree.parse(path).getroot():
        if element.get("type") == "category":
            variants = categories[element.findtext("category/text")] = []
        else:
            assert element.get("type") == "cloze"
            variants.append(read_variant(element))
    return categories


def make_quiz(path, *options):
    main(["quiz", "--out", str(path), "--versions", "1", *options])
    return read_quiz(path)


@pytest.fixture(scope="module")
def quiz(tmp_path_factory):
    path = tmp_path_factory.mktemp("quiz") / "new" / "week <3> & 4.xml"
    categories = make_quiz(path, "--versions", "4", "--secret", "purple heron", "--kind", *KINDS)
    assert list(categories) == [f"$course$/top/A* search/week <3> & 4/{TITLES[k]}" for k in KINDS]
    assert "heron" not in path.read_text("utf-8") and list(path.parent.iterdir()) == [path]
    return dict(zip(KINDS, categories.values(), strict=True))


def picks_for(kind, answer, menus):
    if kind == "admissible":
        return ["yes" if menu.label in answer else "no" for menu in menus]
    if kind == "consistent":
        return ["yes" if {*menu.label.split("–")} in map(set, answer) else "no" for menu in menus]
    return [f"{answer[0]:g}"] if kind == "range" else [*answer[1:], *[ENDED] * 8][: len(menus)]


def mark(picks, menus):
    return sum(menu.weight for menu, pick in zip(menus, picks, strict=True) if pick == menu.right)


@pytest.mark.parametrize("kind", KINDS)
def test_the_answer_worked_from_the_alt_text_earns_full_marks(quiz, kind):
    assert len({variant.words for variant in quiz[kind]}) == 4
    for _, words, menus, _ in quiz[kind]:
        assert mark(picks_for(kind, oracle.answer(kind, words), menus), menus) == 100
        for menu in menus:
            assert menu.weight and [c for c, said in menu.feedback.items() if not said] == [
                menu.right
            ]


@pytest.mark.parametrize("kind", KINDS)
def test_the_form_depends_on_the_map_alone(quiz, kind):
    for _, words, menus, shown in quiz[kind]:
        roads, _ = oracle.read_map(words)
        counts = {"admissible": len(roads), "consistent": words.count("–"), "range": 1}
        assert len(menus) == counts.get(kind, len(roads) - 1)
        assert len({tuple(menu.feedback) for menu in menus}) == 1
        assert sum(menu.weight for menu in menus) == 100
        assert not re.search("Route:|Answer:|distance is", shown)


def test_one_choice_everywhere_earns_little_and_a_late_slip_earns_most(quiz):
    for _, _, menus, _ in quiz["admissible"] + quiz["consistent"]:
        if len({menu.right for menu in menus}) == 2:
            assert 45 <= mark(["no"] * len(menus), menus) <= 55
    for _, words, menus, _ in quiz["astar"] + quiz["greedy"]:
        assert mark([ENDED] * len(menus), menus) < 35
        order = oracle.answer(
            "astar" if words in [v.words for v in quiz["astar"]] else "greedy", words
        )
        assert 50 <= mark(picks_for("astar", order[:-1], menus), menus) < 100


def test_a_misconception_is_named_at_the_step_where_it_first_goes_wrong(quiz):
    for _, words, menus, _ in quiz["astar"]:
        picks = picks_for("astar", oracle.answer("dijkstra", words), menus)
        menu, pick = next((m, p) for m, p in zip(menus, picks, strict=True) if p != m.right)
        assert "using G alone" in menu.feedback[pick]
        assert sum("using G alone" in said for m in menus for said in m.feedback.values()) == 1
        before = ", ".join(["S", *picks[: menus.index(menu)]])
        assert menu.feedback[pick].startswith(f"The right trace begins {before}. {menu.label} is")


def test_each_variant_has_its_picture_and_its_model_answer(quiz):
    variants = [variant for variants in quiz.values() for variant in variants]
    files = [variant.element.find("questiontext/file") for variant in variants]
    assert len({file.text for file in files}) == len(variants)
    for variant, file in zip(variants, files, strict=True):
        assert file.attrib == {"name": "map.png", "path": "/", "encoding": "base64"}
        assert 'src="@@PLUGINFILE@@/map.png"' in variant.shown
        picture = Image.open(BytesIO(b64decode(file.text)))
        assert picture.format == "PNG" and picture.width > 500
        assert re.search("Route: S|Answer: ", variant.element.findtext("generalfeedback/text"))


def test_no_two_kinds_share_a_map_and_none_is_a_practice_question(quiz):
    roads = [v.words.partition(" H:")[0] for variants in quiz.values() for v in variants]
    assert len(set(roads)) == len(roads)
    assert not {question(seed, "bfs").map_in_words for seed in range(5)} & set(roads)


def test_each_file_keeps_its_secret_and_more_versions_keep_the_first(tmp_path):
    def maps(name, *options):
        (variants,) = make_quiz(tmp_path / name, "--kind", "bfs", *options).values()
        return [variant.words for variant in variants]

    first = maps("one.xml")
    assert maps("one.xml", "--versions", "2")[:1] == first != maps("two.xml")
    assert maps("three.xml", "--secret", (tmp_path / "one-secret.txt").read_text().strip()) == first


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("quiz1", [], r"ends in \.xml"),
        ("quiz.xml", ["--secret", ""], "secret is empty"),
        ("quiz.xml", ["--versions", "1001"], "at most 1,000"),
    ],
)
def test_a_bad_option_is_refused_before_anything_is_written(tmp_path, name, options, cause):
    with pytest.raises(SystemExit, match=cause):
        make_quiz(tmp_path / name, *options)
    assert not list(tmp_path.iterdir())
