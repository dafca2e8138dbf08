import subprocess
import sys

BUSY = """
import time
from joblib import delayed
from neurodx_core.learning.workers import in_parallel

def work():
    print("working", flush=True)
    time.sleep(100)

in_parallel(2)(delayed(work)() for _ in range(2))
"""


def test_workers_end_when_their_program_is_killed():
    """They hold its output open for as long as they live."""
    command = [sys.executable, "-c", BUSY]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as program:
        assert b"working" in program.stdout.readline()
        program.kill()
        program.communicate(timeout=60)
