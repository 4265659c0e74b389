"""Is as much of a browser as a hall needs, and light enough for thousands in one process."""

import asyncio
import json
import random
import re
from contextlib import suppress

PATIENCE_SECONDS = 8


class NoAnswer(Exception):
    pass


def back_off(failures):
    """This is `backOff` in following.js."""
    return min(2**failures, 7) * (0.5 + random.random())


class Browser:
    def __init__(self, port):
        self.port, self.cookies, self.files, self._idle = port, {}, set(), []

    async def ask(self, path, body=None, headers=(), patience=PATIENCE_SECONDS):
        """Returns the status, the headers and the text. Giving up closes the connection."""
        line = None
        # The site closes a connection that has been idle for two minutes.
        while self._idle and self._idle[-1][0].at_eof():
            self._idle.pop()[1].close()
        try:
            async with asyncio.timeout(patience):
                line = self._idle.pop() if self._idle else await self._connect()
                line[1].write(self._request(path, body, dict(headers)))
                head = (await line[0].readuntil(b"\r\n\r\n")).decode()
                text = await line[0].readexactly(int(re.search(r"content-length: (\d+)", head)[1]))
        except (OSError, EOFError) as error:
            if line:
                line[1].close()
            raise NoAnswer from error
        self._idle.append(line)
        self.cookies |= dict(re.findall(r"set-cookie: ([^=]+)=([^;]*)", head))
        return int(head[9:12]), head, text.decode(errors="replace")

    async def fetch(self, path, body=None):
        """Asks as a page's script does, and takes any refusal for no answer."""
        status, _head, text = await self.ask(path, body, {"X-Requested-With": "fetch"})
        if status >= 429:
            raise NoAnswer
        return text

    async def go_to(self, path, body=None):
        """Loads a page and the files that it lacks. Its user tries again when told to."""
        while True:
            with suppress(NoAnswer):
                status, head, page = await self.ask(path, body, patience=120)
                if status == 302:
                    path, body = re.search(r"location: (\S+)", head)[1], None
                    continue
                if status == 200:
                    break
                assert status in (429, 503), (path, status)
            await asyncio.sleep(random.uniform(2, 8))
        for file in set(re.findall(r'"(/static/[^"]+)"', page)) - self.files:
            with suppress(NoAnswer):
                await self.ask(file, patience=120)
                self.files.add(file)
        return path, page

    async def follow(self, link, hear):
        failures = 0
        while True:
            with suppress(OSError, EOFError):
                reader, writer = await self._connect()
                try:
                    writer.write(self._request(f"{link}/live", None, {}))
                    if b" 200 " in await reader.readline():
                        while True:
                            message = await reader.readuntil(b"}\n\n")
                            hear(json.loads(message[message.index(b"data: ") + 6 :].decode()))
                            failures = 0
                finally:
                    writer.close()
            await asyncio.sleep(back_off(failures))
            failures += 1

    def close(self):
        for _reader, writer in self._idle:
            writer.close()

    def _connect(self):
        return asyncio.open_connection("127.0.0.1", self.port)

    def _request(self, path, body, headers):
        headers |= {"Host": "127.0.0.1", "Cookie": "; ".join(map("=".join, self.cookies.items()))}
        if body is not None:
            headers.setdefault("Content-Type", "application/x-www-form-urlencoded")
            headers["Content-Length"] = len(body)
        fields = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        method = "GET" if body is None else "POST"
        return f"{method} {path} HTTP/1.1\r\n{fields}\r\n{body or ''}".encode()
