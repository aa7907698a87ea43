"""Players who keep going while servers come and go, and who remember what they were promised."""

import http.client
import random
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from threading import Event
from typing import Any, Callable, Optional, Self, Sequence

from support.programs import wait_for
from support.sledding import Sledding, replay
from support.webd import Reply


def attempt(site: Sledding, method: str, path: str, *rest: Any) -> Optional[Reply]:
    """None if the server is away or says so."""
    with suppress(OSError, http.client.HTTPException):
        reply = site.request(method, path, *rest)
        if reply.status != 503:
            assert reply.status < 300, f"{path}: {reply.status} {reply.text}"
            return reply
    return None


class Traffic:
    """Posts and reads on `sites` until the block is left. Each pause sets that side's pace."""

    def __init__(self, sites: Sequence[Sledding], names: Sequence[str], pause_s: float) -> None:
        self.sites, self.pause_s = sites, pause_s
        self.tokens = {name: sites[0].token(name) for name in names}
        self.acknowledged: dict[int, tuple[str, int, bytes]] = {}
        self.retries = self.reads = 0
        self.random = random.Random(1)
        self.done = Event()
        self.pool = ThreadPoolExecutor(len(names) + 4)
        self.tasks: list[Future[None]] = []
        for name in names:
            self.repeat(self.post, pause_s * len(names), name)
        self.repeat(self.read, pause_s / 3)

    def repeat(self, action: Callable[..., Any], pause_s: float, *arguments: Any) -> None:
        def loop() -> None:
            while not self.done.wait(pause_s):
                action(*arguments)

        self.tasks.append(self.pool.submit(loop))

    def post(self, name: str) -> None:
        """Like the game's outbox, it sends the same bytes until they are acknowledged."""
        time_ms = self.random.randrange(40_000, 50_000)
        body = replay(time_ms)

        def send() -> Optional[Reply]:
            site = self.random.choice(self.sites)
            reply = attempt(site, "POST", site.api("runs"), body, self.tokens[name])
            self.retries += not reply
            return reply

        run = wait_for(send, "a post to be acknowledged").json["id"]
        assert run not in self.acknowledged, "one id was given to two runs"
        self.acknowledged[run] = (name, time_ms, body)

    def read(self) -> None:
        site, name = self.random.choice(self.sites), self.random.choice(list(self.tokens))
        records = site.api("records", track="glacier", around=name)
        pages = ["/sledding/tracks/glacier", f"/sledding/players/{name}", site.api("scoreboard")]
        self.reads += bool(attempt(site, "GET", self.random.choice([records, *pages])))

    def wait_for_more(self, count: int) -> None:
        wanted = len(self.acknowledged) + count

        def has_arrived() -> bool:
            for task in self.tasks:
                if task.done():
                    task.result()
            return len(self.acknowledged) >= wanted

        wait_for(has_arrived, "more posts")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: Any) -> None:
        self.done.set()
        self.pool.shutdown()
        for task in self.tasks:
            task.result()

    def assert_each_run_counts_once(self, site: Sledding) -> None:
        wait_for(lambda: site.metric("webd_queued_runs") == 0, "the queue to empty", 300)
        stored = {}
        bests: dict[str, tuple[int, int]] = {}
        for name, token in self.tokens.items():
            runs = site.get_json(site.api("account/export"), token=token)["runs"]
            stored.update({run["id"]: (name, run["time_ms"], run["status"]) for run in runs})
        for run, (name, time_ms, body) in sorted(self.acknowledged.items()):
            assert stored.pop(run, None) == (name, time_ms, "verified"), f"run {run}"
            assert site.get(site.api(f"runs/{run}/replay"), token=self.tokens[name]).body == body
            bests[name] = min(bests.get(name, (time_ms, run)), (time_ms, run))
        assert not stored, "these runs were stored twice"
        order = sorted(bests, key=bests.__getitem__)
        assert site.records() == [(n, name, bests[name][0]) for n, name in enumerate(order, 1)]
        assert site.check()["problem_count"] == 0
