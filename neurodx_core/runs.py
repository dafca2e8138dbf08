"""Work that goes on in the background, so that it outlasts a page reload and can be cancelled."""

import logging
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from neurodx_core.errors import NeuroDxError
from neurodx_core.privacy import without_exception_text
from neurodx_core.teams import acting_team, carried

if TYPE_CHECKING:
    from neurodx_core.lab.cohorts import Cohort
    from neurodx_core.lab.plans import Plan
    from neurodx_core.learning.report import Report

KEPT_RUNS = 8

_logger = logging.getLogger(__name__)
_logger.addFilter(without_exception_text)


class _CancelledError(Exception):
    pass


@dataclass(eq=False)
class Run:
    """One piece of work, and what it has given so far. It lives in memory only."""

    token: str = field(default_factory=lambda: secrets.token_urlsafe(12))
    team: str | None = field(default_factory=acting_team)
    doing: str = "Starting"
    done: int = 0
    total: int = 0
    cohort: "Cohort | None" = None
    cohort_reused: bool = False
    """Whether the cohort came from an earlier run."""
    plan: "Plan | None" = None
    report: "Report | None" = None
    screener: str | None = None
    """The name of the screener that it made."""
    error: NeuroDxError | None = None
    cancelled: bool = False
    finished: threading.Event = field(default_factory=threading.Event)

    def progress(self, doing: str, done: int, total: int) -> None:
        if self.cancelled:
            raise _CancelledError
        self.doing, self.done, self.total = doing, done, total

    def cancel(self) -> None:
        """The work stops at its next step, and keeps what it has."""
        self.cancelled = not self.finished.is_set()


_runs: dict[str, Run] = {}
_lock = threading.Lock()


def start(work: Callable[[Run], None], run: Run | None = None) -> Run:
    """Begin the work on a thread of its own. The team's oldest finished runs are forgotten."""
    run = run or Run()
    with _lock:
        own = [each for each in _runs.values() if each.team == run.team]
        for old in [each for each in own if each.finished.is_set()][:-KEPT_RUNS]:
            del _runs[old.token]
        _runs[run.token] = run
    threading.Thread(target=carried(_attend), args=(work, run), daemon=True).start()
    return run


def find(token: str | None) -> Run | None:
    """Another team's run is not found, even by its token."""
    run = _runs.get(token or "")
    return run if run and run.team == acting_team() else None


def _attend(work: Callable[[Run], None], run: Run) -> None:
    try:
        work(run)
    except _CancelledError:
        pass
    except NeuroDxError as error:
        run.error = error
    except Exception as error:
        _logger.exception("A run failed")
        run.error = NeuroDxError(
            f"NeuroDx met a fault of its own ({type(error).__name__}). Its log says where."
        )
    finally:
        run.finished.set()
