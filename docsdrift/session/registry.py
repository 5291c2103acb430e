"""Every session of one process. A host need not say when one ends, so the least recently used are dropped."""

import threading
from collections import deque

from ..model.findings import Finding
from ..project.cache import Cache
from .preferences import ON_THE_PATH, HostWording
from .running import RunningCommands
from .session import Session

MAX_SESSIONS = 64
MAX_BYTES = 256 << 20  # of file contents, over all sessions
_MAX_FORGOTTEN = 10_000


class Registry:
    def __init__(self, host: HostWording = ON_THE_PATH) -> None:
        self._host = host
        self.cache = Cache()
        self._sessions: dict[str, Session] = {}  # least recently used first
        self._forgotten: deque[str] = deque(maxlen=_MAX_FORGOTTEN)  # the names of dropped sessions that had changes
        self._running = RunningCommands()
        self._lock = threading.Lock()

    def get(self, name: str) -> Session | None:
        return self._sessions.get(name)

    def open(self, name: str, formerly: str = "") -> Session:
        """The session of this name. A new name takes over the session that was `formerly` called otherwise."""
        with self._lock:
            session = self._sessions.pop(name, None) or self._sessions.pop(formerly, None)
            session = session or Session(self.cache, self._running, self._host)
            if name in self._forgotten:
                self._forgotten.remove(name)
                session.cannot_check("this session's earlier changes were forgotten to make room for other sessions")
            size = session.size + sum(other.size for other in self._sessions.values())
            while self._sessions and (len(self._sessions) >= MAX_SESSIONS or size > MAX_BYTES):
                oldest = next(iter(self._sessions))
                if self._sessions[oldest].is_touched:
                    self._forgotten.append(oldest)
                size -= self._sessions.pop(oldest).size
            self._sessions[name] = session
            return session

    def find(self, finding_id: str, asker: str | None) -> tuple[str, Finding] | None:
        """A finding and its project's root. With no `asker`, every session is searched, the latest first."""
        sessions = list(self._sessions.values())[::-1] if asker is None else [self.get(asker)]
        found = (session.find(finding_id) for session in sessions if session)
        return next(filter(None, found), None)
