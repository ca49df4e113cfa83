import locale
from pathlib import Path

import networkx as nx
import pytest

from astar_lib import astar, dijkstra, load_grid, load_map, random_maze, straight_line
from astar_lib.maps.headers import find_table
from astar_lib.maps.road_files import ROADS as ROAD_COLUMNS
from astar_lib.readers.files import MAX_MEGABYTES
from astar_lib.readers.table import read_csv

INPUTS = Path(__file__).parents[1] / "data/inputs"
A, C = "Alderwick", "Cedarby"
ROADS = [("Zürich", "Genève", 1276.5), ("Genève", "St Étienne", 211)]
CLEAN = "from,to,km\nZürich,Genève,1276.5\nGenève,St Étienne,211\n"


@pytest.fixture
def write(tmp_path):
    def write(content, name="roads.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def lengths(graph):
    return list(graph.edges(data="weight"))


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("€uro", "cp1252"), ("Île", "cp1252")]
    + [(n, e) for n in ("A→B", "€uro", "x−y", "東京") for e in ("utf-8", "utf-8-sig", "utf-16")],
)
def test_a_short_file_keeps_its_odd_characters(write, name, encoding):
    assert list(load_map(write(f"from,to,km\n{name},B,1\n".encode(encoding)))) == [name, "B"]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace(",", " ,\xa0 ").replace("St ", "St  "),
        CLEAN.replace("ü", "u\u0308"),
        CLEAN.replace(",", ";").replace("1276.5", "1.276,5"),
        CLEAN.replace(",", ";").replace("1276.5", "1 276,50").replace("211", "211,00"),
        CLEAN.replace("1276.5", '"1,276.5"'),
        CLEAN.replace("1276.5", "1276.5 km").replace("211", "211km"),
        CLEAN.replace("\nGen", "\n\n,,\n# France\nfrom,to,km\nGen"),
        "Roads from Zürich to France in km\nMay 2024,,\n\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.partition("\n")[2],
        'Zürich Genève 1276.5\nGenève "St Étienne" 211',
        ",km,to,from\n0,1276.5,Genève,Zürich\n1,211,St Étienne,Genève\n",
    ],
)
def test_every_way_of_saving_gives_the_same_roads(write, content):
    graph = load_map(write(content))
    assert list(graph.edges(data=True)) == [(a, b, {"weight": km}) for a, b, km in ROADS]
    assert type(graph["Genève"]["St Étienne"]["weight"]) is int


@pytest.mark.parametrize(
    ("header", "unit"),
    [
        ("From,To,Distance (km)", "km"),
        ("source,target,weight", None),
        ("Origin,Destination,Length in metres", "m"),
        ("u,v,length", None),
        ("city1,city2,cost", None),
        ("City A,City B,Miles", "miles"),
        ("from_id,to_id,length_m", "m"),
        ("StartNode,EndNode,distanceKm", "km"),
        ("from,to,minutes", None),
    ],
)
def test_headers(write, header, unit):
    graph = load_map(write(f"{header}\nX,Y,5\n"), directed=True)
    assert lengths(graph) == [("X", "Y", 5)]
    assert graph.graph.get("unit") == unit


def test_extra_columns_are_kept_and_can_be_the_weight(write):
    text = "from;to;km;minutes;cost;source\nA;B;9;4,5;2;atlas\nA;C;2;6;;\nC;B;2;6;1;atlas\n"
    graph = load_map(write(text))
    assert graph["A"]["B"] == {"weight": 9, "minutes": 4.5, "cost": 2, "source": "atlas"}
    assert graph["A"]["C"] == {"weight": 2, "minutes": 6}
    assert dijkstra(graph, "A", "B").path == ["A", "C", "B"]
    assert dijkstra(graph, "A", "B", weight="minutes").path == ["A", "B"]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("from;to;km\nA;B;1,234\nB;C;2,5", 1.234),
        ("from;to;km\nA;B;1,234\nB;C;0,125", 1.234),
        ("from;to;km\nA;B;1,234\nB;C;2.5", 1234),
        ("from;to;km\nA;B;1.234\nB;C;2,5", 1234),
        ("from;to;km;hours\nA;B;1,234;0,5", 1.234),
        ('from,to,m\nA,B,"1,234"\nB,C,"1,234,567"', 1234),
        ("from,to,km\nA,B,1.234", 1.234),
    ],
)
def test_other_numbers_settle_the_decimal_mark(write, text, value):
    assert load_map(write(text))["A"]["B"]["weight"] == value


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('from,to,km\nA,B,7\nB,C,"1,234"', "line 3: .*could be 1234 or 1.234"),
        ("from;to;km\nA;B;1.234\nB;C;7", "line 2: .*could be 1234 or 1.234"),
        ("from,to,km\nA,B,1,234", "line 2: .*more cells"),
        ("from,to,km,note\nA,B,7,\nB,C,1,234,\nC,D,8,", "line 3: .*more cells"),
        ("Title\n\nfrom,to,km\nA,B,-1", "line 4: .*negative"),
        ("from,to,km\nA,B,−1".encode("utf-16"), "line 2: .*negative"),
        ("from,to,km\nA,B,", "line 2: the length is empty"),
        ("from,to,km\nA,B,nan", "line 2: .*not a number"),
        ("from,to,km\nA,B,1e999", "line 2: .*not a number"),
        ("from,to,km\nA,B,=1+1", "line 2: .*not a number"),
        ("from,to,km\nA,B,500 m", "line 2: .*same unit"),
        ("from,to,km\nA,B,5\nTotal,,5", "line 3: 'to' is empty"),
        ("from,to,km,miles\nA,B,8,5", "line 1: 'km' and 'miles' could each be the 'length'"),
        ("from,to,km,x,x\nA,B,8,5,6", "line 1: two columns have the title 'x'"),
        ("from,to,colour\nA,B,red", "line 1: the table starts with 'from,to,colour'"),
        ("von,nach,weit\nA,B,5", "line 1: the table starts with 'von,nach,weit'"),
        ("from,to,km\nA,Paris,5\nparis,B,6", "line 3: is 'paris' .*'Paris' on line 2"),
        ("from,to,km\nA,Le Mans,5\nLeMans,B,6", "line 3: is 'LeMans'"),
        ("from,to,km\n1,2.0,5\n2,3.0,6", "line 3: is '2' the same place as '2.0'"),
        ("from,to,km\n1.37248E+11,2,5", "line 2: a spreadsheet has rounded an id"),
        ('from,to,km,note\nA,B,5,"slow\nB,C,6,\n', "line 2: a quotation mark"),
        ("from,to,km\n", "line 1: there is nothing under the header"),
        ("", "is empty"),
        (b"PK\x03\x04\x14\x00\x00\x00\x08\x00", "not plain text"),
    ],
)
def test_refusals_name_the_file_line_and_cause(write, content, message):
    with pytest.raises(ValueError, match=f"^roads.csv.*{message}"):
        load_map(write(content))


@pytest.mark.parametrize("rows", ["A,B,5\nA,B,9", "A,B,9\nA,B,5", "A,B,5\nB,A,5"])
def test_a_repeated_road_keeps_its_shortest_length(write, rows):
    assert load_map(write(f"from,to,km\n{rows}"))["A"]["B"] == {"weight": 5}


def test_a_longer_but_quicker_road_is_kept(write):
    graph = load_map(write("from,to,km,minutes\nA,B,5,30\nA,B,9,10"))
    assert dijkstra(graph, "B", "A").cost == 5
    assert dijkstra(graph, "B", "A", weight="minutes").cost == 10


@pytest.mark.parametrize(
    ("places", "first"),
    [
        ("id,lat,lon\n1,51.5,-0.125\n2,48,2", {"lat": 51.5, "lon": -0.125}),
        ("Longitude;Latitude;Node\n-1,125;51,509;1\n2;48;2", {"lat": 51.509, "lon": -1.125}),
        ("name,id,X,Y\nInn,1,300,400\nMill,2,0,0", {"name": "Inn", "x": 300.0, "y": 400.0}),
    ],
)
def test_places(write, places, first):
    graph = load_map(write("from,to,km\n1,2,5"), write(places, "places.csv"))
    assert list(graph) == [1, 2]
    assert graph.nodes[1] == first


def test_ids_stay_text_unless_all_are_plain_integers(write):
    assert list(load_map(write("from,to,km\n007,7,5"))) == ["007", "7"]
    places = write("id,x,y\n1,0,0\n2,0,1\nIsland,5,5", "places.csv")
    assert list(load_map(write("from,to,km\n1,2,5"), places)) == ["1", "2", "Island"]


@pytest.mark.parametrize(
    ("places", "message"),
    [
        ("name,x,y\nA,0,0\nlyon,1,1", "places.csv has no row for 'Lyon'.*'lyon'"),
        ("name,lat,lon\nA,0,0\nLyon,139,35", "places.csv, line 3: lat must be from -90 to 90"),
        ("name,lat,lon\nA,0,0\nLyon,45,", "places.csv, line 3: the lon is empty"),
        ("name,x,y\nA,0,0\nLyon,1,1\nA,2,2", "places.csv, line 4: 'A' is listed again"),
        ("name,lat,x\nA,0,0\nLyon,1,1", "places.csv, line 1: the table starts with 'name,lat,x'"),
        ("name,h\nA,6\nLyon,?", "places.csv, line 3: the estimate '.' is not a number"),
        ("name,h\nA,6\nLyon,0\nA,7", "places.csv, line 4: 'A' is listed again"),
    ],
)
def test_bad_places(write, places, message):
    with pytest.raises(ValueError, match=message):
        load_map(write("from,to,km\nA,Lyon,5"), write(places, "places.csv"))


def test_unknown_names_get_a_suggestion(write):
    with pytest.raises(ValueError, match="Did you mean 'london_nice'.*helsinki"):
        load_map("London-Nice")
    with pytest.raises(ValueError, match="Did you mean .*roads.csv"):
        load_map(write(CLEAN).with_name("road.csv"))


def test_a_huge_file_is_refused(write):
    path = write(CLEAN)
    with path.open("ab") as file:
        file.truncate(MAX_MEGABYTES * 1_000_000 + 1)
    with pytest.raises(ValueError, match="over the limit of 50 MB"):
        load_map(path)


def osmnx_file(folder, crs="epsg:4326", x="8.5", length="40.5"):
    graph = nx.MultiDiGraph(crs=crs, created_with="OSMnx 2.1.2")
    graph.add_nodes_from([(1, {"x": x, "y": "49.5"}), (2, {"x": "8.6", "y": "49.4"})])
    graph.add_edge(1, 2, length=length, travel_time="9.5", name="Römerkreis")
    graph.add_edge(1, 2, length="70.0", travel_time="4.5")
    nx.write_graphml(graph, folder / "town.graphml")
    return folder / "town.graphml"


def test_osmnx_graphml(tmp_path):
    graph = load_map(osmnx_file(tmp_path))
    assert graph.nodes[1] == {"lat": 49.5, "lon": 8.5}
    assert lengths(graph) == list(graph.edges(data="length")) == [(1, 2, 40.5), (1, 2, 70)]
    assert dijkstra(graph, 1, 2, weight="travel_time").cost == 4.5
    assert dijkstra(graph, 2, 1).path is None
    assert graph.graph["unit"] == "m"
    assert "OpenStreetMap" in graph.graph["credit"]


def test_projected_graphml_keeps_x_and_y(tmp_path):
    graph = load_map(osmnx_file(tmp_path, crs="EPSG:32632", x="477000.5"))
    assert graph.nodes[1] == {"x": 477000.5, "y": 49.5}


def test_networkx_graphml_with_places(write, tmp_path):
    nx.write_graphml(nx.Graph([(1, 2, {"weight": 3})]), tmp_path / "plain.graphml")
    graph = load_map(tmp_path / "plain.graphml", write("id,x,y\n1,0,0\n2,0,3", "places.csv"))
    assert lengths(graph) == [(1, 2, 3)]
    assert graph.nodes[2] == {"x": 0, "y": 3}
    assert not graph.is_directed() and graph.graph == {}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"length": "-1"}, "the road from 1 to 2 has length -1"),
        ({"length": "far"}, "the road from 1 to 2 has length 'far'"),
        ({"x": "477000"}, "'477000' cannot be the lon of node 1"),
    ],
)
def test_bad_graphml(tmp_path, change, message):
    with pytest.raises(ValueError, match=f"town.graphml: {message}"):
        load_map(osmnx_file(tmp_path, **change))


def test_broken_xml(write):
    with pytest.raises(ValueError, match="cut.graphml cannot be read as GraphML.*line 2"):
        load_map(write("<graphml>\n<graph", "cut.graphml"))


@pytest.mark.parametrize(
    ("name", "there", "back"),
    [
        ("oneway", 3, 10),
        ("comment_closed_roads", 10, 10),
        ("comment_with_comma", 10, 10),
        ("cost_and_straight_line", 10, 10),
    ],
)
def test_coursework_roads(name, there, back):
    graph = load_map(INPUTS / f"{name}.csv")
    assert (len(graph), dijkstra(graph, A, C).cost, dijkstra(graph, C, A).cost) == (3, there, back)


@pytest.mark.parametrize("directed", [None, False, True])
@pytest.mark.parametrize(
    ("title", "one_way", "two_way"),
    [
        ("oneway", "yes", "no"),
        ("One-way?", "TRUE", "FALSE"),
        ("IsDirected", "1", "0"),
        ("road_oneway", "True", "False"),
        ("bidirectional", "N", "Y"),
        ("Type", "Directed", "Undirected"),
        ("direction", "one-way", "two way"),
    ],
)
def test_a_column_decides_each_direction(write, title, one_way, two_way, directed):
    path = write(f"from,to,km,{title}\nA,B,1,{one_way}\nB,C,2,{two_way}")
    assert lengths(load_map(path, directed=directed)) == [
        ("A", "B", 1),
        ("B", "C", 2),
        ("C", "B", 2),
    ]


def test_a_row_that_does_not_say_follows_directed(write):
    path = write("from,to,km,oneway\nA,B,1,no\nB,C,2,")
    assert type(load_map(path)) is nx.Graph
    assert sorted(load_map(path, directed=True).edges) == [("A", "B"), ("B", "A"), ("B", "C")]


def test_a_one_way_short_cut_beside_a_two_way_road(write):
    graph = load_map(write("from,to,km,oneway\nA,B,9,no\nB,A,4,yes"))
    assert lengths(graph) == [("A", "B", 9), ("B", "A", 4)]


def test_times_that_differ_by_direction_are_both_kept(write):
    graph = load_map(write("from,to,km,minutes\nA,B,5,30\nB,A,5,10\nB,C,1,2"))
    assert dijkstra(graph, "A", "C", weight="minutes").cost == 32
    assert dijkstra(graph, "C", "A", weight="minutes").cost == 12


def test_lengths_that_differ_by_direction(write):
    path = write("from,to,km\nA,B,5\nB,A,7")
    with pytest.raises(
        ValueError, match="line 2: A to B is 5, but the way back is 7.*directed=True"
    ):
        load_map(path)
    assert lengths(load_map(path, directed=True)) == [("A", "B", 5), ("B", "A", 7)]


def test_a_row_without_a_way_back_among_rows_with_one(write):
    path = write("A,B,5\nB,A,5\nB,C,2\nC,B,2\nC,D,1")
    with pytest.raises(ValueError, match="line 5: .*C to D.*directed=True.*directed=False"):
        load_map(path)
    assert dijkstra(load_map(path, directed=True), "D", "A").path is None
    assert dijkstra(load_map(path, directed=False), "D", "A").cost == 8


@pytest.mark.parametrize("title", ["heuristic_distance", "Distance to goal", "euclideanDist"])
def test_an_estimate_is_never_the_length(write, title):
    assert lengths(load_map(write(f"from,to,{title},cost\nA,B,4,5"))) == [("A", "B", 5)]


@pytest.mark.parametrize("header", ["# from,to,km", "from,to,km\n// A,C,1\n% A,D,1\n  # A,E,1"])
def test_comments(write, header):
    assert lengths(load_map(write(f"{header}\nA,B,5"))) == [("A", "B", 5)]


@pytest.mark.parametrize(
    ("content", "advice", "followed"),
    [
        ("De;Para;Peso\nA;B;5", '"from;to;length".*replace that line', "from;to;length\nA;B;5"),
        (
            "2 1\nA B 5\nB C 9",
            '"from to length".*replace that line',
            "from to length\nA B 5\nB C 9",
        ),
        ("A,B,5,7", "add a header that names all 4 columns", "from,to,length,other\nA,B,5,7"),
        ("A,5,B", 'give it the header "from,to,length", in your col', "from,length,to\nA,5,B"),
        ("A-B 5", 'one entry to a line.*"from to length"', "from to length\nA B 5"),
        (",A,B\nA,0,5\nB,5,0", 'a matrix.*"from,to,length"', "from,to,length\nA,B,5"),
        ("A: B 5\nB: C 9", "spell both the same", "A B 5\nB C 9"),
        ("A,B,5\nB,#1,1\n#1,C,1", "Rename it", "A,B,5\nB,No 1,1\nNo 1,C,1"),
        ("A,B,5\nB,A,7", "remove the longer", "A,B,5"),
        ("u,v,m,oneway\nB,A,5,-1", "Write one-way or two-way", "u,v,m,oneway\nA,B,5,one-way"),
        (
            "u,v,m,direction\nA,B,5,forward\nB,C,1,both",
            "'forward'. Write one-way",
            "u,v,m,direction\nA,B,5,one-way\nB,C,1,both",
        ),
        (
            "u,v,m,two_way\nA,B,5,\nB,C,1,yes",
            "Write one-way",
            "u,v,m,two_way\nA,B,5,one-way\nB,C,1,yes",
        ),
        ("u,v,cost,linear_distance\nA,B,5,4", "'cost' and 'linear_distance'", "u,v,cost\nA,B,5"),
        ("A B 5\nEND OF INPUT", "line 2: .*remove the line", "A B 5"),
        ("A B 5\nB C 1\nC Le Mans 2", "put quotation marks", 'A B 5\nB C 1\nC "Le Mans" 2'),
        (
            "u,v,m,oneway\nA,B,5,no\nB,A,2,no",
            "mark both as one-way",
            "u,v,m,oneway\nA,B,5,yes\nB,A,2,yes",
        ),
    ],
)
def test_advice_works_when_followed(write, content, advice, followed):
    with pytest.raises(ValueError, match=advice):
        load_map(write(content))
    assert dijkstra(load_map(write(followed)), "A", "B").cost == 5


def test_a_column_for_the_way_back(write):
    with pytest.raises(ValueError, match="a row of its own instead, and pass directed=True"):
        load_map(write("source,target,cost,reverse_cost\nA,B,5,9"))


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("matrix", "is a matrix"),
        ("matrix_letters", "is a matrix"),
        ("four_columns_no_header", "names all 4 columns"),
        ("header_portuguese", "'Origem,Destino,Peso'.*replace that line"),
        ("places_no_header", "looks like a file of places.*places='places_no_header.csv'"),
    ],
)
def test_coursework_that_is_refused(name, message):
    with pytest.raises(ValueError, match=message):
        load_map(INPUTS / f"{name}.csv")


@pytest.mark.parametrize(
    "header", ["\ufeffCity,Latitude,Longitude", "Towns of the north\nname,x,y", "town,lon,lat"]
)
def test_places_that_are_loaded_as_roads_are_pointed_out(write, header):
    with pytest.raises(ValueError, match="looks like a file of places.*places='cities.csv'"):
        load_map(write(f"{header}\nMill,40.7128,-74.006\nQuay,34.0522,-78.2437\n", "cities.csv"))


@pytest.mark.parametrize("note", ["END OF LIST", "That is all of them"])
def test_a_closing_line_is_named(write, note):
    places = write(f"Mill 7\nQuay 4\nTower 0\n{note}\n", "places.txt")
    with pytest.raises(ValueError, match=f"places.txt, line 4: '{note}' .* Remove this line"):
        load_map(write("Mill Quay 3\nQuay Tower 4\n"), places)


@pytest.mark.parametrize("name", ["Mill.", "Ｍｉｌｌ"])
def test_a_full_stop_or_wide_letters_do_not_make_a_second_place(write, name):
    with pytest.raises(ValueError, match=f"is '{name}' the same place as 'Mill'"):
        load_map(write(f"from,to,km\nMill,Quay,3\n{name},Tower,4"))


def test_miles_are_kept_as_the_unit(write, tmp_path):
    nx.write_graphml(nx.Graph([("A", "B", {"miles": 5})]), tmp_path / "roads.graphml")
    for path in (write("from,to,length\nA,B,5 miles"), tmp_path / "roads.graphml"):
        assert load_map(path).graph["unit"] == "miles"


@pytest.mark.parametrize("above", ["", "3\n", "A B C\n"])
def test_a_matrix_without_names_is_not_three_roads(write, above):
    with pytest.raises(ValueError, match="is a matrix"):
        load_map(write(f"{above}0 5 12\n5 0 4\n12 4 0"))


@pytest.mark.parametrize(
    "rows", ["A,B,5\nA,C,1\nB,C,2", "1,2,3\n2,3,4\n3,4,5", "S,1,2\n1,2,3\n2,G,1"]
)
def test_three_roads_are_not_a_matrix(write, rows):
    assert load_map(write(rows)).number_of_edges() == 3


def test_places_may_hold_only_estimates(write):
    for places in (INPUTS / "estimates.csv", write("Alderwick 6\nBirchmoor 5\nCedarby 0")):
        graph = load_map(INPUTS / "roads.csv", places)
        assert dict(graph.nodes(data="heuristic")) == {A: 6, "Birchmoor": 5, C: 0}
        assert astar(graph, A, C, dict(graph.nodes(data="heuristic"))).cost == 10


def test_a_town_called_h_is_not_a_header(write):
    graph = load_map(write("A,H,5"), write("H,0\nA,4", "places.csv"))
    assert dict(graph.nodes(data="heuristic")) == {"A": 4, "H": 0}


def test_places_without_a_header(write):
    graph = load_map(INPUTS / "roads.csv", INPUTS / "places_no_header.csv")
    assert graph.nodes["Birchmoor"] == {"x": 3, "y": 4}
    assert straight_line(graph)(A, C) == 6
    roads, rows = write("A,B,5"), "A;51,5;0\nB;52;1"
    with pytest.raises(ValueError, match='could be degrees.*"name;lat;lon" or "name;x;y"'):
        load_map(roads, write(rows, "places.csv"))
    graph = load_map(roads, write(f"name;lat;lon\n{rows}", "places.csv"))
    assert graph.nodes["A"] == {"lat": 51.5, "lon": 0}


@pytest.mark.parametrize(
    ("name", "code_page"),
    [("Brădeşti", "cp1250"), ("Москва", "cp1251"), ("東京", "cp932"), ("北京", "cp936")],
)
def test_a_file_from_another_windows(write, monkeypatch, name, code_page):
    text = f"from,to,km\n{name},B,1\n"
    assert name in load_map(write(text.encode(code_page)), encoding=code_page)
    monkeypatch.setattr(locale, "getencoding", lambda: code_page)
    assert name in load_map(write(text.encode(code_page)))
    assert name in load_map(write(text.encode("utf-8")))


def test_naming_the_encoding():
    assert "Brădeşti" in load_map(INPUTS / "windows_1250.csv", encoding="Windows-1250")
    with pytest.raises(ValueError, match="no encoding called 'romanian'"):
        load_map(INPUTS / "windows_1250.csv", encoding="romanian")


@pytest.mark.parametrize(
    "content",
    [
        "# from to km minutes\nA B 5 7",
        "#km,minutes,from,to\n5,7,A,B",
        "Our roads\n#,from,to,km\n1,A,B,5\n2,A,B,9",
        "# format: source destination distance\nA B 5",
        "# from, to, km\nkm,from,to\n5,A,B",
    ],
)
def test_a_comment_is_the_header_only_if_it_fits_the_rows(write, content):
    assert lengths(load_map(write(content))) == [("A", "B", 5)]


def test_a_note_does_not_overrule_the_oneway_column(write):
    graph = load_map(write("from,to,km,note,oneway\nA,B,1,one way,yes\nB,C,2,,yes"))
    assert list(graph.edges) == [("A", "B"), ("B", "C")]


def test_lists_of_neighbours_are_not_told_to_add_a_header(write):
    """Under a header, all but the first road on each line would be dropped."""
    with pytest.raises(ValueError, match='one entry to a line, .* such as "from to length".$'):
        load_map(write("A 9 B 5 C 2\nB 4 A 5 C 1\nC 0 A 2"))


def test_a_dict_in_a_file_is_quoted_as_it_was_written(write):
    with pytest.raises(ValueError, match="""with '{"A": {"B": 5}, "B": {}}'.*paste it into"""):
        load_map(write('{"A": {"B": 5}, "B": {}}'))


@pytest.mark.parametrize("mark", ["inf", "-", "999"])
def test_a_matrix_with_another_mark_on_its_diagonal(write, mark):
    with pytest.raises(ValueError, match="is a matrix"):
        load_map(write("x,5,2,1\n5,x,4,3\n2,4,x,6\n1,3,6,x".replace("x", mark)))


@pytest.mark.parametrize("name", ["maze_spaces.txt", "maze_zero_one.csv", "maze_percent.lay"])
def test_a_maze_is_sent_to_load_grid(name):
    with pytest.raises(ValueError, match="use load_grid"):
        load_map(INPUTS / name)


def test_estimates_are_named_by_their_header():
    graph = load_map(INPUTS / "roads.csv", INPUTS / "estimates.csv")
    assert astar(graph, A, C, "heuristic").cost == 10


def test_a_road_of_no_length_is_named():
    graph = load_map(INPUTS / "zero_road.csv", INPUTS / "zero_road_places.csv")
    with pytest.warns(UserWarning, match="'Cedarby' to 'Cedarby Halt' has length 0"):
        straight_line(graph)


def test_a_maze_in_graphml_has_its_cells_again(tmp_path):
    maze = random_maze(3, 4, seed=1)
    nx.write_graphml(maze, tmp_path / "maze.graphml")
    assert lengths(load_map(tmp_path / "maze.graphml")) == lengths(maze)


@pytest.mark.parametrize("titles", ["segment_length,cost", "road_km,air_km", "minutes,total_cost"])
def test_the_first_of_these_is_the_length(write, titles):
    assert lengths(load_map(write(f"from,to,{titles}\nA,B,5,7"))) == [("A", "B", 5)]


OSMNX_EDGES = """u,v,key,osmid,oneway,reversed,length,geometry
1,2,0,"[7, 8]",False,False,1400.5,"LINESTRING (8.68 49.41, 8.69 49.42)"
2,1,0,"[7, 8]",False,True,1400.5,"LINESTRING (8.69 49.42, 8.68 49.41)"
"""


@pytest.mark.parametrize(
    ("places", "first"),
    [
        ("osmid,y,x\n1,49.412,8.685\n2,49.42,8.69", {"lat": 49.412, "lon": 8.685}),
        ("id;x;y;street_count\n1;-122,4;37,7;\n2;-122,5;37,8;", {"lat": 37.7, "lon": -122.4}),
        ("osmid,y,x\n1,5473000.5,477000\n2,5474000,478000", {"x": 477000, "y": 5473000.5}),
        ("id,y,x\n1,49.41,8.68\n2,49.42,8.69", {"x": 8.68, "y": 49.41}),
    ],
    ids=["degrees", "degrees, renamed", "projected", "not OSMnx"],
)
def test_osmnx_tables(write, places, first):
    graph = load_map(write(OSMNX_EDGES), write(places, "places.csv"))
    assert graph.nodes[1] == first
    assert graph.graph["unit"] == "m" and "OpenStreetMap" in graph.graph["credit"]


def test_the_limit_on_rows_is_exact(write):
    text = "Roads of 2024\nfrom,to,km\n# 1 is closed\n" + "A,B,5\n\n" * 3
    assert len(find_table(read_csv(write(text)), [ROAD_COLUMNS], 3)[0].lines) == 3
    with pytest.raises(ValueError, match="over the limit of 2 rows"):
        find_table(read_csv(write(text)), [ROAD_COLUMNS], 2)


@pytest.mark.parametrize("load", [load_map, load_grid])
def test_the_advice_on_a_dimacs_file_works(write, load):
    text = "c made up\np sp 3 3\nc 3 nodes\na 1 2 4\na 2 3 5\na 1 3 20\n"
    with pytest.raises(ValueError, match='DIMACS.* c or p.*"kind from to length".*directed=True'):
        load(write(text, "arcs.gr"))
    arcs = [line for line in text.splitlines() if not line.startswith(("c", "p"))]
    graph = load_map(write("\n".join(["kind from to length", *arcs]), "arcs.gr"), directed=True)
    assert (dijkstra(graph, 1, 3).cost, dijkstra(graph, 3, 1).path) == (9, None)
