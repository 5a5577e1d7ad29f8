import os
from functools import partial

import pytest

from unmorph.adapters.governor import Governor
from unmorph.adapters.governor.governor import _in_this_process
from unmorph.adapters.parallel import map_batches
from unmorph.core.errors import BackendError

dask = pytest.importorskip("dask")
distributed = pytest.importorskip("distributed")

cluster_of = partial(
    distributed.LocalCluster, host="127.0.0.1", dashboard_address=None, threads_per_worker=1
)


def test_the_scheduler_loads_no_model_and_a_workers_death_gets_a_message():
    work = Governor.from_config().analyse_many
    _in_this_process.cache_clear()
    # The scheduler runs in this process, and the worker in another.
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        cluster_of(n_workers=1) as cluster,
    ):
        ((answer,),) = map_batches(work, [["cats"]], scheduler=cluster.scheduler_address)
        assert (answer.result.roots, _in_this_process.cache_info().misses) == (("cat",), 0)
        with pytest.raises(BackendError, match="Dask worker died"):
            list(map_batches(os._exit, [1], scheduler=cluster.scheduler_address))


@pytest.mark.parametrize("later", [[], ["more"]])
def test_a_scheduler_that_goes_away_gets_a_message(later):
    def batches():
        yield "first"
        cluster.close()
        yield from later

    with cluster_of(n_workers=0) as cluster, pytest.raises(BackendError, match="was lost"):
        list(map_batches(len, batches(), scheduler=cluster.scheduler_address))
