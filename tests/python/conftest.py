import os
import sys

import pytest
from hypothesis import settings

import sasbayes
from samples import two_spheres

os.environ.update(MPLBACKEND="agg", SAS_OPENCL="none", PYFAI_OPENCL="0")
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("seeded")


def refuse_the_network(event, arguments):
    if event in ("socket.connect", "socket.bind", "socket.sendto"):
        address = arguments[1]
        if isinstance(address, tuple) and address[0] not in ("127.0.0.1", "::1"):
            pytest.fail(f"{event} beyond loopback: {address}")


sys.addaudithook(refuse_the_network)


@pytest.fixture(scope="session")
def curve():
    return two_spheres()


@pytest.fixture(scope="session")
def result(curve):
    return sasbayes.select(curve, ["1..2*sphere"])
