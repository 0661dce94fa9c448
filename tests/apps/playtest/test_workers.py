"""Workers other than this process. The cluster is a local one, on loopback."""

import os
import pickle
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count, islice

import pytest
from attrs import evolve

from commish_playtest import workers
from commish_playtest.configs import read_config
from commish_playtest.season import Plan, play
from support import ROOT, refused

WORDS = ("simulate", "ours/ours.toml", "--teams", 4, "--seasons", 6)


@pytest.fixture
def lab(nowhere):
    nowhere.write("ours/bonus.py", (ROOT / "examples" / "first_meeting.py").read_text())
    nowhere.write("ours/sun.toml", {"dice": "D6", "rows": [{"roll": "1-6", "cards": 2}]})
    tables = {"card_draw": {"file": "sun.toml"}}
    nowhere.write("ours/ours.toml", {"rules": ["third_edition", "./bonus.py"], "tables": tables})
    return nowhere


def test_a_dask_cluster_gives_the_same_results(lab, monkeypatch):
    from distributed import LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(
        n_workers=0, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}, **local
    ) as cluster:
        words = (*WORDS, "--scheduler", cluster.scheduler_address)
        with monkeypatch.context() as hurried:
            hurried.setattr(workers, "PATIENCE", 2)
            assert lab.codes(*words) == ["no_workers"]
        cluster.scale(1)
        cluster.wait_for_workers(1)
        [there] = lab.data(*words)
        [here] = lab.data(*WORDS, "--jobs", 1)
        assert there | {"seconds": 0} == here | {"seconds": 0}
        lab.write("ours/bonus.py", "import commish\n@commish.hookimpl\ndef crowned(): 1 // 0")
        assert lab.codes(*words) == ["plugin_error"]
    monkeypatch.setattr(workers, "PATIENCE", 0.2)
    assert lab.codes(*words) == ["no_scheduler"]


def test_without_dask_it_says_how_to_get_it(lab, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    [reason] = lab.reasons(*WORDS, "--scheduler", "inproc://none")
    assert ".[dask]" in reason["message"]


def test_a_worker_needs_none_of_the_leagues_files(lab):
    config, plan = read_config("ours", lab.folder / "ours/ours.toml"), Plan(teams=4)
    sent = pickle.dumps(evolve(config, token="on another machine"))
    shutil.rmtree(lab.folder / "ours")
    here, there = (play(one.rules(), plan, 0) for one in (config, pickle.loads(sent)))
    assert there.by_year == here.by_year
    older = evolve(config, token="older", versions=config.versions | {"third_edition": "0.0"})
    with refused("worker_differs"):
        older.rules()


def test_work_is_handed_out_only_a_little_ahead():
    tasks = count()
    with ThreadPoolExecutor(2) as pool:
        assert list(islice(workers.Workers(pool, 2).map(abs, tasks), 50)) == list(range(50))
    assert next(tasks) < 70


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_no_worker_outlives_the_command(lab, how):
    stuck = "def crowned(): print('stuck', flush=True); time.sleep(600)"
    lab.write("ours/bonus.py", f"import commish, time\n@commish.hookimpl\n{stuck}")
    command = [sys.executable, "-m", "commish", *map(str, WORDS), "--jobs", "2"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert b"stuck" in process.stdout.readline()
            process.send_signal(how)
            # The pipe closes only once every worker has gone too.
            printed, _ = process.communicate(timeout=60)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    assert b"Traceback" not in printed
