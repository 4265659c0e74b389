"""Listens on this machine's network addresses for as long as phones are let in."""

import asyncio
import logging
import socket
from contextlib import closing

import uvicorn
from django.db import connection

from bingo_site.operating import interfaces
from bingo_site.operating.network import Door, network
from bingo_site.web.connections import BoundedConnection

# uvicorn ticks ten times a second, and a laptop may change its wifi at any time.
_TICKS_BETWEEN_LOOKS = 20

logger = logging.getLogger(__name__)


class ServerWithDoors(uvicorn.Server):
    """Each address has a listener, since one for all cannot share a port with the loopback's."""

    def __init__(self, config: uvicorn.Config, port: int) -> None:
        super().__init__(config)
        self._port = port
        self._listeners: dict[str, asyncio.Server] = {}

    async def on_tick(self, counter: int) -> bool:
        if network.has_changed or (network.is_wanted and not counter % _TICKS_BETWEEN_LOOKS):
            try:
                await self._follow_interfaces()
            except Exception as error:
                logger.warning("The address for phones could not be set: %s", error)
        return await super().on_tick(counter)

    async def _follow_interfaces(self) -> None:
        is_wanted = network.is_wanted
        wanted = await asyncio.to_thread(interfaces.addresses) if is_wanted else {}
        for host in self._listeners.keys() - wanted.keys():
            self._close(host)
        doors = {
            host: network.doors[host] if host in self._listeners else await self._open(host, name)
            for host, name in wanted.items()
        }
        await asyncio.to_thread(_settle, doors, is_wanted)

    async def _open(self, host: str, interface: str) -> Door:
        network.expect(host)
        try:
            listener = await asyncio.get_running_loop().create_server(
                lambda: BoundedConnection(self.config, self.server_state, self.lifespan.state),
                host,
                self._port,
                family=socket.AF_INET,
                backlog=self.config.backlog,
            )
        except OSError as error:
            return Door(host, self._port, interface, failure=error.strerror or str(error))
        self._listeners[host] = listener
        self.servers.append(listener)
        return Door(host, self._port, interface)

    def _close(self, host: str) -> None:
        (listener := self._listeners.pop(host)).close()
        self.servers.remove(listener)
        for each in list(self.server_state.connections):
            if isinstance(each, BoundedConnection) and each.server == (host, self._port):
                each.transport.abort()


def _settle(doors: dict[str, Door], was_wanted: bool) -> None:
    with closing(connection):
        network.settle(doors, was_wanted)
