"""Launch the dashboard."""

import os
import socket

from neurodx_core.errors import NeuroDxError
from neurodx_core.locations import APP, DATABASE_URL, DEMO
from neurodx_core.privacy import LOOPBACK
from neurodx_core.teams import is_shared


def serve(host: str, port: int | None, *, demo: bool) -> None:
    """Run Streamlit in this process, until it is stopped."""
    sharing = _sharing_options() if is_shared() or host not in LOOPBACK else []
    _check_free(host, port or 0)
    if demo:
        os.environ[DEMO] = "1"
    elif url := os.environ.get(DATABASE_URL):
        from neurodx_core.store.postgres import check_reachable

        check_reachable(url)

    from streamlit.web import cli

    # Streamlit reads the rest from .streamlit/config.toml beside the script, whatever the folder.
    options = [f"--server.address={host}", "--server.showEmailPrompt=false"]
    options += [f"--server.port={port}"] if port else []
    cli.main(["run", str(APP), *options, *sharing], prog_name="streamlit")


def _sharing_options() -> list[str]:
    """With a name for the server, Streamlit asks no outside service for its address."""
    from neurodx_core.sharing.settings import sign_in

    settings = sign_in()
    return [
        f"--server.allowedHosts={settings.host}",
        f"--browser.serverAddress={settings.host}",
        "--server.headless=true",
    ]


def _check_free(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError:
        if not port:
            raise NeuroDxError(f"{host} is not available here. Leave out --host.") from None
        raise NeuroDxError(
            f"Port {port} on {host} is in use or not available. Stop the program that uses it, "
            "or choose another with --port."
        ) from None
