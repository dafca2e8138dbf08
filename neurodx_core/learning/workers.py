"""The processes and threads that fit models."""

import multiprocessing
import os
import sys
import threading
import time
from contextlib import AbstractContextManager
from functools import cache

from joblib import Parallel
from threadpoolctl import ThreadpoolController

_LOOK_EVERY_S = 1.0


def in_parallel(jobs: int) -> Parallel:
    """Its workers end with this process, even if that is killed.

    They get their data through pipes. By default, joblib would put large tables in temporary files.
    """
    return Parallel(n_jobs=jobs, initializer=_watch_parent, max_nbytes=None)


def one_thread() -> AbstractContextManager[object]:
    """Fitting uses one thread, since sums come out differently on several."""
    limit: AbstractContextManager[object] = _thread_pools().limit(limits=1)
    return limit


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def _watch_parent() -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """joblib gives a worker a handle on its parent only on Windows."""
    if parent := multiprocessing.parent_process():
        if sys.platform == "win32":
            parent.join()
        else:
            while os.getppid() == parent.pid:
                time.sleep(_LOOK_EVERY_S)
        os._exit(1)
