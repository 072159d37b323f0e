"""Runs a Ray cluster on loopback until standard input closes, and prints its address.

Each argument after the first, a folder for Ray's files, is a node: JSON of its `cpus` and `env`.

`ray start` and `ray.init` are unfit for tests. Even with the dashboard and usage statistics off
they start an API server, which asks the cloud providers' metadata addresses where it is running.
"""

import json
import os
import sys
from unittest import mock

LOCAL_ONLY = {
    # Despite its name it works on Linux too. Otherwise Ray finds its address by the route to a
    # public DNS server, and listens on every interface.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
    "RAY_AUTH_MODE": "token",  # The caller puts one in RAY_AUTH_TOKEN.
    "RAY_memory_monitor_refresh_ms": "0",
}


def main(folder, *specifications):
    os.environ.update(LOCAL_ONLY)
    from ray._private.node import Node
    from ray._private.parameter import RayParams

    class QuietNode(Node):
        def start_api_server(self, **options):
            pass

    assert hasattr(Node, "start_api_server"), "find out what this Ray starts before running it"
    nodes = []
    try:
        for specification in map(json.loads, specifications):
            parameters = RayParams(
                node_ip_address="127.0.0.1",
                gcs_address=nodes[0].gcs_address if nodes else None,
                temp_dir=folder,
                num_cpus=specification["cpus"],
                num_gpus=0,
                resources={"TPU": 0},  # Describing a TPU asks a metadata address too.
                object_store_memory=80 << 20,
                include_dashboard=False,
                include_log_monitor=False,
                no_monitor=True,
                dashboard_agent_listen_port=0,
                min_worker_port=0,
                max_worker_port=0,
            )
            with mock.patch.dict(os.environ, specification.get("env", {})):
                nodes.append(QuietNode(parameters, head=not nodes, shutdown_at_exit=False))
        print(nodes[0].gcs_address, flush=True)
        sys.stdin.read()
    finally:
        for node in reversed(nodes):
            node.kill_all_processes(check_alive=False, allow_graceful=True, wait=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
