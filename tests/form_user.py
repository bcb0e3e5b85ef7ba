"""Use the form without a browser, through the messages that its controls send."""

import json

import evalkit as ek


class User:
    def __init__(self, path=None):
        self.form, self.replies = ek.workbench(path), []
        self.form._controls.send = lambda reply, buffers=(): self.replies.append((reply, buffers))
        self.do("show")

    def do(self, action, buffers=(), **message):
        self.form._controls._handle_custom_msg({"action": action, **message}, [*buffers])

    def answer(self, **values):
        for name, value in values.items():
            self.do("answer", name=name, value=value)

    def give(self, **roles):
        for column, role in roles.items():
            self.do("role", column=column, role=role)

    def upload(self, content, offset=0, name="up.csv", ticket="a", piece=10**6):
        pieces = [memoryview(content[offset : offset + piece])]
        self.do("piece", pieces, ticket=ticket, name=name, size=len(content), offset=offset)

    def keep(self):
        """Press "Use this in every chapter", and read what stands beside it."""
        self.do("keep")
        reply = self.replies[-1][0]
        return reply.get("note") or reply.get("refusal")

    @property
    def screen(self):
        last = next(reply["screen"] for reply, _ in reversed(self.replies) if "screen" in reply)
        return json.loads(json.dumps(last))

    @property
    def roles(self):
        return {line["name"]: line["role"] for line in self.screen["columns"] if line["role"]}

    @property
    def problem(self):
        return "\n".join(self.screen["problem"])

    def values(self, name):
        return self.screen["fields"][name]["values"]

    def options(self, name):
        return [value for value, _words in self.screen["fields"][name]["options"]]
