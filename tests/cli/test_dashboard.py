import socket

import pytest

from neurodx_core.locations import DEMO, in_demo


@pytest.fixture(autouse=True)
def launches(monkeypatch):
    """What Streamlit would be started with. tests/test_packaging.py starts it for real."""
    calls = []
    monkeypatch.setattr("streamlit.web.cli.main", lambda arguments, **_: calls.append(arguments))
    return calls


def test_the_default_is_loopback_with_no_prompt(neurodx, launches):
    assert neurodx().status == 0
    [arguments] = launches
    assert {"--server.address=127.0.0.1", "--server.showEmailPrompt=false"} <= set(arguments)


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "clinic.invalid"])
def test_other_hosts_are_refused(neurodx, launches, host):
    assert "no sign-in" in neurodx("--host", host).refusal
    assert launches == []


def test_a_busy_port_is_named(neurodx):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} on 127.0.0.1 is in use" in neurodx("--port", port).refusal


def test_a_port_must_be_possible(neurodx):
    assert "--port" in neurodx("--port", 70000).refusal


def test_a_demo_closes_the_data_folder_before_the_dashboard_starts(neurodx, monkeypatch):
    seen = []
    monkeypatch.setenv(DEMO, "")
    monkeypatch.setattr("streamlit.web.cli.main", lambda *_, **__: seen.append(in_demo()))
    assert (neurodx().status, neurodx("--demo").status) == (0, 0)
    assert seen == [False, True]


@pytest.mark.parametrize("option", ["--demo", "--port=8600", "--host=localhost"])
def test_the_dashboards_options_go_with_no_command(neurodx, option):
    assert "goes with no command" in neurodx(option, "backup", "all.zip").refusal
