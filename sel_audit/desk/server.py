"""Listens on the loopback, and nowhere else."""

import logging
import socket
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial

from waitress.server import create_server

from sel_audit.api.auditing import Request
from sel_audit.desk import start, working
from sel_audit.desk.app import create_app
from sel_audit.desk.safety import LOOPBACK
from sel_audit.desk.state import Desk
from sel_audit.events import InputError, Phrase

PORT_TAKEN = Phrase(
    "Port {port} is in use, or not allowed. Leave out --port, and a free one is taken.",
    "Le port {port} est occupé, ou interdit. Sans --port, un port libre est choisi.",
)


class Server:
    """Bound at once; `run` answers until it is interrupted."""

    def __init__(self, state: Desk, port: int = 0, files: Sequence[str] = ()) -> None:
        try:
            listener = socket.create_server((LOOPBACK, port))
        except (OSError, OverflowError):
            raise InputError(PORT_TAKEN(port=port)) from None
        self.address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/?key={state.key}"
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # requests do take turns
        # Above the desk's own limit, whose message says more than the server's.
        limit = 2 * start.LARGEST_UPLOAD
        self._server = create_server(
            create_app(state), sockets=[listener], max_request_body_size=limit
        )
        if files:
            state.lock.acquire()
            task = partial(start.take_in, state, Request(files, state.rules), ExitStack())
            working.begin(state, start.READING(), task, start.arrival)

    def run(self) -> None:
        self._server.run()
