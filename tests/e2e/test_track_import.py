"""kerbside-sim import-track."""

import json
import math
import random

import pytest

from support.programs import run, run_json, sample

HEADER = ["# x_m", "y_m", "w_tr_right_m", "w_tr_left_m"]


def loop(shape, count=240):
    places = [shape(2 * math.pi * i / count) for i in range(count)]
    return [[f"{x:.3f}", f"{y:.3f}", "5.500", "6.500"] for x, y in places]


def kidney(angle):
    radius = 130 + 40 * math.cos(2 * angle) + 18 * math.sin(3 * angle)
    return 1000 + radius * math.cos(angle), radius * math.sin(angle)


def figure_of_eight(angle):
    return 260 * math.cos(angle), 110 * math.sin(2 * angle)


def hourglass(angle):
    return 300 * math.cos(angle), math.sin(angle) * (3 + 200 * math.cos(angle) ** 2)


def trefoil(angle):
    x = math.sin(angle) + 2 * math.sin(2 * angle)
    return 130 * x, 130 * (math.cos(angle) - 2 * math.cos(2 * angle))


ROWS = loop(kidney)


def text_of(rows, separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def each_cell(change, rows=ROWS):
    return [[change(cell) for cell in row] for row in rows]


def with_row(index, row):
    """The row stands on line index + 2 of the file."""
    return text_of([HEADER, *ROWS[:index], row, *ROWS[index:][1:]])


def convert(folder, content, status=0):
    source, track = folder / "lap.csv", folder / "lap.json"
    source.write_bytes(content if isinstance(content, bytes) else content.encode())
    result = run("kerbside-sim", "import-track", source, "-o", track, "--json", status=status)
    if status:
        assert not track.exists()
        return result.stdout + result.stderr
    return json.loads(result.stdout), json.loads(track.read_text())


def length_of(rows):
    places = [(float(row[0]), float(row[1])) for row in rows]
    return sum(map(math.dist, places, places[1:] + places[:1]))


def assert_races(track, cars=2):
    raced = run("kerbside-sim", "race", "--track", track, "--cars", cars, "--laps", 1, "--json")
    assert raced.stderr == ""
    for result in json.loads(raced.stdout)["results"]:
        assert result["finished"] and result["respawns"] == 0


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return convert(tmp_path_factory.mktemp("clean"), text_of([HEADER, *ROWS]))


def test_a_centre_line_becomes_a_short_track_file_that_races(tmp_path):
    report, track = convert(tmp_path, text_of([HEADER, *ROWS]))
    # The road's middle is half a metre inside this line.
    assert report["length_m"] == pytest.approx(length_of(ROWS) - math.pi, abs=1)
    assert report["worst_miss_m"] <= 0.5 and len(track["points"]) < 40
    assert {point["width_m"] for point in track["points"]} == {12}
    assert_races(tmp_path / "lap.json")


COMMAS = each_cell(lambda cell: cell.replace(".", ","))
GROUPED = each_cell(lambda cell: f"{float(cell):,.3f}".translate(str.maketrans(",.", ".,")))
TITLE = [["My circuit"], ["Surveyed", "2024", "12"], ["", "", ""]]
SAVED_AS = {
    "semicolons": text_of([HEADER, *COMMAS], ";"),
    "grouped digits": text_of([HEADER, *GROUPED], ";"),
    "all at once": text_of([["\ufeffsep=;"], *TITLE, HEADER, *COMMAS], ";", "\r\n"),
    "unicode text": text_of([HEADER, *ROWS], "\t", "\r\n").encode("utf-16"),
    "latin-1 title": text_of([["Nürburg"], HEADER, *ROWS]).encode("latin-1"),
    "quoted commas": text_of(each_cell('"{}"'.format, [HEADER, *COMMAS])),
    "spaces": text_of([HEADER, *ROWS], "  "),
    "old mac": text_of([HEADER, *ROWS], ", ", "\r"),
    "no header": text_of([["My circuit"], *ROWS]),
    "no header, semicolons": text_of(COMMAS, ";"),
    "closed": text_of([HEADER, *ROWS, ROWS[0], ["", ""], ["Drawn by hand"]]),
    "repeats": text_of([HEADER, *ROWS[:9], ROWS[8], [], ["# turn 1"], *ROWS[9:]]),
    "margin": text_of([["", *row, "", ""] for row in [HEADER, *ROWS]]),
    "reordered": text_of(
        [["Left (m)", "Y [m]", "Right (m)", "X [m]"], *([d, b, c, a] for a, b, c, d in ROWS)]
    ),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_from_a_spreadsheet_gives_the_clean_result(tmp_path, clean, way):
    assert convert(tmp_path, SAVED_AS[way]) == clean


X, Y = ROWS[50][:2]
IMPOSSIBLE = {
    "line 52: y_m is": with_row(50, [X, "north", "5", "5"]),
    "line 2: x_m is": with_row(0, ["NaN", Y, "5", "5"]),
    "line 62: x_m is": with_row(60, ["#REF!"] * 4),
    "line 241: w_tr_right_m is missing": with_row(239, ROWS[-1][:2]),
    "line 52: a width is negative": with_row(50, [X, Y, "-5", "15"]),
    "line 52: the road is 0 m wide, expected 6 to 40": with_row(50, [X, Y, "0", "0"]),
    "line 52: x_m is 1e+30 m from the origin": with_row(50, ["1e30", Y, "5", "5"]),
    "line 52: the road doubles back": with_row(50, [X, "900", "5", "5"]),
    "line 121: the last point is": text_of([HEADER, *ROWS[:120]]),
    "line 4: the file ends after 3 points": text_of([HEADER, *ROWS[:3]]),
    "line 2: 8 values for 4 columns (decimal commas": text_of([HEADER, *COMMAS]),
    "line 1: 3 columns with no names": text_of(row[:3] for row in ROWS),
    "line 1: two columns hold x_m": text_of([["x", "y", "x_m", "width"], *ROWS]),
    "is not in metres": text_of([["lat", "lon"], ["50.1", "6.2"]]),
    "line 240: the lap closes after 62.8 m": text_of(
        loop(lambda angle: (10 * math.cos(angle), 10 * math.sin(angle)))
    ),
    "line 241: the road runs along that of line 1; expected one lap": text_of(ROWS + ROWS),
    "with no room for a bridge": text_of(loop(hourglass)),
    "it is empty": "",
    "not plain text; save it as CSV": b"PK\x03\x04\x00\x00",
    "more than 200000 lines": "1,2\n" * 200_001,
}


@pytest.mark.parametrize("words", IMPOSSIBLE)
def test_an_impossible_file_is_refused_with_its_line(tmp_path, words):
    assert words in convert(tmp_path, IMPOSSIBLE[words], status=1)


@pytest.mark.parametrize("shape, bridges", [(figure_of_eight, 1), (trefoil, 3)])
def test_crossings_become_bridges(tmp_path, shape, bridges):
    report, track = convert(tmp_path, text_of(loop(shape)))
    assert sum("bridge" in note for note in report["notes"]) == bridges
    assert 6 < max(point["at"][2] for point in track["points"]) < 9
    assert_races(tmp_path / "lap.json")


def test_a_rough_survey_on_a_national_grid_is_smoothed_and_keeps_its_heights(tmp_path):
    noise = random.Random(1)
    rows = [
        [
            f"{float(x) + 512000 + noise.gauss(0, 0.4):.2f}",
            f"{float(y) + 5400000 + noise.gauss(0, 0.4):.2f}",
            f"{300 + float(y) / 20:.2f}",
        ]
        for x, y, *_ in ROWS
    ]
    report, track = convert(tmp_path, text_of([["easting", "northing", "height"], *rows]))
    assert report["length_m"] == pytest.approx(length_of(ROWS), rel=0.01)
    heights = [point["at"][2] for point in track["points"]]
    assert 290 < min(heights) < 296 and 304 < max(heights) < 310
    assert_races(tmp_path / "lap.json")


def test_four_corners_are_enough(tmp_path):
    report, _ = convert(tmp_path, "0,0\n300,0\n300,150\n0,150\n")
    assert 850 < report["length_m"] < 915
    assert_races(tmp_path / "lap.json", cars=1)


def test_the_csv_file_is_never_written_over(tmp_path):
    source = tmp_path / "lap.csv"
    source.write_text(text_of(ROWS))
    run("kerbside-sim", "import-track", source, "-o", f"{tmp_path}/./lap.csv", status=1)
    assert "needs -o FILE" in run("kerbside-sim", "import-track", source, status=2).stderr
    assert source.read_text() == text_of(ROWS)


@pytest.mark.parametrize("name", ["BrandsHatch", "Monza", "Norisring", "Suzuka"])
def test_real_circuits_import_and_race(tmp_path, name):
    source, track = sample(f"circuits/{name}.csv"), tmp_path / "real.json"
    report = run_json("kerbside-sim", "import-track", source, "-o", track)
    rows = [line.split(",") for line in source.read_text().splitlines()[1:]]
    assert report["length_m"] == pytest.approx(length_of(rows), rel=0.005)
    assert report["worst_miss_m"] <= 0.5 and report["points"] < len(rows) / 5
    assert any("bridge" in note for note in report["notes"]) == (name == "Suzuka")
    assert_races(track)
