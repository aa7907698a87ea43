"""The website, in Chromium."""

import hashlib
import subprocess
from urllib.parse import quote, urlencode
from xml.etree import ElementTree

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from support.browser import DESKTOP, PHONE, chromium, emulate
from support.programs import wait_for
from support.releases import Player, Program, Publisher
from support.showcase import FILE, LONG_NAME, MARKUP, MESSAGE, QUOTES, Showcase
from support.sledding import PASSWORD, Sledding, install_verifier
from support.webd import Webd

# Gives a sentence for each thing that is wrong with the page as it is laid out.
INSPECT = """
const problems = [];
const all = (selector) => [...document.querySelectorAll(selector)];
const note = (what, element) => problems.push(`${what}: ${element.outerHTML.slice(0, 120)}`);
if (all("h1").length !== 1) problems.push("not one h1");
if (document.documentElement.scrollWidth > innerWidth) problems.push("scrolls sideways");
all("img, main b:not(.step b, .hashes b), i, script:not([src])").forEach((e) => note("markup", e));
all(".panel").filter((e) => e.scrollWidth > e.clientWidth).forEach((e) => note("cut off", e));
all("input:not([type=hidden]), select")
  .filter((e) => !e.labels.length && !e.ariaLabel).forEach((e) => note("no label", e));
all("a, button").filter((e) => !e.textContent.trim() && !e.querySelector("[aria-label]"))
  .forEach((e) => note("no name", e));
performance.getEntriesByType("resource")
  .filter((e) => !e.name.startsWith(location.origin)).forEach((e) => problems.push(e.name));

const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
const luminance = (colour) => channels(colour).slice(0, 3).map((v) => v / 255)
  .map((v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4))
  .reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0.05);
function backdrop(element) {
  const colour = getComputedStyle(element).backgroundColor;
  if (channels(colour)[3] !== 0) return colour;
  return element.matches(".night") ? "rgb(35, 42, 77)" : backdrop(element.parentElement);
}
for (const element of all("body *:not(svg *, option, [aria-hidden])")) {
  if (![...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim())) continue;
  const ratio = luminance(getComputedStyle(element).color) / luminance(backdrop(element));
  if (Math.max(ratio, 1 / ratio) < 4.5) note("low contrast", element);
}
return problems;
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("showcase")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(folder / "config"))
        with Showcase(folder) as daemon:
            yield daemon


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    with chromium(tmp_path_factory.mktemp("chromium")) as started:
        yield started


class Visitor:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def open(self, path):
        self.driver.get(self.site.url + (path if path.startswith("/") else f"/sledding/{path}"))

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return [each.text for each in self.driver.find_elements(By.CSS_SELECTOR, selector)]

    def follow(self, selector, key=Keys.ENTER):
        """Presses a key on an element, and waits for the page that it leads to."""
        old = self.find("html").id
        self.find(selector).send_keys(key)
        wait_for(lambda: self.page_after(old), "the next page")

    def page_after(self, old):
        roots = self.driver.find_elements(By.CSS_SELECTOR, "html:has(footer)")
        return roots and roots[0].id != old

    def log_in(self):
        self.open("operator")
        self.find("[name=name]").send_keys("Ana")
        self.follow("[name=password]", PASSWORD + Keys.ENTER)


@pytest.fixture
def visitor(driver, site):
    emulate(driver)
    driver.execute_cdp_cmd("Network.clearBrowserCookies", {})
    driver.get_log("browser")
    return Visitor(driver, site)


def every_page(site):
    runs = (site.slow_run, site.record, site.unranked, site.rejected, site.pending)
    sections = ("flagged", "hidden", "queue", "rejected", "bans", "tokens", "audit")
    return [
        *("/", "", "scoreboard", f"scoreboard?around={quote(QUOTES)}&friends={quote(MARKUP)}"),
        *("tracks", "tracks/glacier", "tracks/glacier?period=week&car=luge", "tracks/village"),
        *("tracks/glacier?rules=r0", "tracks/glacier?car=luge&car_hash=v1"),
        *(f"players/{quote(name, safe='')}" for name in ("Ana", MARKUP, QUOTES, LONG_NAME)),
        *(f"runs/{run}" for run in runs),
        *("changes", "changes?channel=beta", "changes/2", "files/", "files/maps/"),
        "account",
        *(f"/empty/{page}" for page in ("", "scoreboard", "tracks", "changes", "files/")),
        *(f"operator/{page}" for page in ("login", *sections, f"runs/{site.hidden}")),
    ]


@pytest.mark.parametrize("size, scheme", [(DESKTOP, "light"), (PHONE, "dark")])
def test_every_page_fits_is_legible_and_keeps_markup_as_text(visitor, site, size, scheme):
    emulate(visitor.driver, size, scheme)
    visitor.log_in()
    for path in every_page(site):
        visitor.open(path)
        assert visitor.driver.execute_script(INSPECT) == [], path
        assert visitor.driver.get_log("browser") == [], path
    visitor.open(f"tracks/{quote(MARKUP)}")
    assert MARKUP in visitor.find("main").text and visitor.driver.execute_script(INSPECT) == []


def test_the_scheme_follows_the_readers_setting(visitor):
    backgrounds = {}
    for scheme in ("light", "dark"):
        emulate(visitor.driver, scheme=scheme)
        visitor.open("scoreboard")
        colour = visitor.find("body").value_of_css_property("background-color")
        backgrounds[scheme] = int(colour.removeprefix("rgba(").split(",")[0])
    assert backgrounds["light"] > 200 and backgrounds["dark"] < 50


def test_the_content_policy_stops_inline_scripts(visitor, site):
    policy = site.get("/sledding/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "*" not in policy
    visitor.open("")
    visitor.driver.execute_script(
        "const script = document.createElement('script');"
        "script.textContent = 'document.title = \"ran\"'; document.body.append(script)"
    )
    assert visitor.driver.title == "Sledding"


def test_from_home_to_a_run_by_keyboard_without_javascript(visitor, site):
    emulate(visitor.driver, scripts=False)
    visitor.open("")
    visitor.find("body").send_keys(Keys.TAB)
    focused = visitor.driver.switch_to.active_element
    assert focused.text == "Skip to the content"
    assert focused.value_of_css_property("outline-style") == "solid"
    assert visitor.texts(".timeline h3") == [MESSAGE, "First release"]

    visitor.follow(".card .cover")
    assert visitor.texts("#records .driver") == [QUOTES, "Autopilot", LONG_NAME, MARKUP]
    assert visitor.texts("#records .badge") == ["AI"]
    assert len(visitor.texts(".plot .dot")) == 4
    Select(visitor.find("[name=car]")).select_by_visible_text("Toboggan")
    visitor.follow("[name=around]", MARKUP + Keys.ENTER)
    assert len(visitor.texts("#records tbody tr")) == 3
    visitor.follow(".tabs a:nth-child(2)")
    assert "period=month" in visitor.driver.current_url and "car=" in visitor.driver.current_url
    visitor.follow(".tabs a")
    visitor.follow("#found .watch")

    assert visitor.find(".big-time").text == "0:46.000"
    assert visitor.texts(".entrant .driver") == [MARKUP, QUOTES]
    assert visitor.texts("#splits .delta") == ["−0.250", "+2.500", "+3.000", "+5.000"]
    assert len(visitor.texts(".plot .line")) == 3 and visitor.find(".map").is_displayed()
    assert not visitor.find(".player").is_displayed()


def test_long_lists_are_paged(visitor):
    visitor.open("scoreboard?limit=2")
    visitor.follow("[rel=next]")
    assert visitor.texts("tbody .place") == ["3", "4"]
    visitor.follow("[rel=prev]")
    assert visitor.texts("tbody .place") == ["1", "2"] and visitor.texts("[rel=prev]") == []


def test_a_run_plays_beside_the_record(visitor, site):
    visitor.open(f"runs/{site.slow_run}")

    def places():
        cars = (visitor.find(".car.mine"), visitor.find(".car.rival"))
        return [car.get_attribute("transform") for car in cars]

    start = places()
    assert start[0] == start[1] and visitor.find(".play").text == "Play"
    visitor.find(".play").send_keys(Keys.SPACE)
    wait_for(lambda: places()[0] != start[0], "the car to move")
    slider = visitor.find(".player input")
    slider.send_keys(Keys.HOME, *[Keys.PAGE_UP] * 5)
    assert visitor.find(".clock").text == "0:23.0" and visitor.find(".play").text == "Play"
    assert len({*places(), start[0]}) == 3
    assert 45 < float(visitor.find(".cursor").get_attribute("x1").rstrip("%")) < 55
    slider.send_keys(Keys.END)
    assert visitor.find(".clock").text == "0:46.0" and places() == start


def test_the_home_pages_install_lines_work(visitor, site, tmp_path):
    visitor.open("")
    subprocess.run(["sh", "-c", visitor.find("#install-line").text], cwd=tmp_path, check=True)
    player = Player(tmp_path / "sledding")
    assert player.tree == site.tree and not player.json("check")["update_available"]
    assert visitor.find(".fingerprint").text == site.publisher.json("key")["fingerprint"]
    assert site.publisher.key in visitor.find("#updater-line").get_attribute("textContent")
    assert "sledding/bin/sledding" in visitor.find(".install").text


def test_a_product_with_no_boards_is_not_shown_as_a_racing_game(driver, tmp_path):
    publisher = Publisher(tmp_path / "atlas", "atlas")
    publisher.commit({"atlas.sh": Program(b"#!/bin/sh"), "bin/kerbside-update": Program(b"")})
    with Webd(tmp_path / "site", "--repo", publisher.folder) as webd:
        emulate(driver, PHONE)
        visitor = Visitor(driver, webd)
        for page in ("changes", "nowhere", ""):
            visitor.open(f"/atlas/{page}")
            assert driver.execute_script(INSPECT) == []
            assert "physics" not in driver.page_source and "Scoreboard" not in driver.page_source
        assert "atlas/atlas.sh" in visitor.find(".install").text
        assert "atlas/bin/kerbside-update apply" in visitor.find(".install").text
        webd.admin("verifier", "add", install_verifier(tmp_path / "verifier", product="atlas"))
        assert "Scoreboard" in webd.get("/atlas/changes").text


def test_the_file_browser_shows_hashes_and_downloads(visitor, site):
    visitor.open("files/")
    visitor.follow(".entry[href*=maps]")
    assert visitor.texts(".entry") == [FILE.removeprefix("maps/")]
    for digest in (hashlib.sha256(b"map"), hashlib.md5(b"map")):
        assert digest.hexdigest() in visitor.find(".hashes").text
    assert site.get(visitor.find(".entry").get_dom_attribute("href")).body == b"map"


def test_the_change_log_and_its_feed_list_each_commits_files(visitor, site):
    visitor.open("changes")
    paths = [FILE, "play", "bin/sledding", "old.txt"]
    assert visitor.texts(".timeline > li:first-child code") == paths
    feed = ElementTree.fromstring(site.get("/sledding/changes.atom").body)
    entries = feed.findall("{http://www.w3.org/2005/Atom}entry")
    assert [entry.find("{*}title").text for entry in entries] == [
        f"Version 2: {MESSAGE}",
        "Version 1: First release",
    ]
    assert [code.text for code in entries[0].findall(".//{*}code")] == paths
    assert entries[0].find("{*}link").get("href") == f"{site.url}/sledding/changes/2"


def test_a_runs_page_gives_its_reason_apart_and_the_buttons_that_fit(visitor, site):
    visitor.open(f"runs/{site.rejected}")
    state = site.read(f"runs/{site.rejected}")
    assert visitor.find(".notice").text == f"{state['message']}\nReason: {state['reason']}"
    visitor.log_in()
    for run, buttons in [
        (site.flagged, ["Approve", "Hide"]),
        (site.hidden, ["Restore"]),
        (site.record, ["Hide"]),
    ]:
        visitor.open(f"operator/runs/{run}")
        assert visitor.texts("[name=verb]") == buttons


def test_an_operator_moderates_in_the_browser(driver, tmp_path):
    emulate(driver, PHONE, scripts=False)
    with Showcase(tmp_path) as site:
        operator = Visitor(driver, site)
        operator.log_in()
        operator.follow("[value=hide]")
        assert operator.find(".notice").text == f"Run {site.flagged} is hidden."
        assert site.records("forest") == [(1, "Ana", 61_000)]
        operator.open("operator/hidden")
        operator.follow(f"[aria-label='Restore run {site.hidden}']")
        assert len(site.records("forest")) == 2

        operator.open("operator/bans")
        operator.follow("[name=argument]", "Nobody" + Keys.ENTER)
        assert "no player named 'Nobody'" in operator.find("[role=alert]").text
        operator.follow("[name=argument]", QUOTES + Keys.ENTER)
        assert len(site.records("forest")) == 1
        operator.open(f"operator/runs/{site.hidden}")
        assert operator.texts("[name=verb]") == ["Unban"]

        operator.open("operator/tokens")
        operator.follow("[name=argument]", "build server" + Keys.ENTER)
        token = operator.find(".command code").text
        assert site.post("/sledding/push/missing", {}, token=token).status != 401
        operator.follow("[aria-label='Revoke build server']")
        assert site.post("/sledding/push/missing", {}, token=token).status == 401

        operator.open("operator/audit")
        actions = ["token revoke", "token create", "ban", "restore", "hide"]
        assert operator.texts("tbody th")[:5] == actions
        assert operator.texts("td:nth-child(3)")[:6] == ["Ana"] * 5 + ["command line"]
        operator.follow(".operator-bar button")
        operator.open("operator/audit")
        assert driver.current_url.endswith("/operator/login")


def test_a_player_looks_after_their_account_in_the_browser(driver, tmp_path):
    emulate(driver, PHONE, scripts=False)
    with Sledding(tmp_path) as site:
        site.race(MARKUP)
        player = Visitor(driver, site)
        player.open("")
        player.follow(".masthead [href$=account]")

        def submit(form, **fields):
            for name, value in dict(name=MARKUP, **fields).items():
                player.find(f"#{form} [name={name}]").send_keys(value)
            player.follow(f"#{form} button")
            return player.find(".notice").text

        new = "a+b & c=ü 100%"
        assert "changed" in submit(
            "password", password=PASSWORD, new_password=new, new_password_again=new
        )
        assert site.get(site.api("account"), token=site.token(MARKUP)).status == 401
        token = site.log_in(MARKUP, new).json["token"]
        assert submit("logout", password=new) == "Logged out everywhere."
        assert site.get(site.api("account"), token=token).status == 401
        assert "deleted" in submit("delete", password=new, confirmed=Keys.SPACE)
        assert site.records() == [] and site.log_in(MARKUP, new).status == 401


def test_the_account_page_exports_and_changes_nothing_when_it_refuses(tmp_path):
    with Sledding(tmp_path, "--trusted-proxy", "127.0.0.1") as site:
        site.race("Ana")

        def post(verb, headers=None, **fields):
            form = urlencode({"name": "ana", "password": PASSWORD, "verb": verb, **fields})
            return site.post("/sledding/account", form.encode(), headers=headers)

        plain_http = {"X-Forwarded-For": "192.0.2.1"}
        assert "<form" not in site.get("/sledding/account", headers=plain_http).text
        for reply, status, cause in [
            (post("export", password="a wrong guess"), 403, "password is wrong"),
            (post("delete", name="Nobody", confirmed="on"), 403, "password is wrong"),
            (post("delete", plain_http, confirmed="on"), 403, "over HTTPS"),
            (post("delete", {"Sec-Fetch-Site": "cross-site"}, confirmed="on"), 403, "this page"),
            (post("delete"), 400, "Tick the box"),
            (post("password", new_password="short", new_password_again="short"), 400, "at least"),
            (post("password", new_password="long enough"), 400, "differ"),
            (post("other"), 400, "one of the forms"),
        ]:
            assert reply.status == status and cause in reply.text

        export = post("export")
        assert export.json == site.get_json(site.api("account/export"), token=site.token("Ana"))
        assert len(export.json["runs"]) == 1 and export.headers["Cache-Control"] == "no-store"
