"""wrk as the load and nginx as the peer, both on loopback."""

import os
import re
import socket
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, Optional

from support.programs import wait_for

# As fast as nginx can be made for these files: no log, open files kept, and sendfile for the large.
NGINX_CONFIG = """
daemon off; master_process off; pid {folder}/nginx.pid; error_log stderr;
events {{ worker_connections 1024; }}
http {{
    access_log off; keepalive_requests 100000000; open_file_cache max=100;
    client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
    uwsgi_temp_path {folder}; scgi_temp_path {folder};
    server {{
        listen 127.0.0.1:{port}; root {folder};
        location /large {{ sendfile on; tcp_nopush on; }}
    }}
}}
"""

LUA_SUMMARY = """
function done(summary, latency)
    local errors = summary.errors
    print("result", summary.requests / summary.duration * 1e6, latency:percentile(50),
          latency:percentile(99), errors.connect + errors.read + errors.status + errors.timeout)
end
"""


@dataclass
class Measurement:
    per_second: float
    median_us: float
    p99_us: float


def pin(pid: int, core: int) -> None:
    for thread in Path(f"/proc/{pid}/task").iterdir():
        os.sched_setaffinity(int(thread.name), {core})


@contextmanager
def nginx(folder: Path, core: int) -> Iterator[str]:
    """Serves the folder from one core, and gives its URL."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    config = folder / "nginx.conf"
    config.write_text(NGINX_CONFIG.format(folder=folder, port=port))
    with subprocess.Popen(["/usr/sbin/nginx", "-e", "stderr", "-c", config]) as server:
        try:
            wait_for((folder / "nginx.pid").exists, "nginx")
            pin(server.pid, core)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def start_wrk(
    url: str, connections: int, seconds: int, lua: str = "", core: Optional[int] = None
) -> "subprocess.Popen[str]":
    script = os.memfd_create("script")
    os.write(script, (lua + LUA_SUMMARY).encode())
    command = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}", "-s", f"/dev/fd/{script}", url]
    if core is not None:
        command = ["taskset", "-c", str(core), *command]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, pass_fds=[script])
    os.close(script)
    return process


def finish_wrk(process: "subprocess.Popen[str]") -> Measurement:
    output = process.communicate()[0]
    result = re.search(r"^result\t(.*)", output, re.MULTILINE)
    assert result, output
    *figures, errors = map(float, result[1].split())
    assert errors == 0, output
    return Measurement(*figures)


def wrk(
    url: str, connections: int, seconds: int, lua: str = "", core: Optional[int] = None
) -> Measurement:
    return finish_wrk(start_wrk(url, connections, seconds, lua, core))
