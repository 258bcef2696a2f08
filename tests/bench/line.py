"""A slow line, which all of a host's connections share."""

import threading
import time

PACKET = 4096  # bytes


class Line:
    def __init__(self, bits_a_second, delay):
        self.delay, self._rate = delay, bits_a_second / 8
        self._free_at, self._lock = 0, threading.Lock()

    def carry(self, data, write):
        for start in range(0, len(data), PACKET):
            packet = data[start : start + PACKET]
            with self._lock:
                # A sleep that overruns a little must not slow the line.
                begins = max(self._free_at, time.perf_counter() - 0.002)
                arrives = self._free_at = begins + len(packet) / self._rate
            time.sleep(max(arrives - time.perf_counter(), 0))
            write(packet)
