"""Talks, a line of JSON at a time, to a helper that has to run in another Python."""

import json
import select


class Relay:
    def __init__(self, process, seconds=120):
        self.process = process
        self.seconds = seconds

    def send(self, message):
        self.process.stdin.write(json.dumps(message).encode() + b"\n")
        self.process.stdin.flush()

    def receive(self):
        ready, _, _ = select.select([self.process.stdout], [], [], self.seconds)
        assert ready, f"the helper said nothing for {self.seconds} seconds"
        line = self.process.stdout.readline()
        assert line, "the helper stopped"
        return json.loads(line)
